// The test command under `run`: its arguments, input, output, signals and exit status.
import { readdirSync } from "node:fs";
import { wrapBatchFile } from "../../lib/cli/supervisor/windows.ts";
import { assert, assertEquals, assertMatch, assertNotMatch, assertRejects, assertThrows } from "../support/assert.ts";
import { childEnv } from "../support/mcp.ts";
import { needs } from "../support/needs.ts";
import { spawn } from "../support/process.ts";
import { until } from "../support/time.ts";
import { posixOnly, released, script, startProject, SUITE, withWorkerCode } from "./support.ts";

/** Notes each signal in signals.txt, and exits with 7 on SIGTERM. */
const NOTES_SIGNALS = script(`
  const note = (text) => Deno.writeTextFileSync("signals.txt", text + " ", { append: true });
  for (const signal of ["SIGINT", "SIGHUP"]) Deno.addSignalListener(signal, () => note(signal));
  Deno.addSignalListener("SIGTERM", () => setTimeout(Deno.exit, 200, 7));
  note(Deno.stdin.isTerminal() && Deno.stdout.isTerminal() ? "terminal" : "ready");
  Deno.writeTextFileSync("parent.txt", String(Deno.ppid));
  setTimeout(Deno.exit, 120_000);
`);

const linuxOnly = { ignore: Deno.build.os !== "linux" };

/** Waits until `run` has started a probe that is not in `seen`, which it does at first and after each signal. */
async function awaitNewProbe(pid, seen = new Set()) {
  const known = seen.size;
  await until(async () => {
    for (const name of readdirSync("/proc").filter((each) => /^\d+$/.test(each))) {
      const stat = await Deno.readTextFile(`/proc/${name}/stat`).catch(() => "");
      if (new RegExp(`\\(cat\\) . ${pid} `).test(stat)) seen.add(name);
    }
    return seen.size > known;
  });
}

/** Waits until both the command and `run` listen for signals. Resolves to the pid of `run`. */
async function whenListening(project, probes = undefined) {
  await until(() => project.has("parent.txt") && project.read("parent.txt") !== "");
  const pid = Number(project.read("parent.txt"));
  await awaitNewProbe(pid, probes);
  return pid;
}

Deno.test("the command gets its arguments, input and environment, and its output and status are kept", async () => {
  await using project = startProject();
  const echo = project.write(
    "echo.js",
    `console.log(JSON.stringify([Deno.args, await new Response(Deno.stdin.readable).text(), Deno.env.get("MINE")]));
    console.error("its own error");
    Deno.exit(42);`,
  );
  const args = ["--help", "--", "--record", "a b", "", "$HOME"];
  const command = [...await released(), "run", "--", Deno.execPath(), "run", "-A", echo, ...args];
  const child = spawn(command, project.options({ MINE: "kept" }));
  await child.write("typed");
  const { code, stdout, stderr } = await child.end();
  assertEquals([code, JSON.parse(stdout)], [42, [args, "typed\n", "kept"]]);
  assertMatch(stderr, /^its own error\n[^]*No WebDriver session came through the recorder\. The usual reasons:/);
});

Deno.test("a command that cannot be started gives 127, the cause and no report", posixOnly, async () => {
  await using project = startProject({ "plain.sh": "", "appium-record/report.html": "old" });
  const cases = [
    ["no-such-runner", /^Cannot start no-such-runner: there is no such program\nNext: check its name/],
    ["pytest -x", /^Cannot start pytest -x: .*\nNext: run uses no shell/],
    ["./plain.sh", /^Cannot start \.\/plain\.sh: it is not an executable file/],
  ];
  for (const [program, message] of cases) {
    const { code, stderr } = await project.run(["--", program]);
    assertEquals([code, project.has("appium-record/report.html")], [127, false]);
    assertMatch(stderr, message);
  }
});

Deno.test("bad arguments are refused before anything is started or written", async () => {
  await using project = startProject();
  const cases = [
    [[], /needs the test command after --/],
    [["pytest"], /needs the test command after --/],
    [["--"], /needs the test command after --/],
    [["tests", "--", ...SUITE], /only options before --, not tests/],
    [["--record", "a", "--record", "b", "--", ...SUITE], /one --record folder/],
  ];
  for (const [args, message] of cases) {
    const { code, stderr } = await project.run(args);
    assertEquals([code, project.has("appium-record"), project.app.mock.requests], [2, false, []]);
    assertMatch(stderr, message);
  }
});

Deno.test("a command that a signal ends gives 128 plus the signal's number", posixOnly, async () => {
  await using project = startProject();
  assertEquals((await project.run(["--", "sh", "-c", "kill -KILL $$"])).code, 137);
  assert(project.has("appium-record/report.html"));
});

Deno.test("a signal reaches the command once, whether it is sent to run or to its group", linuxOnly, async () => {
  await using project = startProject();
  const [program, ...args] = [...await released(), "run", "--", ...NOTES_SIGNALS];
  const streams = { stdin: "null", stdout: "null", stderr: "null" };
  const { cwd, env } = project.options();
  // `detached` makes the process the leader of a new group.
  const child = new Deno.Command(program, { args, cwd, env: childEnv(env), clearEnv: true, detached: true, ...streams })
    .spawn();
  child.ref();
  const probes = new Set();
  await whenListening(project, probes);
  const sent = [["SIGINT", -child.pid], ["SIGINT", child.pid], ["SIGHUP", child.pid], ["SIGHUP", -child.pid]];
  for (const [i, [signal, pid]] of sent.entries()) {
    Deno.kill(pid, signal);
    // The system merges two signals of a kind that a process has not yet handled.
    await awaitNewProbe(child.pid, probes);
    await until(() => project.read("signals.txt").trim().split(" ").length > i + 1);
  }
  child.kill("SIGTERM");
  assertEquals((await child.status).code, 7);
  assertEquals(project.read("signals.txt"), "ready SIGINT SIGINT SIGHUP SIGHUP ");
  assert(project.has("appium-record/report.html"));
});

