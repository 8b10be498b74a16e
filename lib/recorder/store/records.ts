import { type Capture, estimateBytes } from "../capture.ts";
import { byUrgency, isLikely, type TestRecord } from "../record.ts";

/** A record with its screen, and with what grading needs to know of it. */
export interface Entry {
  record: TestRecord;
  /** Equal for repeats within a session. */
  key: string;
  /** Its session has neither ended nor carried on yet. */
  isUndecided: boolean;
  capture?: Capture;
}

export const MAX_RECORDS = 20;
export const MAX_BYTES = 64 * 1024 * 1024;

const UNDECIDED = 2;

/**
 * An undecided record may yet prove to be a passing test's, so it must not outlast a decided failure. A wait that timed
 * out is often a failure whose teardown looked like carrying on, so it outlasts probes and last screens.
 */
function worthOf({ record, isUndecided }: Entry): number {
  if (isLikely(record)) return isUndecided ? UNDECIDED : 3;
  return Number(record.kind === "miss" && record.count >= 3);
}

/** Hears of each record, whether or not there is room for it here. */
export interface Journal {
  write(entry: Entry): void;
  erase(entry: Entry): void;
}

/** The records in memory, within their bounds. */
export class Records {
  /** How many were pushed out. */
  evicted = 0;
  /** Oldest first. */
  #entries: Entry[] = [];

  constructor(readonly journal?: Journal) {}

  /** Likely failures first, then newest first. */
  list(): Entry[] {
    return this.#entries.toReversed().sort(byUrgency).slice(0, MAX_RECORDS);
  }

  get bytes(): number {
    // Locators that missed together share one capture.
    const captures = new Set(this.#entries.map(({ capture }) => capture));
    return [...captures].reduce((sum, capture) => sum + (capture ? estimateBytes(capture) : 0), 0);
  }

  /**
   * Adds an entry or takes note of its change. An earlier one of the same request and session is merged into it,
   * unless that was a failure, and so another test's.
   */
  put(entry: Entry): void {
    if (entry.capture && !this.#entries.includes(entry)) {
      const twin = this.#entries.find(({ key, record }) =>
        key === entry.key && record.session.id === entry.record.session.id && !isLikely(record)
      );
      if (twin) {
        entry.record.count += twin.record.count;
        this.withdraw(twin);
      }
      this.#entries.push(entry);
    }
    this.journal?.write(entry);
    const decided = () => this.#entries.filter((each) => worthOf(each) !== UNDECIDED);
    while (decided().length > MAX_RECORDS) this.#evict(decided());
    while (this.bytes > MAX_BYTES) this.#evict(this.#entries);
  }

  /** For a capture that has filled up late. */
  refresh(capture: Capture): void {
    for (const entry of this.#entries.filter((each) => each.capture === capture)) this.put(entry);
  }

  /** For an entry that has proved to be no record. */
  withdraw(entry: Entry): void {
    this.journal?.erase(entry);
    this.remove(entry);
  }

  /** From memory alone. */
  remove(entry: Entry): void {
    this.#entries = this.#entries.filter((each) => each !== entry);
    // Its session may still hold the entry.
    entry.capture = undefined;
  }

  #evict(among: Entry[]): void {
    this.remove(among.reduce((least, each) => worthOf(each) < worthOf(least) ? each : least));
    this.evicted++;
  }
}
