// Turns a failure's explanation, which holds parsed screens, into the texts that a report keeps.
import type { Syntax } from "../../core/locator.ts";
import { decideBlame } from "../../recorder/diagnose/blame.ts";
import { buildCauseKey } from "../../recorder/diagnose/cause_key.ts";
import { type Explanation, kindOf } from "../../recorder/diagnose/explain.ts";
import { findingJson } from "../text/locators/finding.ts";
import { eventText, proposalLines, recordNotes } from "../text/recorder/record.ts";
import { causeText } from "../text/recorder/run_cause.ts";
import type { FailureSummary } from "./model.ts";

/** `screen` is the path of the failure's page source. */
export function summarizeExplanation(explanation: Explanation, screen?: string, syntax?: Syntax): FailureSummary {
  const { finding, view, baseline } = explanation;
  const { repair, textChange, closest }: FailureSummary["proposals"] = finding
    ? findingJson(finding, view!, syntax)
    : {};
  return {
    blame: decideBlame(explanation),
    kind: kindOf(explanation),
    causeKey: buildCauseKey(explanation),
    title: eventText(explanation.record),
    cause: causeText(explanation),
    screenWords: [],
    nextStep: "",
    evidence: [...recordNotes(explanation), ...proposalLines(explanation, syntax)],
    proposals: { repair, textChange, closest },
    screen: view && screen,
    baseline: baseline?.path,
  };
}
