// Matches each failed test of a JUnit report to the record of its failure.
//
// The input is the report's suites and a recorded run. The output is a record for each failed test that has one.
// The steps are:
// 1. List the candidates: every record, and every value that a test read, since an assertion may have failed on it.
// 2. Work out when each test ran (timeline.ts). Discard those times if the failure messages contradict them.
// 3. Score each pair of a failed test and a candidate, by what the failure message quotes, by session id and by time.
// 4. Take the pairs from the highest score down, using each test and each record once.
// 5. Let tests share a record of repeated failures, and pair a last failed test with a last likely failure.
// For example, a test whose message is "no such element: id=pay" gets the record of the failed find of `pay`, even if
// another record is closer in time.
import { cached } from "../../core/collections.ts";
import { localId } from "../../core/naming.ts";
import { findOf, isLikely, lastReadings, RECORD_FORMAT, type TestStep } from "../record.ts";
import type { Recorded } from "../recorded.ts";
import type { Run } from "../store/folder.ts";
import type { Failure, TestResult, TestSuite } from "./read.ts";
import { distanceTo, estimateSpans, type Span, splitIntoSegments } from "./timeline.ts";

export interface Matching {
  /** The record of each failed test. A test that matches no record is absent. */
  recordOf: Map<TestResult, Recorded>;
  /** Returns the test that was running at a time, if that is known. */
  testAt(at: number): TestResult | undefined;
}

/** Something that a test may have failed on: a record, or a value that the test read. */
interface Candidate {
  recorded: Recorded;
  at: number;
  /** Set if the candidate is a value that was read. */
  value?: string;
}

interface Pair {
  test: TestResult;
  candidate: Candidate;
  score: number;
}

/** The points for evidence that ties a candidate to a test. A pair with no evidence is never matched. */
const EVIDENCE = {
  locatorInMessage: 8,
  locatorInDetail: 6,
  partOfLocator: 4,
  valueInMessage: 4,
  /** Added when the message calls the value the actual one, as in "but was: 12". */
  valueIsActual: 2,
  sessionId: 3,
  /** For a candidate inside the test's span. It falls to zero at `TIME_TOLERANCE_MS` outside the span. */
  time: 3,
};

/** The points that rank the candidates for which there is evidence. */
const BONUS = {
  likelyFailure: 2,
  valueRead: 0.5,
  /** For a candidate at the very end of the test's span, since a test fails on the last thing that it does. */
  atEndOfTest: 0.25,
  testContinued: -1.5,
};

/** A pair that has evidence keeps at least this score, whatever its bonus. */
const MIN_SCORE = 0.01;
/** How one failed test counts for or against its suite's estimated times. See `estimateTrustedSpans`. */
const VOTE = { agrees: 1, contradicts: -2 };
/** Reports round their times, and leave out the time that a runner spends between tests. */
const TIME_TOLERANCE_MS = 1500;

/** The words that assertion libraries put just before the actual value, and how far back to look for them. */
const BEFORE_ACTUAL = /(but (was|found|got|is)|received|actual|in fact it was|got|^assert|: assert)\W{0,4}$/i;
const BEFORE_ACTUAL_CHARS = 30;

/** Returns each index at which `part` occurs in `text`, other than inside a longer word. */
function findOccurrences(part: string, text: string): number[] {
  if (part.trim() === "" || !text.includes(part)) return [];
  return [...text.matchAll(new RegExp(`(?<!\\w)${RegExp.escape(part)}(?!\\w)`, "g"))].map(({ index }) => index);
}

/** Clients escape the quotes in a locator in different ways, so texts are compared without their backslashes. */
const removeBackslashes = (text: string) => text.replaceAll("\\", "");

/** A cache, since each failure is compared with every candidate. */
const unescapedFailures = new WeakMap<Failure, Failure>();

function unescapeFailure(failure: Failure): Failure {
  return cached(unescapedFailures, failure, ({ message, detail }) => ({
    message: removeBackslashes(message),
    detail: removeBackslashes(detail),
  }));
}

