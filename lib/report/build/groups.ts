// Groups a build's likely failures by cause.
//
// Input: the failures in the order in which they happened, each with its cause key (diagnose/cause_key.ts).
// 1. A failure that only shows the aftermath of the failure before it in its session takes that failure's key.
// 2. A crash with no log line takes the key of the build's logged crash, if there is just one.
// 3. The failures with one key are a group, and the largest group comes first. At equal size, a healed one comes last.
//
// Example: the driver dies in the first test of a shared session, and the next nine get "invalid session id". That is
// one group of ten, and its cause is the first test's.
import { excerpt } from "../../core/text.ts";
import { printLocator } from "../../locator/syntax/target.ts";
import type { Reviewed } from "../../recorder/analyze/review.ts";
import { UNLOGGED_CRASH_KEY } from "../../recorder/diagnose/cause_key.ts";
import type { FailureGroup, FailureSummary } from "./model.ts";

export interface SummarizedFailure {
  failure: Reviewed;
  summary: FailureSummary;
}

/** For a kind of failure, the kinds of an earlier failure in the same session that would explain it. */
const AFTERMATH_OF: Record<string, string[]> = {
  session_lost: ["session_lost", "idle_timeout"],
  idle_timeout: ["session_lost", "idle_timeout"],
  other_app: ["app_crashed"],
};
const MAX_SCREEN_WORDS = 4;

/** True when no command of the session ran between the two attempts, as it would in a test that passed. */
function areConsecutive(earlier: Reviewed, later: Reviewed): boolean {
  return later.attempt.slices.some(({ session, commands }) =>
    earlier.attempt.slices.some((slice) => slice.session === session && commands[0].id <= slice.commands.at(-1)!.id + 1)
  );
}

/** Runs steps 1 and 2. */
function chooseKeys(failures: SummarizedFailure[]): Map<SummarizedFailure, string> {
  const crashKeys = new Set(failures.flatMap(({ summary }) => summary.kind === "app_crashed" ? summary.causeKey : []));
  crashKeys.delete(UNLOGGED_CRASH_KEY);
  const keys = new Map<SummarizedFailure, string>();
  const lastInSession = new Map<string, { failure: Reviewed; kind: string; key: string }>();
  for (const each of failures) {
    const { failure, summary: { kind, causeKey } } = each;
    const sessionId = failure.recorded.record.session.id;
    const last = lastInSession.get(sessionId);
    const isAftermath = last && AFTERMATH_OF[kind]?.includes(last.kind) &&
      (kind !== "other_app" || areConsecutive(last.failure, failure));
    const key = causeKey === UNLOGGED_CRASH_KEY && crashKeys.size === 1 ? [...crashKeys][0] : causeKey;
    const cause = isAftermath ? last : { kind, key };
    keys.set(each, cause.key);
    lastInSession.set(sessionId, { ...cause, failure });
  }
  return keys;
}

function replacementText({ from, to, isRepair }: NonNullable<FailureSummary["replacement"]>): string {
  return `${excerpt(from, 200)} ${isRepair ? "becomes" : "would become"} ${excerpt(printLocator(to), 200)}`;
}

function buildGroup(key: string, found: SummarizedFailure[]): FailureGroup {
  // The failure that stands for the group must show the cause itself, and is best if it has a screen.
  const rank = ({ summary }: SummarizedFailure) => (summary.causeKey === key ? 0 : 2) + (summary.screen ? 0 : 1);
  const first = found.reduce((best, each) => rank(each) < rank(best) ? each : best);
  const members = [first, ...found.filter((each) => each !== first)];
  const { blame, kind, title, cause, nextStep, evidence } = first.summary;
  const screenWords = [...new Set(members.flatMap(({ summary }) => summary.screenWords))].slice(0, MAX_SCREEN_WORDS);
  return {
    blame,
    kind,
    title,
    cause,
    screenWords,
    otherWords: screenWords.filter((words) => !first.summary.screenWords.includes(words)),
    nextStep,
    evidence,
    replacements: [
      ...new Set(members.flatMap(({ summary }) => summary.replacement ? replacementText(summary.replacement) : [])),
    ],
    failures: members.map(({ failure }) => failure),
    isHealed: members.every(({ failure }) => failure.recorded.record.healedBy),
    places: [],
  };
}

export function groupFailures(failures: SummarizedFailure[]): FailureGroup[] {
  const keys = chooseKeys(failures);
  return [...Map.groupBy(failures, (each) => keys.get(each)!)].map(([key, members]) => buildGroup(key, members))
    .sort((a, b) => b.failures.length - a.failures.length || Number(a.isHealed) - Number(b.isHealed));
}
