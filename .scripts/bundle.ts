// Writes the bundle. Deno holds several copies of every file that a thread loads, so each thread has its
// own, and what a start does not need stays compressed or unloaded until it is used.
import { basename, dirname, join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import manifest from "../deno.json" with { type: "json" };
import { COMMANDS } from "../lib/cli/commands/mod.ts";
import { asUnits } from "../lib/core/escapes.ts";
import { noticesOf } from "./bundle/notices.ts";
import { bundleFiles, deno, DIST, ROOT } from "./release.ts";

interface Module {
  /** As it is imported. */
  name: string;
  code: string;
}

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
const WASM_FOLDERS = { "lib/image/wasm": "./wasm", "lib/audit/code/wasm": "../code/wasm" };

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
  return text.replace(/[^\0-\x7f]/g, asUnits);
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

/** Declares a CommonJS module as a function with the given name, which `start` in loader.js calls. */
function declareModule(name: string, code: string): string {
  return `function ${name}(module, exports, require) {${code}}`;
}

function pack(code: string): string {
  return brotliCompressSync(code, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }).toString("base64");
}

/** Compressed modules by name, as JSON. */
async function packAll(modules: Module[]): Promise<string> {
  const packed = modules.map(async ({ name, code }) => [name, pack(await compact(withoutNode(name, code)))]);
  return JSON.stringify(Object.fromEntries(await Promise.all(packed)));
}

/** Writes the bundle, the same as a single file, and the notices that must go with an executable. */
export async function bundle(folder: string = DIST): Promise<void> {
  const generated = Object.entries(WASM_FOLDERS).flatMap(([source, imported]) =>
    [...Deno.readDirSync(join(ROOT, source))].map(({ name }) => [`${imported}/${name}`, `${source}/${name}`]).sort()
  );
  const external = [...PACKED_PACKAGES, ...generated.map(([name]) => name), ...LEFT_OUT];
  // The first run installs esbuild, and several that do so at once trip over one another.
  const host = await gather("lib/cli/sandbox/host.ts", COMMAND_MODULES);
  const [guest, packages, wasm] = await Promise.all([
    gather("lib/cli/sandbox/guest.ts", external),
    Promise.all(PACKED_PACKAGES.map(async (name) => ({ name, code: await gather(pinned(name)) }))),
    Promise.all(generated.map(async ([name, path]) => ({ name, code: await gather(path) }))),
  ]);
  const embedded = [guest, ...packages.map(({ code }) => code)].join("\n");
  const notices = await noticesOf(embedded, generated.map(([, path]) => path));
  const loader = await Deno.readTextFile(join(ROOT, ".scripts", "bundle", "loader.js"));
  const header = `/*! mcp-appium ${manifest.version}\n\n${notices.replaceAll("*/", "* /").replaceAll("©", "(c)")}*/`;
  const hostCode = declareModule("host", await compact(host, COMMAND_MODULES));
  const guestCode = declareModule("guest", await compact(guest, external)) +
    `\nconst packages = () => (${await packAll(packages)});`;
  const wasmCode = await packAll(wasm);

  const files = bundleFiles(folder);
  const beside = (path: string) => `"./${basename(path)}"`;
  const write = (path: string, ...parts: string[]) => Deno.writeTextFile(path, asAscii(parts.join("\n")));
  await Deno.mkdir(dirname(files.main), { recursive: true });
  await Deno.writeTextFile(join(folder, "NOTICES.txt"), notices);
  await write(
    files.main,
    header,
    hostCode,
    loader,
    `start(host).main(import.meta.resolve(${beside(files.worker)}), import.meta.resolve(${beside(files.wasm)}));`,
  );
  // The import is written out, so that it needs no permission and `deno compile` follows it.
  await write(files.worker, guestCode, loader, `start(guest, packages, () => import(${beside(files.wasm)})).main();`);
  await write(files.wasm, `export default ${wasmCode};`);
  await write(
    files.single,
    header,
    hostCode,
    guestCode,
    loader,
    `if ("WorkerGlobalScope" in globalThis) start(guest, packages, async () => ({ default: ${wasmCode} })).main();`,
    "else start(host).main(import.meta.url);",
  );
}

if (import.meta.main) {
  await bundle();
  console.log(bundleFiles().single);
}
