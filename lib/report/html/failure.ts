// The evidence for each failure: its locators, the notes on it, and its screens.
//
// Explaining a failure parses its screens, so each is explained once and only its markup is kept. The most important
// failures go first, because the page's budget for screens may run out.
import type { Locator, Syntax } from "../../core/locator.ts";
import { oneLine } from "../../core/text.ts";
import { bestLocator } from "../../locator/suggest/suggest.ts";
import { codeLines } from "../../locator/syntax/frame_code.ts";
import { printLocator } from "../../locator/syntax/target.ts";
import type { Reviewed } from "../../recorder/analyze/review.ts";
import type { RunCause } from "../../recorder/diagnose/cause.ts";
import type { Explanation } from "../../recorder/diagnose/explain.ts";
import { findOf } from "../../recorder/trace/subject.ts";
import type { BuildReport } from "../build/model.ts";
import { wordEvidence } from "../text/locators/cause.ts";
import { noteLines } from "../text/locators/finding.ts";
import { causeNotes, recordNotes } from "../text/recorder/record.ts";
import { withGrade } from "../text/recorder/run.ts";
import { causeText } from "../text/recorder/run_cause.ts";
import { findText } from "../text/recorder/steps.ts";
import { type Html, markup } from "./markup.ts";
import { renderRow } from "./parts.ts";
import { type Figures, renderFigures } from "./screens/figures.ts";
import { Gallery } from "./screens/gallery.ts";

export interface Evidence {
  cause: string;
  /** The locator that failed, what could replace it, and the notes. */
  facts: Html;
  figures?: Figures;
  /** The locator that is sure to find the same element. */
  repair?: string;
}

export interface CollectedEvidence {
  /** A failure past the limits has no entry. */
  evidence: Map<Reviewed, Evidence>;
  gallery: Gallery;
  omissions: string[];
}

/** For these causes, the page gives the locator of the element that the test should use instead. */
const CAUSES_WITH_OTHER_ELEMENT: RunCause["kind"][] = ["outside_scope", "leaves_scope", "not_a_field"];
const MAX_MATCHES = 3;
const MAX_EXPLAINED = 400;
/** How many possibly expected records are explained, and how many last screens. */
const MAX_DOUBTFUL = 30;

function renderLocators({ record, cause, finding, view }: Explanation, syntax?: Syntax): Html {
  const row = (label: string, locator?: Locator, tone?: string) =>
    locator && renderRow(label, syntax ? codeLines(locator, syntax).join("\n") : printLocator(locator), tone);
  const find = record.kind === "miss" && findOf(record.subject);
  const { repair, textChange, closest = [] } = finding ?? {};
  const lookAlikes = repair || textChange ? [] : closest;
  const isInstead = cause?.element && CAUSES_WITH_OTHER_ELEMENT.includes(cause.kind);
  return markup`${[
    find &&
    renderRow(
      record.matches ? "Ambiguous" : "Not found",
      oneLine(findText(find), 2000),
      repair || isInstead ? "failed" : "",
    ),
    repair &&
    [row("Repair", repair.locator, "passed"), markup`<p class="faint">Sure: ${wordEvidence(repair.evidence)}.</p>`],
    isInstead && row("Instead", bestLocator(cause.element!, view!.screen), "passed"),
    textChange && [
      renderRow("Old text", oneLine(textChange.from, 2000)),
      renderRow("New text", oneLine(textChange.to, 2000), "failed"),
      markup`<p class="faint">This may be a bug in the app. If the new text is right, audit --update-text patches the test.</p>`,
    ],
    cause?.kind === "several_matches" &&
    cause.matches.slice(0, MAX_MATCHES).map((element) => row("Match", bestLocator(element, view!.screen))),
    lookAlikes.map((element) => row("Look-alike", bestLocator(element, view!.screen))),
    lookAlikes.length > 0 && markup`<p class="faint">A look-alike may be a different element.</p>`,
  ]}`;
}

function renderFacts(explanation: Explanation, syntax?: Syntax): Html {
  const { finding } = explanation;
  const notes = [...recordNotes(explanation), ...causeNotes(explanation), ...finding ? noteLines(finding) : []];
  return markup`${renderLocators(explanation, syntax)}${notes.map((note) => markup`<p class="faint">${note}</p>`)}`;
}

export async function collectEvidence({ review, groups, explain, syntax }: BuildReport): Promise<CollectedEvidence> {
  const certain = new Set([
    ...groups.map(({ failures }) => failures[0]),
    ...review.failures.filter(({ test }) => test?.outcome === "flaky"),
    ...withGrade(review, "likely"),
  ]);
  const doubtful = (["last screen", "possible"] as const).flatMap((grade) =>
    withGrade(review, grade).filter((failure) => !certain.has(failure)).slice(0, MAX_DOUBTFUL)
  );
  const chosen = [...[...certain].slice(0, MAX_EXPLAINED), ...doubtful];
  // A page is written after every run, so a green build's must be quick to make.
  const isGreen = certain.size === 0;
  const gallery = new Gallery(chosen.length, syntax);
  const evidence = new Map<Reviewed, Evidence>();
  for (const failure of chosen) {
    const explanation = await explain(failure.recorded);
    evidence.set(failure, {
      cause: causeText(explanation),
      facts: renderFacts(explanation, syntax),
      figures: await renderFigures(failure.recorded, explanation, gallery, isGreen),
      repair: explanation.finding?.repair && printLocator(explanation.finding.repair.locator),
    });
  }
  const unexplained = review.failures.length - chosen.length;
  const omissions = [
    isGreen && chosen.some(({ recorded }) => recorded.hasSource) &&
    "screenshots and the inspector, since nothing is known to have failed",
    unexplained > 0 && `the screens and locators of ${unexplained} of the ${review.failures.length} records`,
    ...gallery.listOmissions(),
  ];
  return { evidence, gallery, omissions: omissions.filter((each) => each !== false) };
}
