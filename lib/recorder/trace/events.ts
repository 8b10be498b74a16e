// The events of a trace: the facts that the recorder appends to a record folder while tests run.
//
// An event is one line of JSON, and its secrets are already masked. Every later release must read these lines, so a
// field may be added, but never renamed or given another meaning. See docs/record-format.md.
// Times are milliseconds since the epoch.
import type { Coded } from "../../core/errors.ts";
import type { DriverSetup } from "../../platform/locator_rules.ts";
import type { SessionSummary } from "../../session/problems.ts";
import type { Find, Subject } from "./subject.ts";

export const RECORD_FORMAT = 2;

export type Outcome = "passed" | "failed" | "skipped";

/** A line of the test's code. */
export interface CodePlace {
  file: string;
  line?: number;
}

/** What a test told a device cloud about itself, as with `browserstack_executor`. */
export interface CloudStatus {
  name?: string;
  outcome?: Outcome;
  message?: string;
}

/** One WebDriver request of a test, and its reply. */
export interface CommandEvent extends Subject {
  /** The command's position in its session, from 0. */
  id: number;
  /** When the test sent the request. */
  at: number;
  /** How long the test waited for the reply, including `heldMs`. */
  ms: number;
  /** How long the recorder delayed the command, to capture the screen or to heal a find. */
  heldMs?: number;
  /** The WebDriver id of the element that the command used. */
  element?: string;
  /** How many elements a find matched. A find that got "no such element" has 0 here, and no `error`. */
  matches?: number;
  /** The find asked for all matches, so finding none is no error. */
  isList?: boolean;
  /** The client may throw if this find has several matches. */
  mayBeStrict?: boolean;
  /** For a find with no match, or a healed one: a passing test has found the element after the same step. */
  wasFoundBefore?: boolean;
  /** For the same finds: a passing test has also done without the element after the same step. */
  wasAbsentBefore?: boolean;
  /** The repaired locator that `--heal` sent in place of the test's own. */
  healedBy?: Find;
  /** The WebDriver error code, or `NO_REPLY`, and the driver's message. */
  error?: string;
  message?: string;
  /** The text or attribute that the command read. */
  value?: string;
  /** The answer to a check that clients poll, such as whether an element is displayed. */
  state?: boolean;
  /** The implicit wait that the command set. */
  implicitMs?: number;
  cloud?: CloudStatus;
  /** The id that a reporter gave to the test attempt that sent the command. */
  test?: string;
  /** The reporter had already given that test's result. */
  inTeardown?: boolean;
  /** The line of the test's code that sent the command, if the reporter knows it. */
  place?: CodePlace;
}

/** The `error` of a command that the server did not answer. */
export const NO_REPLY = "no reply";

/**
 * Why the screen was captured. `late` is a screen that shows an element after its test gave up on that element. With no
 * page source, it is the time spent watching for that element in vain. `heal` is the screen on which a find was healed.
 */
export type CaptureReason = "failure" | "baseline" | "end" | "late" | "heal";

/** A field that holds fewer characters than the test typed into it. */
export interface ShortField extends Pick<Subject, "target" | "nth"> {
  typedLength: number;
  heldLength: number;
}

/** What is known about a captured screen, apart from its page source and its screenshot. */
export interface ScreenFacts {
  /** The id of the platform that the session's driver and context imply. */
  platform?: string;
  setup?: DriverSetup;
  /** The text of an alert, on a driver whose page source may lack it. */
  alert?: string;
  shortFields?: ShortField[];
  /** Why the page source or the screenshot is absent. */
  problem?: Coded;
}

/** The names of a screen's files, which are in the same folder as the JSON that names them. */
export interface ScreenFiles extends ScreenFacts {
  source?: string;
  screenshot?: string;
}

/** When and why a screen was captured. */
export interface CaptureMoment {
  /** The id of the first command that the server received after the capture. */
  before: number;
  at: number;
  ms: number;
  why: CaptureReason;
  /** For a `late` capture: the finds whose elements it shows. */
  found?: Find[];
}

/** Appium's default newCommandTimeout, which applies to a session that has no `idleLimitMs`. */
export const DEFAULT_IDLE_LIMIT_MS = 60_000;

/** The first line of a session's file. A session that the server refused has an empty id. */
export interface SessionFacts {
  summary: SessionSummary;
  /** The name of the folder that holds the app's baselines. */
  appFolder?: string;
  /** The test's name, where a capability gives one. */
  testName?: string;
  /** The session's newCommandTimeout. Zero means that there is none. */
  idleLimitMs?: number;
  /** The client may send commands over BiDi, which the recorder does not see. */
  hasBidi?: boolean;
}

export type SessionEvent =
  | { type: "session" } & SessionFacts
  | { type: "command" } & CommandEvent
  /** The app's last crash in this session, from the device's log. */
  | { type: "crash"; lines: string[] }
  | { type: "capture" } & CaptureMoment & ScreenFiles;

/**
 * What a reporter says about one attempt of a test. `result` gives the outcome as soon as it is known, before the
 * teardown. `end` comes after the teardown, and may change the outcome. A `result` with no outcome says that the body is
 * over, and leaves the outcome to a later event.
 */
export interface TestEvent extends Partial<CodePlace> {
  event: "start" | "result" | "end";
  /** Identifies the attempt within its run. */
  id: string;
  at: number;
  name?: string;
  suite?: string;
  /** A set-up or teardown of a whole suite. It counts as a test only if it has failed. */
  hook?: boolean;
  outcome?: Outcome;
  message?: string;
}

export type RunEvent =
  | { type: "run"; format: number; at: number; build?: string }
  | { type: "test" } & TestEvent
  /** Something that the reader of a report should know, such as a page source that was too slow to read. */
  | { type: "problem"; problem: Coded }
  | { type: "end"; at: number };
