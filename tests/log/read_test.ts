import { reviewBuild } from "../../lib/recorder/analyze/review.ts";
import { profileTime } from "../../lib/recorder/analyze/time.ts";
import { parseLoggedJson } from "../../lib/recorder/log/cut_json.ts";
import { MAX_LINE_CHARS, readLines } from "../../lib/recorder/log/lines.ts";
import { readLogs } from "../../lib/recorder/log/read.ts";
import { findOf } from "../../lib/recorder/trace/subject.ts";
import { checkout } from "../recorder/screens.ts";
import { assert, assertEquals, assertNotMatch, assertRejects } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";

const A = "aaaaaaaa-0000-4000-8000-000000000000";
const B = "bbbbbbbb-0000-4000-8000-000000000000";
const CAPABILITIES = {
  platformName: "Android",
  "appium:automationName": "UiAutomator2",
  "appium:appPackage": "com.demo",
};
const NOT_FOUND = "NoSuchElementError: An element could not be located on the page using the given search parameters.";
const reference = (id) => ({ "element-6066-11e4-a52e-4f735466cecf": id, "ELEMENT": id });
const cut = (text) => text.length > 1024 ? `${text.slice(0, 1021)}...` : text;

// These write the messages of Appium 2.10 and 3, without a time.
const tag = (id, name) => `${id ? `[${id.slice(0, 8)}]` : ""}[${name}]`;
const request = (id, line, body = {}) =>
  `${tag(id, "HTTP")} --> ${line.replace("~", `/session/${id}`)} ${cut(JSON.stringify(body))}`;
const reply = (id, line, status = 200, ms = 10, bytes = 14) =>
  `[HTTP] <-- ${line.replace("~", `/session/${id}`)} ${status} ${ms} ms - ${bytes} `;
const driver = (id, text) => `${tag(id, "AndroidUiautomator2Driver@1a2b")} ${text}`;
const result = (id, name, value) =>
  driver(id, `Responding to client with driver.${name}() result: ${cut(JSON.stringify(value))}`);
const error = (id, text) => [
  driver(id, `Encountered internal error running command: ${text}`),
  "    at Driver.execute (/usr/lib/appium/driver.js:1:1)",
];
const askFor = (id, value) => request(id, "POST ~/element", { using: "id", value });
const created = (id) => driver(id, `New AndroidUiautomator2Driver session created successfully, session ${id} added`);
const open = (id, alwaysMatch = CAPABILITIES) => [
  request("", "POST /session", { capabilities: { alwaysMatch } }),
  created(id),
  reply("", "POST /session", 200, 3000),
];
const find = (
  id,
  value,
) => [askFor(id, value), result(id, "findElement", reference(value)), reply(id, "POST ~/element")];
const miss = (
  id,
  value,
  ...lines
) => [askFor(id, value), lines, error(id, NOT_FOUND), reply(id, "POST ~/element", 404)];
const send = (id, line, body, ...lines) => [request(id, line, body), lines, reply(id, line)];

const TEST = [
  "[Appium] Welcome to Appium v3.0.0",
  request("", "GET /status"),
  reply("", "GET /status"),
  open(A),
  find(A, "total"),
  send(A, "GET ~/element/total/text", {}, result(A, "getText", "12 €")),
  send(A, "POST ~/element/total/click"),
  miss(A, "pay"),
  send(A, "DELETE ~"),
].flat(Infinity);
const COMMANDS = ["new session", "find total 1", "get text total 12 €", "click total", "find pay 0", "quit"];

async function readContent(content) {
  using folder = tempFolder();
  return (await readLogs([folder.write("appium.log", content)])).runs[0];
}
const read = (...lines) => readContent(lines.flat(Infinity).join("\n"));
const describe = ({ commands }) =>
  commands.map((each) =>
    [each.verb, findOf(each)?.value ?? each.target, each.matches, each.value, each.error].filter((part) =>
      part !== undefined
    ).join(" ")
  );
const codesOf = ({ problems }) => problems.map(({ code }) => code);

