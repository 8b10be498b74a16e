// Runs each command against a server that fails: in each of several ways, at each request that the command makes. Also
// gives each kind of wrong path to each operand and option that takes a path.
import { join } from "node:path";
import { COMMAND_FLAGS } from "../../lib/cli/commands/mod.ts";
import { parseArguments, resolveConfig } from "../../lib/cli/options.ts";
import { execute } from "../../lib/cli/execute.ts";
import { systemClock } from "../../lib/core/clock.ts";
import { APP, filesIn, FORMAT_1 } from "../recorder/on_disk.ts";
import { assert, assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { fakeClock } from "../support/clock.ts";
import { FAULTS, startApp, startFaultyProxy, UNCHECKED_RESPONSE_TEXT } from "../support/faults.ts";
import { tempFolder } from "../support/folder.ts";
import { elementReference, webDriverError } from "../support/mock.ts";
import { freePort } from "../support/ports.ts";
import { android, widget } from "../support/screens.ts";
import { until } from "../support/time.ts";
import { webDriverClient } from "../support/webdriver.ts";

/** Runs commands in this process, one at a time, on a fake clock. `run` rejects if the command crashes. */
function startShell() {
  const real = { clock: { ...systemClock }, write: Deno.stdout.write, error: console.error };
  const shell = { clock: fakeClock(), stdout: "", stderr: "" };
  Object.assign(systemClock, shell.clock);
  Deno.stdout.write = (bytes) => (shell.stdout += new TextDecoder().decode(bytes), Promise.resolve(bytes.length));
  console.error = (...parts) => shell.stderr += `${parts.map((part) => part?.stack ?? part).join(" ")}\n`;
  return Object.assign(shell, {
    async run(args, stop = new AbortController().signal) {
      Object.assign(shell, { stdout: "", stderr: "" });
      const { flags, words: [name, ...operands] } = parseArguments(args, COMMAND_FLAGS);
      const code = await execute({ name, operands, flags, config: resolveConfig(flags, () => undefined) }, stop);
      const { stdout, stderr } = shell;
      return { code, stdout, stderr, shown: `${args.join(" ")} exits ${code}:\n${stdout}${stderr}` };
    },
    [Symbol.dispose]() {
      Object.assign(systemClock, real.clock);
      Deno.stdout.write = real.write;
      console.error = real.error;
    },
  });
}

const STACK = /\n +at /;

const COMMANDS = [
  ["tree", "live"],
  ["locators", "live", "--json"],
  ["check", "live", "id=go", "css=#go[x]"],
  ["lint", "live"],
  ["save", "cart"],
  ["doctor"],
];

async function tryCommand(fault, args, at) {
  await using mock = startApp();
  using faultyProxy = startFaultyProxy(mock);
  using folder = tempFolder();
  using shell = startShell();
  Object.assign(faultyProxy, { at, fault, clock: shell.clock });
  const { code, stdout, stderr, shown } = await shell.run([...args, "--url", faultyProxy.url, "--record", folder.path]);
  const where = `request ${at} of ${faultyProxy.requests.join(", ")}: ${shown}`;
  assertNotMatch(where, UNCHECKED_RESPONSE_TEXT);
  assertNotMatch(where, STACK);
  if (at === -1) assert(code < 2, where);
  if (code === 2) assert(stdout === "" && /\nNext: /.test(stderr), where);
  else assert(stdout !== "", where);
  assertEquals(faultyProxy.requests.filter((request) => !/^GET |^POST \S+\/elements? /.test(request)), [], where);
  const saved = filesIn(folder.path).map((name) => name.replaceAll("\\", "/"));
  const whole = /with its screenshot/.test(stdout) ? ["saved/cart.png", "saved/cart.xml"] : ["saved/cart.xml"];
  assertEquals(saved, args[0] === "save" && code === 0 ? whole : [], where);
  return faultyProxy.requests.length;
}

/** Records a test that taps, fails a find and quits, through `watch`. Then runs each command that reads the record. */
async function tryRecording(fault, at) {
  await using mock = startApp();
  mock.on(
    "POST ~/element",
    ({ body }) => body.value === "go" ? elementReference("go") : webDriverError(404, "no such element"),
  );
  using faultyProxy = startFaultyProxy(mock);
  using folder = tempFolder({ "page.py": 'GO = (By.ID, "go")\nPAY = (By.ID, "pay")' });
  using shell = startShell();
  Object.assign(faultyProxy, { at, fault, clock: shell.clock });
  const record = join(folder.path, "record");
  const port = freePort();
  const stop = new AbortController();
  const watching = shell.run(["watch", String(port), "--url", faultyProxy.url, "--record", record], stop.signal);
  await until(() => shell.stderr.includes("point the tests at"));
  const outcomes = [];
  const note = (step) => step.then(() => outcomes.push("ok"), ({ error }) => outcomes.push(error));
  // On a reused connection that drops, fetch itself would send a request again.
  using client = Deno.createHttpClient({ poolMaxIdlePerHost: 0 });
  const session = await webDriverClient(`http://127.0.0.1:${port}`, { client }).open(APP).catch(() => undefined);
  if (session?.id) {
    await note(session.click("id", "go"));
    await note(session.find("id", "pay"));
    await note(session.quit());
  }
  stop.abort();
  const results = [await watching];
  // The recorder sends only GET requests, and this test sends none, so a GET is the recorder's.
  const isRecorderRequest = faultyProxy.requests[at]?.startsWith("GET") ?? true;
  const where = `request ${at} of ${faultyProxy.requests.join(", ")}`;
  if (isRecorderRequest) assertEquals(outcomes, ["ok", "no such element", "ok"], where);
  assert(faultyProxy.requests.filter((request) => /\/click /.test(request)).length <= 1, where);
  assertEquals(results[0].code, 0, where);
  for (const format of ["text", "json", "html"]) results.push(await shell.run(["report", record, "--format", format]));
  for (const format of ["text", "sarif", "patch"]) {
    results.push(await shell.run(["audit", join(folder.path, "page.py"), "--record", record, "--format", format]));
  }
  for (const { code, stderr, shown } of results) {
    assertNotMatch(shown.replace(/base64,[^"]*|<script type="module">[^]*?<\/script>/g, ""), UNCHECKED_RESPONSE_TEXT);
    assertNotMatch(shown, STACK);
    if (code === 2) assert(!isRecorderRequest && /\nNext: /.test(stderr), `${where}: ${shown}`);
  }
  if (isRecorderRequest) {
    const { failures: [{ grade, locator }] } = JSON.parse(results[2].stdout);
    assertEquals([grade, locator.value], ["likely", "pay"], where);
    assertMatch(results[4].stdout, /page\.py:2: broken: id=pay/, where);
  }
  return faultyProxy.requests;
}

const requestCounts = [];
for (const args of COMMANDS) requestCounts.push(await tryCommand(undefined, args, -1));
const recordedRequests = await tryRecording(undefined, -1);

for (const [title, fault] of Object.entries(FAULTS)) {
  Deno.test(`the server ${title}: a command gives its result or one clear error, and acts on nothing`, async () => {
    for (const [i, args] of COMMANDS.entries()) {
      for (let at = 0; at < requestCounts[i]; at++) await tryCommand(fault, args, at);
    }
  });

  Deno.test(`the server ${title}: the test behind the recorder goes on, and the run can be read`, async () => {
    for (const [at, request] of recordedRequests.entries()) {
      // Skip a hang in the test's own request: the test would wait for ever, as it would without the recorder.
      if (fault !== FAULTS.hangs || request.startsWith("GET")) await tryRecording(fault, at);
    }
  });
}

Deno.test("a check that runs out of time says so", async () => {
  using folder = tempFolder({ "cart.xml": android(widget("Button", { id: "go" })) });
  using shell = startShell();
  shell.clock.msPerRead = 100_000;
  const { code, stdout, stderr } = await shell.run(["check", join(folder.path, "cart.xml"), ...Array(9).fill("id=go")]);
  assertEquals([code, stdout], [2, ""]);
  assertMatch(stderr, /^The command took longer than 5 minutes\nNext: /);
});

const COMMANDS_WITH_PATHS = [
  "tree PATH",
  "lint cart.xml PATH",
  "check cart.xml --from PATH",
  "check cart.xml id=go --baseline PATH",
  "audit PATH",
  "audit page.py --screens PATH",
  "audit page.py --baseline PATH",
  "audit page.py --record PATH",
  "report PATH",
  "report FIXTURE --junit PATH",
  "save cart --record PATH",
  "doctor --caps-file PATH",
  "doctor --screens PATH --tests PATH --record PATH",
];

const WRONG_PATHS = {
  "is absent": () => {},
  "is an empty file": (path) => Deno.writeTextFileSync(path, ""),
  "is a binary file": (path) => Deno.writeFileSync(path, new Uint8Array([0x50, 0x4b, 3, 4, 0, 0, 0xff])),
  "is an empty folder": (path) => Deno.mkdirSync(path),
  "holds files in place of our folders": (path) => {
    Deno.mkdirSync(path);
    for (const name of ["runs", "memory", "saved"]) Deno.writeTextFileSync(join(path, name), "");
  },
  "is a link to nothing": (path) => Deno.symlinkSync(`${path}.gone`, path),
  "is a link to itself": (path) => Deno.symlinkSync(path, path),
};

for (const [title, make] of Object.entries(WRONG_PATHS)) {
  const ignore = Deno.build.os === "windows" && title.includes("link");
  Deno.test(`a path that ${title}: each command names it, and says what is wrong`, { ignore }, async () => {
    await using mock = startApp();
    using shell = startShell();
    for (const line of COMMANDS_WITH_PATHS) {
      using folder = tempFolder({
        "cart.xml": android(widget("Button", { id: "go" })),
        "page.py": 'A = (By.ID, "go")',
      });
      const wrong = join(folder.path, "wrong");
      make(wrong);
      const paths = { PATH: wrong, FIXTURE: FORMAT_1 };
      const args = line.split(" ").map((word) => paths[word] ?? (word.includes(".") ? join(folder.path, word) : word));
      const { code, stdout, stderr, shown } = await shell.run([...args, "--url", mock.url]);
      assertNotMatch(shown, UNCHECKED_RESPONSE_TEXT);
      assertNotMatch(shown, STACK);
      if (code === 2) assert(stdout === "" && /\nNext: /.test(stderr), shown);
      assertMatch(stdout + stderr, /wrong|^0 locators in 0 files/);
      if (!/absent|to nothing/.test(title)) assertNotMatch(shown, /does not exist|JUnit report \S+ is a folder/);
    }
  });
}
