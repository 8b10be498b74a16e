// Diagnoses a miss on a web page that has frames or shadow roots. There, a locator may be right and still miss, because the
// test searched the wrong frame.
import { fieldOf, type UiElement } from "../../core/element.ts";
import type { Locator } from "../../core/locator.ts";
import { isUnread, type Scope, type Scopes, type Screen } from "../../screen/screen.ts";
import type { Diagnosis } from "../cause.ts";
import { Budget } from "../match/shared/budget.ts";
import { matchInScope, matchLocator, orNoMatches } from "../match/match.ts";
import { diagnose } from "./diagnose.ts";
import { MAX_CLOSEST } from "./similar.ts";

async function findInOtherScopes(locator: Locator, searched: Scope, scopes: Scopes): Promise<Diagnosis | undefined> {
  const budget = new Budget();
  const found: UiElement[] = [];
  for (const scope of scopes.all) {
    if (budget.isSpent || found.length >= MAX_CLOSEST) break;
    if (scope !== searched && scope.entrance) found.push(...await matchInScope(locator, scope).catch(orNoMatches));
  }
  if (found.length === 0) return undefined;
  const { element, into } = scopes.of(found[0]).entrance!;
  const id = fieldOf(element, "id")?.value;
  return { causes: [{ kind: "frame", id, inside: into }], closest: found.slice(0, MAX_CLOSEST) };
}

/** Follows the locator's steps into frames and shadow roots, and diagnoses the first step that misses. */
export async function diagnoseInScopes(locator: Locator, screen: Screen): Promise<Diagnosis> {
  const { scopes } = screen;
  let scope = scopes?.all[0];
  let missed: Locator = { using: locator.using, value: locator.value };
  for (const step of locator.via ?? []) {
    const [element] = await (scope ? matchInScope(step, scope) : matchLocator(step, screen)).catch(orNoMatches);
    if (!element) {
      missed = { using: step.using, value: step.value };
      break;
    }
    scope = scopes?.behind(element, step.into);
    if (!scope) return { causes: [{ kind: isUnread(element) ? "frame" : "no_structure" }], closest: [] };
  }
  const elsewhere = scope && await findInOtherScopes(missed, scope, scopes!);
  if (elsewhere) return elsewhere;
  const own = await diagnose(missed, scope?.screen() ?? screen);
  const outer = scope?.outer ?? ((element: UiElement) => element);
  const { causes } = own;
  const closest = own.closest.map(outer);
  // A fix for one step is not a whole locator, so it is not offered as one.
  if (locator.via) return { causes, closest };
  if (closest.length > 0 || !scopes) return { ...own, closest, sure: own.sure && outer(own.sure) };
  const anywhere = await diagnose(missed, screen);
  return anywhere.closest.length > 0 ? { causes: anywhere.causes, closest: anywhere.closest } : own;
}
