// What a test's locator and a tool's target have in common: the finding, and how one is reached and explained.
import type { UiElement } from "../core/element.ts";
import { LocatorProblem } from "../core/errors.ts";
import type { Locator } from "../core/locator.ts";
import type { View } from "../screen/refs.ts";
import type { Screen } from "../screen/screen.ts";
import { causeOf, CodedProblem, type Diagnosis, type Note } from "./cause.ts";
import { diagnose, diagnoseText, misspelt } from "./diagnose/diagnose.ts";
import { cautionsAbout } from "./match/match.ts";
import { parseTarget, type Search, type Target } from "./syntax/target.ts";

export type Verdict = "unique" | "ambiguous" | "missing" | "invalid" | "unchecked";

export interface Finding extends Diagnosis {
  /** As it was given. */
  input: string;
  target?: Target;
  verdict: Verdict;
  matches: UiElement[];
  /** The driver's own count, when it was asked; `matches` then holds those that we could place. */
  count?: number;
  notes: Note[];
  /** Set when our engine cannot judge the locator and a driver safely could. */
  askDriver?: Locator;
}

export function verdictOf(count: number): Verdict {
  return count === 0 ? "missing" : count === 1 ? "unique" : "ambiguous";
}

/** The verdict on an input, with no diagnosis. `run` says what anything but a ref finds. */
export async function judge(
  input: string,
  view: View,
  run: (search: Search) => Promise<UiElement[]>,
): Promise<Finding> {
  const finding: Finding = { input, verdict: "missing", matches: [], causes: [], closest: [], notes: [] };
  try {
    const target = finding.target = parseTarget(input);
    if (target.kind === "ref") {
      if (!view.wasIssued(target.ref)) throw new CodedProblem("invalid", { kind: "ref_unknown" });
      const element = view.elementOf(target.ref);
      if (element) finding.matches = [element];
      else finding.causes = [{ kind: "ref_gone" }];
    } else finding.matches = await run(target);
    finding.verdict = verdictOf(finding.matches.length);
  } catch (error) {
    if (!(error instanceof LocatorProblem)) throw error;
    [finding.verdict, finding.causes] = [error.kind === "invalid" ? "invalid" : "unchecked", [causeOf(error)]];
    if (error.kind === "unchecked" && finding.target?.kind === "locator") finding.askDriver = finding.target.locator;
  }
  return finding;
}

/** Adds why it does not find one element, and what it may have been meant for. */
export async function explain(finding: Finding, screen: Screen): Promise<void> {
  const { target, verdict } = finding;
  if (!target || target.kind === "ref") return;
  if (target.kind === "locator" && verdict !== "invalid") finding.notes = await cautionsAbout(target.locator, screen);
  if (finding.askDriver) finding.closest = await misspelt(finding.askDriver, screen);
  if (verdict !== "missing" && verdict !== "invalid") return;
  const { causes, closest } = target.kind === "locator"
    ? await diagnose(target.locator, screen, verdict === "missing")
    : diagnoseText(target, screen);
  finding.closest = closest;
  if (verdict === "missing") finding.causes = causes;
}