const hasPython = !linuxOnly.ignore &&
  await new Deno.Command("python3", { args: ["--version"] }).output().then(() => true, () => false);

Deno.test("the command keeps the terminal, and Ctrl-C reaches it once", needs(hasPython), async () => {
  await using project = startProject();
  const inTerminal = ["python3", "-c", "import os, pty, sys; sys.exit(os.WEXITSTATUS(pty.spawn(sys.argv[1:])))"];
  const terminal = spawn([...inTerminal, ...await released(), "run", "--", ...NOTES_SIGNALS], project.options());
  const pid = await whenListening(project);
  await terminal.write("\x03");
  await until(() => project.read("signals.txt").includes("SIGINT"));
  Deno.kill(pid, "SIGTERM");
  await terminal.exited;
  const { code, stdout } = await terminal.end();
  assertEquals([code, project.read("signals.txt")], [7, "terminal SIGINT "]);
  assertMatch(stdout, /Report: appium-record\/report\.html/);
});

Deno.test("under nohup, the command still ignores a hang-up", posixOnly, async () => {
  await using project = startProject();
  const program = ["nohup", ...await released()];
  assertEquals((await project.run(["--", "sh", "-c", "kill -HUP $$; exit 5"], { program })).code, 5);
});

Deno.test("the proxy listens on loopback, and ends with the command", async () => {
  await using project = startProject();
  const { stdout } = await project.run(["--", ...script('console.log(Deno.env.get("MCP_APPIUM_RECORDER_URL"))')]);
  assertMatch(stdout, /^http:\/\/127\.0\.0\.1:\d+\n$/);
  await assertRejects(() => Deno.connect({ hostname: "127.0.0.1", port: Number(new URL(stdout).port) }));
});

Deno.test(
  "a proxy in Java's arguments keeps its exempt hosts, so that the tests still reach their server",
  posixOnly,
  async () => {
    await using project = startProject();
    const show = ["--", "sh", "-c", 'echo "$JAVA_TOOL_OPTIONS"', "mvn"];
    const env = { JAVA_TOOL_OPTIONS: "-Xmx1g" };
    assertMatch((await project.run(show, { env })).stdout, /^-Xmx1g .*-Dhttp\.nonProxyHosts=/);
    const { stdout, stderr } = await project.run([...show, "-Dhttp.proxyHost=proxy.invalid"], { env });
    assertEquals(stdout, "-Xmx1g\n");
    assertMatch(stderr, /^The command sets -Dhttp\.proxyHost.*\nNext: move /);
  },
);

Deno.test("a recorder that cannot start leaves the tests to run without it", async () => {
  await using project = startProject();
  const failures = ['throw new Error("broken");', 'Deno.listen = () => { throw new Error("broken"); };'];
  for (const code of failures) {
    const options = { program: await withWorkerCode(project, code), env: { WRONG_TOTAL: "1" } };
    const ended = await project.run(["--", ...SUITE], options);
    assertEquals(ended.code, 3);
    assertMatch(ended.stderr, /broken[^]*the tests run without it/);
  }
  assertEquals(project.app.mock.seen("POST ~/element/*/click").length, 4);
});

Deno.test("uncaught errors in the recorder do not fail the tests", async () => {
  await using project = startProject();
  const program = await withWorkerCode(
    project,
    `{
      const append = Deno.writeTextFileSync;
      Deno.writeTextFileSync = (...args) => {
        setTimeout(() => { throw new Error("thrown"); });
        Promise.reject(new Error("rejected"));
        return append(...args);
      };
    }`,
  );
  const { code, stderr } = await project.run(["--", ...SUITE], { program });
  assertEquals(code, 0, stderr);
  assertMatch(stderr, /internal error, and the tests go on: Error: thrown/);
  assertMatch(stderr, /internal error, and the tests go on: Error: rejected/);
  assertNotMatch(stderr, /No WebDriver session/);
});

Deno.test("on Windows, a batch file is started through cmd.exe, and its arguments stay text", () => {
  const files = ["C:\\node\\npx", "C:\\node\\npx.CMD", "C:\\my tools\\mvn.CMD", "C:\\py\\pytest.EXE", "gradlew.BAT"];
  const variables = { PATH: 'C:\\py;C:\\node;"C:\\my tools"' };
  const wrap = (...command) =>
    wrapBatchFile(command, { variable: (name) => variables[name], isFile: (path) => files.includes(path) });
  assertEquals(wrap("npx", "wdio").join(" "), 'cmd.exe /e:on /v:off /d /s /c ""C:\\node\\npx.CMD" wdio"');
  assertEquals(wrap("./gradlew", "test").at(-1), '""gradlew.BAT" test"');
  assertEquals(
    wrap("mvn", "-Dtest=A&B", "", 'say "hi"', "%PATH%", "C:\\out\\").at(-1),
    '""C:\\my tools\\mvn.CMD" "-Dtest=A&B" "" "say ""hi""" "%%cd:~,%PATH%%cd:~,%" "C:\\out\\\\""',
  );
  assertEquals([wrap("pytest"), wrap("absent")], [undefined, undefined]);
  assertThrows(() => wrap("mvn", "a\nb"), Error, "line break");
});
