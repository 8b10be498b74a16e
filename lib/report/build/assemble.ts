// Works out a build's report from its review.
import type { Syntax } from "../../core/locator.ts";
import { listHeals } from "../../recorder/analyze/heals.ts";
import type { Review } from "../../recorder/analyze/review.ts";
import { decideBlame } from "../../recorder/diagnose/blame.ts";
import { explainRecord, kindOf } from "../../recorder/diagnose/explain.ts";
import { eventText } from "../text/recorder/record.ts";
import { causeText } from "../text/recorder/run_cause.ts";
import type { BuildReport, FailureGroup } from "./model.ts";

export interface ReportOptions {
  /** The folder or file of the test code, for each failure's line and for the patch. */
  tests?: string;
  syntax?: Syntax;
}

export async function assembleReport(review: Review, { syntax }: ReportOptions = {}): Promise<BuildReport> {
  const explain: BuildReport["explain"] = (recorded) => explainRecord(recorded, review);
  const groups = new Map<string, FailureGroup>();
  for (const failure of review.failures.filter(({ grade }) => grade === "likely")) {
    const explanation = await explain(failure.recorded);
    const facts = { kind: kindOf(explanation), title: eventText(explanation.record), cause: causeText(explanation) };
    const group = {
      ...facts,
      blame: decideBlame(explanation),
      screenWords: [],
      nextStep: "",
      failures: [],
      places: [],
    };
    groups.getOrInsert(JSON.stringify(facts), group).failures.push(failure);
  }
  return {
    review,
    groups: [...groups.values()].sort((a, b) => b.failures.length - a.failures.length),
    heals: listHeals(review.attempts),
    syntax,
    explain,
    problems: () => [...review.folders.flatMap(({ flaws }) => [...flaws.values()]), ...review.problems],
  };
}
