// A finding says what a test's locator or a tool's target finds on a screen, and why if that is not one element.
import type { UiElement } from "../core/element.ts";
import { LocatorProblem } from "../core/errors.ts";
import type { Locator, Suggestion, Tier } from "../core/locator.ts";
import type { View } from "../screen/refs.ts";
import type { Screen } from "../screen/screen.ts";
import { type Cause, causeOf, CodedProblem, type Diagnosis, type Evidence, type Note } from "./cause.ts";
import { diagnoseText } from "./diagnose/diagnose.ts";
import { diagnoseInScopes } from "./diagnose/scopes.ts";
import { findDriverQuirks, orNoMatches } from "./match/match.ts";
import { findReplacement } from "./replacement.ts";
import { parseTarget, type Search, type Target } from "./syntax/target.ts";
import { findTextTests, searchAsLocator } from "./text_tests.ts";
import { updateTest } from "./update.ts";

export type Verdict = "unique" | "ambiguous" | "missing" | "invalid" | "unchecked";

/** The same element, in which the app's user would see no difference. Its locator can replace the broken one unread. */
export interface Repair {
  element: UiElement;
  /** For a locator that is meant to find several elements: all of them. `element` is the first. */
  elements?: UiElement[];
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
  /** The locator or target, as the user wrote it. */
  input: string;
  target?: Target;
  verdict: Verdict;
  matches: UiElement[];
  /** The driver's own count, if the driver was asked. `matches` then holds the matches that we found in the source. */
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

type Find = (search: Search) => Promise<UiElement[]>;

/** Some spellings mean one locator in one client and another in the next. The reading that finds more is the one meant. */
async function findByEitherReading(finding: Finding, search: Search, find: Find): Promise<UiElement[]> {
  if (search.kind !== "locator" || !search.alternative) return await find(search);
  // A reading that we cannot judge may well work, so only an invalid reading ranks below one that finds nothing.
  const rankError = (error: unknown) =>
    orNoMatches(error).length - Number((error as LocatorProblem).kind === "invalid");
  const rank = (each: Search) => find(each).then(({ length }) => length, rankError);
  const other: Search = { kind: "locator", locator: search.alternative };
  const count = await rank(search);
  if (count > 0 || await rank(other) <= count) return await find(search);
  finding.target = other;
  finding.notes.push({ kind: "read_as", locator: other.locator });
  return await find(other);
}

/** Returns the verdict on an input, with no diagnosis. `find` resolves any target that is not a ref. */
export async function judge(input: string, view: View, find: Find): Promise<Finding> {
  const finding: Finding = { input, verdict: "missing", matches: [], causes: [], closest: [], notes: [] };
  try {
    const target = parseTarget(input);
    finding.target = target;
    if (target.kind === "ref") {
      if (!view.wasIssued(target.ref)) throw new CodedProblem("invalid", { kind: "ref_unknown" });
      const element = view.elementOf(target.ref);
      if (element) finding.matches = [element];
      else finding.causes = [{ kind: "ref_gone" }];
    } else finding.matches = await findByEitherReading(finding, target, find);
    finding.verdict = verdictOf(finding.matches.length);
  } catch (error) {
    if (!(error instanceof LocatorProblem)) throw error;
    finding.verdict = error.kind === "invalid" ? "invalid" : "unchecked";
    finding.causes = [causeOf(error)];
    if (error.kind === "unchecked" && finding.target?.kind === "locator") finding.askDriver = finding.target.locator;
  }
  return finding;
}

/** Adds to the finding why its target does not find one element, and which elements it may have been meant for. */
export async function explain(finding: Finding, screen: Screen): Promise<void> {
  const { target, verdict } = finding;
  if (!target || target.kind === "ref" || target.kind === "unreadable") return;
  const isRefused = verdict === "invalid" || finding.askDriver !== undefined;
  if (target.kind === "locator" && verdict !== "invalid") {
    finding.notes.push(...await findDriverQuirks(target.locator, screen));
  }
  if (verdict === "missing" || isRefused) await explainMiss(finding, target, screen);
}

/** Repairs a locator whose only mistakes are tolerated ones, such as the case of a label or the package of an id. */
async function repairMistake(
  written: Locator,
  corrected: Locator | undefined,
  element: UiElement,
  screen: Screen,
): Promise<Repair | undefined> {
  const tests = await findTextTests(corrected ?? written, element, screen);
  const present = tests.flatMap((test) =>
    updateTest(test, { old: element, baseline: screen, now: element, screen }) ?? []
  );
  if (present.length < tests.length) return undefined;
  const locator = await findReplacement(element, screen, present, written, corrected ? [corrected] : []);
  return locator && { element, locator, evidence: { kind: "tolerated" } };
}

const MISSPELLINGS: Set<Cause["kind"]> = new Set([
  "typo",
  "wrong_case",
  "wrong_spacing",
  "wrong_accents",
  "wrong_package",
]);
/** These causes say more than the parser's message about why a locator is invalid. */
const CAUSES_OF_INVALID: Set<Cause["kind"]> = new Set(["wrong_attribute", "wrong_language", "wrong_keyword_case"]);

/** Adds the diagnosis to a finding whose locator finds nothing, is invalid, or cannot be checked. */
export async function explainMiss(
  finding: Finding,
  target: Search & { kind: "locator" | "text" },
  screen: Screen,
): Promise<void> {
  const { causes, closest, sure, corrected } = target.kind === "locator"
    ? await diagnoseInScopes(target.locator, screen)
    : await diagnoseText(target, screen);
  if (finding.verdict === "unchecked") {
    // An unchecked locator may well work, so look-alikes are listed only for a value that no element has.
    finding.closest = MISSPELLINGS.has(causes[0]?.kind) ? closest : [];
    return;
  }
  const further = corrected ? causes.filter(({ kind }) => CAUSES_OF_INVALID.has(kind)) : [];
  finding.causes = finding.verdict === "missing" ? causes : [...finding.causes, ...further];
  finding.repair = sure && await repairMistake(searchAsLocator(target), corrected, sure, screen);
  finding.closest = finding.repair ? [finding.repair.element] : closest;
  finding.corrected = corrected;
}

const VAGUE_CAUSES: Set<Cause["kind"]> = new Set(["absent", "absent_type", "no_structure", "needs_scroll"]);

/** Returns true when the finding names a cause or an element, so that a driver's general hint would add nothing. */
export function hasLead({ closest, causes: [main] }: Finding): boolean {
  return closest.length > 0 || (main !== undefined && !VAGUE_CAUSES.has(main.kind));
}
