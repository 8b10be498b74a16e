// Runs the shell of each recipe in docs/manual/run-in-ci.md, with a stand-in for the CI service and for pytest.
import { delimiter, join } from "node:path";
import { parse } from "yaml";
import { shellWords } from "../../lib/cli/program.ts";
import { textFilesIn } from "../recorder/on_disk.ts";
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { createCertificate } from "../support/certificate.ts";
import { runCommand } from "../support/mcp.ts";
import { ROOT } from "../support/paths.ts";
import { posixOnly, released, startProject, SUITE } from "./support.ts";

const PAGE = Deno.readTextFileSync(join(ROOT, "docs", "manual", "run-in-ci.md"));
const [GITHUB, SUMMARY, SARIF, SHARD, LAST_JOB, CLOUD, GITLAB, ...OTHERS] = [
  ...PAGE.matchAll(/^```yaml\n([^]*?)^```$/gm),
]
  .map(([, block]) => parse(block));

/** With READ_ONLY, Deno refuses the writes, because a file's mode would not stop a test that runs as root. */
async function startRunner() {
  const project = startProject();
  const [deno, run, ...rest] = await released();
  const programs = {
    "mcp-appium": `exec ${shellWords([deno, run])} \${READ_ONLY:+--deny-write} ${shellWords(rest)} "$@"`,
    "pytest": `[ -n "$ALL_SKIPPED" ] || SERVER=\${IN_CLOUD:+$MCP_APPIUM_RECORDER_URL} exec ${shellWords(SUITE)}`,
  };
  for (const [name, line] of Object.entries(programs)) {
    Deno.chmodSync(project.write(`bin/${name}`, `#!/bin/sh\n${line}\n`), 0o755);
  }
  let builds = 0;

  function isDue(condition, hasFailed) {
    if (condition === undefined) return !hasFailed;
    if (condition === "failure()") return hasFailed;
    const [, file] = /^\$\{\{ !cancelled\(\)(?: && hashFiles\('(.*)'\) != '')? \}\}$/.exec(condition);
    return file === undefined || project.has(file);
  }

  /** Runs one job's steps as GitHub does, on a clean checkout. Resolves to its outcome and the actions that it used. */
  async function runJob(steps, env = {}) {
    for (const name of ["summary.md", "audit.sarif", "appium-record/report.md"]) {
      await Deno.remove(join(project.path, name)).catch(() => {});
    }
    const PATH = join(project.path, "bin") + delimiter + Deno.env.get("PATH");
    const all = { PATH, GITHUB_RUN_ID: `${++builds}`, GITHUB_STEP_SUMMARY: "summary.md", ...env };
    const result = { hasFailed: false, actions: [] };
    for (const step of steps) {
      if (!isDue(step.if, result.hasFailed)) continue;
      if (step.uses) result.actions.push(/([\w-]+)@/.exec(step.uses)[1]);
      else {
        const line = step.run.replace("${{ matrix.shard }}", "cart");
        const { code } = await runCommand(["bash", "-e", "-c", line], project.options({ ...all, ...step.env }));
        result.hasFailed ||= code !== 0;
      }
    }
    return result;
  }
  return { ...project, runJob };
}

Deno.test("the page has no recipe that these tests leave out", () => assertEquals(OTHERS, []));

Deno.test(
  "the GitHub recipe keeps each build's outcome, and uploads a red one's report and SARIF",
  posixOnly,
  async () => {
    await using runner = await startRunner();
    const steps = [...GITHUB, ...SUMMARY, ...SARIF];
    assertEquals(await runner.runJob(steps), { hasFailed: false, actions: ["cache", "upload-sarif"] });
    assertEquals(await runner.runJob(steps, { ALL_SKIPPED: "1" }), {
      hasFailed: false,
      actions: ["cache", "upload-sarif"],
    });
    assertEquals(JSON.parse(runner.read("audit.sarif")).version, "2.1.0");
    assertEquals(await runner.runJob(steps, { READ_ONLY: "1" }), { hasFailed: false, actions: ["cache"] });

    runner.app.payId = "submit";
    assertEquals(await runner.runJob(steps), {
      hasFailed: true,
      actions: ["cache", "upload-artifact", "upload-sarif"],
    });
    assertMatch(runner.read("summary.md"), /id\/submit/);
    assertMatch(JSON.stringify(JSON.parse(runner.read("audit.sarif")).runs[0].results), /id\/submit/);
  },
);

