// Writes tree-sitter and each grammar into lib/audit/code/wasm/, compressed. Their packages weigh 200 MB, so they are
// pinned here and not in the project's own deno.json. Run `deno task grammars` after changing a version.
import { brotliCompressSync } from "node:zlib";
import { generatedModule } from "../generated.ts";

const SOURCES = {
  runtime: ["web-tree-sitter", "web-tree-sitter.wasm"],
  csharp: ["tree-sitter-c-sharp", "tree-sitter-c_sharp.wasm"],
  java: ["tree-sitter-java", "tree-sitter-java.wasm"],
  javascript: ["tree-sitter-javascript", "tree-sitter-javascript.wasm"],
  kotlin: ["@tree-sitter-grammars/tree-sitter-kotlin", "tree-sitter-kotlin.wasm"],
  python: ["tree-sitter-python", "tree-sitter-python.wasm"],
  ruby: ["tree-sitter-ruby", "tree-sitter-ruby.wasm"],
  typescript: ["tree-sitter-typescript", "tree-sitter-typescript.wasm"],
  yaml: ["@tree-sitter-grammars/tree-sitter-yaml", "tree-sitter-yaml.wasm"],
};

for (const [module, [name, file]] of Object.entries(SOURCES)) {
  const wasm = new URL(import.meta.resolve(`${name}/${file}`));
  const read = (path: string): Promise<string> => Deno.readTextFile(new URL(path, wasm));
  const { version } = JSON.parse(await read("package.json"));
  const notices = [`${file} from ${name} ${version}, compressed, under the licence below.`, await read("LICENSE")];
  await Deno.writeTextFile(
    new URL(`../../lib/audit/code/wasm/${module}.ts`, import.meta.url),
    generatedModule("grammars", notices, "BROTLI_BASE64", brotliCompressSync(await Deno.readFile(wasm))),
  );
}