const timeAt = (i) => `2026-01-02 03:04:${String(i).padStart(2, "0")}:678`;
const toJson = (message, i, space = 0) => JSON.stringify({ level: "info", message, timestamp: timeAt(i) }, null, space);
const colour = (line) => line.replace(/\[[\w@]+\]|-->|POST|20\d(?= )/g, "\x1b[38;5;-22m$&\x1b[0m");
const asAppium1 = (line) =>
  line.replace(/^\[(\w{8})\]\[Android\S+/, "[debug] [W3C ($1)]").replace(/^\[\w{8}\]/, "")
    .replace(" /session", " /wd/hub/session").replace(/(--> \S+ \S+) /, "$1\n[HTTP] ");
const utf16 = (text) => new Uint8Array(Uint16Array.from(`\ufeff${text}`.split(""), (c) => c.charCodeAt(0)).buffer);

const FORMS = {
  "a file from --log": [(line, i) => `${timeAt(i)} ${line}\n`, true],
  "a console with --log-timestamp and colours": [(line, i) => `${timeAt(i)} - ${colour(line)}\n`, true],
  "a console with no timestamps": [(line) => `${colour(line)}\n`, false],
  "a console whose escape characters were dropped": [(line) => `${colour(line).replaceAll("\x1b", "")}\n`, false],
  "Windows line ends": [(line) => `${line}\r\r\n`, false],
  "Appium 1": [(line) => `${asAppium1(line)}\n`, false],
  "JSON": [(line, i) => `${toJson(line, i)}\n`, true],
  "pretty JSON": [(line, i) => `${toJson(line, i, 2)}\n`, true],
  "JSON behind Docker's prefix": [(line, i) => `appium-1  | ${toJson(line, i)}\n`, true],
  "a CI job's output": [(line, i) => `[${timeAt(i).replace(" ", "T").replace(/:678/, ".678")}Z] ${line}\n`, true],
};

for (const [form, [write, hasTimes]] of Object.entries(FORMS)) {
  Deno.test(`a log is read from ${form}`, async () => {
    const run = await readContent(TEST.map(write).join(""));
    assertEquals(run.sessions.map(describe), [COMMANDS]);
    assertEquals(run.sessions[0].summary, { id: A, platform: "Android UiAutomator2", device: "", app: "com.demo" });
    assertEquals(codesOf(run), ["log_has_no_screens", ...hasTimes ? [] : ["log_has_no_times"]]);
    if (hasTimes) assertEquals(new Date(run.startedAt).toISOString(), "2026-01-02T03:04:03.678Z");
  });
}

Deno.test("a log that PowerShell saved as UTF-16 is read", async () => {
  assertEquals(describe((await readContent(utf16(TEST.join("\r\n")))).sessions[0]), COMMANDS);
});

Deno.test("a log with no timestamps has its durations and no pauses, and its profile says so", async () => {
  const time = await profileTime(await reviewBuild({ runs: [await read(TEST)] }, []));
  assertEquals([time.totalMs, time.parts.idle, time.lacksPauses], [3050, 0, true]);
});

Deno.test("sessions whose lines are interleaved each get their own results", async () => {
  const { sessions } = await read(
    open(A),
    open(B),
    [askFor(A, "a"), askFor(B, "b"), result(A, "findElement", reference("e")), error(B, "InvalidSelectorError: bad")],
    [reply(B, "POST ~/element", 400), reply(A, "POST ~/element")],
    send(A, "POST ~/element/e/click"),
    send(B, "POST ~/element/e/click"),
  );
  assertEquals(sessions.map((session) => describe(session).slice(1)), [
    ["find a 1", "click a"],
    ["find b invalid selector", "click unknown"],
  ]);
});

Deno.test("a device's reply that names no session is not used while two requests are open", async () => {
  const { sessions } = await read(
    [request(A, "GET ~/element/e/text"), request(B, "GET ~/element/e/text")],
    ['[WD Proxy] Got response with status 200: {"value":"of B"}', reply(A, "GET ~/element/e/text")],
    ['[WD Proxy] Got response with status 200: {"value":"of B"}', reply(B, "GET ~/element/e/text")],
  );
  assertEquals(sessions.map(describe), [["get text unknown"], ["get text unknown of B"]]);
});

Deno.test("of two sessions that start together, the later one may be answered first", async () => {
  const ask = (deviceName) => request("", "POST /session", { capabilities: { alwaysMatch: { deviceName } } });
  const lines = [ask("slow"), ask("quick"), created(B), reply("", "POST /session", 200, 2000), created(A)];
  const { sessions } = await read(
    [...lines, reply("", "POST /session", 200, 5000)].map((line, i) => `${timeAt(i)} ${line}`),
  );
  assertEquals(sessions.map(({ summary }) => [summary.id, summary.device]), [[A, "slow"], [B, "quick"]]);
});

Deno.test("a refused session has the server's message", async () => {
  const refusal = error("", "SessionNotCreatedError: No device is connected");
  const { sessions: [{ summary, commands }] } = await read(open(A)[0], refusal, reply("", "POST /session", 500));
  assertEquals([summary.id, commands[0].error, commands[0].message], [
    "",
    "session not created",
    "No device is connected",
  ]);
});

const INFO_LEVEL = [
  ["POST ~/element", 404, 444, "find pay 0"],
  ["POST ~/element", 500, 164, "find pay 0"],
  ["POST ~/element", 500, 900, "find pay HTTP 500"],
  ["POST ~/element", "-", "-", "find pay no reply"],
  ["POST ~/elements", 200, 12, "find pay 0"],
  ["POST ~/elements", 200, 74, "find pay 0"],
  ["POST ~/elements", 200, 69, "find pay 1"],
  ["POST ~/elements", 200, 395, "find pay 3"],
];

Deno.test("at the info level, a find's result is read from the status and the length of its reply", async () => {
  const lines = INFO_LEVEL.map(([line, status, bytes]) => [
    request(A, line, { using: "id", value: "pay" }),
    reply(A, line, status, status === "-" ? "-" : 5, bytes),
  ]);
  const run = await read(open(A), lines);
  assertEquals(describe(run.sessions[0]).slice(1), INFO_LEVEL.map((row) => row[3]));
  assert(codesOf(run).includes("log_has_no_results"));
});

Deno.test("a 404 after the server ended the session is no missing element, and has the server's reason", async () => {
  const { sessions } = await read(
    open(A),
    "[AppiumDriver@1a2b] Ending session, cause was 'The device went offline'",
    `[AppiumDriver@1a2b] Removing session '${A}' from our master session list`,
    [askFor(A, "pay"), reply(A, "POST ~/element", 404)],
  );
  const { error, message } = sessions[0].commands.at(-1);
  assertEquals([error, message], ["invalid session id", "The device went offline"]);
});

Deno.test("commands are in the order of their requests, even when a later one is answered first", async () => {
  const { sessions: [{ commands }] } = await read(
    [open(A), request(A, "DELETE ~"), miss(A, "pay"), reply(A, "DELETE ~", 200, 250)],
  );
  const rows = commands.map(({ id, verb, at }) => [id, verb, at]);
  assertEquals(rows, [[0, "new session", 0], [1, "quit", 3000], [2, "find", 3250]]);
});

Deno.test("a body or a result that the server cut is read as far as it goes", async () => {
  const rows = Array.from({ length: 30 }, (_, i) => reference(`row-${i + 10}`));
  const { sessions: [{ commands, summary }] } = await read(
    open(A, { ...CAPABILITIES, "appium:otherApps": "x".repeat(2000) }),
    request(A, "POST ~/elements", { using: "xpath", value: `//${"a/".repeat(600)}b` }),
    result(A, "findElements", rows),
    reply(A, "POST ~/elements", 200, 5, JSON.stringify({ value: rows }).length),
    send(A, "POST ~/element/row-12/click"),
  );
  assertEquals([summary.app, commands[1].matches, commands[2].nth], ["com.demo", 30, 2]);
  assert(commands[1].target.value.endsWith("…"));
});

Deno.test("JSON that is cut at any point gives a value or nothing, and never throws", () => {
  const json = JSON.stringify({ first: 1, list: [{ text: 'a "b" \\ \u0001' }, true], last: null });
  for (let length = 0; length < json.length; length++) {
    const parsed = parseLoggedJson(`${json.slice(0, length)}...`);
    if (length >= '{"first":1'.length) assertEquals([parsed.value.first, parsed.isCut], [1, true]);
  }
  assertEquals(parseLoggedJson("**SECURE**"), undefined);
});

Deno.test("a log that is cut anywhere is read as far as it goes, and can be reviewed", async () => {
  for (let i = 6; i < TEST.length; i++) {
    const run = await read(TEST.slice(0, i), TEST[i].slice(0, 30));
    assertEquals(describe(run.sessions[0]), COMMANDS.slice(0, run.sessions[0].commands.length));
    await profileTime(await reviewBuild({ runs: [await read(TEST[i - 1].slice(30), TEST.slice(i))] }, []));
  }
  assert(codesOf(await read(open(A), askFor(A, "pay"))).includes("log_ends_early"));
});

Deno.test("a log that starts in the middle of a session has its commands and its implicit wait", async () => {
  const run = await read(
    reply(A, "POST ~/element"),
    miss(A, "offer", driver(A, "Waiting up to 5000 ms for condition")),
  );
  assertEquals(describe(run.sessions[0]), ["find unknown 1", "find offer 0"]);
  assertEquals(run.sessions[0].commands[1].implicitMs, 5000);
  assert(codesOf(run).includes("log_starts_late"));
});

Deno.test("an app's text that looks like a line of the log is only text", async () => {
  const text = reply(B, "POST ~/element", 404);
  const { sessions } = await read(open(A), driver(A, `Calling AppiumDriver.setValue() with args: ["${text}"]`));
  assertEquals(sessions.map(describe), [["new session"]]);
});

Deno.test("secrets are masked as in a trace, whether or not the log names the field", async () => {
  const echo = (line) => [request(A, line), error(A, "UnknownError: Ada hunter2x k3y-k3y"), reply(A, line, 500)];
  for (const field of [find(A, "password"), [askFor(A, "password"), reply(A, "POST ~/element")]]) {
    const run = await read(
      open(A, { ...CAPABILITIES, "bstack:options": { accessKey: "k3y-k3y" } }),
      [find(A, "name"), send(A, "POST ~/element/name/value", { text: "Ada" })],
      [field, send(A, "POST ~/element/password/value", { text: "hunter2x" })],
      send(A, "GET ~/element/name/text", {}, result(A, "getText", "Ada")),
      miss(A, "Hello hunter2x"),
      echo("POST ~/back"),
    );
    assertEquals(run.sessions[0].commands.length, 8);
    assertNotMatch(JSON.stringify(run), /Ada|hunter2x|k3y/);
  }
});

Deno.test("the page source that printPageSourceOnFindFailure logs becomes the failure's screen", async () => {
  const announce = driver(A, "Page source requested through 'printPageSourceOnFindFailure':");
  const forms = [
    (source) => driver(A, source.replaceAll("><", ">\n  <")),
    (source) => source.replaceAll("><", ">\n  <").replace(/^/gm, "[debug] [BaseDriver] "),
    (source) => toJson(driver(A, source.replaceAll("><", ">\n  <")), 0),
  ];
  for (const write of forms) {
    const run = await read(
      [open(A), find(A, "password"), send(A, "POST ~/element/password/value", { text: "hunter2x" })],
      miss(A, "pay", announce, write(checkout("first"))),
      miss(A, "pay", announce, write(checkout("buy").replace("Cancel", "hunter2x"))),
    );
    const { failures: [{ recorded }] } = await reviewBuild({ runs: [run] }, []);
    const { source, incomplete } = await recorded.screen();
    assertEquals([source.includes("id/buy"), source.includes("hunter2x"), Boolean(incomplete)], [true, false, false]);
    assertEquals([run.sessions[0].captures.length, codesOf(run).includes("log_has_no_screens")], [1, false]);
  }
});

Deno.test("a huge line is cut, and the lines after it are read", async () => {
  using folder = tempFolder();
  const path = folder.write("appium.log", `${"x".repeat(2 * MAX_LINE_CHARS)}\nnext`);
  const lines = (await Array.fromAsync(readLines(path))).flatMap((batch) => batch.lines);
  assertEquals([lines.length, lines[0].length < 1.5 * MAX_LINE_CHARS, lines[1]], [2, true, "next"]);
});

Deno.test("several logs are one build, and a log that is given twice counts once", async () => {
  using folder = tempFolder();
  const [first, idle] = [folder.write("a.log", TEST.join("\n")), folder.write("b.log", TEST[0])];
  const { runs } = await readLogs([first, idle, first]);
  assertEquals(runs.map((run) => [run.sessions.length, codesOf(run)[0]]), [
    [1, "log_has_no_screens"],
    [0, "log_has_no_sessions"],
  ]);
});

Deno.test("a file that is no Appium log is refused with what it seems to be", async () => {
  const files = [
    ["", "is not an Appium server log: it is empty"],
    ["Dear diary,\n", "is not an Appium server log: it has no line such as"],
    [new Uint8Array([0x1f, 0x8b, 8, 0, 0, 0]), "it is not text"],
    ["2026-01-02T03:04:05.678Z INFO webdriver: COMMAND findElement()\n", "the log of the test's client"],
    ['{"type":"run","format":2}\n', "a file of a record folder"],
    [TEST.slice(0, 3).join("\n"), "There is no answered request of a session"],
  ];
  for (const [content, words] of files) await assertRejects(() => readContent(content), Error, words);
  await assertRejects(() => readLogs(["no-such.log"]), Error, "The server log no-such.log does not exist");
});
