// Checks a test's locator: says exactly what its driver would do with it, and how durable it is.
import { type Call, mapPaced } from "../core/call.ts";
import type { UiElement } from "../core/element.ts";
import { UserError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { isMoreDurable, type Suggestion, type Tier } from "../core/locator.ts";
import type { View } from "../screen/refs.ts";
import type { Screen } from "../screen/screen.ts";
import { compareWithBaseline } from "./baseline.ts";
import type { Note } from "./cause.ts";
import { explain, type Finding, judge } from "./finding.ts";
import { matchLocator, orNoMatches } from "./match/match.ts";
import { findText } from "./match/search.ts";
import { findReplacement } from "./replacement.ts";
import { bestLocator } from "./suggest/suggest.ts";
import type { Search, Target } from "./syntax/target.ts";
import { findTextTests } from "./text_tests.ts";
import { gradeLocator } from "./tier.ts";

export type CheckProblem = { code: "too_many_locators"; count: number };

async function findAll(search: Search, screen: Screen): Promise<UiElement[]> {
  return search.kind === "locator" ? await matchLocator(search.locator, screen) : findText(search, screen, "whole");
}

async function addBaseline(finding: Finding, baseline: Screen, screen: Screen): Promise<Finding> {
  const { target, verdict } = finding;
  if (!target || target.kind === "ref" || verdict === "unchecked" || verdict === "invalid") return finding;
  const found = await findAll(target, baseline).catch(orNoMatches);
  return await compareWithBaseline({ ...finding, target }, found, baseline, screen);
}

async function findTier(target: Target, element: UiElement, screen: Screen): Promise<Tier | undefined> {
  if (target.kind === "locator") return await gradeLocator(target.locator, element, screen);
  return target.kind === "ref" ? "position" : "text";
}

/** Users are told to replace a positional locator, so its replacement must test the same texts and states. */
async function findBest(
  target: Target,
  tier: Tier | undefined,
  element: UiElement,
  screen: Screen,
): Promise<Suggestion | undefined> {
  const tests = target.kind === "locator" && tier === "position"
    ? await findTextTests(target.locator, element, screen)
    : [];
  if (target.kind !== "locator" || tests.length === 0) return bestLocator(element, screen);
  return await findReplacement(element, screen, tests, target.locator, []);
}

/** For a locator that finds one element, adds its tier to the finding, and a more durable locator if there is one. */
export async function assess(finding: Finding, screen: Screen): Promise<void> {
  const { target, verdict, matches: [element] } = finding;
  if (verdict !== "unique" || !target || !element) return;
  const isLocator = target.kind === "locator";
  finding.tier = await findTier(target, element, screen);
  const best = finding.tier === "stable" ? undefined : await findBest(target, finding.tier, element, screen);
  const isWrongElement = finding.notes.some(({ kind }) => kind === "other_element");
  if (!isWrongElement && (!isLocator || (best && finding.tier && isMoreDurable(best.tier, finding.tier)))) {
    finding.better = best;
  }
  if (!isLocator) finding.notes.push({ kind: "not_a_locator" });
}

const UNSAFE_NOTES: Set<Note["kind"]> = new Set(["not_a_locator", "cut_short", "other_element"]);

/** Returns true when a test can rely on the locator: it finds the right element, in a whole source, not by position. */
export function isSafe({ verdict, tier, notes }: Finding): boolean {
  return verdict === "unique" && tier !== "position" && !notes.some(({ kind }) => UNSAFE_NOTES.has(kind));
}

/** Says what a locator finds, and if that is not one element, why. `baseline` is a screen on which it worked. */
export async function checkLocator(input: string, view: View, baseline?: Screen): Promise<Finding> {
  const { screen } = view;
  const alone = await judge(input, view, (search) => findAll(search, screen));
  await explain(alone, screen);
  const finding = baseline ? await addBaseline(alone, baseline, screen) : alone;
  await assess(finding, screen);
  if (screen.incomplete && finding.verdict !== "invalid") finding.notes.push({ kind: "cut_short" });
  return finding;
}

/** Checks several locators against one screen, in the order given. */
export async function checkAll(inputs: string[], view: View, baseline?: Screen, call?: Call): Promise<Finding[]> {
  if (inputs.length > LIMITS.locatorsPerCall) {
    throw new UserError<CheckProblem>({ code: "too_many_locators", count: inputs.length });
  }
  return await mapPaced(inputs, (input) => checkLocator(input, view, baseline), call);
}
