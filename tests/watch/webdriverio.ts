// Installs the pinned WebdriverIO on demand, and runs its test under Deno.
import { join } from "node:path";
import { ROOT } from "../support/paths.ts";

const FOLDER = join(ROOT, "tests", "servers", "webdriverio");
let installed;

async function deno(...args) {
  const env = { NO_PROXY: "127.0.0.1,localhost", NO_COLOR: "1" };
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: FOLDER, env }).output();
  return { code, output: new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr) };
}

export async function runSignInTest(options) {
  const install = await (installed ??= deno("install", "--frozen", "--quiet"));
  if (install.code !== 0) throw new Error(`Cannot install ${FOLDER}:\n${install.output}`);
  return await deno("run", "-A", "--quiet", "--frozen", "sign_in.ts", JSON.stringify(options));
}
