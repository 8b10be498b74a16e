// Splits the commands of a build into test attempts. Every command goes to exactly one attempt.
//
// The sources of a test's start, end and outcome are tried in this order, each on the commands that are left:
// 1. a reporter's events, which name the test of each command (or else, parallel_tests.ts);
// 2. the status that a test gave to a device cloud (cloud_attempts.ts);
// 3. JUnit reports (junit/tie.ts).
// The rest is cut where the app was closed, and each part becomes an attempt with no outcome.
import type { Coded } from "../../core/errors.ts";
import type { TestSuite } from "../junit/model.ts";
import { tieResults } from "../junit/tie.ts";
import { closesApp } from "../trace/commands.ts";
import type { TestEvent } from "../trace/events.ts";
import type { Build, Command, Run, SessionTrace } from "../trace/model.ts";
import { type Attempt, attemptOfSlice, type Slice } from "./attempt.ts";
import { buildCloudAttempts } from "./cloud_attempts.ts";
import { tieParallelTests } from "./parallel_tests.ts";
import { cutAtTeardowns, cutSlice } from "./slices.ts";

export interface Split {
  attempts: Attempt[];
  /** True when the known tests account for every failure, so that a failed request outside them is not one. */
  areFailuresKnown: boolean;
  problems: Coded[];
}

const placeOf = ({ file, line }: Partial<TestEvent>) => file === undefined ? undefined : { file, line };

/** Builds the attempt that a reporter's events describe. A failure stays a failure, whatever is reported after it. */
export function buildReportedAttempt(events: TestEvent[], slices: Slice[]): Attempt {
  const [start] = events;
  const { name = "(unnamed)", suite, file, at } = start;
  const failures = events.filter(({ outcome }) => outcome === "failed");
  const [failed] = failures;
  const firstResult = events.find(({ outcome }) => outcome !== undefined);
  const message = failures.find(({ message }) => message)?.message ?? "";
  return {
    key: JSON.stringify([file, suite, name]),
    name,
    suite,
    place: placeOf(start),
    outcome: failed?.outcome ?? events.findLast(({ outcome }) => outcome !== undefined)?.outcome,
    failure: failed && { message, detail: "", place: failures.map(placeOf).find(Boolean) },
    startedAt: at,
    ms: events.at(-1)!.at - at,
    slices,
    failedInTeardown: failed && failed !== firstResult,
    isHook: start.hook,
  };
}

/** Returns the reported attempts of a run, and each stretch of commands that no reported test sent. */
function splitByReporter({ id: runId, sessions, testEvents }: Run): { attempts: Attempt[]; rest: Slice[] } {
  if (testEvents.length === 0) {
    return { attempts: [], rest: sessions.map((session) => ({ session, commands: session.commands })) };
  }
  const events = Map.groupBy(testEvents, ({ id }) => id);
  const slicesOf = new Map<string, Slice[]>();
  const rest: Slice[] = [];
  for (const session of sessions) {
    let previous: Slice | undefined;
    for (const command of session.commands) {
      const slices = command.test !== undefined && events.has(command.test)
        ? slicesOf.getOrInsert(command.test, [])
        : rest;
      let slice = slices.at(-1);
      if (slice?.session !== session || (slices === rest && slice !== previous)) {
        slice = { session, commands: [] };
        slices.push(slice);
      }
      slice.commands.push(command);
      previous = slice;
    }
  }
  const attempts = [...events].map(([id, own]) => ({ ...buildReportedAttempt(own, slicesOf.get(id) ?? []), runId }));
  return tieParallelTests(attempts, rest);
}

const hasCloudStatus = ({ cloud }: Command) => cloud?.outcome !== undefined;

/** Turns the commands that no test accounts for into attempts with no outcome. */
function buildUntiedAttempts(slices: Slice[]): Attempt[] {
  const lastReported = new Map<SessionTrace, number>();
  const findLastReported = ({ commands }: SessionTrace) =>
    commands.findLast(({ test }) => test !== undefined)?.id ?? -1;
  return slices.flatMap(cutAtTeardowns).map((slice) => {
    const last = slice.commands.at(-1)!;
    const hasEnded = last.kind === "quit" || closesApp(last);
    const isSetUp = !hasEnded && lastReported.getOrInsertComputed(slice.session, findLastReported) > last.id;
    return { ...attemptOfSlice(slice), isSetUp };
  });
}

export function splitIntoAttempts({ runs }: Build, suites?: TestSuite[]): Split {
  const byReporter = runs.map(splitByReporter);
  const { cloud = [], unknown = [] } = Object.groupBy(
    byReporter.flatMap(({ rest }) => rest).flatMap((slice) => cutSlice(slice, hasCloudStatus)),
    ({ commands }) => commands.some(hasCloudStatus) ? "cloud" : "unknown",
  );
  const known = [...byReporter.flatMap(({ attempts }) => attempts), ...buildCloudAttempts(cloud)]
    .sort((a, b) => a.startedAt! - b.startedAt!);
  const { attempts, rest, areFailuresKnown, problems } = suites
    ? tieResults(suites, unknown, known, runs)
    : { attempts: known, rest: unknown, areFailuresKnown: false, problems: [] };
  return { attempts: [...attempts, ...buildUntiedAttempts(rest)], areFailuresKnown, problems };
}
