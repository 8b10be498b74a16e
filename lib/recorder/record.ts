// What is kept of a test: plain JSON, already cleared of secrets. It goes to disk as it is, so a field may be added
// here, but never renamed or given another meaning; see docs/record-format.md.
import { LIMITS } from "../core/limits.ts";
import { type Locator, WIRE_NAMES } from "../core/locator.ts";
import type { SessionSummary } from "../session/problems.ts";

export const RECORD_FORMAT = 1;

const MAX_LAST_READINGS = 3;

/**
 * `read` leaves the screen as it is. `interaction` is what a user does, and shows that a test is going on.
 * `chore` may change the screen, but is also what a teardown sends, such as closing the app.
 */
export type RequestKind = "find" | "read" | "interaction" | "chore" | "quit";

/** A locator as the test sent it, with any strategy. */
export interface Find {
  using: string;
  value: string;
  /** What had found the element that was searched under. */
  within?: Find | "unknown";
}

/** A request in terms of locators, since an element's id changes from one find to the next. */
export interface Subject {
  kind: RequestKind;
  /** Never holds what was typed. */
  verb: string;
  /** What was sought, or what had found the element that was read, acted on or searched under. */
  target?: Find | "unknown";
  /** That element's place among the matches, unless it was the first. */
  nth?: number;
}

export interface TestStep extends Subject {
  /** How often it was sent in a row. */
  count: number;
  /** Epoch milliseconds of the latest repeat, like every `at`. */
  at: number;
  /** Of a find, unless it was 1. */
  matches?: number;
  /** The WebDriver error. */
  error?: string;
  /** The text or attribute that it read. */
  value?: string;
}

/** The last tap, link or way back before a find. It tells apart the screens that share a locator. */
export type StepBefore = Pick<Subject, "verb" | "target">;

/** A locator that found an element, with the step before it and the latest time at which it did so. */
export interface FoundLocator extends Find {
  after?: StepBefore;
  at: number;
}

/** The reasons for which a failed request may have been expected by its test. */
export const EXCUSES = [
  "carried_on",
  "just_there",
  "empty_list",
  "existence_check",
  "never_there",
  "no_test",
  "counting",
] as const;
export const NOTES = ["earlier_screen", "last_screen", "after_teardown", "bidi"] as const;

/** A missed find, a failed action, or the last screen of a session. */
export interface TestRecord {
  format: typeof RECORD_FORMAT;
  kind: "miss" | "action" | "last screen";
  session: SessionSummary;
  /** The test's name, where its capabilities gave one. */
  test?: string;
  /** The app's folder in the memory. */
  app?: string;
  subject: Subject;
  after?: StepBefore;
  /** The WebDriver error, unless nothing was found, and the driver's words. */
  error?: string;
  message?: string;
  /** Set when the find matched several elements, and the client may have thrown because of that. */
  matches?: number;
  count: number;
  /** Of the first try and of the latest. */
  firstAt: number;
  at: number;
  /** When the element was seen after all. The screen is then the one that shows it. */
  arrivedAt?: number;
  /** The requests before it, oldest first. */
  steps: TestStep[];
  /** Why it may be no failure. */
  excuse?: (typeof EXCUSES)[number];
  /** The test took a screenshot next, as frameworks do on a failure. That outweighs an excuse. */
  tookScreenshot?: boolean;
  note?: (typeof NOTES)[number];
}

/** What is kept of every session, whether or not anything went wrong in it. */
export interface SessionLog {
  format: typeof RECORD_FORMAT;
  session: SessionSummary;
  startedAt: number;
  /** Absent while it runs, and after a kill. */
  endedAt?: number;
  /** When the app was closed after a test, as a suite that shares a session does between two. */
  teardowns: number[];
  /** When it last found an element or acted. */
  activeAt?: number;
  /** The steps that read a value, oldest first. */
  readings: TestStep[];
  /** Every locator that found an element. Absent in the logs of older releases. */
  found?: FoundLocator[];
  /** How long the source took, when that was too long to read it again before the end. */
  slowSourceMs?: number;
}

export type Grade = "likely" | "possible" | "last screen";

export function gradeOf({ kind, excuse, tookScreenshot }: TestRecord): Grade {
  return kind === "last screen" ? kind : excuse === undefined || tookScreenshot ? "likely" : "possible";
}

export function isLikely(record: TestRecord): boolean {
  return gradeOf(record) === "likely";
}

/** Likely failures first, then newest first. */
export function byUrgency({ record: a }: { record: TestRecord }, { record: b }: { record: TestRecord }): number {
  return Number(isLikely(b)) - Number(isLikely(a)) || b.at - a.at;
}

/** The values read since the test last acted, oldest first. An assertion that failed was most likely on one of them. */
export function lastReadings({ steps }: TestRecord): TestStep[] {
  const since = steps.slice(steps.findLastIndex(({ kind }) => kind === "interaction") + 1);
  return since.filter(({ value }) => value !== undefined).slice(-MAX_LAST_READINGS);
}

/** The locator of the element that a request was about. */
export function findOf({ target }: Pick<Subject, "target">): Find | undefined {
  return typeof target === "object" ? target : undefined;
}

function partsOf(find?: Find | "unknown"): unknown {
  return typeof find === "object" ? [find.using, find.value, partsOf(find.within)] : find ?? null;
}

/** Equal for the same locator, in any run. */
export function findKey(find: Find): string {
  return JSON.stringify(partsOf(find));
}

/** Equal for repeats of a request, whether it finds one element or all. */
export function stepKey(step?: StepBefore): string {
  return step ? JSON.stringify([step.verb, partsOf(step.target)]) : "";
}

/** Equal for the same locator after the same step. */
export function placeKey(find: Find, after?: StepBefore): string {
  return findKey(find) + stepKey(after);
}

/** Undefined for a strategy that we do not know. */
export function locatorOf({ using, value }: Find): Locator | undefined {
  const known = Object.values(WIRE_NAMES).find((name) => name === using);
  return known && value.length <= LIMITS.locatorChars ? { using: known, value } : undefined;
}
