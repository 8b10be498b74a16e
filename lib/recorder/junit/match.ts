// Which record tells of which failed test: by what the failure's message quotes, and then by time.
import { cached } from "../../core/collections.ts";
import { localId } from "../../core/naming.ts";
import { findOf, isLikely, lastReadings, RECORD_FORMAT, type TestStep } from "../record.ts";
import type { Recorded } from "../recorded.ts";
import type { Run } from "../store/folder.ts";
import type { Failure, TestResult, TestSuite } from "./read.ts";
import { distanceTo, partsOf, type Span, spansOf } from "./timeline.ts";

export interface Matching {
  /** A failed test that no record tells of is absent. */
  recordOf: Map<TestResult, Recorded>;
  /** The test that was running at a time, where that can be told. */
  testAt(at: number): TestResult | undefined;
}

/** What a test may have failed on: a record, or a value that it read. */
interface Candidate {
  recorded: Recorded;
  at: number;
  value?: string;
}

const POINTS = {
  locatorInMessage: 8,
  locatorInDetail: 6,
  partOfLocator: 4,
  value: 4,
  calledActual: 2,
  session: 3,
  time: 3,
  likely: 2,
  reading: 0.5,
  carriedOn: -1.5,
};
/** Reports round their times, and leave out what a runner does between tests. */
const SLACK_MS = 1500;
const BEFORE_ACTUAL = /(but (was|found|got|is)|received|actual|in fact it was|got|^assert|: assert)\W{0,4}$/i;

/** Where `part` stands in `text` as a whole word or more. */
function placesOf(part: string, text: string): number[] {
  if (part.trim() === "" || !text.includes(part)) return [];
  return [...text.matchAll(new RegExp(`(?<!\\w)${RegExp.escape(part)}(?!\\w)`, "g"))].map(({ index }) => index);
}

/** Messages quote a locator in every manner, and escape its quotes to suit. */
const unescaped = (text: string) => text.replaceAll("\\", "");

const plainFailures = new WeakMap<Failure, Failure>();

/** Once for each failure, since it is set against every candidate. */
function plainly(failure: Failure): Failure {
  return cached(
    plainFailures,
    failure,
    ({ message, detail }) => ({ message: unescaped(message), detail: unescaped(detail) }),
  );
}

function textPoints({ recorded: { record }, value }: Candidate, failure: Failure): number {
  const { message, detail } = plainly(failure);
  const quotes = (part: string, text: string) => placesOf(unescaped(part), text).length > 0;
  if (value !== undefined) {
    const places = placesOf(unescaped(value), message);
    const isActual = places.some((at) => BEFORE_ACTUAL.test(message.slice(Math.max(0, at - 30), at)));
    return places.length > 0 ? POINTS.value + (isActual ? POINTS.calledActual : 0) : 0;
  }
  const locator = findOf(record.subject)?.value;
  if (locator === undefined) return 0;
  if (quotes(locator, message)) return POINTS.locatorInMessage;
  if (quotes(locator, detail)) return POINTS.locatorInDetail;
  // A helper may have built it from an id's last part, or from a text.
  const part = /^.*["']([^"']{2,})["']/s.exec(locator)?.[1] ?? locator;
  return quotes(localId(part), message) || quotes(localId(part), detail) ? POINTS.partOfLocator : 0;
}

/** An assertion in a session that went on has left only the values that it read. */
function withoutScreen(id: string, session: Recorded["record"]["session"], readings: TestStep[]): Recorded {
  const { at } = readings.at(-1)!;
  const subject = { kind: "quit", verb: "quit" } as const;
  return {
    id,
    record: {
      format: RECORD_FORMAT,
      kind: "last screen",
      session,
      subject,
      count: 1,
      firstAt: at,
      at,
      steps: readings,
    },
    screen: () => Promise.resolve({ code: "session_went_on" }),
    screenshot: () => Promise.resolve(undefined),
  };
}

function candidatesOf({ id, sessions, records }: Run): Candidate[] {
  const lastScreens = records.filter(({ record }) => record.kind === "last screen");
  const read = sessions.flatMap(({ session, readings }, n) => {
    const last = lastScreens.find(({ record }) => record.session.id === session.id);
    const final = new Set(last && lastReadings(last.record).map(({ at }) => at));
    return readings.map((reading, i) => ({
      recorded: final.has(reading.at) ? last! : withoutScreen(`${id}/session-${n + 1}.${i + 1}`, session, [reading]),
      at: reading.at,
      value: reading.value,
    }));
  });
  return [...records.map((recorded) => ({ recorded, at: recorded.record.at })), ...read];
}

