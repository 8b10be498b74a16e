// Writes dist/mcp-appium.js: one file that is both the sandbox's main thread and its worker, so that V8's code cache
// serves both. Each thread runs only its own function, and what a start does not need stays compressed until used.
import { dirname, join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import manifest from "../deno.json" with { type: "json" };
import { COMMANDS } from "../lib/cli/commands/mod.ts";
import { eagerFunction } from "./bundle/eager.ts";
import { noticesOf } from "./bundle/notices.ts";
import { BUNDLE, deno, ROOT } from "./release.ts";

/** Each is bundled apart, so it must share no state with the rest. */
const PACKED_PACKAGES = [
  "htmlparser2",
  "re2js",
  "css-select",
  "jsonc-parser",
  "ignore",
  "diff",
  "web-tree-sitter",
  "@jsquash/jpeg/decode.js",
  "@jsquash/jpeg/encode.js",
];
/** The image codecs and the grammars, each imported as `./wasm/NAME` or `../code/wasm/NAME`. */
const WASM_FOLDERS = { "lib/image/wasm": "./wasm", "lib/suite/code/wasm": "../code/wasm" };

/** Imported by the SDK and zod for what we never use: elicitation, zod 3, translations and schemas read from JSON. */
const LEFT_OUT = ["ajv", "ajv-formats", "zod/v3", "zod-to-json-schema", "../locales/index.js", "./from-json-schema.js"];

/** The main thread reads the list of commands, and never runs one. */
const COMMAND_MODULES = COMMANDS.map(({ name = "serve" }) => `./${name}.ts`);

/** The bundler does not apply deno.json's imports to an entry point. */
function pinned(specifier: string): string {
  const [name, target] = Object.entries(manifest.imports).find(([name]) => `${specifier}/`.startsWith(`${name}/`))!;
  return target + specifier.slice(name.length);
}

/** A relative import can be matched only by its ending. */
function externalFlags(names: string[]): string[] {
  return names.flatMap((name) => ["--external", name.replace(/^\.+\//, "*/")]);
}

/** One character beyond ASCII would make V8 hold the whole file at two bytes a character, in each thread. */
function asAscii(text: string): string {
  return text.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

async function gather(entry: string, external: string[] = []): Promise<string> {
  return await deno("bundle", "--quiet", "--frozen-lockfile", entry, ...externalFlags(external));
}

/** A minified CommonJS module, whose remaining imports all go through the loader's `require`. */
async function compact(code: string, external: string[] = []): Promise<string> {
  const file = await Deno.makeTempFile({ suffix: ".js" });
  try {
    await Deno.writeTextFile(file, code.replace(/\bimport\(("[^"]+")\)/g, "Promise.resolve(require($1))"));
    const flags = ["--quiet", "--no-config", "--minify", "--format=cjs"];
    const minified = await deno("bundle", ...flags, file, ...externalFlags(external));
    // The notices stand once, at the top of the bundle.
    return minified.replace(/\/\*! Bundled license information:[^]*|^\/\*![^]*?\*\//m, "");
  } finally {
    await Deno.remove(file);
  }
}

/** Where it sees Node's `process`, tree-sitter loads Node's modules by its own file's address. It needs none of them. */
function withoutNode(name: string, code: string): string {
  return name === "web-tree-sitter" ? `const process = undefined;\n${code}` : code;
}

function pack(code: string): string {
  return brotliCompressSync(code, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }).toString("base64");
}

/** Writes the bundle, and beside it the notices that must go with an executable. */
export async function bundle(output: string = BUNDLE): Promise<string> {
  const generated = Object.entries(WASM_FOLDERS).flatMap(([folder, imported]) =>
    [...Deno.readDirSync(join(ROOT, folder))].map(({ name }) => [`${imported}/${name}`, `${folder}/${name}`]).sort()
  );
  const entries = [...PACKED_PACKAGES.map((name) => [name, pinned(name)]), ...generated];
  const external = [...entries.map(([name]) => name), ...LEFT_OUT];
  // The first run installs esbuild, and several that do so at once trip over one another.
  const host = await gather("lib/cli/sandbox/host.ts", COMMAND_MODULES);
  const [guest, ...parts] = await Promise.all([
    gather("lib/cli/sandbox/guest.ts", external),
    ...entries.map(([, entry]) => gather(entry)),
  ]);
  const packed = await Promise.all(
    parts.map(async (code, i) => [entries[i][0], pack(await compact(withoutNode(entries[i][0], code)))]),
  );
  const notices = await noticesOf([guest, ...parts].join("\n"), generated.map(([, path]) => path));
  const text = [
    `/*! mcp-appium ${manifest.version}\n\n${notices.replaceAll("*/", "* /").replaceAll("©", "(c)")}*/`,
    eagerFunction("host", await compact(host, COMMAND_MODULES)),
    eagerFunction("guest", await compact(guest, external)),
    `function packed() { return ${JSON.stringify(Object.fromEntries(packed))}; }`,
    `const leftOut = ${JSON.stringify(LEFT_OUT)};`,
    await Deno.readTextFile(join(ROOT, ".scripts", "bundle", "loader.js")),
  ];
  await Deno.mkdir(dirname(output), { recursive: true });
  await Deno.writeTextFile(join(dirname(output), "NOTICES.txt"), notices);
  await Deno.writeTextFile(output, asAscii(text.join("\n")));
  return output;
}

if (import.meta.main) console.log(await bundle());
