// Records as text. The MCP tool, the report and the CI log share these words.
import type { Syntax } from "../../../core/locator.ts";
import { excerpt, indent, oneLine, quoteShort } from "../../../core/text.ts";
import { hasLead } from "../../../locator/finding.ts";
import { decideBlame } from "../../../recorder/diagnose/blame.ts";
import type { RunCause } from "../../../recorder/diagnose/cause.ts";
import { type Explanation, kindOf } from "../../../recorder/diagnose/explain.ts";
import { isLikely, lastReadings, type TestRecord } from "../../../recorder/analyze/record.ts";
import { evidenceLines } from "../locators/finding.ts";
import { hintLines } from "../session/hints.ts";
import { noticeLines } from "../screen/notices.ts";
import { nextStepText } from "./next_step.ts";
import { causeText, storedProblemText } from "./run_cause.ts";
import { sessionText } from "../session/session.ts";
import { findText, readingText, stepLine, subjectText } from "./steps.ts";
import { elementWithLocator } from "../locators/suggestion.ts";

const MAX_ELEMENTS = 3;

const ELEMENT_HEADINGS: Partial<Record<RunCause["kind"], string>> = {
  several_matches: "The matches:",
  scroll_failed: "Look-alike (may be a different element):",
  dead_step: "That step's element:",
  text_lost: "The field:",
  not_a_field: "The field:",
};

/** Why a record may not be a failure. */
export const EXPECTED_REASONS: Record<NonNullable<TestRecord["expectedReason"]>, string> = {
  carried_on: "the test carried on",
  just_there: "it had just been there, as in a wait for it to go",
  empty_list: "one empty list may be a check that it is absent",
  existence_check: "some clients try twice to check whether an element exists",
  never_there: "the element has never been there after this step, in this run or an earlier one",
  counting: "the test may have been counting them with $$",
  probe: "the test checked for it while it waited for something else",
  absent_before: "a passing test has also done without it at this step",
  at_quit: "the test had finished, and was only quitting",
  passed_on_retry: "the test passed on a retry",
  no_test: "no failed test of the JUnit report matches it",
};
const NOTES: Record<NonNullable<TestRecord["note"]>, string> = {
  earlier_screen: "The screen is that of an earlier try.",
  last_screen: "The screen is the session's last, which may be a later one.",
  after_teardown: "The test closed the app first, so the screen is a later one.",
  bidi:
    "BiDi bypasses the recorder. To record WebdriverIO's finds, set the capability 'wdio:enforceWebDriverClassic': true.",
};

/** The request and its result, such as "not found 3 times: find id=pay". */
export function eventText(record: TestRecord): string {
  const { kind, subject, matches, count } = record;
  const error = record.error ?? (matches ? `${matches} matches` : "not found");
  if (kind === "unrecorded") return "with no recorded command";
  if (kind === "stuck wait") return `no change in ${count} tries: ${subjectText(subject, 600)}`;
  if (kind !== "last screen") {
    return `${oneLine(error, 60)}${count > 1 ? ` ${count} times` : ""}: ${subjectText(subject, 600)}`;
  }
  const reading = lastReadings(record).at(-1);
  return reading ? `after reading ${readingText(reading)}` : "before the session quit";
}

export function headline(record: TestRecord): string {
  const { kind, expectedReason, note, test } = record;
  const of = test === undefined ? "" : ` of ${quoteShort(test)}`;
  if (kind === "last screen") {
    return `Last screen${of} ${eventText(record)}${note === "bidi" ? " (its finds over BiDi are not seen)" : ""}`;
  }
  return `${
    isLikely(record) ? `Likely failure${of}` : `Possibly expected${of} (${EXPECTED_REASONS[expectedReason!]})`
  }, ${eventText(record)}`;
}

export function ageText(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 1000));
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

export function dateText(at: number): string {
  return `${new Date(at).toISOString().slice(0, 16).replace("T", " ")} UTC`;
}

