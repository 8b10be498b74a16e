// The types of what the recorder stores. A record is plain JSON with its secrets already masked, and is written to disk
// as it is. So a field may be added here, but never renamed or given another meaning; see docs/record-format.md.
import { LIMITS } from "../core/limits.ts";
import { type Locator, WIRE_NAMES } from "../core/locator.ts";
import type { SessionSummary } from "../session/problems.ts";

export const RECORD_FORMAT = 1;

const MAX_LAST_READINGS = 3;

/**
 * - `read` leaves the screen as it is.
 * - `interaction` is something that a user does, such as a tap. It shows that the test is still going on.
 * - `chore` is a command to the app or driver, such as closing the app. It may change the screen, and a
 *   teardown may send it.
 */
export type RequestKind = "find" | "read" | "interaction" | "chore" | "quit";

/** A locator as the test sent it, with any strategy. */
export interface Find {
  using: string;
  value: string;
  /** For a find under an element: the locator that had found that parent element. */
  within?: Find | "unknown";
}

/** A request, with its element named by a locator, because WebDriver's element ids change from one find to the next. */
export interface Subject {
  kind: RequestKind;
  /** Such as "click" or "get text". It never holds typed text. */
  verb: string;
  /** The locator of a find, or the locator that had found the request's element. */
  target?: Find | "unknown";
  /** The index of that element among the locator's matches. Absent for the first match. */
  nth?: number;
}

export interface TestStep extends Subject {
  /** How many times in a row the request was sent. */
  count: number;
  /** When the request was last sent. Every time in this file is in milliseconds since the epoch. */
  at: number;
  /** How many elements a find matched. Absent for exactly one. */
  matches?: number;
  /** The WebDriver error. */
  error?: string;
  /** The text or attribute that the request read. */
  value?: string;
}

/** The last tap, deep link or back press before a find. It tells apart two screens that use the same locator. */
export type StepBefore = Pick<Subject, "verb" | "target">;

/** A locator that found an element, with the step before it and the latest time at which it did so. */
export interface FoundLocator extends Find {
  after?: StepBefore;
  at: number;
}

/** The reasons for which a failed request may have been expected by its test. */
export const EXPECTED_REASONS = [
  "carried_on",
  "just_there",
  "empty_list",
  "existence_check",
  "never_there",
  "no_test",
  "counting",
] as const;
export const NOTES = ["earlier_screen", "last_screen", "after_teardown", "bidi"] as const;

/** A failed find, a failed action, or the last screen of a session. */
export interface TestRecord {
  format: typeof RECORD_FORMAT;
  kind: "miss" | "action" | "last screen";
  session: SessionSummary;
  /** The test's name, where its capabilities gave one. */
  test?: string;
  /** The name of the folder that holds the app's baselines. */
  app?: string;
  subject: Subject;
  after?: StepBefore;
  /** The WebDriver error code and the driver's message. Both are absent when a find simply found nothing. */
  error?: string;
  message?: string;
  /** Set when the find matched several elements, and the client may have thrown because of that. */
  matches?: number;
  count: number;
  /** The times of the first try and of the latest try. */
  firstAt: number;
  at: number;
  /** When the element appeared, after the test had given up. The record's screen then shows the element. */
  arrivedAt?: number;
  /** The requests before this one, oldest first. */
  steps: TestStep[];
  /** The reason for which the test may have expected this. Absent for a likely failure. */
  excuse?: (typeof EXPECTED_REASONS)[number];
  /** The test took a screenshot next, as frameworks do on a failure. The record is then a likely failure. */
  tookScreenshot?: boolean;
  note?: (typeof NOTES)[number];
}

/** What is stored about every session, whether or not anything went wrong in it. */
export interface SessionLog {
  format: typeof RECORD_FORMAT;
  session: SessionSummary;
  startedAt: number;
  /** Absent while the session runs, and when the recorder was killed. */
  endedAt?: number;
  /** The times at which the app was closed. A suite that shares one session closes it between tests. */
  teardowns: number[];
  /** When the session last sent a find or an interaction. */
  activeAt?: number;
  /** The steps that read a value, oldest first. */
  readings: TestStep[];
  /** Every locator that found an element. Absent in the logs of older releases. */
  found?: FoundLocator[];
  /** How long the page source took, if that was too long to read it again before the session's end. */
  slowSourceMs?: number;
}

export type Grade = "likely" | "possible" | "last screen";

export function gradeOf({ kind, excuse, tookScreenshot }: TestRecord): Grade {
  return kind === "last screen" ? kind : excuse === undefined || tookScreenshot ? "likely" : "possible";
}

export function isLikely(record: TestRecord): boolean {
  return gradeOf(record) === "likely";
}

/** Sorts likely failures first, and then the newest first. */
export function byUrgency({ record: a }: { record: TestRecord }, { record: b }: { record: TestRecord }): number {
  return Number(isLikely(b)) - Number(isLikely(a)) || b.at - a.at;
}

/** The values read since the test last acted, oldest first. A failed assertion was most likely about one of them. */
export function lastReadings({ steps }: TestRecord): TestStep[] {
  const since = steps.slice(steps.findLastIndex(({ kind }) => kind === "interaction") + 1);
  return since.filter(({ value }) => value !== undefined).slice(-MAX_LAST_READINGS);
}

/** The locator of the element that a request was about. */
export function findOf({ target }: Pick<Subject, "target">): Find | undefined {
  return typeof target === "object" ? target : undefined;
}

function listKeyParts(find?: Find | "unknown"): unknown {
  return typeof find === "object" ? [find.using, find.value, listKeyParts(find.within)] : find ?? null;
}

/** A key that is equal for the same locator, in any run. */
export function findKey(find: Find): string {
  return JSON.stringify(listKeyParts(find));
}

/** A key that is equal for repeats of a request, whether it finds one element or all. */
export function stepKey(step?: StepBefore): string {
  return step ? JSON.stringify([step.verb, listKeyParts(step.target)]) : "";
}

/** A key that is equal for the same locator after the same step. */
export function placeKey(find: Find, after?: StepBefore): string {
  return findKey(find) + stepKey(after);
}

/** Returns undefined for a strategy that we do not know, or a value that is too long. */
export function locatorOf({ using, value }: Find): Locator | undefined {
  const known = Object.values(WIRE_NAMES).find((name) => name === using);
  return known && value.length <= LIMITS.locatorChars ? { using: known, value } : undefined;
}
