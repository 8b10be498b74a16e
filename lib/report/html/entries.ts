// The rows of the page's list of tests. A session that no known test accounts for gets a row too.
import { oneLine } from "../../core/text.ts";
import type { Attempt, Test } from "../../recorder/analyze/attempt.ts";
import type { Reviewed } from "../../recorder/analyze/review.ts";
import type { Blame } from "../../recorder/diagnose/blame.ts";
import type { BuildReport } from "../build/model.ts";
import { type Html, markup } from "./markup.ts";

export type EntryOutcome = Test["outcome"] | "unknown";

export interface Entry {
  /** The id of its element. Absent for an entry that the list has no room for. */
  anchor?: string;
  name: string;
  test?: Test;
  /** An entry with no test is `failed` if it has a likely failure, and otherwise `unknown`. */
  outcome: EntryOutcome;
  /** The test is flaky, in this build or by its history. */
  isFlaky: boolean;
  /** It got past a broken locator only because of a heal. */
  isHealed: boolean;
  attempts: Attempt[];
  failures: Reviewed[];
  blames: Blame[];
}

const MAX_ENTRIES = 3000;

/** In the order in which the list shows them. */
const OUTCOMES: EntryOutcome[] = ["failed", "flaky", "unknown", "passed", "skipped"];

/** Each run numbers its sessions from 1, so a build of several runs also names the run. */
function nameAttempt({ name, slices }: Attempt, hasSeveralRuns: boolean): string {
  const session = slices[0]?.session;
  const span = session && slices[0].commands.length < session.commands.length
    ? `, from command ${slices[0].commands[0].id}`
    : "";
  const id = hasSeveralRuns ? session?.id : session?.id.split("/").at(-1);
  return name ?? session?.testName ?? (session ? `Session ${id}${span}` : "(unnamed)");
}

export function listEntries({ review, groups, history, heals }: BuildReport): Entry[] {
  const failuresOf = Map.groupBy(review.failures, ({ attempt }) => attempt);
  const blameOf = new Map(groups.flatMap(({ blame, failures }) => failures.map((failure) => [failure, blame])));
  const flaky = new Set(history?.flaky.map(({ test }) => test));
  const healed = new Set(heals.flatMap(({ attempts }) => attempts));
  const tied = new Set(review.tests?.flatMap(({ attempts }) => attempts));
  const untied = review.attempts.filter((attempt) =>
    !tied.has(attempt) && (!review.tests || failuresOf.has(attempt) || healed.has(attempt))
  );

  function toEntry(attempts: Attempt[], test?: Test): Entry {
    const failures = attempts.flatMap((attempt) => failuresOf.get(attempt) ?? []);
    return {
      name: oneLine(test?.name ?? nameAttempt(attempts[0], review.build.runs.length > 1), 200),
      test,
      outcome: test?.outcome ?? (failures.some(({ grade }) => grade === "likely") ? "failed" : "unknown"),
      isFlaky: test !== undefined && (test.outcome === "flaky" || flaky.has(test)),
      isHealed: attempts.some((attempt) => healed.has(attempt)),
      attempts,
      failures,
      blames: [...new Set(failures.flatMap((failure) => blameOf.get(failure) ?? []))],
    };
  }
  return [...(review.tests ?? []).map((test) => toEntry(test.attempts, test)), ...untied.map((each) => toEntry([each]))]
    .sort((a, b) =>
      OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome) || Number(b.isHealed) - Number(a.isHealed)
    )
    .map((entry, i) => ({ ...entry, anchor: i < MAX_ENTRIES ? `test-${i + 1}` : undefined }));
}

/** The values of the outcome filter under which the entry is shown. */
export function listOutcomeFilters({ outcome, isFlaky, isHealed }: Entry): string[] {
  return [...new Set([outcome, ...isFlaky ? ["flaky"] : [], ...isHealed ? ["healed"] : []])];
}

/** The attributes that browser/filters.js reads. */
export function filterAttributes(entry: Entry): Html {
  return markup`data-outcome="${listOutcomeFilters(entry).join(" ")}" data-blame="${entry.blames.join(" ")}"`;
}

export function renderLink({ anchor, name }: Entry): Html {
  return anchor ? markup`<a href="#${anchor}">${name}</a>` : markup`${name}`;
}
