// Splits the commands of a build into test attempts. Every command goes to exactly one attempt.
//
// The sources of a test's start, end and outcome are tried in this order, each on the commands that are left:
// 1. a reporter's events, which name the test of each command;
// 2. the status that a test gave to a device cloud;
// 3. JUnit reports (junit/tie.ts).
// The rest is cut where the app was closed, and each part becomes an attempt with no outcome.
import type { TestSuite } from "../junit/read.ts";
import { tieResults } from "../junit/tie.ts";
import { closesApp, usesScreen } from "../trace/commands.ts";
import type { TestEvent } from "../trace/events.ts";
import { type Build, type Command, endOf, type Run } from "../trace/model.ts";
import type { Attempt, Slice } from "./attempt.ts";

export interface Split {
  attempts: Attempt[];
  /** True when the known tests account for every failure, so that a failed request outside them is not one. */
  areFailuresKnown: boolean;
}

export function attemptOfSlice(slice: Slice): Attempt {
  const startedAt = slice.commands[0].at;
  return { name: slice.session.testName, startedAt, ms: endOf(slice.commands.at(-1)!) - startedAt, slices: [slice] };
}

/** Builds the attempt that a reporter's events describe. A failure stays a failure, whatever is reported after it. */
export function buildReportedAttempt(events: TestEvent[], slices: Slice[]): Attempt {
  const { name = "(unnamed)", suite, file, line, at } = events[0];
  const failed = events.find(({ outcome }) => outcome === "failed");
  const firstResult = events.find(({ outcome }) => outcome !== undefined);
  const message = events.find(({ outcome, message }) => outcome === "failed" && message)?.message ?? "";
  return {
    key: JSON.stringify([suite ?? file, name]),
    name,
    suite,
    place: file === undefined ? undefined : { file, line },
    outcome: failed?.outcome ?? events.findLast(({ outcome }) => outcome !== undefined)?.outcome,
    failure: failed && { message, detail: "" },
    startedAt: at,
    ms: events.at(-1)!.at - at,
    slices,
    failedInTeardown: failed && failed !== firstResult,
  };
}

/** Returns the reported attempts of a run, and each stretch of commands that no reported test sent. */
function splitByReporter({ sessions, testEvents }: Run): { attempts: Attempt[]; rest: Slice[] } {
  const events = Map.groupBy(testEvents, ({ id }) => id);
  const slicesOf = new Map<string, Slice[]>();
  const rest: Slice[] = [];
  for (const session of sessions) {
    let previous: Slice | undefined;
    for (const command of session.commands) {
      const slices = command.test !== undefined && events.has(command.test)
        ? slicesOf.getOrInsert(command.test, [])
        : rest;
      let slice = slices === rest ? rest.at(-1) : slices.find((each) => each.session === session);
      if (!slice || (slices === rest && slice !== previous)) slices.push(slice = { session, commands: [] });
      slice.commands.push(command);
      previous = slice;
    }
  }
  return { attempts: [...events].map(([id, own]) => buildReportedAttempt(own, slicesOf.get(id) ?? [])), rest };
}

/** Cuts after each command for which `endsTest` is true, if the screen is used both before and after that command. */
function cutSlice({ session, commands }: Slice, endsTest: (command: Command) => boolean): Slice[] {
  const starts = [0];
  let hasUsedScreen = false;
  let nextStart: number | undefined;
  for (const [i, command] of commands.entries()) {
    if (usesScreen(command)) {
      if (nextStart !== undefined) starts.push(nextStart);
      nextStart = undefined;
      hasUsedScreen = true;
    }
    if (hasUsedScreen && endsTest(command)) nextStart = i + 1;
  }
  return starts.map((start, i) => ({ session, commands: commands.slice(start, starts[i + 1]) }));
}

/** Cuts a slice where the app was closed, since a suite that shares a session closes the app between its tests. */
export function cutAtTeardowns(slice: Slice): Slice[] {
  return cutSlice(slice, closesApp);
}

function buildCloudAttempt(slice: Slice): Attempt {
  const statuses = slice.commands.flatMap(({ cloud }) => cloud ?? []);
  const failed = statuses.find(({ outcome }) => outcome === "failed");
  const givenName = statuses.findLast(({ name }) => name !== undefined)?.name ?? slice.session.testName;
  const name = givenName ?? `Session ${slice.session.summary.id}`;
  return {
    ...attemptOfSlice(slice),
    // Two tests with no name are not known to be attempts of one test.
    key: JSON.stringify([givenName === undefined ? slice.commands[0].id : null, name]),
    name,
    outcome: failed?.outcome ?? statuses.findLast(({ outcome }) => outcome !== undefined)?.outcome,
    failure: failed && { message: failed.message ?? "", detail: "" },
  };
}

const hasCloudStatus = ({ cloud }: Command) => cloud?.outcome !== undefined;

/** True when a reported test went on in the session after this slice. */
function isSetUp({ session, commands }: Slice): boolean {
  const last = commands.at(-1)!;
  const hasEnded = last.kind === "quit" || closesApp(last);
  return !hasEnded && session.commands.some(({ id, test }) => id > last.id && test !== undefined);
}

export function splitIntoAttempts({ runs }: Build, suites?: TestSuite[]): Split {
  const reported = runs.map(splitByReporter);
  const parts = reported.flatMap(({ rest }) => rest).flatMap((slice) => cutSlice(slice, hasCloudStatus));
  const { cloud = [], unknown = [] } = Object.groupBy(
    parts,
    ({ commands }) => commands.some(hasCloudStatus) ? "cloud" : "unknown",
  );
  const known = [...reported.flatMap(({ attempts }) => attempts), ...cloud.map(buildCloudAttempt)]
    .sort((a, b) => a.startedAt! - b.startedAt!);
  const tied = suites
    ? tieResults(suites, unknown, known, runs)
    : { attempts: [], rest: unknown, areFailuresKnown: false };
  const untied = tied.rest.flatMap(cutAtTeardowns).map((slice) => ({
    ...attemptOfSlice(slice),
    isSetUp: isSetUp(slice),
  }));
  return { attempts: [...known, ...tied.attempts, ...untied], areFailuresKnown: tied.areFailuresKnown };
}
