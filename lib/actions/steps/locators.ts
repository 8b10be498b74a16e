// Chooses the locator that a recorded step uses for an element.
//
// Input: the target that the caller gave, and the element that it led to. Output: the caller's own locator if it finds
// that element alone and is durable, and otherwise the best locator that we can suggest.
//
// For example, `css=.page-current a.back` is kept. `e12`, the text "Back", `xpath=(//a)[3]` and `css=#input-4` are not.
import type { UiElement } from "../../core/element.ts";
import type { Locator, Risk, Suggestion } from "../../core/locator.ts";
import { generatedIdSign, isNumberedId } from "../../core/naming.ts";
import { lookupOf } from "../../locator/match/lookup.ts";
import { matchOrNone, parseQuery, resolveExecutedLocator } from "../../locator/match/match.ts";
import { rankAttributes } from "../../locator/suggest/attribute_candidates.ts";
import { isGeneratedClass } from "../../locator/suggest/markup.ts";
import { bestLocator } from "../../locator/suggest/suggest.ts";
import { parseTarget } from "../../locator/syntax/target.ts";
import { gradeLocator } from "../../locator/tier.ts";
import type { Screen } from "../../screen/screen.ts";

/** A value with one of these risks is likely to differ in the next run. */
const DIFFERS_BY_RUN = new Set<Risk["code"]>(["volatile text", "generated id", "numbered id"]);
/** A value with one of these risks changes when the control is used. */
const CHANGES_WITH_USE = new Set<Risk["code"]>(["content", "own value", "own state", "placeholder"]);

export function isDurable({ tier, reason }: Suggestion): boolean {
  return tier !== "position" && !reason.risks.some(({ code }) => DIFFERS_BY_RUN.has(code));
}

export function survivesUse({ reason }: Suggestion): boolean {
  return !reason.risks.some(({ code }) => CHANGES_WITH_USE.has(code));
}

export async function findsOnly(locator: Locator, element: UiElement, screen: Screen): Promise<boolean> {
  const found = await matchOrNone(locator, screen);
  return found.length === 1 && found[0] === element;
}

/** The risks of a value that the suggestions do not grade: a CSS class, part of an id, or an attribute such as `for`. */
function findUngradedRisks(attr: string, value: string, { live }: UiElement): Risk[] {
  const isBuiltClass = live && attr === "class" && value.split(/\s+/).some(isGeneratedClass);
  const sign = isBuiltClass ? "hash" : generatedIdSign(value);
  if (sign) return [{ code: "generated id", sign }];
  return isNumberedId(value) || /\p{L}[-_]\d+\b/u.test(value) ? [{ code: "numbered id" }] : [];
}

/** The risks of the values that a locator tests, on the element itself or on any other element that it names. */
async function findRisks(written: Locator, element: UiElement, screen: Screen): Promise<Risk[]> {
  const locator = resolveExecutedLocator(written, screen);
  const query = await parseQuery(locator, screen);
  if (!query) {
    return rankAttributes(element, screen).find(({ value }) => value.endsWith(locator.value))?.risks ?? [];
  }
  return query.steps.flatMap(({ clauses }) => clauses.flatMap(({ test }) => test ?? [])).flatMap(({ attr, value }) => {
    const [named = element] = lookupOf(screen).having(attr, value);
    const graded = rankAttributes(named, screen).find((each) => each.attr === attr && each.value === value);
    return graded?.risks ?? findUngradedRisks(attr, value, element);
  });
}

async function acceptOwnLocator(target: string, element: UiElement, screen: Screen): Promise<Suggestion | undefined> {
  const parsed = parseTarget(target);
  if (parsed.kind !== "locator" || !await findsOnly(parsed.locator, element, screen)) return undefined;
  const { via = [], ...last } = parsed.locator;
  const tier = await gradeLocator(last, element, screen);
  if (!tier) return undefined;
  const risks = await findRisks(last, element, screen);
  const own: Suggestion = { ...last, tier, reason: { risks } };
  if (!isDurable(own) || !survivesUse(own)) return undefined;
  // Frames and shadow hosts are named by our own locators, which are graded. They lead to the same scope.
  return via.length === 0 ? own : { ...own, via: bestLocator(element, screen)?.via ?? via };
}

export async function chooseLocator(
  target: string | undefined,
  element: UiElement,
  screen: Screen,
): Promise<Suggestion | undefined> {
  return (target ? await acceptOwnLocator(target, element, screen) : undefined) ?? bestLocator(element, screen);
}
