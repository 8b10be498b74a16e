// What is kept of a test: plain JSON, already cleared of secrets.
import { LIMITS } from "../core/limits.ts";
import { type Locator, WIRE_NAMES } from "../core/locator.ts";
import type { SessionSummary } from "../session/problems.ts";

export const RECORD_FORMAT = 1;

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
  /** What was sought, or what had found the element that was read or acted on. */
  target?: Find | "unknown";
}

export interface TestStep extends Subject {
  /** How often it was sent in a row. */
  count: number;
  /** Of a find, unless it was 1. */
  matches?: number;
  /** The WebDriver error. */
  error?: string;
}

/** A missed find, a failed action, or the last screen of a session. */
export interface TestRecord {
  format: typeof RECORD_FORMAT;
  kind: "miss" | "action" | "last screen";
  session: SessionSummary;
  subject: Subject;
  /** The WebDriver error, unless nothing was found, and the driver's words. */
  error?: string;
  message?: string;
  count: number;
  /** Epoch milliseconds of the latest repeat. */
  at: number;
  /** The requests before it, oldest first. */
  steps: TestStep[];
  /** Why it may be no failure. */
  excuse?: "carried_on" | "just_there" | "empty_list";
  note?: "earlier_screen" | "last_screen" | "bidi";
}

export function isLikely({ kind, excuse }: TestRecord): boolean {
  return kind !== "last screen" && excuse === undefined;
}

/** Undefined for a strategy that we do not know. */
export function locatorOf({ using, value }: Find): Locator | undefined {
  const known = Object.values(WIRE_NAMES).find((name) => name === using);
  return known && value.length <= LIMITS.locatorChars ? { using: known, value } : undefined;
}
