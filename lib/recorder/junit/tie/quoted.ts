// Finds the commands that each failure's text quotes: a locator that was not found, a value, or a lost session.
//
// Input: the failed results and the untied slices. Output: for each result, the commands that it may mean, and the one
// that it does mean where that is sure.
//
// 1. List every wait that failed at least once, every value that was read, and every request that had no session.
// 2. For each failure, keep those that it quotes, and that lie in its suite's window and in a session that it names.
// 3. A quote is sure if it is the failure's only one, and no other failure may mean it.
// 4. If some tests of a suite quote one locator, and just as many waits for it ran one after another, pair them in order.
//
// Example: "no such element: id=pay" means the wait for `pay`, if the trace has just one. With two, it may mean either.
import { once } from "../../../core/collections.ts";
import type { Failure, Slice } from "../../analyze/attempt.ts";
import { findQuotedValue, indexQuotable, isFindError, isSessionError, partOfLocator } from "../../analyze/quotes.ts";
import { indexBySpan, indexIn, isSequence, runIdOf, type Span, spanOf, widen } from "../../analyze/slices.ts";
import { groupWaits } from "../../analyze/waits.ts";
import { hasLostSession, mayChangeScreen, mayLeadElsewhere, usesScreen, wasFound } from "../../trace/commands.ts";
import { type Command, endOf } from "../../trace/model.ts";
import { findOf } from "../../trace/subject.ts";
import type { TestResult, TestSuite } from "../model.ts";
import type { Timing } from "./windows.ts";

/** A wait, a read or an error that a failure may quote. */
export interface Quotable {
  /** The locator or the value. */
  text: string;
  slice: Slice;
  first: Command;
  last: Command;
  /** The element was found in the end, either by the same test or by the next one. */
  isResolved?: boolean;
  tries?: number;
}

export interface Quotes {
  /** What each result may mean. A result that quotes nothing is absent. */
  possible: Map<TestResult, Quotable[]>;
  sure: Map<TestResult, Quotable>;
}

/** Values that are too common to tell one test from another. */
const COMMON_VALUE = /^(.{0,2}|true|false|null|none)$/is;
/** A suite's window is as exact as its stamp, and the tests' clock may differ a little from the recorder's. */
const WINDOW_TOLERANCE_MS = 500;
const ALWAYS: Span = { from: -Infinity, to: Infinity };

function listWaits(slice: Slice): Quotable[] {
  // Several matches fail a test only with some clients, whose messages do not read like a failed find.
  return groupWaits(slice.commands).filter(({ last }) => findOf(last) && !last.matches)
    .map(({ first, last, isResolved, count }) => {
      return { text: findOf(last)!.value, slice, first, last, isResolved, tries: count };
    });
}

/** A value that is read again with no action in between is one read. */
function listReads(slice: Slice): Quotable[] {
  const reads: Quotable[] = [];
  let previous: Quotable | undefined;
  for (const command of slice.commands) {
    if (mayChangeScreen(command)) previous = undefined;
    if (command.value === undefined || COMMON_VALUE.test(command.value)) continue;
    if (previous?.text === command.value) previous.last = command;
    else {
      previous = { text: command.value, slice, first: command, last: command };
      reads.push(previous);
    }
  }
  return reads;
}

/** The requests that found no session to use. A teardown's are left out, since they follow the test's own failure. */
function listSessionErrors(slice: Slice): Quotable[] {
  return slice.commands
    .filter((each) =>
      each.error !== undefined && (each.kind === "session" || (usesScreen(each) && hasLostSession(each)))
    )
    .map((command) => ({ text: "", slice, first: command, last: command }));
}

/** The waits or reads of one text, which can be looked up by time and by session. */
class Occurrences {
  constructor(readonly all: Quotable[]) {}

  readonly #during = once(() => indexBySpan(this.all, ({ first, last }) => ({ from: first.at, to: endOf(last) })));
  readonly #bySession = once(() => Map.groupBy(this.all, ({ slice }) => slice.session.summary.id));

