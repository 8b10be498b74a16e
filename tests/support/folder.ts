import { join } from "node:path";

/** The environment variable that names the temporary folder which tests/run.ts shares between all test files. */
export const RUN_FOLDER_VARIABLE = "MCP_APPIUM_TEST_RUN_FOLDER";

/** Creates a temporary folder with `files`, which maps each name to text or bytes. Disposing removes the folder. */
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
