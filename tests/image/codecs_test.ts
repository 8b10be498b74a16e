import { fileURLToPath } from "node:url";
import { codecModules } from "../../.scripts/codecs.ts";
import { assert, assertEquals } from "../support/assert.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PROBE = "tests/image/probe.ts";
const PROBE_OUTPUT = JSON.stringify([
  "PNG",
  1280,
  "JPEG",
  1280,
  1400,
]) + "\n";

async function deno(args, cwd = ROOT) {
  const output = await new Deno.Command(Deno.execPath(), { args, cwd, env: { NO_COLOR: "1" } }).output();
  const [stdout, stderr] = [output.stdout, output.stderr].map((bytes) => new TextDecoder().decode(bytes));
  assert(output.success, stderr);
  return { stdout, stderr };
}

Deno.test("the generated codec modules match the pinned packages", async () => {
  for (const { url, text } of await codecModules()) {
    const committed = (await Deno.readTextFile(url)).replaceAll("\r\n", "\n");
    assert(committed === text, `${url} is out of date: run deno task codecs`);
  }
});

Deno.test("the codecs run from source with no permission, and print nothing", async () => {
  assertEquals(await deno(["run", "--quiet", "--no-prompt", PROBE]), { stdout: PROBE_OUTPUT, stderr: "" });
});

Deno.test("the codecs run from a bundle, away from the project, with no permission", async () => {
  const folder = await Deno.makeTempDir();
  try {
    await deno(["bundle", "--quiet", "--output", `${folder}/probe.js`, PROBE]);
    const output = await deno(["run", "--no-prompt", "--no-config", "--no-npm", "probe.js"], folder);
    assertEquals(output, { stdout: PROBE_OUTPUT, stderr: "" });
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
});

Deno.test("repeated calls, failed ones included, leave no memory behind", async () => {
  const { stdout } = await deno(["run", "--quiet", "--v8-flags=--expose-gc", PROBE, "10"]);
  // Leaking one image in each round would add up to 17 MB.
  assert(Number(stdout) < 4_000_000, `${stdout.trim()} bytes more are held`);
});