Deno.test("the shards' recipe reports on the whole build, and never on an earlier one", posixOnly, async () => {
  await using runner = await startRunner();
  const merge = () => runner.shell("cp", "-r", "appium-record/.", "shards");
  const inBuild = (id, more = {}) => ({ GITHUB_RUN_ID: id, ...more });
  assertEquals(await runner.runJob(SHARD, inBuild("1")), { hasFailed: false, actions: ["upload-artifact"] });
  runner.app.payId = "submit";
  assertEquals(await runner.runJob(SHARD, inBuild("2")), { hasFailed: true, actions: ["upload-artifact"] });
  assertEquals((await runner.runJob(SHARD, inBuild("2", { ALL_SKIPPED: "1" }))).hasFailed, false);
  await merge();
  assertEquals((await runner.runJob(LAST_JOB, inBuild("2"))).hasFailed, false);
  assertMatch(runner.read("summary.md"), /id\/submit/);

  // No shard of build 3 could write its folder, so the folders hold only what came from the cache.
  assertEquals([(await runner.runJob(LAST_JOB, inBuild("3"))).hasFailed, runner.read("summary.md")], [false, ""]);
});

Deno.test("the device cloud's recipe records an https session, and stores no key", posixOnly, async () => {
  await using runner = await startRunner();
  const certificate = createCertificate();
  const logins = new Set();
  const direct = Deno.createHttpClient({
    proxy: { transport: "tcp", hostname: "127.0.0.1", port: runner.app.mock.port },
  });
  await using cloud = Deno.serve({ hostname: "127.0.0.1", port: 0, ...certificate, onListen() {} }, async (request) => {
    logins.add(atob(request.headers.get("authorization").replace("Basic ", "")));
    const url = runner.app.url + new URL(request.url).pathname.replace("/wd/hub", "");
    return await fetch(url, { method: request.method, body: await request.text() || undefined, client: direct });
  });
  const url = CLOUD[0].env.MCP_APPIUM_URL.replace("${{ secrets.CLOUD_USER }}", "ada")
    .replace("${{ secrets.CLOUD_KEY }}", "k3y-of-ada").replace("hub.example.com", `127.0.0.1:${cloud.addr.port}`);
  const env = { IN_CLOUD: "1", DENO_CERT: runner.write("cloud.pem", certificate.cert) };
  const { hasFailed } = await runner.runJob([{ ...CLOUD[0], env: { MCP_APPIUM_URL: url } }], env);
  direct.close();
  assertEquals([hasFailed, [...logins]], [false, ["ada:k3y-of-ada"]]);
  const stored = textFilesIn(join(runner.path, "appium-record")).join();
  assertMatch(stored, /id\/done/);
  assertNotMatch(stored, /k3y-of-ada/);
});

Deno.test("the GitLab recipe caches and keeps paths that a run writes", posixOnly, async () => {
  await using runner = await startRunner();
  const { script, cache, artifacts } = GITLAB.appium;
  const steps = script.map((run) => ({ run }));
  assertEquals((await runner.runJob(steps, { GITHUB_RUN_ID: "", CI_PIPELINE_ID: "88" })).hasFailed, false);
  const paths = [...cache.paths, ...artifacts.paths, ...GITHUB[0].with.path.trim().split("\n"), GITHUB[2].with.path];
  assertEquals(paths.filter((path) => !runner.has(path)), []);
  assertMatch(textFilesIn(join(runner.path, "appium-record", "runs")).join(), /"build":"88"/);
});
