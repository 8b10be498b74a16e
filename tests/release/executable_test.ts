import { basename, join } from "node:path";
import { chooseTargets, compileArgs, executableIn, formatChecksums, TARGETS } from "../../.scripts/compile.ts";
import { packBundle } from "../../.scripts/mcp_bundle.ts";
import { RELEASE_FLAGS } from "../../lib/cli/permissions.ts";
import { assertEquals, assertThrows } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { needs } from "../support/needs.ts";
import { ROOT } from "../support/paths.ts";
import { tryAsHost } from "./host.ts";
import { freshBundle } from "../support/bundle.ts";
import { mustRun } from "./setup.ts";
import { smoke, smokeRun } from "./smoke.ts";

/** The path of an executable that `deno task compile` made. */
const EXECUTABLE = Deno.env.get("MCP_APPIUM_TEST_EXECUTABLE");
/** The path of Deno 1.41.0. It can compile without downloading a base runtime, which Deno 2 cannot. */
const OLD_DENO = Deno.env.get("MCP_APPIUM_TEST_OLD_DENO");

async function compileWithOldDeno(folder) {
  const shim = Deno.readTextFileSync(join(import.meta.dirname, "old_deno_shim.js"));
  // The files are renamed to .ts, so that Deno compiles away `using`, which its version of V8 lacks.
  const renamed = (text) => text.replace(/(mcp-appium(\.worker|\.server|\.wasm)?)\.js\b/g, "$1.ts");
  const copy = (path, prefix) =>
    folder.write(join("source", renamed(basename(path))), prefix + renamed(Deno.readTextFileSync(path)));
  const { main, worker, server, wasm } = await freshBundle();
  const files = {
    main: copy(main, shim),
    worker: copy(worker, shim),
    server: copy(server, shim),
    wasm: copy(wasm, ""),
  };
  const output = join(folder.path, "mcp-appium");
  const env = { DENORT_BIN: OLD_DENO, DENO_DIR: join(folder.path, "cache"), DENO_NO_UPDATE_CHECK: "1" };
  await mustRun([OLD_DENO, "compile", ...RELEASE_FLAGS, ...compileArgs(files, output)], { env });
  await Deno.remove(join(folder.path, "source"), { recursive: true });
  return output;
}

Deno.test("a compiled executable works", needs(EXECUTABLE || OLD_DENO), async (t) => {
  using folder = tempFolder({ "NOTICES.txt": "Notices" });
  const [target] = chooseTargets([]);
  const executable = executableIn(folder.path, target);
  await Deno.copyFile(EXECUTABLE || await compileWithOldDeno(folder), executable);
  await t.step("in the smoke test", () => smoke([executable]));
  await t.step("around a test command", () => smokeRun([executable]));
  await t.step("from its MCP bundle", async () => await tryAsHost(await packBundle(target, executable)));
});

Deno.test("compile builds this machine's target by default, or one, or all five", () => {
  assertEquals(chooseTargets([]).map((name) => TARGETS[name]), [Deno.build.target]);
  assertEquals(chooseTargets(["--target", "macos-arm64"]), ["macos-arm64"]);
  assertEquals(chooseTargets(["--all"]), ["linux-x64", "linux-arm64", "macos-x64", "macos-arm64", "windows-x64"]);
  assertThrows(() => chooseTargets(["--target", "amiga"]), Error, "choose one of linux-x64");
});

Deno.test("the release workflow tries every target", async () => {
  const workflow = await Deno.readTextFile(join(ROOT, ".github", "workflows", "release.yml"));
  assertEquals([...workflow.matchAll(/\{ target: ([\w-]+),/g)].map(([, name]) => name), Object.keys(TARGETS));
});

Deno.test("checksums are written in the format that sha256sum reads", async () => {
  using folder = tempFolder();
  assertEquals(
    await formatChecksums([folder.write("file", "abc")]),
    "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  file\n",
  );
});
