// The locators that can take a judged one's place, each proven on every screen that the old one answers for.
import type { UiElement } from "../../core/element.ts";
import { byTier, isMoreDurable, type Locator, type Tier } from "../../core/locator.ts";
import { localId } from "../../core/naming.ts";
import { suggest } from "../../locator/suggest/suggest.ts";
import { tierOf } from "../../locator/tier.ts";
import { isInList } from "../../screen/rows.ts";
import { attrOf } from "../../screen/screen.ts";
import { failedDuty } from "../judge/duties.ts";
import { matchesOn, quotedIn } from "../judge/hits.ts";
import type { Judgement } from "../judge/judgement.ts";
import { volatileValue } from "../judge/volatile.ts";

/** The old locator in its own form, with one of the element's values in place of one that it spells out. */
function refilled({ of: { locator: { using, value }, home } }: Judgement, { fields }: UiElement): Locator[] {
  const spelled = new Set([value, ...quotedIn(value), ...home.kind === "text" && home.value ? [home.value] : []]);
  return [...spelled].flatMap((old) =>
    fields.filter(({ kind }) => kind !== "value")
      .flatMap((field) => localId(old) === old ? [localId(field.value), field.value] : [field.value])
      .map((text) => ({ using, value: value.replaceAll(old, () => text) }))
  );
}

/** The most durable first, and of those, one that keeps the strategy. None is less durable than a text. */
export async function replacementsFor(judgement: Judgement): Promise<Locator[]> {
  const { of: { locator: old, finds }, repair, better, corrected, duties } = judgement;
  const [{ screen }, [element]] = duties[0];
  const proposed = repair?.locator ?? better!;
  const edited = repair ? [...refilled(judgement, element), ...corrected ? [corrected] : []] : [];
  const uses = finds.flatMap(({ use }) => use ?? []);
  const isPlain = ({ using }: Locator) => attrOf(screen, using) !== undefined;
  // A query of the whole screen may fail under an element, and one row's own name would not find the other rows.
  const fitsUses = (each: Locator) =>
    edited.includes(each) && each.using === old.using ||
    (isPlain(each) || !uses.some(({ isScoped }) => isScoped)) &&
      !(isInList(element) && uses.some(({ isMany }) => isMany));
  const proven: { locator: Locator; tier: Tier }[] = [];
  for (const locator of [...edited, proposed, ...suggest(element, screen)].filter(fitsUses)) {
    if (await failedDuty(locator, duties)) continue;
    const [found] = await matchesOn(locator, duties[0][0]);
    const tier = await tierOf(locator, found, screen) ?? "position";
    const isAsDurable = !isMoreDurable(proposed.tier, tier);
    // A repair need only work, but a locator that works is not swapped for a fragile one.
    const isGoodEnough = repair ? isAsDurable || tier !== "position" : isAsDurable && !volatileValue(locator, found);
    if (isGoodEnough) proven.push({ locator: { using: locator.using, value: locator.value }, tier });
  }
  const changes = ({ locator }: (typeof proven)[0]) => Number(repair !== undefined && locator.using !== old.using);
  return proven.sort((a, b) => byTier(a, b) || changes(a) - changes(b)).map(({ locator }) => locator);
}
