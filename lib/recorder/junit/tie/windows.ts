// Works out when each suite of the reports ran, on the recorder's clock, and whether it is of this build at all.
//
// Input: the suites and the build's runs. Output: a `Timing` for each suite.
//
// 1. A stamp with an offset is one instant. One with no zone, or with a name such as IST, may be in any zone.
// 2. The zone is the one that the files' own times show, or else the one that puts most suites inside the build.
// 3. A stamp marks a suite's start or its end, by the runner. For an unknown runner, the better fit is taken.
// 4. A suite with no stamp has only the time of its file.
//
// Example: a suite of 30 s is stamped 15:30:00 with no zone, and the build ran from 09:59:58 to 10:00:35 UTC. Only the
// zone +05:30 puts it inside the build, so its window is from 10:00:00 to 10:00:31.
import { indexBySpan, lengthOf, measureOverlap, type Span, widen } from "../../analyze/slices.ts";
import { endOf, type Run } from "../../trace/model.ts";
import type { Runner, TestSuite } from "../model.ts";

export interface Timing {
  /** The suite ran before or after this build, so none of its results may be tied. */
  isOfOtherRun?: boolean;
  /** Every test of the suite ran within this time. Absent if that time is not known. */
  window?: Span;
  /** Other suites may have run in the window too. */
  isLoose?: boolean;
  /** The times at which another suite was running too, unless that suite is known to be another run's. */
  sharedSpans?: Span[];
}

interface Stamp {
  /** The instant, if the stamp were in UTC. */
  at: number;
  hasZone: boolean;
  /** A stamp with no fraction of a second was rounded down by up to this much. */
  errorMs: number;
}

type Edge = "start" | "end";

const STAMP_EDGES: Partial<Record<Runner, Edge>> = {
  "pytest": "start",
  "robot": "start",
  "surefire": "start",
  "webdriverio": "start",
  "testng": "end",
  "testng by class": "end",
  "junit console": "end",
};

const QUARTER_HOUR_MS = 15 * 60_000;
/** What to add to a local time to get UTC, for each zone from +14:00 to -12:00. */
const ZONE_SHIFTS = Array.from({ length: 105 }, (_, i) => (i - 56) * QUARTER_HOUR_MS);
/** A suite of an unknown zone may reach this far outside its run, as it does when the recorder was killed. */
const MAX_OVERHANG_MS = 120_000;
/** A runner writes its report within this time of the suite's end. */
const WRITE_DELAY_MS = 2000;
/** A file that was written this long after the build's end is a later run's, unless the build was copied as well. */
const MAX_REPORT_DELAY_MS = 10 * 60_000;
/** Files whose times are this close were written by a copy, and not each at the end of its suite. */
const COPY_INTERVAL_MS = 50;
/** An unknown runner's stamps mark the end if that puts this many times as much of the suites inside the build. */
const END_EDGE_RATIO = 1.5;
/** A real server's session ids are at least this long, and never occur in two runs. */
const UNIQUE_ID_CHARS = 16;

/** Suites whose windows overlap by no more than this, beyond their stamps' error, ran one after another. */
const EDGE_MS = 100;
const MAX_SHARED_SPANS = 50;

const ISO_STAMP = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)([.,]\d+)? ?(Z|UTC|GMT)?([+-]\d\d:?\d\d)?/i;

function parseStamp(timestamp = ""): Stamp | undefined {
  const [, date, time, fraction = "", utc, offset] = ISO_STAMP.exec(timestamp.trim()) ?? [];
  // TestNG 6 writes "30 Dec 2026 09:25:29 GMT".
  const at = date
    ? Date.parse(`${date}T${time}${fraction.replace(",", ".")}${offset ?? "Z"}`)
    : Date.parse(/ GMT$/.test(timestamp) ? timestamp : "");
  if (Number.isNaN(at)) return undefined;
  return { at, hasZone: !date || (utc ?? offset) !== undefined, errorMs: fraction ? 1 : 1000 };
}

export function sumDurations({ tests }: TestSuite): number {
  return tests.reduce((sum, { ms = 0 }) => sum + ms, 0);
}

/** The stamp's own reading, as if it were in UTC. */
function readWindow(suite: TestSuite, { at, errorMs }: Stamp, edge: Edge): Span {
  const ms = suite.ms ?? sumDurations(suite);
  if (edge === "start") return { from: at, to: at + errorMs + ms };
  // TestNG and JUnit take the stamp as they write the report, a little after the suite's end.
  const delayMs = suite.runner in STAMP_EDGES ? WRITE_DELAY_MS / 2 : 0;
  return { from: at - ms - delayMs, to: at + errorMs };
}

