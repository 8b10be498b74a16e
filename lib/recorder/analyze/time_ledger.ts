// Assigns every millisecond of a session to one part of the time profile, in one pass over its commands.
//
// Input: the sessions of a build. Output: the parts, each locator's time, and the searches and pauses that advice is
// drawn from.
//
// 1. A command's time goes to the part of its kind, except for the time that the recorder held it.
// 2. The time between two commands is a pause. Captures that a reporter waited for are the recorder's; the rest is idle.
// 3. When a find that had no match is sent again, the pauses since its last try move from `idle` to `misses`.
//
// Example: `find pay` has no match (100 ms), the test pauses (500 ms), and `find pay` has a match (100 ms). That is one
// search, with 600 ms of `misses` and 100 ms of `hits`.
import { mayChangeScreen } from "../trace/commands.ts";
import { type Command, endOf, type SessionTrace, type StoredCapture } from "../trace/model.ts";
import { type CommandKind, type Find, findOf, isSameTarget } from "../trace/subject.ts";
import type { Attempt } from "./attempt.ts";
import { type LocatorTime, TIME_PARTS, type TimePart, type TimeProfile } from "./time_types.ts";

export type AttemptOf = (session: SessionTrace, command: Command) => Attempt | undefined;

/** The tries of one locator on one screen, up to the first that has a match. */
export interface Search {
  session: SessionTrace;
  first: Command;
  last: Command;
  tries: number;
  /** The time of the tries, and of the pauses between them. */
  ms: number;
  /** The time of the last try. */
  lastTryMs: number;
  /** The session's implicit wait at the last try. */
  implicitMs: number;
  /** The test was also looking for another element, and found that one. */
  isInsideOtherSearch?: boolean;
}

export interface LocatorLedger {
  time: LocatorTime;
  searches: Search[];
}

/** The time between `session.commands[index]` and the command before it, within one test. */
export interface Pause {
  session: SessionTrace;
  index: number;
  /** The part that counts as idle. */
  ms: number;
}

/** A poll sends at most this many other commands between two tries, such as finds of a parent or of other locators. */
export const MAX_COMMANDS_BETWEEN_TRIES = 6;

/** A wait, a pause or the start of a session is worth advice from this length. */
export const MIN_ADVISED_MS = 1000;

const PART_OF_KIND: Record<Exclude<CommandKind, "find">, TimePart> = {
  session: "sessions",
  quit: "sessions",
  read: "reads",
  interaction: "actions",
  chore: "actions",
};

/** A search whose last try had no match, and that the test may yet repeat. */
interface OpenSearch {
  search: Search;
  /** The index of its last try among the session's commands. */
  index: number;
  /** The pauses from its last try to the next find with no match. */
  pauses: Pause[];
}

/** The time from the start of the first capture to the end of the last, as far as it lies between `from` and `to`. */
function measureCaptures(captures: StoredCapture[] | undefined, from: number, to: number): number {
  const inPause = captures?.filter(({ at }) => at >= from && at < to) ?? [];
  if (inPause.length === 0) return 0;
  return Math.min(to, Math.max(...inPause.map(({ at, ms }) => at + ms))) - inPause[0].at;
}

export class TimeLedger {
  readonly parts: Record<TimePart, number> = Object.fromEntries(TIME_PARTS.map((part) => [part, 0])) as never;
  readonly counts: TimeProfile["counts"] = { sessions: 0, commands: 0, finds: 0, notFound: 0 };
  readonly locators: LocatorLedger[] = [];
  readonly longPauses: Pause[] = [];
  /** By strategy, and then by value. A find under an element counts with the same locator's other finds. */
  readonly #byLocator = new Map<string, Map<string, LocatorLedger>>();
  #open: OpenSearch[] = [];

  constructor(readonly attemptOf: AttemptOf) {}

  locatorOf(find: Find): LocatorLedger {
    const byValue = this.#byLocator.getOrInsertComputed(find.using, () => new Map());
    let locator = byValue.get(find.value);
    if (!locator) {
      locator = { time: { find, count: 0, notFound: 0, ms: 0 }, searches: [] };
      byValue.set(find.value, locator);
      this.locators.push(locator);
    }
    return locator;
  }

