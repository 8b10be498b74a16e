// Proves `run --heal` with the real Python client, on a shop whose builds have harmless changes and bugs.
import { cpSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { auditSuite } from "../../lib/audit/audit.ts";
import { systemClock } from "../../lib/core/clock.ts";
import { Recorder } from "../../lib/recorder/recorder.ts";
import { textFilesIn } from "../recorder/on_disk.ts";
import { assert, assertEquals, assertNotMatch } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { startShop } from "./app/server.ts";
import { PASSWORD } from "./app/shop.ts";
import { BUGS, HARMLESS } from "./app/switches.ts";
import { needsPytest, startProject, SUITE } from "./project.ts";

const listFailed = (outcomes) => Object.keys(outcomes).filter((name) => outcomes[name] !== "passed");

/** Each bug alone, and each together with all harmless changes. */
const BUGGY_BUILDS = Object.entries(BUGS).flatMap(([bug, [test, line]]) => [
  { name: bug, test, line, switches: [bug] },
  { name: `${bug}, and the harmless changes`, test, line, switches: [bug, ...HARMLESS] },
]);

/** Each build's test must have got past the harmless changes, and have failed on the line that checks for its bug. */
function assertFailedOnBugs({ outcomes }, builds) {
  const results = builds.map(({ name, test, line }) => ({ name, line, outcome: outcomes[`${test}[${name}]`] }));
  assertEquals(results.filter(({ line, outcome }) => !outcome?.includes(line)), []);
}

Deno.test("a pytest suite under run --heal", needsPytest, async (t) => {
  await using shop = startShop();
  using project = startProject(shop.url);
  using baselines = tempFolder();
  const onShop = (builds) => builds.map((build) => ({ ...build, url: shop.url }));
  const harmless = onShop([{ name: "harmless", switches: HARMLESS }]);
  const suiteFile = join(project.path, "tests", "test_shop.py");
  const restoreRecord = () => {
    rmSync(project.record, { recursive: true });
    cpSync(baselines.path, project.record, { recursive: true });
  };

  await t.step("passes on the first build, and exits with 0", async () => {
    const { code, output } = await project.run(["--heal"], onShop([{ name: "first", switches: [] }]));
    assertEquals(code, 0, output);
    cpSync(project.record, baselines.path, { recursive: true });
  });

  await t.step("lets no bug pass, alone or among harmless changes", async () => {
    const result = await project.run(["--heal"], onShop(BUGGY_BUILDS), { workers: 4 });
    assertEquals(result.code, 1, result.output);
    assertFailedOnBugs(result, BUGGY_BUILDS);
  });

  await t.step("goes past every harmless change in one run, proves each repair, and exits with 1", async () => {
    restoreRecord();
    const { code, output, outcomes } = await project.run(["--heal"], harmless);
    assertEquals(listFailed(outcomes), [], output);
    assertEquals(code, 1);
    const { heals, failures } = JSON.parse((await project.cli("report", "appium-record", "--json")).stdout);
    assertEquals(heals.map(({ verified }) => verified), HARMLESS.map(() => true));
    assertEquals(
      new Set(failures.map(({ blame, repair }) => `${blame} ${repair !== undefined}`)),
      new Set(["test true"]),
    );
    assertEquals((await project.cli("audit", "tests", "--record", "appium-record")).code, 1);
  });

  await t.step("stores no password that was typed into a healed field", () => {
    assertNotMatch(textFilesIn(project.record).join(), new RegExp(PASSWORD));
  });

  await t.step("passes with no recorder once the patch is applied, and still fails on every bug", async () => {
    await project.applyPatch(join("appium-record", "repairs.patch"));
    const { code, output } = await project.pytest(harmless);
    assertEquals(code, 0, output);
    const builds = BUGGY_BUILDS.filter(({ switches }) => switches.length > 1);
    const result = await project.pytest(onShop(builds));
    assertFailedOnBugs(result, builds);
  });

  // Each build gets its own recorder and its own copy of the suite, so that one pytest process serves them all.
  await t.step("lets no bug pass with no reporter, or with the patch of that bug's own run", async () => {
    using stack = new DisposableStack();
    // The shop's screens change with finds and not with time, so the pause for a screen to settle can be skipped.
    const clock = { ...systemClock, sleep: () => Promise.resolve() };
    const builds = BUGGY_BUILDS.map((build, i) => {
      const record = join(project.path, "records", `${i}`);
      cpSync(baselines.path, record, { recursive: true });
      const recorder = stack.use(new Recorder(shop.url, 0, { folder: record, heal: true, clock }));
      return { ...build, url: recorder.listen(), record, recorder };
    });
    cpSync(join(SUITE, "test_shop.py"), suiteFile);
    const describe = ({ record: _, recorder: __, ...build }) => build;
    const healed = await project.pytest(builds.map(describe));
    assertFailedOnBugs(healed, builds);

    const patched = [];
    for (const [i, build] of builds.entries()) {
      await build.recorder.stop();
      const [file] = (await (await auditSuite([suiteFile], { records: [build.record] })).plan()).files;
      if (!file) continue;
      mkdirSync(join(project.path, "tests", `patched_${i}`));
      await Deno.writeTextFile(join(project.path, "tests", `patched_${i}`, "test_shop.py"), file.after.text);
      patched.push({ ...describe(build), folder: `patched_${i}` });
    }
    assert(patched.length > Object.keys(BUGS).length, "every build with a renamed view has a patch");
    const result = await project.pytest(onShop(patched));
    // A test fails on an earlier line if its patch leaves out the repair of the step that led to the bug.
    assertFailedOnBugs(result, patched.map((build) => ({ ...build, line: "driver" })));
  });
});