/** The driver's message, and notes on how the screen was captured. */
export function recordNotes({ record: { message, note, healedBy }, view, problem, cause }: Explanation): string[] {
  const isAboutSession = cause?.kind === "session_refused" || cause?.kind === "session_lost";
  const lacksCapture = problem &&
    !["test_had_no_session", "session_gone", "log_has_no_screens"].includes(problem.code) &&
    cause?.kind !== "no_screen";
  return [
    // The cause of a refused or lost session already quotes the message.
    ...message && !isAboutSession ? [`The driver said: ${oneLine(message)}`] : [],
    ...healedBy ? [`Note: --heal sent ${excerpt(findText(healedBy), 200)} in its place, and the test went on.`] : [],
    ...note ? [`Note: ${NOTES[note]}`] : [],
    ...lacksCapture ? [`Note: No ${view ? "screenshot" : "screen"} was recorded. ${storedProblemText(problem)}`] : [],
    ...view ? noticeLines(view.screen) : [],
  ];
}

/** Notes that the run adds to a finding's cause, such as when the locator last worked. */
export function causeNotes(explanation: Explanation): string[] {
  const { view, finding, baseline } = explanation;
  if (!finding) return [];
  const kind = kindOf(explanation);
  const scroll = kind === "needs_scroll" ? " It needed no scroll then." : "";
  const hint = finding.verdict === "missing" && !hasLead(finding) && !baseline
    ? view!.screen.platform.hints.miss
    : undefined;
  return [
    ...baseline ? [`It last worked on a baseline captured at ${dateText(baseline.at)}.${scroll}`] : [],
    ...kind === "other_app" ? ["Note: If the test did not leave the app, it may have crashed."] : [],
    ...hintLines(hint).map((line) => `Note: ${line}`),
  ];
}

/** The lines below the cause: the repair, the text change, the look-alikes or the element that the cause is about. */
export function proposalLines(explanation: Explanation, syntax?: Syntax): string[] {
  const { view, cause, finding } = explanation;
  if (finding) {
    const lines = evidenceLines(finding, view!, syntax, MAX_ELEMENTS);
    return [...lines.filter((line) => !line.startsWith("Cause: ")), ...causeNotes(explanation)];
  }
  const elements = cause.kind === "several_matches" ? cause.matches.slice(0, MAX_ELEMENTS) : [cause.element];
  const lines = elements.flatMap((element) => element ? elementWithLocator(view!, element, syntax) : []);
  return lines.length > 0 ? [ELEMENT_HEADINGS[cause.kind] ?? "The element:", ...lines.map(indent)] : [];
}

/** Everything that is said about a record below its headline. */
export function detailLines(explanation: Explanation, syntax?: Syntax): string[] {
  const { session, steps } = explanation.record;
  return [
    ...session.id ? [`Session ${oneLine(sessionText(session), 600)}`] : [],
    ...steps.length > 0 ? ["Steps before it:", ...steps.map(stepLine).map(indent)] : [],
    ...recordNotes(explanation),
    ...kindOf(explanation) === "last_screen" ? [] : [`Cause: ${causeText(explanation)}`],
    ...proposalLines(explanation, syntax),
  ];
}

/** The next step for an assistant. Only get_test_failures prints this, so it may name tools. */
export function stepAfterRecord(explanation: Explanation): string {
  const { view, cause, finding } = explanation;
  if (finding?.repair) return "put the repair in the test as it is";
  if (finding?.causes[0]?.kind === "text_changed") {
    return "the app may be at fault, so ask the user whether the new text is right before you change the test";
  }
  if (cause && decideBlame(explanation) !== "unknown") return nextStepText(explanation);
  if (!view) return "run the test again, or pause it there and call connect_to_session";
  if (finding?.closest.length) {
    return "a look-alike is not a repair: confirm it first with get_page_source, which now shows this recorded screen";
  }
  return "call get_page_source or screenshot, which now show this recorded screen";
}
