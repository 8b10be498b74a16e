// Groups a build's likely failures by cause.
import { uniqueBy } from "../../core/collections.ts";
import type { Reviewed } from "../../recorder/analyze/review.ts";
import type { FailureGroup, FailureSummary } from "./model.ts";

export interface SummarizedFailure {
  failure: Reviewed;
  summary: FailureSummary;
}

export function groupFailures(failures: SummarizedFailure[]): FailureGroup[] {
  return [...Map.groupBy(failures, ({ summary }) => summary.causeKey).values()].map((members) => {
    const { blame, kind, title, cause, screenWords, nextStep, evidence } = members[0].summary;
    const failures = members.map(({ failure }) => failure);
    return {
      blame,
      kind,
      title,
      cause,
      screenWords: uniqueBy(screenWords, String),
      nextStep,
      evidence,
      failures,
      places: [],
    };
  }).sort((a, b) => b.failures.length - a.failures.length);
}
