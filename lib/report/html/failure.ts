// The card that shows one record in the HTML report.
import type { Locator, Syntax } from "../../core/locator.ts";
import { oneLine } from "../../core/text.ts";
import { bestLocator } from "../../locator/suggest/suggest.ts";
import { codeLines } from "../../locator/syntax/frame_code.ts";
import { printLocator } from "../../locator/syntax/target.ts";
import { matchFind } from "../../recorder/capture/capture.ts";
import type { RunCause } from "../../recorder/diagnose/cause.ts";
import { type Explanation, kindOf } from "../../recorder/diagnose/explain.ts";
import type { Attempt } from "../../recorder/analyze/attempt.ts";
import { findOf } from "../../recorder/trace/subject.ts";
import type { TestRecord, TestStep } from "../../recorder/analyze/record.ts";
import type { Reviewed } from "../../recorder/analyze/review.ts";
import { wordEvidence } from "../text/locators/cause.ts";
import { noteLines } from "../text/locators/finding.ts";
import { causeNotes, eventText, recordNotes } from "../text/recorder/record.ts";
import { failureText } from "../text/recorder/run.ts";
import { causeText } from "../text/recorder/run_cause.ts";
import { findText, stepResult, subjectText } from "../text/recorder/steps.ts";
import { type Html, markup } from "./markup.ts";
import type { Figure, Highlight } from "./screenshot.ts";

const LABELS: Record<string, string> = {
  changed: "Locator changed",
  text_changed: "Text changed",
  now_disabled: "Now disabled",
  now_hidden: "Now hidden",
  several_matches: "Several matches",
  came_late: "Came late",
  needs_scroll: "Needs a scroll",
  assertion: "Assertion",
  last_screen: "No request failed",
  dead_step: "Earlier step did nothing",
  dialog: "Dialog in front",
  system_alert: "Alert in front",
  other_app: "Another app in front",
  app_crashed: "App not running",
  stale_handle: "Stale element",
  element_gone: "Element gone",
  outside_scope: "Outside the scope",
  leaves_scope: "Outside the scope",
  not_a_field: "Not a text field",
  out_of_reach: "Out of reach",
  unrecorded: "No record",
  driver_error: "Driver error",
};

/** For these causes, the card gives the locator of the element that the test should use instead. */
const CAUSES_WITH_OTHER_ELEMENT: RunCause["kind"][] = ["outside_scope", "leaves_scope", "not_a_field"];
const MAX_MATCHES = 3;

const capitalize = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function titleOf({ recorded: { record }, attempt }: Reviewed): string {
  return oneLine(attempt.name ?? record.test ?? capitalize(eventText(record)), 200);
}

export function renderTags(explanation: Explanation, isLikely: boolean): Html {
  const { finding } = explanation;
  const defaultLabel = finding?.repair
    ? "Wrong locator"
    : finding?.verdict === "invalid"
    ? "Invalid locator"
    : "Not found";
  const label = LABELS[kindOf(explanation)] ?? (explanation.view ? defaultLabel : "No screen");
  const repaired = finding?.repair && markup` <span class="tag good">Sure repair</span>`;
  const blamed = kindOf(explanation) === "text_changed" && markup` <span class="tag">The app may be at fault</span>`;
  return markup`<span class="tag${isLikely && " bad"}">${label}</span>${repaired}${blamed}`;
}

export async function chooseHighlight({ cause, finding, view }: Explanation): Promise<Highlight | undefined> {
  if (finding?.repair) return { element: finding.repair.element, caption: "what the repair finds", isSure: true };
  if (finding?.textChange) {
    return { element: finding.textChange.element, caption: "the element whose text changed", isSure: false };
  }
  if (finding?.closest[0]) return { element: finding.closest[0], caption: "a look-alike", isSure: false };
  const read = cause?.kind === "assertion" ? cause.readings.at(-1)! : undefined;
  const element = read && findOf(read)
    ? (await matchFind(findOf(read)!, view?.screen))?.[read.nth ?? 0]
    : cause?.element;
  const caption = read
    ? "the element last read"
    : cause?.kind === "dead_step"
    ? "the earlier step's element"
    : "the element";
  return element && { element, caption, isSure: false };
}

