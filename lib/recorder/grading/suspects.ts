// Tells a failure from a wait, a probe or a retry, by what the test does next.
import type { Capture } from "../capture.ts";
import { findOf, isLikely, type Subject } from "../record.ts";
import { excuseForRepeat } from "./excuses.ts";
import { findKeyOf } from "./trail.ts";
import type { Entry, Records } from "../store/records.ts";

interface Suspect {
  entry: Entry;
  /** The find that, by hitting, clears it. */
  clearedBy: string;
  /** Places of its first and latest repeat among the session's requests. */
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
  /** Its element has been waited for on the test's behalf. */
  isAwaited: boolean;
}

/** A loop that scrolls or retries acts this often, at most, between two tries. */
const RETRY_ACTIONS = 3;
const MAX_SUSPECTS = 10;
const MAX_COMPANIONS = 20;

/** One session's recent misses and failed actions, until it is clear what they were. */
export class Suspects {
  readonly #open = new Map<string, Suspect>();
  #clock = 0;

  constructor(readonly records: Records, readonly onSettled: (entry: Entry) => void) {}

  get needCapture(): boolean {
    return this.#all.some(({ isCaptured }) => !isCaptured);
  }

  get likelyFailures(): Entry[] {
    return this.#all.map(({ entry }) => entry).filter(({ record }) => isLikely(record));
  }

  get #all(): Suspect[] {
    return [...this.#open.values()];
  }

  /** `isProgress` is false for what a teardown may send. */
  failed(entry: Entry, isProgress: boolean, clearedBy: string = entry.key): void {
    const now = ++this.#clock;
    const known = this.#open.get(entry.key);
    if (known) {
      const earlier = known.entry.record;
      if (known.isCaptured) earlier.note = "earlier_screen";
      if (known.actions > 0) earlier.steps = entry.record.steps;
      const { at, after } = entry.record;
      const count = earlier.count + 1;
      const excuse = excuseForRepeat(entry.record.excuse, count, !known.isCurrent);
      Object.assign(earlier, { count, at, after, excuse, tookScreenshot: undefined });
      known.entry.isUndecided = true;
      Object.assign(known, { last: now, actions: 0, isRetried: known.isCaptured, isCurrent: true });
      return;
    }
    // A try at something else is a step past the earlier ones, unless they are tried again.
    for (const suspect of isProgress ? this.#all : []) this.#excuse(suspect);
    if (this.#open.size === MAX_SUSPECTS) this.#settle(this.#all[0]);
    const flags = { isCaptured: false, isRetried: false, isCurrent: true, isAwaited: false };
    this.#open.set(entry.key, {
      entry,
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
      suspect.entry.record.note = undefined;
    }
  }

  /** The test took a screenshot. */
  photographed(): void {
    for (const { entry, isCurrent } of this.#all) {
      if (isCurrent && entry.record.excuse !== "carried_on") entry.record.tookScreenshot = true;
    }
  }

  /** The misses that a test seems to have just failed on. Each is given once. */
  takeFreshFailures(): Entry[] {
    const fresh = this.#all.filter(({ entry: { record }, isCurrent, isAwaited }) =>
      isCurrent && !isAwaited && record.kind === "miss" && isLikely(record) && !record.error &&
      !findOf(record.subject)?.within
    );
    for (const suspect of fresh) suspect.isAwaited = true;
    return fresh.map(({ entry }) => entry);
  }

  screenMayChange(): void {
    for (const suspect of this.#all) suspect.isCurrent = false;
  }

  found(key: string): void {
    const awaited = this.#open.get(key);
    for (const suspect of this.#all) {
      // A wait for any of several locators is over when one of them hits.
      const wasPolledInTurn = awaited && suspect.entry.record.kind === "miss" && suspect.last > awaited.first &&
        (suspect.entry.record.count === 1 || awaited.last > suspect.first) && !suspect.isCaptured;
      if (suspect.clearedBy === key || wasPolledInTurn) this.#clear(suspect);
      else if (!suspect.companions.has(key)) {
        if (suspect.companions.size < MAX_COMPANIONS) suspect.companions.add(key);
        this.#excuse(suspect);
      }
    }
  }

  /** The test is using an element. If that was one of several matches, the client did not throw because of them. */
  usedMatch(subject: Subject): void {
    const target = subject.kind === "find" ? findOf(subject)?.within : subject.target;
    const pending = this.#open.get(findKeyOf({ target }) ?? "");
    if (pending?.entry.record.matches) this.#clear(pending);
  }

  /** A request other than a find went well. */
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
      suspect.entry.capture = capture;
      this.records.put(suspect.entry);
    }
  }

  /** Gives the session's last screen to those that have none, or an older one. */
  capturedLast(last: Capture): void {
    for (const suspect of this.#all) {
      const { entry } = suspect;
      const isFresher = suspect.isRetried && suspect.isCurrent && last.source !== undefined;
      const lacksScreen = !entry.capture || (entry.capture.source === undefined && last.source !== undefined);
      if (!suspect.isCaptured || isFresher) [entry.capture, entry.record.note] = [last, undefined];
      else if (lacksScreen && entry.record.excuse !== "carried_on") {
        [entry.capture, entry.record.note] = [last, "last_screen"];
      }
      Object.assign(suspect, { isCaptured: true, isRetried: false });
    }
  }

  /** A test is over, so nothing that follows clears or excuses these. Returns true when one tells how it ended. */
  settleAll(): boolean {
    const isTold = this.#all.some(({ entry }) => entry.record.excuse !== "carried_on");
    for (const suspect of this.#all) this.#settle(suspect);
    return isTold;
  }

  #excuse({ entry }: Suspect): void {
    [entry.record.excuse, entry.isUndecided] = ["carried_on", false];
    if (entry.capture) this.records.put(entry);
  }

  #clear({ entry }: Suspect): void {
    this.#open.delete(entry.key);
    this.records.withdraw(entry);
  }

  #settle({ entry }: Suspect): void {
    this.#open.delete(entry.key);
    entry.isUndecided = false;
    this.records.put(entry);
    this.onSettled(entry);
  }
}
