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
  attempts: Attempt[];
  failures: Reviewed[];
  blames: Blame[];
}

const MAX_ENTRIES = 3000;

/** In the order in which the list shows them. */
export const OUTCOMES: EntryOutcome[] = ["failed", "flaky", "unknown", "passed", "skipped"];

function nameAttempt({ name, slices }: Attempt): string {
  const session = slices[0]?.session;
  const span = session && slices[0].commands.length < session.commands.length
    ? `, from command ${slices[0].commands[0].id}`
    : "";
  return name ?? session?.testName ?? (session ? `Session ${session.id.split("/").at(-1)}${span}` : "(unnamed)");
}

export function listEntries({ review, groups, history }: BuildReport): Entry[] {
  const failuresOf = Map.groupBy(review.failures, ({ attempt }) => attempt);
  const blameOf = new Map(groups.flatMap(({ blame, failures }) => failures.map((failure) => [failure, blame])));
  const flaky = new Set(history?.flaky.map(({ test }) => test));
  const tied = new Set(review.tests?.flatMap(({ attempts }) => attempts));
  const untied = review.attempts.filter((attempt) => !tied.has(attempt) && (!review.tests || failuresOf.has(attempt)));

  function toEntry(attempts: Attempt[], test?: Test): Entry {
    const failures = attempts.flatMap((attempt) => failuresOf.get(attempt) ?? []);
    return {
      name: oneLine(test?.name ?? nameAttempt(attempts[0]), 200),
      test,
      outcome: test?.outcome ?? (failures.some(({ grade }) => grade === "likely") ? "failed" : "unknown"),
      isFlaky: test !== undefined && (test.outcome === "flaky" || flaky.has(test)),
      attempts,
      failures,
      blames: [...new Set(failures.flatMap((failure) => blameOf.get(failure) ?? []))],
    };
  }
  return [...(review.tests ?? []).map((test) => toEntry(test.attempts, test)), ...untied.map((each) => toEntry([each]))]
    .sort((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome))
    .map((entry, i) => ({ ...entry, anchor: i < MAX_ENTRIES ? `test-${i + 1}` : undefined }));
}

/** The attributes that browser/filters.js reads. */
export function filterAttributes({ outcome, isFlaky, blames }: Entry): Html {
  return markup`data-outcome="${outcome}${isFlaky && " flaky"}" data-blame="${blames.join(" ")}"`;
}

export function renderLink({ anchor, name }: Entry): Html {
  return anchor ? markup`<a href="#${anchor}">${name}</a>` : markup`${name}`;
}
