// Prints findings. The tools, the command line and the CI log all use this wording.
import type { Locator, Syntax } from "../../../core/locator.ts";
import { escapeInvisible, excerpt, indent, plural } from "../../../core/text.ts";
import type { Cause } from "../../../locator/cause.ts";
import { isSafe } from "../../../locator/check.ts";
import type { Finding, Repair, Verdict } from "../../../locator/finding.ts";
import { codeLines } from "../../../locator/syntax/frame_code.ts";
import { printLocator } from "../../../locator/syntax/target.ts";
import { onePerControl } from "../../../screen/control.ts";
import type { View } from "../../../screen/refs.ts";
import { wordCauses, wordEvidence, wordNotes } from "./cause.ts";
import { elementWithLocator, suggestionLines, suggestionsJson } from "./suggestion.ts";
import { lineInRow } from "../screen/tree.ts";

/** Shows the caller's own input back, on one line. */
export function echo(input: string): string {
  return excerpt(input, 600);
}

export function noteLines({ notes }: Finding): string[] {
  return wordNotes(notes).map((note) => `Note: ${escapeInvisible(note)}`);
}

const MAX_CANDIDATES = 8;

const isInsideFrame = (cause?: Cause): boolean => cause?.kind === "frame" && cause.inside !== undefined;

function replacementLines({ element, locator }: Repair, view: View, syntax?: Syntax): string[] {
  return [lineInRow(view, element), ...suggestionLines(locator, syntax).map(indent)];
}

/** Lists the finding's repair, its text change or its look-alikes. */
function proposalLines(finding: Finding, view: View, syntax?: Syntax): string[] {
  const { repair, textChange, closest, corrected, causes } = finding;
  const isWorthShowing = corrected && (!repair || printLocator(corrected) !== printLocator(repair.locator));
  const correctedLines = isWorthShowing
    ? [`Yours with one edit finds ${view.refOf(closest[0])}: ${printLocator(corrected)}`]
    : [];
  if (repair) {
    const lines = [...replacementLines(repair, view, syntax), ...correctedLines];
    return [`Repair (sure: ${wordEvidence(repair.evidence)}):`, ...lines.map(indent)];
  }
  if (textChange) {
    const title = "Text change (this may be a bug in the app; use this locator only if the new text is right):";
    return [title, ...replacementLines(textChange, view, syntax).map(indent)];
  }
  const lines = [...closest.flatMap((element) => elementWithLocator(view, element, syntax)), ...correctedLines];
  const title = isInsideFrame(causes[0])
    ? "There, with the steps that reach it:"
    : "Look-alikes (may be different elements):";
  return closest.length > 0 ? [title, ...lines.map(indent)] : [];
}

/** Lists the cause, and then the elements that matched or may have been meant. */
export function evidenceLines(finding: Finding, view: View, syntax?: Syntax, most = MAX_CANDIDATES): string[] {
  const { verdict, matches, causes, target, tier, better } = finding;
  const isJudged = verdict === "unique" && (target?.kind === "locator" || tier !== undefined);
  const controls = onePerControl(view.screen, matches);
  const shown = controls.slice(0, most).flatMap((match) =>
    isJudged ? [lineInRow(view, match)] : elementWithLocator(view, match, syntax, controls.length > 1)
  );
  const [betterLine, ...betterCode] = better ? suggestionLines(better, syntax) : [];
  return [
    ...causes.length > 0 ? [`Cause: ${escapeInvisible(wordCauses(causes))}`] : [],
    ...noteLines(finding),
    ...shown,
    ...controls.length > most ? [`… and ${controls.length - most} more`] : [],
    ...tier === "position" && target?.kind === "locator"
      ? ["Fragile: it goes by position, and breaks when the layout changes"]
      : [],
    ...better ? [`Better: ${betterLine}`, ...betterCode] : [],
    ...proposalLines(finding, view, syntax),
  ];
}

export function findingLines(finding: Finding, view: View, syntax?: Syntax): string[] {
  const { verdict, count = finding.matches.length } = finding;
  const aside = verdict === "ambiguous" ? ` (${count})` : "";
  return [`${verdict}${aside}: ${echo(finding.input)}`, ...evidenceLines(finding, view, syntax, 3).map(indent)];
}