/** Tools do not all list tests in the order run. Times are dropped when the quoted locators contradict them. */
function trustedSpans(suites: TestSuite[], run: Run, candidates: Candidate[]): Map<TestResult, Span> {
  const parts = partsOf(run);
  return new Map(suites.flatMap((suite) => {
    const spans = [...spansOf(suite, parts, suites.length === 1)];
    const votes = spans.map(([{ failure }, span]) => {
      const quoted = candidates.filter((each) => failure && textPoints(each, failure) >= POINTS.locatorInDetail);
      return quoted.length === 0 ? 0 : quoted.some(({ at }) => distanceTo(span, at) <= SLACK_MS) ? 1 : -2;
    });
    return votes.reduce((sum: number, vote) => sum + vote, 0) >= 0 ? spans : [];
  }));
}

/** Zero for a candidate that nothing ties to the test. */
function pointsOf(candidate: Candidate, failure: Failure, ids: string[], span?: Span): number {
  const { recorded: { record }, at, value } = candidate;
  if (ids.length > 0 && !ids.includes(record.session.id)) return 0;
  const distance = span ? distanceTo(span, at) : Infinity;
  const time = POINTS.time * Math.max(0, 1 - distance / SLACK_MS);
  const evidence = textPoints(candidate, failure) + time + (ids.length > 0 ? POINTS.session : 0);
  const prior = isLikely(record) ? POINTS.likely : record.excuse === "carried_on" ? POINTS.carriedOn : 0;
  // A test fails on the last thing that it does, and a neighbour's failure just outside its span is no likelier for that.
  const lateness = span && distance === 0 ? (at - span.from) / (span.to - span.from + 1) : 0;
  const bonus = (span && distance > 0 && evidence === time ? 0 : prior) + (value === undefined ? 0 : POINTS.reading);
  return evidence > 0 ? Math.max(0.01, evidence + bonus + lateness / 4) : 0;
}

export function matchTests(suites: TestSuite[], run: Run): Matching {
  const candidates = candidatesOf(run);
  const spans = trustedSpans(suites, run, candidates);
  const failed = suites.flatMap(({ tests }) => tests).filter(({ failure }) => failure);
  const pairs = failed.flatMap((test) => {
    const failure = test.failure!;
    // The Java client's errors name their session.
    const ids = run.sessions.map(({ session }) => session.id)
      .filter((id) => placesOf(id, `${failure.message}\n${failure.detail}`).length > 0);
    return candidates.flatMap((each) => {
      const points = pointsOf(each, failure, ids, spans.get(test));
      return points > 0 ? [{ test, ...each, points }] : [];
    });
  }).sort((a, b) => b.points - a.points);

  const recordOf = new Map<TestResult, Recorded>();
  const taken = new Set<Recorded>();
  for (const { test, recorded } of pairs) {
    if (recordOf.has(test) || taken.has(recorded)) continue;
    recordOf.set(test, recorded);
    taken.add(recorded);
  }
  // Repeats of a miss are one record, so tests that share a session may share that too, if they quote its locator.
  for (const { test, ...candidate } of pairs.filter(({ recorded }) => recorded.record.count > 1)) {
    const isQuoted = textPoints(candidate, test.failure!) >= POINTS.locatorInDetail;
    if (isQuoted && (!recordOf.has(test) || recordOf.get(test)!.record.kind === "last screen")) {
      recordOf.set(test, candidate.recorded);
    }
  }

  const open = failed.filter((test) => !recordOf.has(test));
  const spare = run.records.filter((each) => isLikely(each.record) && !taken.has(each));
  if (open.length === 1 && spare.length === 1 && !spans.has(open[0]) && isFindError(open[0])) {
    recordOf.set(open[0], spare[0]);
  }
  return { recordOf, testAt: (at) => spans.entries().find(([, span]) => distanceTo(span, at) === 0)?.[0] };
}

function isFindError({ failure }: TestResult): boolean {
  return /no ?such ?element|time(d )?out|not be located/i.test(`${failure?.message} ${failure?.detail}`);
}