function locatorRow(label: string, text: string, tone = ""): Html {
  return markup`<div class="locator ${tone}"><b>${label}</b><code>${text}</code></div>`;
}

function locatorRows({ record, cause, finding, view }: Explanation, syntax?: Syntax): Html {
  const row = (label: string, locator?: Locator, tone?: string) =>
    locator && locatorRow(label, syntax ? codeLines(locator, syntax).join("\n") : printLocator(locator), tone);
  const find = record.kind === "miss" && findOf(record.subject);
  const { repair, textChange, closest = [] } = finding ?? {};
  const lookAlikes = repair || textChange ? [] : closest;
  const isInstead = cause?.element && CAUSES_WITH_OTHER_ELEMENT.includes(cause.kind);
  return markup`${[
    find &&
    locatorRow(
      record.matches ? "Ambiguous" : "Not found",
      oneLine(findText(find), 2000),
      repair || isInstead ? "bad" : "",
    ),
    repair &&
    [row("Repair", repair.locator, "good"), markup`<p class="faint">Sure: ${wordEvidence(repair.evidence)}.</p>`],
    isInstead && row("Instead", bestLocator(cause.element!, view!.screen), "good"),
    textChange && [
      locatorRow("Old text", oneLine(textChange.from, 2000)),
      locatorRow("New text", oneLine(textChange.to, 2000), "bad"),
      markup`<p class="faint">This may be a bug in the app. If the new text is right, audit --update-text patches the test.</p>`,
    ],
    cause?.kind === "several_matches" &&
    cause.matches.slice(0, MAX_MATCHES).map((element) => row("Match", bestLocator(element, view!.screen))),
    lookAlikes.map((element) => row("Look-alike", bestLocator(element, view!.screen))),
    lookAlikes.length > 0 && markup`<p class="faint">A look-alike may be a different element.</p>`,
  ]}`;
}

function stepRows({ kind, subject, steps, count, error, at, matches = 0 }: TestRecord): Html | false {
  const own: TestStep[] = kind === "last screen" || kind === "unrecorded"
    ? []
    : [{ ...subject, count, at, error, matches: kind === "miss" ? matches : undefined }];
  const all = [...steps, ...own];
  const rows = all.map((step) =>
    markup`<li${own.includes(step) && markup` class="failed"`}><time>${
      (Math.max(0, step.at - all[0].at) / 1000).toFixed(2)
    } s</time>
<code>${subjectText(step, 400)} <em>${stepResult(step)}</em></code></li>`
  );
  return all.length > 0 && markup`<h4>Steps</h4><ol>${rows}</ol>`;
}

function renderTestMessage(test?: Attempt): Html | false {
  const text = test ? failureText(test) : "";
  return text !== "" && markup`<h4>The test said</h4><code>${text}</code>`;
}

export interface Card {
  anchor: string;
  /** Absent for a folded card, whose summary line already gives the title. */
  heading?: Html;
  figure?: Figure;
}

export function renderCard(reviewed: Reviewed, explanation: Explanation, card: Card, syntax?: Syntax): Html {
  const { finding, record } = explanation;
  const { attempt: test, recorded: { id } } = reviewed;
  const notes = [...recordNotes(explanation), ...causeNotes(explanation), ...finding ? noteLines(finding) : []];
  return markup`<article id="${card.anchor}" class="${card.figure?.shape}"><div>
${card.heading}${test?.suite && markup`<div class="faint">${oneLine(test.suite, 200)}</div>`}
<p class="cause">${capitalize(causeText(explanation))}</p>
${locatorRows(explanation, syntax)}${notes.map((note) => markup`<p class="faint">${note}</p>`)}
${renderTestMessage(test)}${stepRows(record)}
<p class="faint">Record ${id.split("/")[1]}, session ${oneLine(record.session.id, 100)}</p>
</div>${card.figure?.html}</article>`;
}
