// Writes record folders from scripts of commands with exact times, for the tests of the time profile and the history.
import { reviewBuild } from "../../lib/recorder/analyze/review.ts";
import { requireBuild } from "../../lib/recorder/trace/builds.ts";
import { RecordFolder } from "../../lib/recorder/trace/folder.ts";
import { tempFolder } from "../support/folder.ts";

export const APP_FOLDER = "android-com.demo-00000000";
const SETUP = { appPackage: "com.demo", settings: {} };
const FIRST_DAY = Date.UTC(2026, 0, 1);
const DAY_MS = 86_400_000;

/** A locator that starts with a slash or a bracket is an XPath, and any other is an id. */
const toFind = (value) => ({ using: /^[/(]/.test(value) ? "xpath" : "id", value });

const find = (value, matches, ms, more) => ({
  kind: "find",
  verb: "find",
  target: toFind(value),
  matches,
  ms,
  ...more,
});
export const found = (value, ms = 100, more = {}) => find(value, 1, ms, more);
export const notFound = (value, ms = 100, more = {}) => find(value, 0, ms, more);
export const click = (value, more = {}) => ({
  kind: "interaction",
  verb: "click",
  target: toFind(value),
  element: "e",
  ms: 100,
  ...more,
});
export const tap = (value) => [found(value), click(value)];
export const read = (name, value) => [
  found(name),
  { kind: "read", verb: "get text", target: toFind(name), element: "e", value, ms: 100 },
];
export const pause = (ms) => ({ pause: ms });
export const poll = (value, tries) => Array(tries).fill([notFound(value), pause(400)]).flat().slice(0, -1);
export const implicitWait = (ms) => ({ kind: "read", verb: "timeouts", implicitMs: ms, ms: 0 });
export const send = (kind, verb, more = {}) => ({ kind, verb, ms: 100, ...more });
export const start = (ms = 100, more = {}) => ({ kind: "session", verb: "new session", ms, ...more });
export const quit = (ms = 100) => ({ kind: "quit", verb: "quit", ms });
/** A capture of the screen that takes no time from the test. Add a pause for the time that the test waited. */
export const capture = (source, ms = 0) => ({ source, ms });
/** The steps of one attempt of a test that a reporter tells of. */
export const reported = (name, outcome, ...steps) => [{ begin: name }, steps, { outcome }];

const toLines = (events) => events.map((event) => JSON.stringify(event) + "\n").join("");

export function scriptedFolder() {
  const folder = tempFolder();
  let runCount = 0;
  let nameCount = 0;

  function writeSource(path, source) {
    const name = `${String(++nameCount).padStart(16, "0")}.xml`;
    folder.write(`${path}/${name}`, source);
    return { source: name, platform: "android", setup: SETUP };
  }

  /**
   * Writes one run, by default a day after the last. A session is a list of steps, or `{steps, ...facts}`. Sessions follow
   * one another, unless one has `startsAt`.
   */
  function run(sessions, { build, startsAt = runCount * DAY_MS } = {}) {
    let at = FIRST_DAY + startsAt;
    const id = `${new Date(at).toISOString().replace(/[-:.]/g, "")}-${String(++runCount).padStart(6, "0")}`;
    const head = [{ type: "run", format: 2, at, build }];
    for (const [i, given] of sessions.entries()) {
      const { steps, platform = "Android", device = "Pixel", ...facts } = Array.isArray(given)
        ? { steps: given }
        : given;
      const summary = { id: `s${i}`, platform, device, app: "com.demo" };
      const events = [{ type: "session", summary, appFolder: APP_FOLDER, ...facts }];
      if (facts.startsAt !== undefined) at = FIRST_DAY + startsAt + facts.startsAt;
      let commandCount = 0;
      let test;
      for (const step of steps.flat(Infinity)) {
        if (step.pause) at += step.pause;
        else if (step.begin) {
          test = String(head.length);
          head.push({ type: "test", event: "start", id: test, at, name: step.begin });
        } else if (step.outcome) {
          head.push({ type: "test", event: "end", id: test, at, outcome: step.outcome });
          test = undefined;
        } else if (step.source) {
          const files = writeSource(`runs/${id}`, step.source);
          events.push({ type: "capture", before: commandCount, at, ms: step.ms, why: "end", ...files });
        } else {
          events.push({ type: "command", id: commandCount++, at, test, ...step });
          at += step.ms;
        }
      }
      folder.write(`runs/${id}/session-${String(i + 1).padStart(4, "0")}.jsonl`, toLines(events));
    }
    folder.write(`runs/${id}/run.jsonl`, toLines([...head, { type: "end", at }]));
    return id;
  }

  /** Stores a baseline on which the locators were found. */
  function baseline(source, locators, app = APP_FOLDER) {
    const screen = writeSource(`memory/${app}`, source);
    const file = { format: 2, at: FIRST_DAY, screen, hits: locators.map(toFind) };
    folder.write(`memory/${app}/${screen.source.slice(0, 16)}.20260101T000000000Z-000000.json`, JSON.stringify(file));
  }

  async function review(choice = {}, suites = undefined) {
    const folders = [await RecordFolder.open(folder.path)];
    return await reviewBuild(await requireBuild(folders, choice), folders, suites);
  }

  return { ...folder, run, baseline, review };
}
