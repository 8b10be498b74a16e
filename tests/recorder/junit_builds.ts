// Plays scripted tests into a trace and a JUnit report, with no server and no clock. Each command remembers its sender.
import { collectTests } from "../../lib/recorder/analyze/attempt.ts";
import { splitIntoAttempts } from "../../lib/recorder/analyze/split.ts";
import { parseJUnit } from "../../lib/recorder/junit/parse.ts";
import { usesScreen } from "../../lib/recorder/trace/commands.ts";
import { xml } from "../support/screens.ts";

export const START = Date.parse("2026-03-01T10:00:00Z");
export const HOUR_MS = 3_600_000;

export const parse = (text, path = "junit.xml") => parseJUnit(new TextEncoder().encode(text), path);
export const withZone = (at) => new Date(at).toISOString();
export const zoneless = (at) => withZone(at).slice(0, 19);

/** The attributes by which a report is known to be a runner's. */
const RUNNER_MARKS = {
  pytest: { name: "pytest" },
  surefire: { name: "Till", schema: "surefire-test-report.xsd" },
  other: { name: "Till", hostname: "ci" },
};

/**
 * Plays tests one after another. A test is `{ name, taps, misses?, finds?, reads?, message?, sessionName?, cloud? }`.
 * It taps that many times (or has no session if `taps` is null), and may then time out on a locator, or read a value.
 * It has failed if it has a `message`, in which `$SESSION` stands for its session's id.
 *
 * `sharing` is "none" for a session for each test, "app" for one session and a restart of the app, or "all".
 * `hookMs` passes before each test, and the report does not count it.
 */
export function play(tests, options = {}) {
  const { run = "a", from = START, sharing = "none", runner = "other", gapMs = 3, hookMs = 0, device = "Pixel" } =
    options;
  const sessions = [];
  let now = from + 200;
  let session;
  let sender;
  // Commands take uneven times, as they do on a device.
  let seed = options.seed ?? 1;
  const vary = (ms) => Math.round(ms * (0.5 + (seed = seed * 48271 % 2147483647) / 2147483647));
  function send(kind, verb, ms, more = {}) {
    const command = { id: session.commands.length, at: now + 2, ms: vary(ms), kind, verb, sender, ...more };
    session.commands.push(command);
    now = command.at + command.ms + 2;
  }
  const find = (value, matches) => send("find", "find", 300, { target: { using: "id", value }, matches });
  function open(testName) {
    const id = `${run}-${from}-${sessions.length + 1}`;
    const summary = { id: `session-${id}`, platform: "Android", device, app: "till" };
    session = { id: `${run}/${id}`, summary, testName, commands: [], captures: [] };
    sessions.push(session);
    send("session", "new session", 4000);
  }
  function act({ name, taps = 3, finds, misses, reads, cloud }) {
    if (finds) find(finds, 1);
    for (let i = 0; i < taps; i++) {
      find(`${name}-${i}`, 1);
      send("interaction", "click", 400, { target: { using: "id", value: `${name}-${i}` } });
    }
    for (let i = 0; misses && i < 4; i++) find(misses, 0);
    if (reads) send("read", "get text", 100, { target: { using: "id", value: "total" }, value: reads });
    if (cloud) send("read", "report to the device cloud", 50, { cloud });
  }

  // pytest counts a shared session's start and end in the time of the first and the last test.
  const isOpenedOutside = sharing !== "none" && runner !== "pytest";
  if (isOpenedOutside) open();
  const attempts = tests.map((test, i) => {
    sender = undefined;
    now += gapMs;
    if (hookMs > 0 && sharing !== "none" && session) send("chore", "mobile: activateApp", hookMs);
    else now += hookMs;
    sender = test.name;
    const startedAt = now;
    const hasSession = test.taps !== null;
    if (sharing === "none" ? hasSession : !session) open(test.sessionName);
    if (hasSession) act(test);
    if (hasSession && sharing === "app") send("chore", "mobile: terminateApp", 500);
    if (sharing === "none" ? hasSession : !isOpenedOutside && i === tests.length - 1) send("quit", "quit", 500);
    now++;
    return { ...test, startedAt, ms: now - startedAt, message: test.message?.replace("$SESSION", session?.summary.id) };
  });
  sender = undefined;
  if (isOpenedOutside) send("quit", "quit", 500);
  const to = now + 5;

  /** `arrange` may list the attempts in another order, and `attrs` replace the suite's attributes. */
  function report({ arrange = (all) => all, path = `${run}-${from}.xml`, writtenAt = undefined, ...attrs } = {}) {
    const cases = arrange(attempts).map(({ name, ms, message }) =>
      xml("testcase", { classname: "Till", name, time: ms / 1000 }, message ? xml("failure", { message }) : "")
    );
    const all = { ...RUNNER_MARKS[runner], timestamp: withZone(from), time: (to - from) / 1000, ...attrs };
    return parse(xml("testsuite", all, cases), path).map((suite) => ({ ...suite, writtenAt }));
  }
  return { run, from, to, sessions, attempts, report };
}

/** Joins the plays into a build, with one run for each `run` name. */
export function buildOf(...plays) {
  const runs = [...Map.groupBy(plays, ({ run }) => run)].map(([id, own]) => ({
    id,
    format: 2,
    startedAt: Math.min(...own.map(({ from }) => from)) - 500,
    endedAt: Math.max(...own.map(({ to }) => to)) + 500,
    sessions: own.flatMap(({ sessions }) => sessions).sort((a, b) => a.commands[0].at - b.commands[0].at),
    testEvents: own.flatMap(({ testEvents = [] }) => testEvents),
    problems: [],
  }));
  return { runs };
}

/** The tests that sent an attempt's uses of the screen. */
export function listSenders({ slices }) {
  return [...new Set(slices.flatMap(({ commands }) => commands).filter(usesScreen).map(({ sender }) => sender))];
}

/** `tied` names the attempts that got commands. One that got another test's is given as "NAME got OTHER". */
export function split(build, suites) {
  const result = splitIntoAttempts(build, suites);
  const tied = result.attempts.filter(({ key, slices }) => key && slices.length > 0).map((attempt) => {
    const others = listSenders(attempt).filter((sender) => sender !== attempt.name);
    return others.length > 0 ? `${attempt.name} got ${others}` : attempt.name;
  });
  const outcomes = collectTests(result.attempts).map(({ name, outcome }) => `${name} ${outcome}`);
  return { ...result, tied, outcomes };
}
