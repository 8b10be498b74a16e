// Builds the trace of a test run as plain data, and reports on it. No server and no folder is needed.
import { reviewBuild } from "../../lib/recorder/analyze/review.ts";
import { parseCapture } from "../../lib/recorder/capture/capture.ts";
import { assembleReport } from "../../lib/report/build/assemble.ts";
import { REPORT_FORMATS } from "../../lib/report/build/formats.ts";
import { id } from "../recorder/screens.ts";

const START = Date.UTC(2026, 0, 5, 10);
const SETUP = { appPackage: "com.demo", settings: {} };

/** A name stands for the id of that name. */
const locate = (name) => name.startsWith("//") ? { using: "xpath", value: name } : { using: "id", value: id(name) };

export const found = (name) => ({ kind: "find", verb: "find", target: locate(name), matches: 1 });
export const notFound = (name) => ({ ...found(name), matches: 0 });
export const click = (name, more = {}) => ({ kind: "interaction", verb: "click", target: locate(name), ...more });
export const text = (name, value) => ({ kind: "read", verb: "get text", target: locate(name), value });
export const refused = (name, error, message) => ({ ...found(name), matches: undefined, error, message });
export const displayed = (name) => ({ kind: "read", verb: "get displayed", target: locate(name), state: true });

const parse = (source) => parseCapture({ source, platform: "uiautomator2", setup: SETUP });

/**
 * Each test is `{name, steps, screen, message, outcome, session, crashLog, isKilled, place}`. It fails unless `outcome` says otherwise,
 * and `screen` is captured at its end. Tests with the same `session` share one. A test with no name has no reporter.
 * `onRead` is called for each screen that is parsed.
 */
export function traceOf(tests, onRead = () => {}) {
  const sessions = new Map();
  const testEvents = [];
  let at = START;
  for (
    const [i, { name, steps, screen, message, outcome = "failed", session: key = i, crashLog, isKilled, place }]
      of tests
        .entries()
  ) {
    const number = String(sessions.size + 1).padStart(4, "0");
    const summary = { id: `s${number}`, platform: "Android", device: "Pixel", app: "com.demo" };
    const session = sessions.getOrInsert(key, { id: `run/${number}`, summary, commands: [], captures: [], crashLog });
    const test = name && `t${i}`;
    if (test) testEvents.push({ event: "start", id: test, at, name, ...place });
    const opening = session.commands.length === 0 && steps.length > 0 && steps[0].kind !== "session";
    let after;
    for (const step of opening ? [{ kind: "session", verb: "new session" }, ...steps] : steps) {
      session.commands.push({ id: session.commands.length, at: at += 200, ms: 100, test, after, ...step });
      if (step.verb === "click") after = { verb: step.verb, target: step.target };
    }
    const read = () => Promise.resolve((onRead(screen), parse(screen)));
    const stored = { hasSource: true, path: `${i}.xml`, screen: read, screenshot: () => Promise.resolve() };
    if (screen) session.captures.push({ before: session.commands.length, at, ms: 0, why: "end", ...stored });
    if (test && !isKilled) testEvents.push({ event: "end", id: test, at: at += 200, outcome, message });
  }
  const run = { id: "run", format: 2, startedAt: START, endedAt: at, testEvents, problems: [] };
  return { runs: [{ ...run, sessions: [...sessions.values()].filter(({ commands }) => commands.length > 0) }] };
}

/** `baseline` is the screen that a passing run has shown at the step of every failure. */
export async function reportOf(tests, { baseline, onRead, ...options } = {}) {
  const review = await reviewBuild(traceOf(tests, onRead), []);
  const stored = baseline && { screen: parse(baseline), path: "baseline.xml", at: START, isAfterSameStep: true };
  return await assembleReport({ ...review, baselines: { of: () => Promise.resolve(stored) } }, options);
}

export const jsonOf = async (report) => JSON.parse(await REPORT_FORMATS.json(report));

/** Makes `count` tests. `make` gets each test's number. */
export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
