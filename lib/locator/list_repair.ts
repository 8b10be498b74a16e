// Repairs a locator that finds several elements, such as the names in a list, after their shared id has been renamed.
//
// Input: the locator, its matches on the baseline, and both screens. Output: a repair, or nothing.
// 1. Each old match must still be there, be usable, and say what it said.
// 2. Put the new id into the locator in place of the old one. Nothing else in the locator changes.
// 3. That locator must find exactly those elements, in the same order. So a list with a row more or less, or in another
//    order, gets no repair.
//
// Example: `id=name` found "Tent" and "Rope". Both now have the id `title`, so the repair is `id=title`.
import { matchElement } from "../compare/elements.ts";
import { compareShownText } from "../compare/shown_text.ts";
import type { UiElement } from "../core/element.ts";
import type { Locator } from "../core/locator.ts";
import { localId } from "../core/naming.ts";
import { factsOf } from "../screen/control.ts";
import type { Screen } from "../screen/screen.ts";
import type { Repair } from "./finding.ts";
import { matchOrNone } from "./match/match.ts";
import { gradeLocator } from "./tier.ts";

function isUnchanged(old: UiElement, baseline: Screen, now: UiElement, screen: Screen): boolean {
  const change = compareShownText(old, baseline, now, screen);
  const isDisabled = factsOf(baseline, old).enabled && !factsOf(screen, now).enabled;
  return (!change || change.isOnlyData) && !isDisabled && !(old.visible && now.flaggedHidden);
}

/** Lists the locator with each id of `old` replaced by that of `now`, where the id is its whole value or is quoted. */
function swapIds({ using, value }: Locator, old: UiElement, now: UiElement): Locator[] {
  return old.fields.filter(({ kind }) => kind === "id").flatMap(({ attr, value: from }) => {
    const to = now.fields.find((field) => field.kind === "id" && field.attr === attr)?.value;
    if (to === undefined) return [];
    if (value === from || value === localId(from)) return [{ using, value: value === from ? to : localId(to) }];
    // An id with a quote or a backslash would need another escape in each query language.
    if (/["'\\]/.test(to)) return [];
    return ['"', "'"].map((quote) => ({
      using,
      value: value.replaceAll(quote + from + quote, () => quote + to + quote),
    }));
  });
}

/** `found` holds the locator's matches on the baseline. There are at least two. */
export async function repairList(
  broken: Locator,
  found: UiElement[],
  baseline: Screen,
  screen: Screen,
): Promise<Repair | undefined> {
  const first = screen.incomplete ? undefined : matchElement(found[0], baseline, screen);
  if (!first) return undefined;
  for (const locator of swapIds(broken, found[0], first.element)) {
    const elements = await matchOrNone(locator, screen);
    const isSame = (old: UiElement, i: number) =>
      matchElement(old, baseline, screen)?.element === elements[i] && isUnchanged(old, baseline, elements[i], screen);
    if (elements.length !== found.length || !found.every(isSame)) continue;
    const tier = await gradeLocator(locator, elements[0], screen) ?? "text";
    const suggestion = { ...locator, tier, reason: { risks: [] } };
    return { element: elements[0], elements, locator: suggestion, evidence: { kind: first.evidence } };
  }
  return undefined;
}
