// Checking a test's locator: exactly what its driver would do with it.
import { type Call, mapPaced } from "../core/call.ts";
import type { UiElement } from "../core/element.ts";
import { UserError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import type { View } from "../screen/refs.ts";
import type { Screen } from "../screen/screen.ts";
import { counterparts } from "./diagnose/counterpart.ts";
import { MOST_CLOSEST } from "./diagnose/similar.ts";
import { explain, type Finding, judge } from "./finding.ts";
import { matchLocator, orNoMatches } from "./match/match.ts";
import { findText } from "./match/search.ts";
import type { Search } from "./syntax/target.ts";

export type CheckProblem = { code: "too_many_locators"; count: number };

async function run(search: Search, screen: Screen): Promise<UiElement[]> {
  return search.kind === "text" ? findText(search, screen, "whole") : await matchLocator(search.locator, screen);
}

async function compareWithBaseline(finding: Finding, screen: Screen, baseline: Screen): Promise<void> {
  const { target, verdict, notes } = finding;
  if (!target || target.kind === "ref" || verdict === "unchecked") return;
  const before = await run(target, baseline).catch(orNoMatches);
  if (before.length !== 1) {
    if (verdict !== "unique") notes.push({ kind: "no_guide", count: before.length });
    return;
  }
  const now = counterparts(before[0], baseline, screen, MOST_CLOSEST);
  if (verdict === "unique" && (now.length === 0 || now.includes(finding.matches[0]))) return;
  if (now.length > 0) finding.closest = now;
  notes.push({ kind: now.length === 0 ? "no_counterpart" : verdict === "unique" ? "other_element" : "counterpart" });
}

/** What a test's locator finds on the screen, and if that is not one element, why. It worked on `baseline`. */
export async function checkLocator(input: string, view: View, baseline?: Screen): Promise<Finding> {
  const finding = await judge(input, view, (search) => run(search, view.screen));
  await explain(finding, view.screen);
  if (baseline) await compareWithBaseline(finding, view.screen, baseline);
  if (finding.verdict === "unique" && finding.target!.kind !== "locator") finding.notes.push({ kind: "not_a_locator" });
  return finding;
}

/** A page object's locators against one screen, in the order given. */
export async function checkAll(inputs: string[], view: View, baseline?: Screen, call?: Call): Promise<Finding[]> {
  if (inputs.length > LIMITS.locatorsPerCall) {
    throw new UserError<CheckProblem>({ code: "too_many_locators", count: inputs.length });
  }
  return await mapPaced(inputs, (input) => checkLocator(input, view, baseline), call);
}
