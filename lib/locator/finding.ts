// What a test's locator and a tool's target have in common: the finding, and how one is reached and explained.
import type { UiElement } from "../core/element.ts";
import { LocatorProblem } from "../core/errors.ts";
import type { Locator, Suggestion, Tier } from "../core/locator.ts";
import type { View } from "../screen/refs.ts";
import type { Screen } from "../screen/screen.ts";
import { causeOf, CodedProblem, type Diagnosis, type Evidence, type Note } from "./cause.ts";
import { diagnoseText } from "./diagnose/diagnose.ts";
import { diagnoseInScopes } from "./diagnose/scopes.ts";
import { cautionsAbout, orNoMatches } from "./match/match.ts";
import { bestLocator } from "./suggest/suggest.ts";
import { parseTarget, type Search, type Target } from "./syntax/target.ts";

export type Verdict = "unique" | "ambiguous" | "missing" | "invalid" | "unchecked";

/** A locator that can take the broken one's place unread. */
export interface Repair {
  element: UiElement;
  locator: Suggestion;
  evidence: Evidence;
}

/** The same element, but it says something else. That may be a bug in the app, so a person decides. */
export interface TextChange {
  element: UiElement;
  /** What the element said in the baseline, and what it says now. */
  from: string;
  to: string;
  /** Finds the element, and tests the new text wherever the broken locator tested the old text. */
  locator: Suggestion;
  evidence: Evidence;
}

export interface Finding extends Omit<Diagnosis, "sure"> {
  /** As it was given. */
  input: string;
  target?: Target;
  verdict: Verdict;
  matches: UiElement[];
  /** The driver's own count, when it was asked; `matches` then holds those that we could place. */
  count?: number;
  notes: Note[];
  /** A finding has a repair or a text change, never both. With either, `closest` holds its element alone. */
  repair?: Repair;
  textChange?: TextChange;
  /** How durable a test's locator is, when it finds one element. */
  tier?: Tier;
  better?: Suggestion;
  /** Set when our engine cannot judge the locator and a driver safely could. */
  askDriver?: Locator;
}

export function verdictOf(count: number): Verdict {
  return count === 0 ? "missing" : count === 1 ? "unique" : "ambiguous";
}

type Run = (search: Search) => Promise<UiElement[]>;

/** Where clients send different things for the same words, the reading that works is the one meant. */
async function runEitherReading(finding: Finding, search: Search, run: Run): Promise<UiElement[]> {
  if (search.kind !== "locator" || !search.alternative) return await run(search);
  // A reading that we cannot judge may well work, so only an invalid one ranks below a miss.
  const rankOf = (error: unknown) => orNoMatches(error).length - Number((error as LocatorProblem).kind === "invalid");
  const attempt = (each: Search) => run(each).then(({ length }) => length, rankOf);
  const other: Search = { kind: "locator", locator: search.alternative };
  const count = await attempt(search);
  if (count > 0 || await attempt(other) <= count) return await run(search);
  finding.target = other;
  finding.notes.push({ kind: "read_as", locator: other.locator });
  return await run(other);
}

/** The verdict on an input, with no diagnosis. `run` says what anything but a ref finds. */
export async function judge(
  input: string,
  view: View,
  run: Run,
): Promise<Finding> {
  const finding: Finding = { input, verdict: "missing", matches: [], causes: [], closest: [], notes: [] };
  try {
    const target = finding.target = parseTarget(input);
    if (target.kind === "ref") {
      if (!view.wasIssued(target.ref)) throw new CodedProblem("invalid", { kind: "ref_unknown" });
      const element = view.elementOf(target.ref);
      if (element) finding.matches = [element];
      else finding.causes = [{ kind: "ref_gone" }];
    } else finding.matches = await runEitherReading(finding, target, run);
    finding.verdict = verdictOf(finding.matches.length);
  } catch (error) {
    if (!(error instanceof LocatorProblem)) throw error;
    [finding.verdict, finding.causes] = [error.kind === "invalid" ? "invalid" : "unchecked", [causeOf(error)]];
    if (error.kind === "unchecked" && finding.target?.kind === "locator") finding.askDriver = finding.target.locator;
  }
  return finding;
}

/** Nothing is sure on a source that is cut short, and a locator that needs steps before it replaces none as it is. */
export function repairTo(element: UiElement, evidence: Evidence, screen: Screen): Repair | undefined {
  const locator = screen.incomplete ? undefined : bestLocator(element, screen);
  return locator && !locator.via ? { element, locator, evidence } : undefined;
}

/** Adds why it does not find one element, and what it may have been meant for. */
export async function explain(finding: Finding, screen: Screen): Promise<void> {
  const { target, verdict } = finding;
  if (!target || target.kind === "ref" || target.kind === "unreadable") return;
  const isRefused = verdict === "invalid" || finding.askDriver !== undefined;
  if (target.kind === "locator" && verdict !== "invalid") {
    finding.notes.push(...await cautionsAbout(target.locator, screen));
  }
  if (verdict === "missing" || isRefused) await explainMiss(finding, target, screen);
}

/** A refusal keeps its own cause, and gains only what the diagnosis could mend. */
export async function explainMiss(
  finding: Finding,
  target: Search & { kind: "locator" | "text" },
  screen: Screen,
): Promise<void> {
  const { causes, closest, sure, corrected } = target.kind === "locator"
    ? await diagnoseInScopes(target.locator, screen)
    : await diagnoseText(target, screen);
  if (finding.verdict === "unchecked") {
    // It may well work, so only a value that no element has is worth a word.
    finding.closest = /^(typo|wrong_(case|spacing|accents|package))$/.test(causes[0]?.kind) ? closest : [];
    return;
  }
  const mends = corrected ? causes.filter(({ kind }) => /^wrong_(attribute|language)$/.test(kind)) : [];
  finding.causes = finding.verdict === "missing" ? causes : [...finding.causes, ...mends];
  finding.repair = sure && repairTo(sure, { kind: "forgiven" }, screen);
  [finding.closest, finding.corrected] = [finding.repair ? [sure!] : closest, corrected];
}

/** True when the finding points somewhere, so that a driver's general hint about misses would add nothing. */
export function hasLead({ closest, causes: [main] }: Finding): boolean {
  return closest.length > 0 || !/^(absent|no_structure|needs_scroll)/.test(main?.kind ?? "absent");
}
