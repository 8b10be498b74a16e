// Records as text, for the tool and the CI log alike.
import type { Syntax } from "../../core/locator.ts";
import { escapeUnseen, headOf, indent } from "../../core/text.ts";
import { hasLead } from "../../locator/finding.ts";
import { printLocator } from "../../locator/syntax/target.ts";
import type { Explanation } from "../../recorder/explain.ts";
import { type Find, locatorOf, type Subject, type TestRecord, type TestStep } from "../../recorder/record.ts";
import type { View } from "../../screen/refs.ts";
import { evidenceLines } from "./finding.ts";
import { hintLines } from "./hints.ts";
import { noticeLines } from "./notices.ts";
import { wordProblem } from "./problems/mod.ts";
import { RUN_AGAIN } from "./problems/recorder.ts";
import { sessionText } from "./session.ts";
import { elementWithLocator } from "./suggestion.ts";
import { lineOf } from "./tree.ts";

const EXCUSES: Record<NonNullable<TestRecord["excuse"]>, string> = {
  carried_on: "the test carried on",
  just_there: "it had just been there, as in a wait for it to go",
  existence_check: "one miss and one empty list are how a client asks whether it exists",
  never_there: "it has never been there after this step, in this run or an earlier one",
  no_test: "no failed test of the JUnit report matches it",
  empty_list: "one empty list may be a check that it is absent",
};
const NOTES: Record<NonNullable<TestRecord["note"]>, string> = {
  earlier_screen: "The screen is that of an earlier try.",
  last_screen: "The screen is the session's last, which may be a later one.",
  after_teardown: "The test closed the app first, so the screen may be a later one.",
  bidi:
    "BiDi bypasses the recorder. To record WebdriverIO's finds, set the capability 'wdio:enforceWebDriverClassic': true.",
};
const CAUSES: Record<NonNullable<Explanation["cause"]>, string> = {
  came_late: "Cause: it is on the recorded screen, so it probably came after the last try; wait for it",
  outside_scope: "Cause: it is on the recorded screen, so it lies outside the element searched, or came late",
  element_gone: "The element is no longer on the recorded screen.",
};

function findText(find: Find | "unknown"): string {
  if (find === "unknown") return "an element";
  const locator = locatorOf(find);
  return (locator ? printLocator(locator) : `by ${find.using} ${find.value}`) +
    (find.within ? ` under ${findText(find.within)}` : "");
}

function subjectText({ kind, verb, target }: Subject, length: number): string {
  const text = target ? `${verb} ${verb === "type" ? "into " : kind === "read" ? "of " : ""}${findText(target)}` : verb;
  return escapeUnseen(headOf(text, length)) + (text.length > length ? "…" : "");
}

function stepLine(step: TestStep): string {
  const { error, matches, count } = step;
  const remark = error ?? (matches === 0 ? "not found" : matches && `${matches} matches`);
  return subjectText(step, 200) + (remark ? `: ${remark}` : "") + (count > 1 ? ` (${count} times)` : "");
}

export function headline({ kind, subject, error = "not found", count, excuse, note }: TestRecord): string {
  if (kind === "last screen") {
    return `Last screen before the session quit${note === "bidi" ? " (its finds over BiDi are not seen)" : ""}`;
  }
  const grade = excuse ? `Possibly expected (${EXCUSES[excuse]})` : "Likely failure";
  return `${grade}, ${error}${count > 1 ? ` ${count} times` : ""}: ${subjectText(subject, 600)}`;
}

/** One entry of a listing. */
export function recordEntry(record: TestRecord, now: number): string {
  const seconds = Math.max(0, Math.round((now - record.at) / 1000));
  const age = seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
  return `${headline(record)}\n   ${age} ago, session ${sessionText(record.session)}`;
}

function diagnosisLines({ record, finding, cause, cover }: Explanation, view: View, syntax?: Syntax): string[] {
  if (!finding) return [];
  const { verdict, matches } = finding;
  const actedOn = matches.length > 1 ? "Its locator matches several elements:" : "The element:";
  const hint = verdict === "missing" && !hasLead(finding) ? view.screen.platform.hints.miss : undefined;
  return [
    ...cause ? [CAUSES[cause]] : record.kind === "action" ? [actedOn] : [],
    ...verdict === "unique"
      ? elementWithLocator(view, matches[0], syntax).map(indent)
      : evidenceLines(finding, view, syntax, 3),
    ...hintLines(hint).map((line) => `Note: ${line}`),
    ...cover ? [`It ${cover.certain ? "is" : "may be"} covered by ${lineOf(view, cover.by, 80)}`] : [],
  ];
}

export function recordLines(explanation: Explanation, syntax?: Syntax): string[] {
  const { record, view, problem } = explanation;
  const { session, message, steps, note } = record;
  return [
    headline(record),
    `Session ${sessionText(session)}`,
    ...steps.length > 0 ? ["Steps before it:", ...steps.map(stepLine).map(indent)] : [],
    ...message ? [`The driver said: ${message}`] : [],
    ...note ? [`Note: ${NOTES[note]}`] : [],
    ...problem ? [`${view ? "Note: No screenshot" : "No screen"} was recorded. ${wordProblem(problem)[0]}`] : [],
    ...view ? [...noticeLines(view.screen), ...diagnosisLines(explanation, view, syntax)] : [],
  ];
}

export function stepAfterRecord({ record, view, finding }: Explanation): string {
  if (!view) return RUN_AGAIN;
  if (record.kind === "miss" && finding?.repair) return "put the repair in the test as it is";
  return record.kind === "miss" && finding?.closest.length
    ? "a look-alike is no repair: confirm it first with get_page_source, which now shows this recorded screen"
    : "call get_page_source or screenshot, which now show this recorded screen";
}
