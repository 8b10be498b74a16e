// Tells a failure from a wait, a probe or a retry, by what the test does next.
import type { Capture } from "../capture.ts";
import type { Failure, Failures } from "../store/records.ts";

interface Suspect {
  failure: Failure;
  /** The find that, by hitting, clears it. */
  clearedBy: string;
  /** Places of its first and latest repeat among the session's commands. */
  first: number;
  last: number;
  /** Since the latest repeat. */
  actions: number;
  /** Finds that hit between its repeats, and so belong to the same wait. */
  companions: Set<string>;
  isCaptured: boolean;
  /** It was tried again after its capture. */
  isRetried: boolean;
  /** Nothing that could change the screen was sent since the latest repeat. */
  isCurrent: boolean;
}

const CARRIED_ON = "the test carried on";
/** A loop that scrolls or retries acts this often, at most, between two tries. */
const RETRY_ACTIONS = 3;
const MOST_SUSPECTS = 10;
const MOST_COMPANIONS = 20;

/** One session's recent misses and failed actions, until it is clear what they were. */
export class Suspects {
  readonly #open = new Map<string, Suspect>();
  #clock = 0;

  constructor(readonly failures: Failures, readonly onSettled: (failure: Failure) => void) {}

  get needCapture(): boolean {
    return this.#all.some(({ isCaptured }) => !isCaptured);
  }

  get #all(): Suspect[] {
    return [...this.#open.values()];
  }

  /** `isProgress` is false for what a teardown may send. */
  failed(failure: Failure, isProgress: boolean, clearedBy: string = failure.key): void {
    const now = ++this.#clock;
    const known = this.#open.get(failure.key);
    if (known) {
      const { failure: earlier } = known;
      if (known.isCaptured) earlier.notes = ["The screen is that of an earlier try."];
      if (known.actions > 0) earlier.steps = failure.steps;
      Object.assign(earlier, { count: earlier.count + 1, at: failure.at, excuse: undefined, isUndecided: true });
      Object.assign(known, { last: now, actions: 0, isRetried: known.isCaptured, isCurrent: true });
      return;
    }
    // A try at something else is a step past the earlier ones, unless they are tried again.
    for (const suspect of isProgress ? this.#all : []) this.#excuse(suspect);
    if (this.#open.size === MOST_SUSPECTS) this.#settle(this.#all[0]);
    const flags = { isCaptured: false, isRetried: false, isCurrent: true };
    this.#open.set(failure.key, {
      failure,
      clearedBy,
      first: now,
      last: now,
      actions: 0,
      companions: new Set(),
      ...flags,
    });
  }

  /** Before a teardown: what was tried again after its capture, as in a scroll loop, deserves the present screen. */
  renewCaptures(): void {
    for (const suspect of this.#all.filter(({ isRetried, isCurrent }) => isRetried && isCurrent)) {
      Object.assign(suspect, { isCaptured: false, isRetried: false });
      suspect.failure.notes = [];
    }
  }

  screenMayChange(): void {
    for (const suspect of this.#all) suspect.isCurrent = false;
  }

  found(key: string): void {
    const awaited = this.#open.get(key);
    for (const suspect of this.#all) {
      // A wait for any of several locators is over when one of them hits.
      const wasPolledInTurn = awaited && suspect.failure.kind === "miss" && suspect.last > awaited.first &&
        (suspect.failure.count === 1 || awaited.last > suspect.first) && !suspect.isCaptured;
      if (suspect.clearedBy === key || wasPolledInTurn) this.#clear(suspect);
      else if (!suspect.companions.has(key)) {
        if (suspect.companions.size < MOST_COMPANIONS) suspect.companions.add(key);
        this.#excuse(suspect);
      }
    }
  }

  /** A command other than a find went well. */
  succeeded(key: string, isInteraction: boolean): void {
    const retried = this.#open.get(key);
    if (retried) this.#clear(retried);
    if (!isInteraction) return;
    for (const suspect of this.#all) {
      this.#excuse(suspect);
      if (++suspect.actions > RETRY_ACTIONS) this.#settle(suspect);
    }
  }

  /** Gives the screen to those that have none yet. */
  captured(capture: Capture): void {
    for (const suspect of this.#all.filter(({ isCaptured }) => !isCaptured)) {
      suspect.isCaptured = true;
      suspect.failure.capture = capture;
      this.failures.put(suspect.failure);
    }
  }

  /** The session is over. Returns true when a record already tells how it ended. */
  close(last: Capture): boolean {
    let isTold = false;
    for (const suspect of this.#all) {
      const { failure } = suspect;
      const isFinal = failure.excuse !== CARRIED_ON;
      isTold ||= isFinal;
      const isFresher = suspect.isRetried && suspect.isCurrent && last.source !== undefined;
      if (!suspect.isCaptured || isFresher) [failure.capture, failure.notes] = [last, []];
      else if (isFinal && !failure.capture) {
        [failure.capture, failure.notes] = [last, ["The screen is the session's last, which may be a later one."]];
      }
      this.#settle(suspect);
    }
    return isTold;
  }

  #excuse({ failure }: Suspect): void {
    [failure.excuse, failure.isUndecided] = [CARRIED_ON, false];
    if (failure.capture) this.failures.put(failure);
  }

  #clear({ failure }: Suspect): void {
    this.#open.delete(failure.key);
    this.failures.remove(failure);
  }

  #settle({ failure }: Suspect): void {
    this.#open.delete(failure.key);
    failure.isUndecided = false;
    if (!failure.capture) return;
    this.failures.put(failure);
    this.onSettled(failure);
  }
}
