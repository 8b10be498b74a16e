// Judges a locator that finds something on a current screen: it is ok, ambiguous or fragile.
import { isMoreDurable, type Suggestion, type Tier } from "../../core/locator.ts";
import { bestLocator, suggest } from "../../locator/suggest/suggest.ts";
import type { SuiteLocator } from "../finds/find.ts";
import { checkOnScreen } from "./check.ts";
import { type ExpectedMatches, findFailingScreen } from "./expected_matches.ts";
import { type Hits, matchesOn } from "./hits.ts";
import type { Judgement } from "./judgement.ts";
import { findVolatileValue, isShownAmount } from "./volatile.ts";

/** True when some use of the locator asks for all matches, or searches only under an element. */
export function allowsSeveralMatches({ finds }: SuiteLocator): boolean {
  return finds.some(({ use }) => use?.isMany || use?.isScoped);
}

/** Finds the best locator that is more durable than `tier`, is not fragile, and works on all the old one's screens. */
async function findBetterLocator(
  tier: Tier,
  expectedMatches: ExpectedMatches,
): Promise<Pick<Judgement, "better" | "neededOn">> {
  const [[{ screen }, [element]], ...otherScreens] = expectedMatches;
  const isImprovement = (each: Suggestion) => isMoreDurable(each.tier, tier) && !findVolatileValue(each, element);
  // The best suggestion alone costs far less than the whole list, and is usually the answer.
  const best = bestLocator(element, screen);
  if (!best || !isMoreDurable(best.tier, tier)) return {};
  if (isImprovement(best) && !await findFailingScreen(best, otherScreens)) return { better: best };
  let neededOn: Judgement["neededOn"];
  for (const better of suggest(element, screen).filter(isImprovement)) {
    const failedScreen = await findFailingScreen(better, otherScreens);
    if (!failedScreen) return { better };
    neededOn ??= failedScreen;
  }
  return { neededOn };
}

export async function judgeWorkingLocator(
  of: SuiteLocator,
  hits: Hits,
  { isPositional, clientThrows, wasFound }: { isPositional: boolean; clientThrows: boolean; wasFound: boolean },
): Promise<Judgement> {
  // The locator is taken to be meant for the screen on which it has the fewest matches.
  const expectedMatches = [...hits].sort(([, a], [, b]) => a.length - b.length);
  const [[screen, matches]] = expectedMatches;
  const ok: Judgement = { of, status: "ok", screens: [...hits.keys()], causes: [], expectedMatches };
  const positional: Judgement = { ...ok, status: "fragile", reason: { code: "positional" } };
  if (allowsSeveralMatches(of)) return isPositional ? positional : ok;
  if (matches.length > 1) {
    const fallbackMatches = await Promise.all(of.fallbacks.map(({ locator }) => matchesOn(locator, screen)));
    if (fallbackMatches.some(({ length }) => length === 1)) return ok;
    return { ...ok, status: "ambiguous", reason: { code: "several", count: matches.length, clientThrows } };
  }
  const { tier, better } = await checkOnScreen(of.locator, screen);
  const value = tier === "position" ? undefined : findVolatileValue(of.locator, matches[0]);
  if (value !== undefined) {
    // The test expected this amount and passed, so the amount is its assertion and no accident.
    if (wasFound && isShownAmount(value, matches[0])) return ok;
    const advice = await findBetterLocator("position", expectedMatches);
    return { ...ok, status: "fragile", reason: { code: "volatile", value }, ...advice };
  }
  const advice = better && await findBetterLocator(tier!, expectedMatches);
  return { ...tier === "position" ? positional : ok, ...advice };
}