function scoreQuotedValue(value: string, { message }: Failure): number {
  const indexes = findOccurrences(removeBackslashes(value), message);
  if (indexes.length === 0) return 0;
  const isActual = indexes.some((at) => BEFORE_ACTUAL.test(message.slice(Math.max(0, at - BEFORE_ACTUAL_CHARS), at)));
  return EVIDENCE.valueInMessage + (isActual ? EVIDENCE.valueIsActual : 0);
}

function scoreQuotedLocator(locator: string, { message, detail }: Failure): number {
  const occursIn = (text: string, part: string) => findOccurrences(removeBackslashes(part), text).length > 0;
  if (occursIn(message, locator)) return EVIDENCE.locatorInMessage;
  if (occursIn(detail, locator)) return EVIDENCE.locatorInDetail;
  // A helper function may have built the locator from a text or a short id, such as `pay` for `com.shop:id/pay`.
  const part = localId(/^.*["']([^"']{2,})["']/s.exec(locator)?.[1] ?? locator);
  return occursIn(message, part) || occursIn(detail, part) ? EVIDENCE.partOfLocator : 0;
}

/** Scores how clearly the failure's text quotes the candidate's value or locator. */
function scoreText({ recorded: { record }, value }: Candidate, failure: Failure): number {
  if (value !== undefined) return scoreQuotedValue(value, unescapeFailure(failure));
  const locator = findOf(record.subject)?.value;
  return locator === undefined ? 0 : scoreQuotedLocator(locator, unescapeFailure(failure));
}

/** True if the failure quotes the candidate's whole locator, or gives the candidate's value as the actual one. */
function isClearlyQuoted(candidate: Candidate, failure: Failure): boolean {
  return scoreText(candidate, failure) >= EVIDENCE.locatorInDetail;
}

/** Builds a record for a value that was read in a session that then ran other tests. No screen was captured for it. */
function buildReadRecord(id: string, session: Recorded["record"]["session"], reading: TestStep): Recorded {
  const { at } = reading;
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
      steps: [reading],
    },
    screen: () => Promise.resolve({ code: "session_went_on" }),
    screenshot: () => Promise.resolve(undefined),
  };
}

function listCandidates({ id, sessions, records }: Run): Candidate[] {
  const lastScreens = records.filter(({ record }) => record.kind === "last screen");
  const valuesRead = sessions.flatMap(({ session, readings }, n) => {
    // A value that was read just before the session ended belongs to the record of the session's last screen.
    const lastScreen = lastScreens.find(({ record }) => record.session.id === session.id);
    const lastReadTimes = new Set(lastScreen && lastReadings(lastScreen.record).map(({ at }) => at));
    return readings.map((reading, i) => ({
      recorded: lastReadTimes.has(reading.at)
        ? lastScreen!
        : buildReadRecord(`${id}/session-${n + 1}.${i + 1}`, session, reading),
      at: reading.at,
      value: reading.value,
    }));
  });
  return [...records.map((recorded) => ({ recorded, at: recorded.record.at })), ...valuesRead];
}

/**
 * Estimates when each test ran. Not every tool lists tests in the order in which they ran, so each failure that quotes
 * a candidate votes on whether that candidate lies in its test's span. A suite that loses the vote gets no spans.
 */
function estimateTrustedSpans(suites: TestSuite[], run: Run, candidates: Candidate[]): Map<TestResult, Span> {
  const segments = splitIntoSegments(run);
  function vote({ failure }: TestResult, span: Span): number {
    const quoted = candidates.filter((candidate) => failure && isClearlyQuoted(candidate, failure));
    if (quoted.length === 0) return 0;
    return quoted.some(({ at }) => distanceTo(span, at) <= TIME_TOLERANCE_MS) ? VOTE.agrees : VOTE.contradicts;
  }
  return new Map(suites.flatMap((suite) => {
    const spans = [...estimateSpans(suite, segments, suites.length === 1)];
    return spans.reduce((sum, [test, span]) => sum + vote(test, span), 0) >= 0 ? spans : [];
  }));
}

