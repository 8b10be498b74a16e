import { dirname, join, relative, resolve } from "node:path";
import { assert, assertEquals } from "./support/assert.ts";
import { ROOT } from "./support/paths.ts";

const LAYERS = [
  "cli",
  "mcp",
  "report",
  "recorder",
  "actions",
  "session",
  "webdriver",
  "image",
  "locator",
  "screen",
  "platform",
  "core",
];
const LIB = join(ROOT, "lib");

function filesIn(folder) {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) =>
    isDirectory ? filesIn(join(folder, name)) : join(folder, name)
  );
}

const nameOf = (path) => relative(LIB, path).replaceAll("\\", "/");
const importsOf = (text) =>
  [...text.matchAll(/(?:\bfrom |\bimport\(|^import )"([^"]+)"/gm)].map(([, specifier]) => specifier);
const SOURCES = filesIn(LIB).map((path) => ({ path, name: nameOf(path), text: Deno.readTextFileSync(path) }));
const namesWhere = (test) => SOURCES.filter(test).map(({ name }) => name);

Deno.test("imports point down the layers only", () => {
  const rank = (name) => LAYERS.indexOf(name.split("/")[0]);
  assertEquals(namesWhere(({ name }) => rank(name) < 0), []);
  for (const { path, name, text } of SOURCES) {
    for (const specifier of importsOf(text).filter((each) => each.startsWith(".") && each.endsWith(".ts"))) {
      assert(rank(nameOf(resolve(dirname(path), specifier))) >= rank(name), `${name} imports ${specifier}`);
    }
  }
});

Deno.test("the SDK, the parsers and fetch each live in one file", () => {
  const importing = (prefix) =>
    namesWhere(({ text }) => importsOf(text).some((specifier) => specifier.startsWith(prefix)));
  assertEquals(importing("@modelcontextprotocol/"), ["mcp/server.ts"]);
  assertEquals(importing("htmlparser2"), ["screen/markup.ts"]);
  assertEquals(namesWhere(({ text }) => /(?<![#\w])fetch\(/.test(text)), ["webdriver/http.ts"]);
});

Deno.test("the locator, screen and platform layers do no input or output", () => {
  assertEquals(
    namesWhere(({ name, text }) => /^(locator|screen|platform)\//.test(name) && /\bDeno\.|"node:/.test(text)),
    [],
  );
});

Deno.test("no file outside the platform layer asks which platform it is", () => {
  const asks = /platform(\.name)? [!=]==|platform\/(android|ios|windows|mac|web|generic)\.ts/;
  assertEquals(namesWhere(({ name, text }) => !name.startsWith("platform/") && asks.test(text)), []);
});

Deno.test("the test driver borrows nothing from the product", () => {
  const borrowing = filesIn(join(ROOT, "tests", "driver")).filter((path) =>
    importsOf(Deno.readTextFileSync(path)).some((each) => each.includes("/lib/"))
  );
  assertEquals(borrowing, []);
});
