// Misses of one value: a plain strategy such as `id`, or text.
import type { UiElement } from "../../core/element.ts";
import type { Locator, Using } from "../../core/locator.ts";
import { localId } from "../../core/naming.ts";
import { roleOfType } from "../../platform/roles.ts";
import { attrOf, type Screen } from "../../screen/screen.ts";
import type { Cause, Diagnosis } from "../cause.ts";
import { matchOrNone } from "../match/match.ts";
import { mismatch } from "./mismatch.ts";
import { packageOf } from "./scene.ts";
import { closestOf, type Holder, resembling } from "./similar.ts";
import { isForgiven, theOnly } from "./sure.ts";

const NOTHING: Diagnosis = { causes: [{ kind: "absent" }], closest: [] };

function causesOf({ using, value }: Locator, { element, field }: Holder, screen: Screen): Cause[] {
  const strategy = screen.platform.locators.strategies[using];
  if (strategy?.kind !== "equals") {
    return field.value === value ? [{ kind: "driver_differs", real: field }] : mismatch(value, field);
  }
  const { attr, expand, skips } = strategy;
  if (field.attr !== attr) {
    const differences = localId(field.value) === value ? [] : mismatch(value, field);
    return [...differences, {
      kind: "wrong_strategy",
      using,
      looksAt: attr,
      isIn: field.attr,
      isAnother: differences.length > 0,
    }];
  }
  const lookedFor = expand?.(value, screen.setup) ?? [value];
  if (lookedFor.includes(field.value) && skips?.(element)) return [{ kind: "hidden" }];
  const isBare = localId(lookedFor[0] ?? value) === field.value && localId(value) === value;
  if (isBare || field.value === value) return [{ kind: "bare_id", lookedFor: lookedFor[0] }];
  return mismatch(value, field);
}

/** The first of the locators that finds this element and no other. */
async function firstProven(locators: Locator[], element: UiElement, screen: Screen): Promise<Locator | undefined> {
  for (const locator of locators) {
    const found = await matchOrNone(locator, screen);
    if (found.length === 1 && found[0] === element) return locator;
  }
}

/** The elements with a value like this one, and the one that it surely means. */
export function nearValue(value: string, screen: Screen, attr?: string): Diagnosis & { best?: Holder } {
  const like = resembling(value, screen, attr);
  if (like.length === 0) return NOTHING;
  const forgiven = like.filter(({ field }) => isForgiven(value, attr, field, screen));
  const sure = theOnly(forgiven.map(({ element }) => element), screen);
  const ranked = sure ? forgiven : like;
  // An element that is close in several ways is explained by the nearest to what was asked.
  const own = ranked.filter(({ element }) => element === ranked[0].element);
  const best = own.find(({ field }) => field.attr === attr) ?? own.find(({ field }) => field.value === value) ?? own[0];
  const causes = mismatch(value, best.field);
  return {
    causes: causes.length > 0 ? causes : [{ kind: "wrong_attribute", real: best.field }],
    closest: closestOf(ranked),
    sure,
    best,
  };
}

export async function diagnoseValue(locator: Locator, screen: Screen): Promise<Diagnosis> {
  const { strategies } = screen.platform.locators;
  const { best, closest, sure } = nearValue(locator.value, screen, attrOf(screen, locator.using));
  if (!best) return NOTHING;
  const { attr, value } = best.field;
  const own = strategies[locator.using];
  // A test must not start to find what its driver rightly hides.
  const isHidden = own?.kind === "equals" && own.skips?.(best.element);
  const fitting = [locator.using, ...Object.keys(strategies) as Using[]].filter((using) =>
    attrOf(screen, using) === attr
  );
  const values = packageOf(locator.value) === undefined ? [localId(value), value] : [value];
  const mended = fitting.flatMap((using) => values.map((value) => ({ using, value })));
  const corrected = sure && await firstProven(mended, best.element, screen);
  return { causes: causesOf(locator, best, screen), closest, sure: isHidden ? undefined : sure, corrected };
}

/** The elements whose type is this one but for its prefix or case. */
export function ofTypeLike(type: string, screen: Screen): UiElement[] {
  const role = roleOfType(type.trim()).toLowerCase();
  return screen.elements.filter((element) => element.visible && element.role.toLowerCase() === role);
}

export async function diagnoseType({ using, value }: Locator, screen: Screen): Promise<Diagnosis> {
  const like = ofTypeLike(value, screen);
  if (like.length === 0) return { causes: [{ kind: "absent_type", type: value }], closest: [] };
  const [{ tag, attrs }, attr] = [like[0], attrOf(screen, using)];
  const isTag = tag === value && screen.platform.locators.strategies["tag name"];
  const real = (attr ? attrs[attr] : tag) ?? "";
  const mended: Locator = isTag ? { using: "tag name", value } : { using, value: real };
  const corrected = await firstProven([mended], like[0], screen);
  return {
    causes: [
      isTag ? { kind: "wrong_strategy", using, looksAt: attr } : { kind: "wrong_type_name", wanted: value, real },
    ],
    closest: like.length === 1 ? like : [],
    corrected,
  };
}
