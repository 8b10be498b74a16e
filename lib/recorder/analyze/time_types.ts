import type { Locator } from "../../core/locator.ts";
import type { CodePlace } from "../trace/events.ts";
import type { Find, Subject } from "../trace/subject.ts";

export const TIME_PARTS = ["sessions", "hits", "misses", "actions", "reads", "idle", "recorder"] as const;
export type TimePart = (typeof TIME_PARTS)[number];

/** A way to make the suite faster or steadier. `report/text/recorder/time.ts` has the words. */
export interface Advice {
  kind: "absence_wait" | "slow_xpath" | "fixed_sleep" | "near_timeout" | "session_start";
  /** What following the advice would save in this build. It is 0 where the trace cannot show a saving. */
  savingMs: number;
  /** How many waits, finds, pauses or sessions the advice is about. */
  count: number;
  /** The time that they took in all. For `near_timeout`, the longest wait. */
  ms: number;
  /** For `fixed_sleep`: the locator that the test used next. */
  find?: Find;
  /** A locator that is proven to find the same element. */
  faster?: Locator;
  /** The wait that ran out, or nearly did. */
  timeout?: { kind: "implicit" | "explicit"; ms: number };
  /** For `absence_wait`: the longest that the element took to appear, where it did appear. */
  neededMs?: number;
  /** For `absence_wait`: the test went on without the element, but no passing test is known to have done so. */
  mayBeFailure?: boolean;
  /** For `fixed_sleep`: the last action before the pause. */
  after?: Subject;
  place?: CodePlace;
}

export interface LocatorTime {
  find: Find;
  /** How many finds used the locator. */
  count: number;
  /** How many of those finds had no match. */
  notFound: number;
  /** The time of its finds, and of the pauses between their tries. */
  ms: number;
  /** The advice about the locator that saves the most. */
  advice?: Advice;
}

export interface TimeProfile {
  /** The sum of the sessions' durations. Sessions that ran side by side each count in full. */
  totalMs: number;
  /** These add up to `totalMs`. */
  parts: Record<TimePart, number>;
  /** Every locator, costliest first. */
  locators: LocatorTime[];
  /** Largest saving first. */
  advice: Advice[];
  /** `commands` leaves out the requests that create the sessions. `notFound` counts the finds with no match. */
  counts: { sessions: number; commands: number; finds: number; notFound: number };
  /** Some sessions come from a server log with no timestamps, so their pauses are not known and not counted. */
  lacksPauses?: boolean;
}
