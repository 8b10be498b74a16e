// Tests and their attempts. A test that was retried has several attempts.
import type { CodePlace, Outcome } from "../trace/events.ts";
import { type Command, endOf, type SessionTrace } from "../trace/model.ts";

/** The commands of one session that belong to one attempt, in their order. */
export interface Slice {
  session: SessionTrace;
  commands: Command[];
}

export interface Failure {
  message: string;
  /** The stack trace, which may quote the test's code. */
  detail: string;
  /** The line of the test on which it failed. */
  place?: CodePlace;
}

/** One run of one test. An attempt with no `outcome` is a part of a session that no known test accounts for. */
export interface Attempt {
  /** Equal for the attempts of one test. Absent if the test is not known. */
  key?: string;
  /** Equal for the attempts that a JUnit report gives as retries of one test. */
  series?: string;
  /** The run to which a reporter gave the attempt. */
  runId?: string;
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
  /** For an attempt with no commands: when its suite started, and the only device that was in use while that ran. */
  estimate?: { startedAt: number; target: string };
  /** One for each session that the attempt used. Empty if no command could be tied to the attempt. */
  slices: Slice[];
  /** The test's body passed, so its failure is among the commands of its teardown. */
  failedInTeardown?: boolean;
  /** These commands were a set-up, after which a known test went on in the same session. */
  isSetUp?: boolean;
  /** A suite's set-up or teardown, which counts as a test only if it fails. */
  isHook?: boolean;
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

/** A runner that retries a test at once starts the retry within this time. */
const MAX_RETRY_DELAY_MS = 1000;

export function attemptOfSlice(slice: Slice): Attempt {
  const startedAt = slice.commands[0].at;
  return { name: slice.session.testName, startedAt, ms: endOf(slice.commands.at(-1)!) - startedAt, slices: [slice] };
}

const summaryOf = ({ slices }: Pick<Attempt, "slices">) =>
  slices.find(({ session }) => session.summary.id !== "")?.session.summary;

/** The platform, device and app of an attempt. Undefined if they are not known. */
export function targetOf(attempt: Pick<Attempt, "slices" | "estimate">): string | undefined {
  const summary = summaryOf(attempt);
  return summary ? JSON.stringify([summary.platform, summary.device, summary.app]) : attempt.estimate?.target;
}

/**
 * A pass makes up for a failure only if it is a retry. One on another device, or at the same time, is another shard's
 * result, and one at an unknown time may be from an earlier run.
 */
function isRetryOf(later: Attempt, failed: Attempt): boolean {
  if (later.series !== undefined && later.series === failed.series) return true;
  const [laterStart, failedStart] = [later, failed].map((each) => each.startedAt ?? each.estimate?.startedAt);
  if (laterStart === undefined || failedStart === undefined) return false;
  // Runners round their times, so a retry may seem to start a little before the failed attempt ends.
  if (laterStart < failedStart + failed.ms / 2) return false;
  if (targetOf(later) !== undefined && targetOf(later) === targetOf(failed)) return true;
  // A retry may get any free device, and a failed attempt may have got none.
  const platforms = [summaryOf(later)?.platform, summaryOf(failed)?.platform];
  const isSamePlatform = platforms.includes(undefined) || platforms[0] === platforms[1];
  const isAtOnce = laterStart <= failedStart + failed.ms + MAX_RETRY_DELAY_MS;
  return later.runId !== undefined && later.runId === failed.runId && isSamePlatform && isAtOnce;
}

function decideOutcome(attempts: Attempt[]): Test["outcome"] {
  const { passed = [], failed = [] } = Object.groupBy(attempts, ({ outcome }) => outcome!);
  const madeUpFor: Attempt[] = [...passed];
  // A test that fails twice and then passes has retried each attempt with the next.
  for (const attempt of failed.toReversed()) {
    if (!madeUpFor.some((later) => isRetryOf(later, attempt))) return "failed";
    madeUpFor.push(attempt);
  }
  return failed.length > 0 ? "flaky" : passed.length > 0 ? "passed" : "skipped";
}

/** Groups the attempts that have an outcome into tests. The attempts of each test must be in the order of their runs. */
export function collectTests(attempts: Attempt[]): Test[] {
  const known = attempts.filter(({ key, outcome }) => key !== undefined && outcome !== undefined);
  const isTest = ({ isHook, outcome }: Attempt) => !isHook || outcome === "failed";
  return [...Map.groupBy(known, ({ key }) => key!)].filter(([, own]) => own.some(isTest)).map(([key, own]) => ({
    key,
    name: own[0].name ?? "(unnamed)",
    suite: own[0].suite,
    place: own.find(({ place }) => place)?.place,
    outcome: decideOutcome(own),
    attempts: own,
    ms: own.reduce((sum, { ms }) => sum + ms, 0),
  }));
}