const shiftBy = ({ from, to }: Span, ms: number): Span => ({ from: from + ms, to: to + ms });

function measureLongestOverlap(window: Span, spans: Span[]): number {
  return Math.max(...spans.map((span) => measureOverlap(window, span)));
}

function countVotes(shifts: number[]): Map<number, number> {
  return new Map([...Map.groupBy(shifts, (shift) => shift)].map(([shift, { length }]) => [shift, length]));
}

/** Returns the zone in which at least half of the suites ended just before their files were written. */
function findZoneOfFiles(windows: Map<TestSuite, Span>): number | undefined {
  const shifts = [...windows].flatMap(([{ writtenAt = NaN }, { to }]) =>
    ZONE_SHIFTS.filter((shift) => Math.abs(writtenAt - to - shift) <= WRITE_DELAY_MS)
  );
  return countVotes(shifts).entries().find(([, votes]) => votes >= windows.size / 2)?.[0];
}

/** `windows` are the suites' own readings of stamps that have no zone. */
function placeInZone(windows: Map<TestSuite, Span>, runSpans: Span[]): [TestSuite, Timing][] {
  const zoneOfFiles = findZoneOfFiles(windows);
  const fits = (window: Span) =>
    measureLongestOverlap(window, runSpans) >= Math.max(0, lengthOf(window) - MAX_OVERHANG_MS);
  const shifts = zoneOfFiles === undefined ? ZONE_SHIFTS : [zoneOfFiles];
  const options = [...windows.values()].map((window) => shifts.filter((shift) => fits(shiftBy(window, shift))));
  const votes = countVotes(options.flat());
  return [...windows].map(([suite, window], i) => {
    const [best, second] = options[i].sort((a, b) => votes.get(b)! - votes.get(a)!);
    if (best === undefined) return [suite, { isOfOtherRun: true }];
    return [suite, votes.get(best) === votes.get(second) ? {} : { window: shiftBy(window, best) }];
  });
}

function placeByStamps(stamps: Map<TestSuite, Stamp>, unknownEdge: Edge, runSpans: Span[]): Map<TestSuite, Timing> {
  const timings = new Map<TestSuite, Timing>();
  const zoneless = new Map<TestSuite, Span>();
  for (const [suite, stamp] of stamps) {
    const window = readWindow(suite, stamp, STAMP_EDGES[suite.runner] ?? unknownEdge);
    if (!stamp.hasZone) zoneless.set(suite, window);
    else timings.set(suite, measureLongestOverlap(window, runSpans) < 0 ? { isOfOtherRun: true } : { window });
  }
  return new Map([...timings, ...placeInZone(zoneless, runSpans)]);
}

function placeByBestEdge(stamps: Map<TestSuite, Stamp>, runs: Run[], runSpans: Span[]): Map<TestSuite, Timing> {
  const busySpans = runs.filter(({ sessions }) => sessions.length > 0).map(({ sessions }) => ({
    from: sessions[0].commands[0].at,
    to: sessions.reduce((end, { commands }) => Math.max(end, endOf(commands.at(-1)!)), 0),
  }));
  const measureFit = (timings: Map<TestSuite, Timing>) =>
    timings.values().reduce(
      (sum, { window }) => sum + Math.max(0, window ? measureLongestOverlap(window, busySpans) : 0),
      0,
    );
  const asStarts = placeByStamps(stamps, "start", runSpans);
  if (stamps.keys().every(({ runner }) => runner in STAMP_EDGES)) return asStarts;
  const asEnds = placeByStamps(stamps, "end", runSpans);
  // The recorder runs until the tests have ended, so a later stamp is the start of a later run.
  const buildEnd = Math.max(...runSpans.map(({ to }) => to));
  const endsLate = asEnds.entries().some(([{ ms = 0 }, { window }]) => window && window.from + ms > buildEnd);
  const totalMs = stamps.keys().reduce((sum, suite) => sum + sumDurations(suite), 0);
  return !endsLate && measureFit(asEnds) > Math.max(measureFit(asStarts) * END_EDGE_RATIO, totalMs / 2)
    ? asEnds
    : asStarts;
}

