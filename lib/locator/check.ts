// Checking a test's locator: exactly what its driver would do with it.
import { type Call, mapPaced } from "../core/call.ts";
import type { UiElement } from "../core/element.ts";
import { UserError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { isMoreDurable } from "../core/locator.ts";
import type { View } from "../screen/refs.ts";
import type { Screen } from "../screen/screen.ts";
import { comparisonOf, sureCounterpart } from "./diagnose/counterpart.ts";
import { likelyCounterparts } from "./diagnose/likely_counterparts.ts";
import { MAX_CLOSEST } from "./diagnose/similar.ts";
import { isSameThing } from "./diagnose/sure.ts";
import { explain, type Finding, judge, repairTo } from "./finding.ts";
import { matchLocator, matchOrNone, orNoMatches } from "./match/match.ts";
import { findText } from "./match/search.ts";
import { bestLocator } from "./suggest/suggest.ts";
import type { Search } from "./syntax/target.ts";
import { tierOf } from "./tier.ts";

export type CheckProblem = { code: "too_many_locators"; count: number };

async function run(search: Search, screen: Screen): Promise<UiElement[]> {
  return search.kind === "locator" ? await matchLocator(search.locator, screen) : findText(search, screen, "whole");
}

async function compareWithBaseline(finding: Finding, screen: Screen, baseline: Screen): Promise<void> {
  const { target, verdict, notes, matches, repair } = finding;
  if (!target || target.kind === "ref" || verdict === "unchecked" || verdict === "invalid") return;
  const before = await run(target, baseline).catch(orNoMatches);
  const [old] = before;
  if (before.length !== 1) {
    if (verdict !== "unique") notes.push({ kind: "no_guide", count: before.length });
    return;
  }
  if (verdict === "missing" && !comparisonOf(baseline, screen).isSameScreen) {
    // Whatever resembles it on another screen is another element.
    finding.causes.push({ kind: "other_screen" });
    [finding.repair, finding.corrected] = [undefined, undefined];
    if (finding.closest.length === 0) finding.closest = likelyCounterparts(old, baseline, screen, MAX_CLOSEST);
    return;
  }
  const sure = sureCounterpart(old, baseline, screen);
  const now = sure ? [sure.element] : likelyCounterparts(old, baseline, screen, MAX_CLOSEST);
  if (verdict === "unique") {
    if (now.length === 0 || now.some((element) => isSameThing(element, matches[0]))) return;
    notes.push({ kind: "other_element" });
  }
  if (repair && !sure) {
    // What stood beside the old element under that name is not what it has become.
    const stood = await matchOrNone(repair.locator, baseline);
    if (stood.every((element) => isSameThing(element, old))) return;
  }
  if (now[0] !== finding.closest[0]) finding.corrected = undefined;
  finding.repair = sure && repairTo(sure.element, sure.evidence, screen);
  // The locator was right and the element is here, so neither it nor the screen is to blame.
  if (finding.repair && verdict === "missing") finding.causes = [{ kind: "changed" }];
  finding.closest = now;
  if (!finding.repair) notes.push({ kind: now.length === 0 ? "no_counterpart" : "unsure_counterpart" });
}

/** Adds how durable a locator that works is, and a more durable one if there is any. */
export async function assess(finding: Finding, screen: Screen): Promise<void> {
  const { target, verdict, matches: [element] } = finding;
  if (verdict !== "unique" || !target || !element) return;
  const isLocator = target.kind === "locator";
  finding.tier = isLocator
    ? await tierOf(target.locator, element, screen)
    : target.kind === "ref"
    ? "position"
    : "text";
  const best = finding.tier === "stable" ? undefined : bestLocator(element, screen);
  const isWrongElement = finding.notes.some(({ kind }) => kind === "other_element");
  if (!isWrongElement && (!isLocator || (best && finding.tier && isMoreDurable(best.tier, finding.tier)))) {
    finding.better = best;
  }
  if (!isLocator) finding.notes.push({ kind: "not_a_locator" });
}

/** True when a test can rely on it: a driver's locator that finds the right element, not by position, in a whole source. */
export function isSafe({ verdict, tier, notes }: Finding): boolean {
  const doubts = notes.some(({ kind }) => kind === "not_a_locator" || kind === "cut_short" || kind === "other_element");
  return verdict === "unique" && tier !== "position" && !doubts;
}

/** What a test's locator finds on the screen, and if that is not one element, why. It worked on `baseline`. */
export async function checkLocator(input: string, view: View, baseline?: Screen): Promise<Finding> {
  const { screen } = view;
  const finding = await judge(input, view, (search) => run(search, screen));
  await explain(finding, screen);
  if (baseline) await compareWithBaseline(finding, screen, baseline);
  await assess(finding, screen);
  if (screen.incomplete && finding.verdict !== "invalid") finding.notes.push({ kind: "cut_short" });
  return finding;
}

/** A page object's locators against one screen, in the order given. */
export async function checkAll(inputs: string[], view: View, baseline?: Screen, call?: Call): Promise<Finding[]> {
  if (inputs.length > LIMITS.locatorsPerCall) {
    throw new UserError<CheckProblem>({ code: "too_many_locators", count: inputs.length });
  }
  return await mapPaced(inputs, (input) => checkLocator(input, view, baseline), call);
}