  addSession(session: SessionTrace): void {
    const { commands } = session;
    const captures = Map.groupBy(session.captures, ({ before }) => before);
    // Only a reporter waits for a capture between commands. Any other capture there was taken while the test was silent.
    const measureWaitedCaptures = (previous: Command, from: number, to: number) =>
      previous.test === undefined ? 0 : measureCaptures(captures.get(previous.id + 1), from, to);
    let countedUntil = commands[0].at;
    let implicitMs = 0;
    this.#open = [];
    this.counts.sessions++;
    this.counts.commands += commands.length - Number(commands[0].kind === "session");
    for (const [index, command] of commands.entries()) {
      const previous = commands[index - 1];
      const isSameTest = index > 0 && this.attemptOf(session, previous) === this.attemptOf(session, command);
      if (!isSameTest || index - this.#open[0]?.index > MAX_COMMANDS_BETWEEN_TRIES + 1) {
        this.#open = isSameTest ? this.#open.slice(1) : [];
      }
      if (command.at > countedUntil) {
        const recorderMs = measureWaitedCaptures(previous, countedUntil, command.at);
        this.parts.recorder += recorderMs;
        this.#addPause({ session, index, ms: command.at - countedUntil - recorderMs }, isSameTest);
      }
      // A client may send several commands at once. The time in which they overlap goes to the earliest.
      const start = Math.max(countedUntil, command.at);
      countedUntil = Math.max(countedUntil, endOf(command));
      const heldMs = Math.max(0, Math.min(countedUntil, command.at + (command.heldMs ?? 0)) - start);
      const ms = countedUntil - start - heldMs;
      this.parts.recorder += heldMs;
      if (command.error === undefined) implicitMs = command.implicitMs ?? implicitMs;
      if (command.kind === "find") this.#addFind(session, index, ms, implicitMs);
      else this.parts[PART_OF_KIND[command.kind]] += ms;
      if (this.#open.length > 0 && mayChangeScreen(command)) this.#open = [];
    }
    this.parts.recorder += measureWaitedCaptures(commands.at(-1)!, countedUntil, Infinity);
  }

  #addPause(pause: Pause, isSameTest: boolean): void {
    this.parts.idle += pause.ms;
    if (!isSameTest) return;
    if (pause.ms >= MIN_ADVISED_MS) this.longPauses.push(pause);
    this.#open.at(-1)?.pauses.push(pause);
  }

  #addFind(session: SessionTrace, index: number, ms: number, implicitMs: number): void {
    const command = session.commands[index];
    this.parts[command.matches ? "hits" : "misses"] += ms;
    this.counts.finds++;
    if (!command.matches) this.counts.notFound++;
    const find = findOf(command);
    if (!find) return;
    const { time, searches } = this.locatorOf(find);
    time.count++;
    time.ms += ms;
    if (!command.matches) time.notFound++;
    if (!isSameTarget(time.find.within, find.within)) time.find = { using: find.using, value: find.value };

    let search = this.#resumeSearch(find);
    if (!search) {
      search = { session, first: command, last: command, tries: 0, ms: 0, lastTryMs: 0, implicitMs };
      searches.push(search);
    }
    search.last = command;
    search.tries++;
    search.ms += ms;
    search.lastTryMs = ms;
    search.implicitMs = implicitMs;
    if (!command.matches) this.#open.push({ search, index, pauses: [] });
    else for (const other of this.#open) other.search.isInsideOtherSearch ||= other.search.last.id > search.first.id;
  }

  /** Returns the open search that `find` repeats, after counting the pauses since its last try as `misses`. */
  #resumeSearch(find: Find): Search | undefined {
    const at = this.#open.findIndex(({ search }) => isSameTarget(search.last.target, find));
    if (at < 0) return undefined;
    // In a poll of several locators in turn, a pause goes to the locator that was tried just before it.
    for (const { search, pauses } of this.#open.slice(at)) {
      for (const pause of pauses.splice(0)) {
        this.parts.idle -= pause.ms;
        this.parts.misses += pause.ms;
        this.locatorOf(findOf(search.last)!).time.ms += pause.ms;
        search.ms += pause.ms;
        pause.ms = 0;
      }
    }
    return this.#open.splice(at, 1)[0].search;
  }
}
