import type { Locator } from "../../core/locator.ts";
import type { CodePlace } from "../trace/events.ts";
import type { Find } from "../trace/subject.ts";

export const TIME_PARTS = ["sessions", "hits", "misses", "actions", "reads", "idle", "recorder"] as const;

/** A way to make the suite faster or steadier. `report/text/recorder/time.ts` has the words. */
export interface Advice {
  kind: "absence_wait" | "slow_xpath" | "fixed_sleep" | "near_timeout" | "session_start";
  /** What following the advice would save in this build. */
  savingMs: number;
  count: number;
  find?: Find;
  /** A locator that is proven to find the same element. */
  faster?: Locator;
  place?: CodePlace;
}

export interface LocatorTime {
  find: Find;
  /** How many finds used the locator. */
  count: number;
  ms: number;
  advice?: Advice;
}

export interface TimeProfile {
  totalMs: number;
  /** These add up to `totalMs`. */
  parts: Record<(typeof TIME_PARTS)[number], number>;
  /** Every locator, costliest first. */
  locators: LocatorTime[];
  /** Largest saving first. */
  advice: Advice[];
}
