// What a command is about, and the keys by which commands are compared across tests and runs.
import { LIMITS } from "../../core/limits.ts";
import { type Locator, WIRE_NAMES } from "../../core/locator.ts";

/**
 * - `session` creates the session, and `quit` ends it.
 * - `read` leaves the screen as it is.
 * - `interaction` is something that a user does, such as a tap. It shows that the test is still going on.
 * - `chore` is the stored code for an app or driver command, such as closing the app. It may change the screen, and a
 *   teardown may send it.
 */
export const COMMAND_KINDS = ["session", "find", "read", "interaction", "chore", "quit"] as const;
export type CommandKind = (typeof COMMAND_KINDS)[number];

/** A locator as the test sent it, with any strategy. */
export interface Find {
  using: string;
  value: string;
  /** For a find under an element: the locator that had found that parent element. */
  within?: Find | "unknown";
}

/** A request, with its element named by a locator, because WebDriver's element ids change from one find to the next. */
export interface Subject {
  kind: CommandKind;
  /** Such as "click" or "get text". It never holds typed text. */
  verb: string;
  /** The locator of a find, or the locator that had found the request's element. */
  target?: Find | "unknown";
  /** The index of that element among the locator's matches. Absent for the first match. */
  nth?: number;
  /** The repair with which `--heal` had found that element, or the parent element of a find. */
  foundBy?: Find;
}

/** The last tap, deep link or back press before a find. It tells apart two screens that use the same locator. */
export type StepBefore = Pick<Subject, "verb" | "target">;

/** A find at one step of a test. */
export interface FindAtStep extends Find {
  after?: StepBefore;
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

export function isSameTarget(a?: Find | "unknown", b?: Find | "unknown"): boolean {
  if (typeof a !== "object" || typeof b !== "object") return a === b;
  return a.using === b.using && a.value === b.value && isSameTarget(a.within, b.within);
}

/** Returns undefined for a strategy that we do not know, or a value that is too long. */
export function locatorOf({ using, value }: Find): Locator | undefined {
  const known = Object.values(WIRE_NAMES).find((name) => name === using);
  return known && value.length <= LIMITS.locatorChars ? { using: known, value } : undefined;
}