  select(window: Span, sessionIds?: string[]): Quotable[] {
    return sessionIds?.flatMap((id) => this.#bySession().get(id) ?? []) ?? this.#during()(window);
  }
}

/** Returns a function that lists the occurrences of each text that a failure's text quotes, longest text first. */
function indexOccurrences(all: Quotable[], textOf = ({ text }: Quotable) => text): (said: string) => Occurrences[] {
  const byText = new Map([...Map.groupBy(all, textOf)].map(([text, own]) => [text, new Occurrences(own)]));
  const listQuoted = indexQuotable(byText.keys());
  return (said) =>
    // `Total` is not quoted where it is only the start of `Total: 12`.
    listQuoted(said).filter((text, i, texts) => !texts.slice(0, i).some((longer) => longer.includes(text)))
      .map((text) => byText.get(text)!);
}

/** Returns a function that lists what a failure quotes, by the clearest kind of quote that it has. */
function indexTrace(slices: Slice[]): (failure: Failure) => Occurrences[] {
  const waits = once(() => slices.flatMap(listWaits));
  const quotedLocators = once(() => indexOccurrences(waits()));
  const quotedParts = once(() => indexOccurrences(waits(), ({ text }) => partOfLocator(text)));
  const quotedValues = once(() => indexOccurrences(slices.flatMap(listReads)));
  const sessionErrors = once(() => new Occurrences(slices.flatMap(listSessionErrors)));
  const foundLocators = once(() => {
    const found = new Set<string | undefined>();
    for (const { commands } of slices) for (const each of commands) if (wasFound(each)) found.add(findOf(each)?.value);
    return found;
  });
  return (failure) => {
    const { message, detail } = failure;
    if (isSessionError(failure) && sessionErrors().all.length > 0) return [sessionErrors()];
    const isOfFind = isFindError(failure);
    // A message such as "`pay` should be enabled" is about an element that was found, and not about another test's wait.
    const locators = quotedLocators()(message)
      .filter(({ all }) => isOfFind || !foundLocators().has(all[0].text) || all.some(({ last }) => last.error));
    if (locators.length > 0) return locators;
    if (isOfFind) {
      const inCode = quotedLocators()(detail);
      return inCode.length > 0 ? inCode : quotedParts()(detail);
    }
    // Tests often give the expected and the actual value the wrong way round, so a read of either may be the test's.
    const values = quotedValues()(message);
    return values.some(({ all }) => findQuotedValue(all[0].text, failure) === "actual") ? values : [];
  };
}

/** Failures of one suite that quote the same things. */
interface Group {
  results: TestResult[];
  possible: Quotable[];
  /** The possible ones, without the waits that passed if there are more waits than failures. */
  likely: Quotable[];
}

/** A wait that found its element in fewer tries than any timeout took has passed. A longer one may span two tests. */
function removePassedWaits(waits: Quotable[]): Quotable[] {
  const fewestTries = waits.reduce(
    (min, { isResolved, tries = 0 }) => isResolved ? min : Math.min(min, tries),
    Infinity,
  );
  return waits.filter(({ isResolved, tries = 0 }) => !isResolved || tries >= fewestTries);
}

function listGroups(suite: TestSuite, { window }: Timing, findQuoted: (result: TestResult) => Occurrences[]): Group[] {
  const quoting = suite.tests.flatMap((result) => {
    const quoted = findQuoted(result);
    return quoted.length > 0 ? [{ result, quoted }] : [];
  });
  const groups = Map.groupBy(
    quoting,
    ({ result, quoted }) => JSON.stringify([result.sessionIds, quoted.map(({ all }) => all[0].text)]),
  );
  return [...groups.values()].map((members) => {
    const [{ result, quoted }] = members;
    const possible = quoted
      .flatMap((each) => each.select(window ? widen(window, WINDOW_TOLERANCE_MS) : ALWAYS, result.sessionIds))
      .filter(({ slice }) => suite.runId === undefined || suite.runId === runIdOf(slice))
      .sort((a, b) => a.first.at - b.first.at);
    const likely = possible.length > members.length ? removePassedWaits(possible) : possible;
    return { results: members.map((each) => each.result), possible, likely };
  });
}

/** False for a wait that may be made of the tries of two tests, each of which looked for the same element. */
function isOfOneTest({ slice, first, last }: Quotable, { ms = Infinity }: TestResult): boolean {
  return last.at - first.at <= ms &&
    !slice.commands.slice(indexIn(slice, first), indexIn(slice, last)).some(mayLeadElsewhere);
}

function canPairInOrder({ results, likely }: Group): boolean {
  if (likely.length !== results.length || !likely.every((each, i) => isOfOneTest(each, results[i]))) return false;
  const slices = [...new Set(likely.map(({ slice }) => slice))];
  const isOrdered = results.every(({ isOutOfOrder }) => !isOutOfOrder) ||
    results.every(({ series }) => series === results[0].series);
  return isOrdered && new Set(slices.map(runIdOf)).size === 1 && isSequence(slices.map(spanOf));
}

export function findQuotes(timings: Map<TestSuite, Timing>, open: Set<TestResult>, slices: Slice[]): Quotes {
  const findInTrace = indexTrace(slices);
  const findQuoted = (result: TestResult) =>
    open.has(result) && result.failure?.message ? findInTrace(result.failure) : [];
  const groups = [...timings].flatMap(([suite, timing]) => listGroups(suite, timing, findQuoted))
    .filter(({ possible }) => possible.length > 0);
  const claimCounts = new Map<Quotable, number>();
  for (const { likely } of groups) for (const each of likely) claimCounts.set(each, (claimCounts.get(each) ?? 0) + 1);
  const paired = groups.filter((group) =>
    canPairInOrder(group) && group.likely.every((each) => claimCounts.get(each) === 1)
  );
  return {
    possible: new Map(groups.flatMap(({ results, possible }) => results.map((result) => [result, possible]))),
    sure: new Map(paired.flatMap(({ results, likely }) => results.map((result, i) => [result, likely[i]]))),
  };
}
