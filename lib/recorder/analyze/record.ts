// A record is something in a trace that a test may have failed on. Records are worked out on reading, and not stored.
import type { SessionSummary } from "../../session/problems.ts";
import type { CodePlace } from "../trace/events.ts";
import type { StoredScreen } from "../trace/stored_screen.ts";
import type { Find, StepBefore, Subject } from "../trace/subject.ts";

const MAX_LAST_READINGS = 3;

/** A command, or a command that was repeated, as a reader sees it. */
export interface TestStep extends Subject {
  /** How many times the command was sent. */
  count: number;
  /** When the last reply came. */
  at: number;
  /** How many elements a find matched. Absent for exactly one. */
  matches?: number;
  /** The WebDriver error. */
  error?: string;
  /** The text or attribute that the command read. */
  value?: string;
}

/** The reasons why a failed request may not be a failure of its test. `EXPECTED_REASONS` in the report has the words. */
export type ExpectedReason =
  | "carried_on"
  | "just_there"
  | "empty_list"
  | "existence_check"
  | "probe"
  | "absent_before"
  | "never_there"
  | "counting"
  | "at_quit"
  | "no_test"
  | "passed_on_retry";

export interface TestRecord {
  /**
   * - `miss`: a find with no match, or with several where the client wants one.
   * - `action`: any other command that failed.
   * - `session`: a session that the server refused.
   * - `stuck wait`: the test polled an element until it gave up, and the answer never changed.
   * - `last screen`: no request failed, so a failure here is an assertion.
   * - `unrecorded`: a failed test to which no command could be tied.
   */
  kind: "miss" | "action" | "session" | "stuck wait" | "last screen" | "unrecorded";
  session: SessionSummary;
  /** The test's name, where its capabilities gave one. */
  test?: string;
  /** The name of the folder that holds the app's baselines. */
  app?: string;
  subject: Subject;
  after?: StepBefore;
  /** The line of the test's code that sent the request. */
  place?: CodePlace;
  /** The WebDriver error code and the driver's message. Both are absent when a find simply found nothing. */
  error?: string;
  message?: string;
  /** For a stuck wait: the text or attribute that the test read each time. */
  value?: string;
  /** Set when `--heal` gave the test this locator's element, so that the test went on. */
  healedBy?: Find;
  /** Set when the find matched several elements, and the client may have thrown because of that. */
  matches?: number;
  count: number;
  /** When the first try was sent, and when the last try was answered. */
  firstAt: number;
  at: number;
  /** When the element appeared, after the test had given up. The record's screen then shows the element. */
  arrivedAt?: number;
  /** Set when the test had been silent before this request for longer than the session's newCommandTimeout. */
  idle?: { ms: number; limitMs: number };
  /** Set when the element went away while the recorder held this request for so long. */
  heldMs?: number;
  /** The app's last crash in this session, from the device's log. */
  crashLog?: string[];
  /** The commands before this one, oldest first. */
  steps: TestStep[];
  /** Absent for a likely failure. */
  expectedReason?: ExpectedReason;
  /** The commands made it possibly expected, but its screen shows that it is a failure. */
  wasRegraded?: boolean;
  /** The test took a screenshot next, as frameworks do on a failure. The record is then a likely failure. */
  tookScreenshot?: boolean;
  note?: "earlier_screen" | "last_screen" | "after_teardown" | "bidi";
}

/** A record with its screen. */
export interface Recorded extends StoredScreen {
  /** The run's id, a slash, and the record's name in that run. */
  id: string;
  record: TestRecord;
  /** The screen just before the test's last action, if that screen was captured. */
  beforeLastAction?: StoredScreen;
}

export type Grade = "likely" | "possible" | "last screen";

export function gradeOf({ kind, expectedReason, tookScreenshot }: TestRecord): Grade {
  if (expectedReason !== undefined && !tookScreenshot) return "possible";
  return kind === "last screen" ? kind : "likely";
}

export function isLikely(record: TestRecord): boolean {
  return gradeOf(record) === "likely";
}

/** The values read since the test last acted, oldest first. A failed assertion was most likely about one of them. */
export function lastReadings({ steps }: TestRecord): TestStep[] {
  const since = steps.slice(steps.findLastIndex(({ kind }) => kind === "interaction") + 1);
  return since.filter(({ value }) => value !== undefined).slice(-MAX_LAST_READINGS);
}