/** Returns 0 if nothing ties the candidate to the test. `sessionIds` are the sessions that the failure's text names. */
function scoreCandidate(candidate: Candidate, failure: Failure, sessionIds: string[], span?: Span): number {
  const { recorded: { record }, at, value } = candidate;
  if (sessionIds.length > 0 && !sessionIds.includes(record.session.id)) return 0;
  const distance = span ? distanceTo(span, at) : Infinity;
  const timePoints = EVIDENCE.time * Math.max(0, 1 - distance / TIME_TOLERANCE_MS);
  const evidence = scoreText(candidate, failure) + timePoints + (sessionIds.length > 0 ? EVIDENCE.sessionId : 0);
  if (evidence === 0) return 0;

  // A failure just outside the span, with no other evidence, may be the next test's. Its grade then earns no bonus.
  const isOnlyNearby = distance > 0 && evidence === timePoints;
  const gradeBonus = isLikely(record) ? BONUS.likelyFailure : record.excuse === "carried_on" ? BONUS.testContinued : 0;
  const bonus = (isOnlyNearby ? 0 : gradeBonus) + (value === undefined ? 0 : BONUS.valueRead);
  const positionInTest = span && distance === 0 ? (at - span.from) / (span.to - span.from + 1) : 0;
  return Math.max(MIN_SCORE, evidence + bonus + positionInTest * BONUS.atEndOfTest);
}

/** Returns the pairs for which there is evidence, highest score first. */
function rankPairs(failed: TestResult[], candidates: Candidate[], run: Run, spans: Map<TestResult, Span>): Pair[] {
  return failed.flatMap((test) => {
    const failure = test.failure!;
    // The Java client's errors name their session.
    const sessionIds = run.sessions.map(({ session }) => session.id)
      .filter((id) => findOccurrences(id, `${failure.message}\n${failure.detail}`).length > 0);
    return candidates.flatMap((candidate) => {
      const score = scoreCandidate(candidate, failure, sessionIds, spans.get(test));
      return score > 0 ? [{ test, candidate, score }] : [];
    });
  }).sort((a, b) => b.score - a.score);
}

function isFindError({ failure }: TestResult): boolean {
  return /no ?such ?element|time(d )?out|not be located/i.test(`${failure?.message} ${failure?.detail}`);
}

export function matchTests(suites: TestSuite[], run: Run): Matching {
  const candidates = listCandidates(run);
  const spans = estimateTrustedSpans(suites, run, candidates);
  const failed = suites.flatMap(({ tests }) => tests).filter(({ failure }) => failure);
  const pairs = rankPairs(failed, candidates, run, spans);

  const recordOf = new Map<TestResult, Recorded>();
  const taken = new Set<Recorded>();
  for (const { test, candidate: { recorded } } of pairs) {
    if (recordOf.has(test) || taken.has(recorded)) continue;
    recordOf.set(test, recorded);
    taken.add(recorded);
  }

  // Repeated failures of one find in one session are stored as one record. Each test that quotes its locator gets it.
  for (const { test, candidate } of pairs) {
    if (candidate.recorded.record.count <= 1 || !isClearlyQuoted(candidate, test.failure!)) continue;
    const current = recordOf.get(test);
    if (!current || current.record.kind === "last screen") recordOf.set(test, candidate.recorded);
  }

  // If one test and one likely failure are left, they are paired when the test failed on a find at an unknown time.
  const testsLeft = failed.filter((test) => !recordOf.has(test));
  const recordsLeft = run.records.filter((recorded) => isLikely(recorded.record) && !taken.has(recorded));
  if (testsLeft.length === 1 && recordsLeft.length === 1 && !spans.has(testsLeft[0]) && isFindError(testsLeft[0])) {
    recordOf.set(testsLeft[0], recordsLeft[0]);
  }
  return { recordOf, testAt: (at) => spans.entries().find(([, span]) => distanceTo(span, at) === 0)?.[0] };
}
