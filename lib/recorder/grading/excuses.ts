// Why a miss that ends a test may be what the test wanted.
import type { Subject, TestRecord } from "../record.ts";
import { findKeyOf } from "./trail.ts";

type Excuse = TestRecord["excuse"];

/** A wait for something to go ends at its first miss, which a client may confirm twice. */
const MAX_CONFIRMATIONS = 3;
const MAX_HITS = 100;

/** The finds that hit since the test's last action, and between the last two. */
export class RecentHits {
  #now = new Set<string>();
  #before = new Set<string>();

  add(key: string): void {
    if (this.#now.size < MAX_HITS) this.#now.add(key);
  }

  acted(): void {
    [this.#before, this.#now] = [this.#now, new Set()];
  }

  /** `isEmptyList` is false for the error with which a find of one element misses. */
  excuseForMiss(subject: Subject, isEmptyList: boolean): Excuse {
    const key = findKeyOf(subject)!;
    return this.#now.has(key) || this.#before.has(key) ? "just_there" : isEmptyList ? "empty_list" : undefined;
  }
}

/** Waits for an element to go ask these until it is stale. */
export function excuseForError({ kind, verb }: Subject, error: string): Excuse {
  const isPoll = kind === "read" && /^(get (displayed|enabled)|execute script)$/.test(verb);
  return isPoll && error === "stale element reference" ? "just_there" : undefined;
}

/** For a miss that has now happened `count` times. `hasActed` is true when the test acted since the one before. */
export function excuseForRepeat(latest: Excuse, count: number, hasActed: boolean): Excuse {
  if (latest === "just_there") return count <= MAX_CONFIRMATIONS ? latest : undefined;
  if (count > 2 || latest !== "empty_list") return undefined;
  // WebdriverIO seeks an element when it is named, and again when asked whether it exists.
  return hasActed ? latest : "existence_check";
}
