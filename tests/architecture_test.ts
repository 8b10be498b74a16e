// Checks the rules for lib/'s structure, by reading its source text.
import { dirname, join, relative, resolve } from "node:path";
import { TOOLS } from "../lib/mcp/tools/mod.ts";
import { PLATFORMS } from "../lib/platform/mod.ts";
import { assert, assertEquals } from "./support/assert.ts";
import { ROOT } from "./support/paths.ts";

const LAYERS = "cli mcp report audit recorder actions session webdriver image locator compare screen platform core"
  .split(" ");
const LIB = join(ROOT, "lib");

function filesIn(folder) {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) =>
    isDirectory ? filesIn(join(folder, name)) : join(folder, name)
  );
}

const relativeName = (path) => relative(LIB, path).replaceAll("\\", "/");
const listImports = (text) =>
  [...text.matchAll(/(?:\bfrom |\bimport\(|^import )"([^"]+)"/gm)].map(([, specifier]) => specifier);
const SOURCES = filesIn(LIB).map((path) => ({ path, name: relativeName(path), text: Deno.readTextFileSync(path) }));
const namesWhere = (test) => SOURCES.filter(test).map(({ name }) => name);

const rankOf = (name) => LAYERS.indexOf(name.split("/")[0]);
const isBelowReport = (name) => rankOf(name) > LAYERS.indexOf("report");

const IMPORTS = new Map(SOURCES.map(({ path, name, text }) => [
  name,
  listImports(text).filter((each) => /^\..*\.ts$/.test(each)).map((each) => relativeName(resolve(dirname(path), each))),
]));

/** Returns the files on the first import cycle, or undefined if there is no cycle. */
function findCycle(imports) {
  const done = new Set();
  function visit(name, path) {
    if (path.includes(name)) return [...path.slice(path.indexOf(name)), name];
    if (done.has(name)) return undefined;
    const cycle = imports.get(name).values().map((next) => visit(next, [...path, name])).find(Boolean);
    done.add(name);
    return cycle;
  }
  return imports.keys().map((name) => visit(name, [])).find(Boolean);
}

/** Returns the lines of code, not comments, that match `pattern` in the files whose names `applies` accepts. */
function linesMatching(pattern, applies) {
  return SOURCES.filter(({ name }) => applies(name) && !name.includes("/wasm/")).flatMap(({ name, text }) =>
    text.split("\n").filter((line) => !/^\s*(\/\/|\/?\*)/.test(line) && pattern.test(line))
      .map((line) => `${name}: ${line.trim()}`)
  );
}

Deno.test("imports point down the layers only", () => {
  assertEquals(namesWhere(({ name }) => rankOf(name) < 0), []);
  for (const [name, imported] of IMPORTS) {
    for (const each of imported) assert(rankOf(each) >= rankOf(name), `${name} imports ${each}`);
  }
});

Deno.test("there are no import cycles", () => {
  assertEquals(findCycle(new Map([["a", ["b"]], ["b", ["c"]], ["c", ["b"]]])), ["b", "c", "b"]);
  assertEquals(findCycle(IMPORTS), undefined);
});

Deno.test("the server starts without the audit and its grammars", () => {
  const loaded = new Set(["cli/commands/serve.ts"]);
  for (const name of loaded) {
    const { path, text } = SOURCES.find((source) => source.name === name);
    for (const [, specifier] of text.matchAll(/^import (?!type )[^;]*?"(\.[^"]+\.ts)"/gm)) {
      loaded.add(relativeName(resolve(dirname(path), specifier)));
    }
  }
  assert(loaded.has("mcp/tools/audit.ts"));
  assertEquals([...loaded].filter((name) => name.startsWith("audit/")), []);
});

Deno.test("no layer below report names a tool or writes a usage error", () => {
  const names = TOOLS.map(({ name }) => name).filter((name) => name.includes("_"));
  assertEquals(linesMatching(new RegExp(`\\b(${names.join("|")})\\b|(?<!function )usageError\\(`), isBelowReport), []);
});

Deno.test("only core/clock.ts reads the time or sets timers", () => {
  // MCP progress notifications and the time limit on a locator query must follow real time.
  const exempt = ["core/clock.ts", "mcp/server.ts", "locator/match/shared/budget.ts"];
  assertEquals(
    linesMatching(/(Date|performance)\.now\(|set(Timeout|Interval)\(/, (name) => !exempt.includes(name)),
    [],
  );
});

Deno.test("the SDK, the parsers and fetch are each used in one file only", () => {
  const importing = (prefix) =>
    namesWhere(({ text }) => listImports(text).some((specifier) => specifier.startsWith(prefix)));
  assertEquals(importing("@modelcontextprotocol/"), ["mcp/server.ts"]);
  assertEquals(importing("web-tree-sitter"), ["audit/code/syntax_tree.ts"]);
  assertEquals(importing("htmlparser2"), ["screen/markup.ts"]);
  assertEquals(namesWhere(({ text }) => /(?<![#\w])fetch\(/.test(text)), ["webdriver/http.ts"]);
});

Deno.test("the locator, screen and platform layers do no input or output", () => {
  assertEquals(
    namesWhere(({ name, text }) => /^(locator|screen|platform)\//.test(name) && /\bDeno\.|"node:/.test(text)),
    [],
  );
});

Deno.test("no file outside the platform layer checks which driver is in use, directly or indirectly", () => {
  const drivers = PLATFORMS.flatMap(({ automationNames }) => automationNames).join("|");
  const leaks = {
    'import { ios } from "../platform/apple/ios.ts";': /platform\/(generic|\w+\/(?!types))[\w]*\.ts/,
    'if (screen.platform.id === "mac2")': /platform\??(\.(id|name))? [!=]==|(xpath|dialect)\.name [!=]==/,
    'engine === "novawindows"': new RegExp(`(?<!build.os )[!=]== "(${drivers})"|case "(${drivers})"`, "i"),
    "const isWeb = platform.requests.fullSource !== undefined": /\.fullSource\b/,
    "/Check|Radio/.test(element.role)": /(\/|[A-Z_]{3})i?\.test\((\w+\.)?role\)|\brole [!=]== "/,
    'tag.startsWith("XCUIElementType")': /["(\/^](XCUIElementType|android\.widget)\w*["|.]/,
  };
  for (const [example, pattern] of Object.entries(leaks)) {
    assert(pattern.test(example), example);
    // locator/syntax is exempt: it recognises a locator's language from class names in its text, whatever the driver.
    assertEquals(linesMatching(pattern, (name) => !/^(platform|locator\/syntax)\//.test(name)), []);
  }
});

Deno.test("the test driver imports nothing from lib/", () => {
  const importingLib = filesIn(join(ROOT, "tests", "driver")).filter((path) =>
    listImports(Deno.readTextFileSync(path)).some((each) => each.includes("/lib/"))
  );
  assertEquals(importingLib, []);
});