export function tallyLine(findings: Finding[]): string {
  const groups = Map.groupBy(findings, ({ verdict }): Verdict => verdict);
  const counts = [...groups].map(([verdict, { length }]) => `${length} ${verdict}`).join(", ");
  const repairs = findings.filter(({ repair }) => repair).length;
  const textChanges = findings.filter(({ textChange }) => textChange).length;
  return [
    `${plural(findings.length, "locator")}: ${counts}`,
    ...repairs > 0 ? [plural(repairs, "sure repair")] : [],
    ...textChanges > 0 ? [plural(textChanges, "text change")] : [],
  ].join("; ");
}

/** A row of `check --json`. */
export function findingJson(finding: Finding, view: View, syntax?: Syntax): object {
  const { tier, better, repair, textChange, corrected } = finding;
  const withCode = ({ using, value, via }: Locator) => ({
    using,
    value,
    via,
    code: syntax && codeLines({ using, value, via }, syntax).join("\n"),
  });
  return {
    locator: finding.input,
    verdict: finding.verdict,
    nodes: finding.matches.map(({ node }) => node),
    kind: finding.causes[0]?.kind,
    tier,
    better: better && { ...withCode(better), tier: better.tier },
    repair: repair &&
      { node: repair.element.node, ...withCode(repair.locator), evidence: wordEvidence(repair.evidence) },
    textChange: textChange && {
      node: textChange.element.node,
      from: textChange.from,
      to: textChange.to,
      ...withCode(textChange.locator),
      evidence: wordEvidence(textChange.evidence),
    },
    corrected: corrected && withCode(corrected),
    cause: wordCauses(finding.causes) || undefined,
    notes: wordNotes(finding.notes),
    closest: finding.closest.map((element) => ({
      node: element.node,
      locators: suggestionsJson(view, element, syntax),
    })),
  };
}

/** Returns the next step for a target that missed. `otherwise` is the step when no element is close. */
export function stepAfterMiss({ repair, closest, causes }: Finding, view: View, otherwise: string): string {
  if (isInsideFrame(causes[0])) return "repeat the call with its ref; a test needs the steps shown";
  if (repair) return `repeat the call with ${view.refOf(repair.element)}; a test can take the repair as it is`;
  return closest.length > 0
    ? `use a look-alike only if you can tell that it is the element meant; otherwise ${otherwise}`
    : otherwise;
}

/** Returns the next step for a test's locators. It has one part for each kind of result among the findings. */
export function stepAfterCheck(findings: Finding[]): string {
  if (findings.every(isSafe)) return "these are safe to use on this screen";
  const open = findings.filter(({ repair, textChange, verdict, causes }) =>
    !repair && !textChange && verdict !== "unique" && !isInsideFrame(causes[0])
  );
  const steps: [isCalledFor: boolean, step: string][] = [
    [findings.some(({ notes }) => notes.some(({ kind }) => kind === "cut_short")), "capture the source again"],
    [findings.some(({ repair }) => repair), "put each Repair in the test as it is"],
    [
      findings.some(({ textChange }) => textChange),
      "a Text change may be a bug in the app: ask before updating the test",
    ],
    [findings.some(({ causes }) => isInsideFrame(causes[0])), "enter each frame or shadow root by the steps shown"],
    [findings.some((each) => each.better && !isSafe(each)), "prefer each Better locator"],
    [
      open.some(({ verdict }) => verdict === "ambiguous"),
      "for an ambiguous one, take the locator of the match you meant",
    ],
    [open.some(({ closest }) => closest.length > 0), "a look-alike is not a repair: confirm it on the screen first"],
    [
      open.some(({ verdict, closest }) => verdict !== "ambiguous" && closest.length === 0),
      "act on each remaining Cause",
    ],
  ];
  return steps.flatMap(([isCalledFor, step]) => isCalledFor ? [step] : []).join("; ") ||
    "these work now, but are not safe: ask for a test id where one goes by position, and check each Note";
}
