// Runs a real WebdriverIO test under Deno.
import { installServer } from "../support/install.ts";

export async function runSignInTest(options) {
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "--quiet", "--frozen", "sign_in.ts", JSON.stringify(options)],
    cwd: await installServer("webdriverio"),
    env: { NO_PROXY: "127.0.0.1,localhost", NO_COLOR: "1" },
  }).output();
  return { code, output: new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr) };
}
