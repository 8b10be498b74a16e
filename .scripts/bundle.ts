// Builds the bundle. Deno keeps several copies in memory of every file that a thread loads. So the main thread, the MCP
// server's worker and the commands' worker each have their own file, and code that start-up does not need stays
// compressed until it is used.
import { basename, dirname, join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import manifest from "../deno.json" with { type: "json" };
import { COMMANDS } from "../lib/cli/commands/mod.ts";
import { asUnits } from "../lib/core/escapes.ts";
import { collectNotices } from "./bundle/notices.ts";
import { bundleFiles, deno, DIST, ROOT } from "./release.ts";

interface Module {
  /** The specifier by which the module is imported. */
  name: string;
  code: string;
}

/**
 * The packages that stay compressed until first use. Each is bundled separately, so it must share no state with others.
 */
const PACKED_PACKAGES = [
  "@exodus/bytes/encoding-lite.js",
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

/** The SDK and zod import these for features that we never use: elicitation, zod 3, translations and JSON schemas. */
const LEFT_OUT = ["ajv", "ajv-formats", "zod/v3", "zod-to-json-schema", "../locales/index.js", "./from-json-schema.js"];

/** The main thread reads the list of commands, and never runs one. */
const COMMAND_MODULES = COMMANDS.map(({ name = "serve" }) => `./${name}.ts`);

/** Resolves a package to its resolvePinned version, since the bundler does not apply deno.json's imports to an entry point. */
function resolvePinned(specifier: string): string {
  const [name, target] = Object.entries(manifest.imports).find(([name]) => `${specifier}/`.startsWith(`${name}/`))!;
  return target + specifier.slice(name.length);
}

/** Returns the flags that keep modules out of a bundle. The bundler can match a relative import only by its ending. */
function externalFlags(names: string[]): string[] {
  return names.flatMap((name) => ["--external", name.replace(/^\.+\//, "*/")]);
}

/**
 * Escapes non-ASCII characters. A single one would make V8 hold the whole file at two bytes a character, in each
 * thread.
 */
function asAscii(text: string): string {
  return text.replace(/[^\0-\x7f]/g, asUnits);
}

async function bundleEntry(entry: string, external: string[] = []): Promise<string> {
  return await deno("bundle", "--quiet", "--frozen-lockfile", entry, ...externalFlags(external));
}

/** Minifies code into a CommonJS module, whose remaining imports all go through the `require` in loader.js. */
async function minify(code: string, external: string[] = []): Promise<string> {
  const file = await Deno.makeTempFile({ suffix: ".js" });
  try {
    await Deno.writeTextFile(file, code.replace(/\bimport\(("[^"]+")\)/g, "Promise.resolve(require($1))"));
    const flags = ["--quiet", "--no-config", "--minify", "--format=cjs"];
    const minified = await deno("bundle", ...flags, file, ...externalFlags(external));
    // Remove the licence comments, since all notices are written once, at the top of the bundle.
    return minified.replace(/\/\*! Bundled license information:[^]*|^\/\*![^]*?\*\//m, "");
  } finally {
    await Deno.remove(file);
  }
}

/** Hides Node's `process` from tree-sitter, which would otherwise try to load Node modules that it does not need. */
function withoutNode(name: string, code: string): string {
  return name === "web-tree-sitter" ? `const process = undefined;\n${code}` : code;
}

/** Declares a CommonJS module as a function with the given name, which `start` in loader.js calls. */
function declareModule(name: string, code: string): string {
  return `function ${name}(module, exports, require) {${code}}`;
}

function compress(code: string): string {
  return brotliCompressSync(code, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }).toString("base64");
}

/** Returns a JSON object that maps each module's name to its compressed code. */
async function compressAll(modules: Module[]): Promise<string> {
  const packed = modules.map(async ({ name, code }) => [name, compress(await minify(withoutNode(name, code)))]);
  return JSON.stringify(Object.fromEntries(await Promise.all(packed)));
}

/** Writes the bundle's four files, a single-file version of them, and the licence notices for an executable. */
export async function bundle(folder: string = DIST): Promise<void> {
  const generated = Object.entries(WASM_FOLDERS).flatMap(([source, imported]) =>
    [...Deno.readDirSync(join(ROOT, source))].map(({ name }) => [`${imported}/${name}`, `${source}/${name}`]).sort()
  );
  const external = [...PACKED_PACKAGES, ...generated.map(([name]) => name), ...LEFT_OUT];
  // Bundle one entry first: the first run installs esbuild, and several installs at once conflict.
  const host = await bundleEntry("lib/cli/sandbox/host.ts", COMMAND_MODULES);
  const [guest, server, packages, wasm] = await Promise.all([
    bundleEntry("lib/cli/sandbox/guest.ts", external),
    bundleEntry("lib/cli/sandbox/server_guest.ts", external),
    Promise.all(PACKED_PACKAGES.map(async (name) => ({ name, code: await bundleEntry(resolvePinned(name)) }))),
    Promise.all(generated.map(async ([name, path]) => ({ name, code: await bundleEntry(path) }))),
  ]);
  const embedded = [guest, ...packages.map(({ code }) => code)].join("\n");
  const notices = await collectNotices(embedded, generated.map(([, path]) => path));
  const loader = await Deno.readTextFile(join(ROOT, ".scripts", "bundle", "loader.js"));
  const header = `/*! mcp-appium ${manifest.version}\n\n${notices.replaceAll("*/", "* /").replaceAll("©", "(c)")}*/`;
  const hostCode = declareModule("host", await minify(host, COMMAND_MODULES));
  const packagesCode = `const packages = () => (${await compressAll(packages)});`;
  const declareGuest = async (code: string) =>
    `${declareModule("guest", await minify(code, external))}\n${packagesCode}`;
  const [guestCode, serverCode] = await Promise.all([guest, server].map(declareGuest));
  const wasmCode = await compressAll(wasm);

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
    `start(host).main(${
      [files.worker, files.server, files.wasm].map((path) => `import.meta.resolve(${beside(path)})`)
    });`,
  );
  // The import has a literal path, so that it needs no permission and `deno compile` includes the file.
  const startGuest = `start(guest, packages, () => import(${beside(files.wasm)})).main();`;
  await write(files.worker, guestCode, loader, startGuest);
  await write(files.server, serverCode, loader, startGuest);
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
