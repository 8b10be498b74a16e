import { join } from "node:path";

/** A temporary folder holding `files`, each text or bytes. Disposing of it removes it. */
export function tempFolder(files = {}) {
  const path = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "mcp-appium-test-" }));
  function write(name, content) {
    Deno.mkdirSync(join(path, name, ".."), { recursive: true });
    Deno.writeFileSync(join(path, name), typeof content === "string" ? new TextEncoder().encode(content) : content);
    return join(path, name);
  }
  for (const [name, content] of Object.entries(files)) write(name, content);
  return { path, write, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}
