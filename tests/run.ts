// Runs the test files in parallel, with one pool of Appium servers and one build of the bundle for all of them.
// The arguments go to `deno test`, as in `deno run -A tests/run.ts tests/e2e --filter iOS`.
import { POOL_VARIABLE, startAppiumPool } from "./support/appium_pool.ts";
import { RUN_FOLDER_VARIABLE, tempFolder } from "./support/folder.ts";

/** The end-to-end tests spend much of their time waiting for an app, so one file for each core leaves cores idle. */
const FILES_PER_CORE = 2;
const STOP_SIGNALS = Deno.build.os === "windows" ? ["SIGINT"] : ["SIGINT", "SIGTERM"];

async function runTests(args) {
  using folder = tempFolder();
  await using pool = startAppiumPool();
  const tests = new Deno.Command(Deno.execPath(), {
    args: ["test", "-A", "--no-check", "--parallel", ...args],
    env: {
      DENO_JOBS: Deno.env.get("DENO_JOBS") ?? String(navigator.hardwareConcurrency * FILES_PER_CORE),
      [POOL_VARIABLE]: pool.url,
      [RUN_FOLDER_VARIABLE]: folder.path,
    },
  }).spawn();

  // A signal ends the tests and not this script, which still has to stop the servers and remove the folder.
  const stopTests = () => tests.kill();
  for (const signal of STOP_SIGNALS) Deno.addSignalListener(signal, stopTests);
  const { code } = await tests.status;
  for (const signal of STOP_SIGNALS) Deno.removeSignalListener(signal, stopTests);
  return code;
}

// A nested `deno task` keeps this variable, and would then take the checkout for the folder in which it was typed.
Deno.env.delete("INIT_CWD");

Deno.exit(await runTests(Deno.args.length > 0 ? Deno.args : [import.meta.dirname]));