/** `fileTimes` counts the files that were written in each `COPY_INTERVAL_MS`. */
function placeByFile(suite: TestSuite, runs: Run[], whole: Span, fileTimes: Map<number, number>): Timing {
  const { writtenAt, ms, runner, tests } = suite;
  const wasCopied = runs.some((run) => Math.abs((run.writtenAt ?? run.endedAt) - run.endedAt) > MAX_REPORT_DELAY_MS);
  if (writtenAt === undefined || wasCopied) return {};
  if (writtenAt < whole.from - WRITE_DELAY_MS || writtenAt > whole.to + MAX_REPORT_DELAY_MS) {
    return { isOfOtherRun: true };
  }
  // Surefire writes a class's report when the class ends, and again after its retries.
  const interval = Math.floor(writtenAt / COPY_INTERVAL_MS);
  const isAlone = fileTimes.get(interval) === 1 && !fileTimes.has(interval - 1) && !fileTimes.has(interval + 1);
  const marksEnd = runner === "surefire" && isAlone && writtenAt <= whole.to + WRITE_DELAY_MS &&
    !tests.some(({ isOutOfOrder }) => isOutOfOrder);
  if (!marksEnd || ms === undefined) return {};
  return { window: { from: writtenAt - ms - WRITE_DELAY_MS / 2, to: writtenAt + COPY_INTERVAL_MS } };
}

/** Adds `sharedSpans` to each timing. */
function markSharedSpans(timings: Map<TestSuite, Timing>): Map<TestSuite, Timing> {
  const certain = [...timings].flatMap(([suite, { window, isLoose }]) => {
    if (!window || isLoose) return [];
    // The windows of suites that follow one another overlap by their stamps' error.
    const error = Math.max(0, lengthOf(window) - (suite.ms ?? 0));
    return [{ suite, ...widen(window, -Math.min(error + EDGE_MS, lengthOf(window) / 2)) }];
  });
  const listRunning = indexBySpan(certain, (each) => each);
  const marked = new Map(timings);
  for (const own of certain) {
    const sharedSpans = listRunning(own).filter(({ suite }) => suite !== own.suite && suite.runId === own.suite.runId)
      .slice(0, MAX_SHARED_SPANS).map(({ from, to }) => ({ from: Math.max(from, own.from), to: Math.min(to, own.to) }));
    marked.set(own.suite, { ...timings.get(own.suite), sharedSpans });
  }
  return marked;
}

export function placeSuites(suites: TestSuite[], runs: Run[]): Map<TestSuite, Timing> {
  const runSpans = runs.map(({ startedAt, endedAt }) => ({ from: startedAt, to: endedAt }));
  const whole = { from: Math.min(...runSpans.map(({ from }) => from)), to: Math.max(...runSpans.map(({ to }) => to)) };
  const stamps = new Map<TestSuite, Stamp>();
  for (const suite of suites) {
    const stamp = parseStamp(suite.timestamp);
    if (stamp) stamps.set(suite, stamp);
  }
  const stamped = placeByBestEdge(stamps, runs, runSpans);
  const fileTimes = countVotes(suites.map(({ writtenAt = 0 }) => Math.floor(writtenAt / COPY_INTERVAL_MS)));
  const uniqueIds = new Set(
    runs.flatMap(({ sessions }) => sessions).map(({ summary }) => summary.id)
      .filter(({ length }) => length >= UNIQUE_ID_CHARS),
  );
  const timings = new Map(suites.map((suite): [TestSuite, Timing] => {
    const timing = stamped.get(suite) ?? placeByFile(suite, runs, whole, fileTimes);
    // The tests' clock may differ from the recorder's.
    const isOfThisBuild = suite.runId !== undefined ||
      suite.tests.some(({ sessionIds = [] }) => sessionIds.some((id) => uniqueIds.has(id)));
    if (timing.isOfOtherRun && isOfThisBuild) return [suite, {}];
    // TestNG stamps the report of every class with the end of the whole run.
    if (timing.window && suite.runner === "testng by class") {
      return [suite, { window: { from: whole.from, to: timing.window.to }, isLoose: true }];
    }
    return [suite, timing];
  }));

  // If a run has only one suite, then no other suite ran at any time in that run.
  const current = suites.filter((suite) => !timings.get(suite)!.isOfOtherRun);
  for (const [only, another] of Map.groupBy(current, ({ runId }) => runId).values()) {
    const { window, isLoose } = timings.get(only)!;
    if (!another && (!window || isLoose)) timings.set(only, { window: window ?? widen(whole, 1) });
  }
  return markSharedSpans(timings);
}
