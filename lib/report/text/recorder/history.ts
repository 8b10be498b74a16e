// Flaky tests and their history as text. The texts are plain, and not yet escaped for Markdown or HTML.
import { plural, quoteShort } from "../../../core/text.ts";
import type { Divergence, FlakyFind, FlakyTest, TestHistory } from "../../../recorder/analyze/history_types.ts";
import { dateText } from "./record.ts";
import { stepLine, subjectText } from "./steps.ts";

/** Such as "failed in 3 of 5 builds, and needed a retry in 1". */
function historyText({ builds, failed, flaky }: TestHistory): string {
  const ofAll = `of ${plural(builds, "build")}`;
  if (failed > 0) return `failed in ${failed} ${ofAll}${flaky > 0 ? `, and needed a retry in ${flaky}` : ""}`;
  return flaky > 0 ? `needed a retry in ${flaky} ${ofAll}` : `failed in none ${ofAll}`;
}

/** Why the test is called flaky, such as "passed on a retry". */
export function flakyReasonText({ why, history }: FlakyTest): string {
  if (why === "history") return `goes back and forth; it ${historyText(history!)}`;
  return `passed on a retry${history && history.builds > 1 ? `; it ${historyText(history)}` : ""}`;
}

/** One sentence or two on where the failing and the passing attempt part. */
export function divergenceText({ lastShared, failing, passing, earlier }: Divergence): string {
  const name = (attempt: "failing" | "passing") =>
    `${attempt} attempt${earlier?.attempt === attempt ? ` (build of ${dateText(earlier.startedAt)})` : ""}`;
  if (!failing && !passing) return `The ${name("failing")} and the ${name("passing")} took the same steps.`;
  const where = lastShared ? `after ${subjectText(lastShared)}` : "at their first step";
  const [failed, passed] = [failing, passing].map((step) => step ? `had ${stepLine(step)}` : "ended");
  return `The attempts part ${where}. The ${name("failing")} ${failed}; the ${name("passing")} ${passed}.`;
}

export function flakyFindText({ find: { after, ...find }, name, outcomes }: FlakyFind): string {
  const failed = outcomes.filter((outcome) => outcome === "failed").length;
  return subjectText({ kind: "find", verb: "find", target: find }) +
    (after ? ` after ${subjectText({ kind: "interaction", ...after })}` : "") +
    (name === undefined ? "" : ` in ${quoteShort(name)}`) +
    `: goes back and forth; it failed in ${failed} of ${plural(outcomes.length, "build")}`;
}
