// Tests and their attempts. A test that was retried has several attempts.
import type { CodePlace, Outcome } from "../trace/events.ts";
import type { Command, SessionTrace } from "../trace/model.ts";

/** The commands of one session that belong to one attempt, in their order. */
export interface Slice {
  session: SessionTrace;
  commands: Command[];
}

export interface Failure {
  message: string;
  /** The stack trace, which may quote the test's code. */
  detail: string;
}

/** One run of one test. An attempt with no `outcome` is a part of a session that no known test accounts for. */
export interface Attempt {
  /** Equal for the attempts of one test. Absent if the test is not known. */
  key?: string;
  name?: string;
  /** The test's class, or else its suite. */
  suite?: string;
  /** Where the test is, or where it failed. */
  place?: CodePlace;
  outcome?: Outcome;
  failure?: Failure;
  /** Absent if it is not known when the attempt ran. */
  startedAt?: number;
  ms: number;
  /** One for each session that the attempt used. Empty if no command could be tied to the attempt. */
  slices: Slice[];
  /** The test's body passed, so its failure is among the commands of its teardown. */
  failedInTeardown?: boolean;
  /** These commands were a set-up, after which a known test went on in the same session. */
  isSetUp?: boolean;
}

export interface Test extends Pick<Attempt, "suite" | "place"> {
  key: string;
  name: string;
  /** `flaky` means that the test failed and then passed on a retry. */
  outcome: Outcome | "flaky";
  /** In the order in which they ran. */
  attempts: Attempt[];
  ms: number;
}

function platformOf({ slices }: Attempt): string | undefined {
  return slices.find(({ session }) => session.summary.id !== "")?.session.summary.platform;
}

/** A pass on another platform, or at the same time, is another shard's result, and does not make up for a failure. */
function isRetryOf(later: Attempt, failed: Attempt): boolean {
  const platforms = [platformOf(later), platformOf(failed)];
  const isSamePlatform = platforms.includes(undefined) || platforms[0] === platforms[1];
  // Runners round their times, so a retry may seem to start a little before the failed attempt ends.
  const isAfter = later.startedAt === undefined || failed.startedAt === undefined ||
    later.startedAt >= failed.startedAt + failed.ms / 2;
  return isSamePlatform && isAfter;
}

function decideOutcome(attempts: Attempt[]): Test["outcome"] {
  const hasPassedOnRetry = (failed: Attempt, i: number) =>
    attempts.slice(i + 1).some((later) => later.outcome === "passed" && isRetryOf(later, failed));
  if (attempts.some((attempt, i) => attempt.outcome === "failed" && !hasPassedOnRetry(attempt, i))) return "failed";
  if (attempts.some(({ outcome }) => outcome === "failed")) return "flaky";
  return attempts.some(({ outcome }) => outcome === "passed") ? "passed" : "skipped";
}

/** Groups the attempts that have an outcome into tests. The attempts of each test must be in the order of their runs. */
export function collectTests(attempts: Attempt[]): Test[] {
  const known = attempts.filter(({ key, outcome }) => key !== undefined && outcome !== undefined);
  return [...Map.groupBy(known, ({ key }) => key!)].map(([key, own]) => ({
    key,
    name: own[0].name ?? "(unnamed)",
    suite: own[0].suite,
    place: own[0].place,
    outcome: decideOutcome(own),
    attempts: own,
    ms: own.reduce((sum, { ms }) => sum + ms, 0),
  }));
}
