// Turns a failure's explanation, which holds parsed screens, into the texts that a report keeps.
import type { Syntax } from "../../core/locator.ts";
import { oneLine } from "../../core/text.ts";
import type { Reviewed } from "../../recorder/analyze/review.ts";
import { decideBlame } from "../../recorder/diagnose/blame.ts";
import { buildCauseKey } from "../../recorder/diagnose/cause_key.ts";
import { type Explanation, kindOf } from "../../recorder/diagnose/explain.ts";
import { findingJson } from "../text/locators/finding.ts";
import { nextStepText } from "../text/recorder/next_step.ts";
import { proposalLines, recordNotes } from "../text/recorder/record.ts";
import { causeText, causeTitle } from "../text/recorder/run_cause.ts";
import type { FailureSummary } from "./model.ts";

const MAX_WORDS_CHARS = 300;

export function summarizeFailure(failure: Reviewed, explanation: Explanation, syntax?: Syntax): FailureSummary {
  const { cause, finding, view, baseline, problem, screenWords = [] } = explanation;
  const { repair, textChange, closest }: FailureSummary["proposals"] = finding
    ? findingJson(finding, view!, syntax)
    : {};
  const replacement = (finding?.repair ?? finding?.textChange)?.locator;
  const logLines = cause?.kind === "app_crashed" && cause.reason ? [cause.reason] : [];
  return {
    blame: decideBlame(explanation),
    kind: kindOf(explanation),
    causeKey: buildCauseKey(explanation, failure.attempt.failure),
    title: causeTitle(explanation),
    cause: causeText(explanation),
    screenWords: [...screenWords, ...logLines].map((words) => oneLine(words, MAX_WORDS_CHARS)),
    nextStep: nextStepText(explanation),
    evidence: [...recordNotes(explanation), ...proposalLines(explanation, syntax)],
    replacement: replacement && { from: finding!.input, to: replacement, isRepair: finding!.repair !== undefined },
    proposals: { repair, textChange, closest },
    screen: view || !problem ? failure.recorded.path : undefined,
    baseline: baseline?.path,
  };
}
