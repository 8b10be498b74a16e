import type { Locator } from "../../core/locator.ts";
import { bytesOf, type Capture } from "../capture.ts";

/** A missed find, a failed action, or the last screen of a session. */
export interface Failure {
  kind: "miss" | "action" | "last screen";
  /** Equal for repeats within a session. */
  key: string;
  sessionId: string;
  /** Platform, device and app. */
  device: string;
  /** The command, fit to print. */
  title: string;
  /** What was sought, or what had found the element acted on. */
  locator?: Locator;
  /** What had found the element that was searched under. */
  within?: string;
  /** Passwords that the locator holds. */
  hidden: string[];
  error?: string;
  message?: string;
  count: number;
  /** Epoch milliseconds of the latest repeat. */
  at: number;
  /** The commands before it, oldest first. */
  steps: string[];
  /** Why it may be no failure. */
  excuse?: string;
  /** Its session has neither ended nor carried on yet. */
  isUndecided: boolean;
  notes: string[];
  capture?: Capture;
}

export const MOST_RECORDS = 20;
export const MOST_BYTES = 64 * 1024 * 1024;

export function isLikely({ kind, excuse }: Failure): boolean {
  return kind !== "last screen" && excuse === undefined;
}

const UNDECIDED = 2;

/**
 * An undecided record may yet prove to be a passing test's, so it must not outlast a decided failure. A wait that timed
 * out is often a failure whose teardown looked like carrying on, so it outlasts probes and last screens.
 */
function worthOf(failure: Failure): number {
  if (isLikely(failure)) return failure.isUndecided ? UNDECIDED : 3;
  return Number(failure.kind === "miss" && failure.count >= 3);
}

/** The records, within their bounds. */
export class Failures {
  /** How many were pushed out. */
  evicted = 0;
  /** Oldest first. */
  #records: Failure[] = [];

  /** Likely failures first, then newest first. */
  list(): Failure[] {
    return this.#records.toReversed()
      .sort((a, b) => Number(isLikely(b)) - Number(isLikely(a)) || b.at - a.at).slice(0, MOST_RECORDS);
  }

  get bytes(): number {
    // Locators that missed together share one capture.
    const captures = new Set(this.#records.map(({ capture }) => capture));
    return [...captures].reduce((sum, capture) => sum + (capture ? bytesOf(capture) : 0), 0);
  }

  /** Adds a record or takes note of its change. An earlier one of the same command and session is merged into it. */
  put(failure: Failure): void {
    if (!this.#records.includes(failure)) {
      const twin = this.#records.find(({ key, sessionId }) => key === failure.key && sessionId === failure.sessionId);
      if (twin) {
        failure.count += twin.count;
        this.remove(twin);
      }
      this.#records.push(failure);
    }
    const decided = () => this.#records.filter((record) => worthOf(record) !== UNDECIDED);
    while (decided().length > MOST_RECORDS) this.#evict(decided());
    while (this.bytes > MOST_BYTES) this.#evict(this.#records);
  }

  remove(failure: Failure): void {
    this.#records = this.#records.filter((record) => record !== failure);
    // Its session may still hold the record.
    failure.capture = undefined;
  }

  #evict(among: Failure[]): void {
    this.remove(among.reduce((least, record) => worthOf(record) < worthOf(least) ? record : least));
    this.evicted++;
  }
}
