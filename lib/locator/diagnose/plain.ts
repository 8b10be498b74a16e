// Diagnoses a locator that has one plain value, such as an id, an accessibility id, a class name or a text.
import { pickIfOneWidget } from "../../compare/widget.ts";
import type { UiElement } from "../../core/element.ts";
import type { Locator, Using } from "../../core/locator.ts";
import { localId } from "../../core/naming.ts";
import { roleOfType } from "../../platform/roles.ts";
import { attrOf, type Screen } from "../../screen/screen.ts";
import type { Cause, Diagnosis } from "../cause.ts";
import { matchOrNone } from "../match/match.ts";
import { explainSkipped, packageOf } from "./obstacles.ts";
import { type FieldOfElement, findSimilarValues, pickClosest } from "./similar.ts";
import { describeMismatch, isToleratedMistake } from "./tolerance.ts";

const NOTHING_CLOSE: Diagnosis = { causes: [{ kind: "absent" }], closest: [] };

/** Says why the locator does not find the element that has the most similar value. */
function listCauses({ using, value }: Locator, { element, field }: FieldOfElement, screen: Screen): Cause[] {
  const strategy = screen.platform.locators.strategies[using];
  if (strategy?.kind !== "equals") {
    return field.value === value ? [{ kind: "driver_differs", real: field }] : describeMismatch(value, field);
  }
  const { attr, expand, skips } = strategy;
  if (field.attr !== attr) {
    const differences = localId(field.value) === value ? [] : describeMismatch(value, field);
    const isAnother = differences.length > 0;
    return [...differences, { kind: "wrong_strategy", using, looksAt: attr, isIn: field.attr, isAnother }];
  }
  const lookedFor = expand?.(value, screen.setup) ?? [value];
  if (lookedFor.includes(field.value) && skips?.(element)) return [explainSkipped(element)];
  const isBareId = localId(lookedFor[0] ?? value) === field.value && localId(value) === value;
  if (isBareId || field.value === value) return [{ kind: "bare_id", lookedFor: lookedFor[0] }];
  return describeMismatch(value, field);
}

/** Returns the first of the locators that finds this element and no other. */
async function findProven(locators: Locator[], element: UiElement, screen: Screen): Promise<Locator | undefined> {
  for (const locator of locators) {
    const found = await matchOrNone(locator, screen);
    if (found.length === 1 && found[0] === element) return locator;
  }
}

/** Lists the elements whose values resemble `value`. `best` is the field that explains the first of them. */
export function diagnoseBySimilarValues(
  value: string,
  screen: Screen,
  attr?: string,
): Diagnosis & { best?: FieldOfElement } {
  const similar = findSimilarValues(value, screen, attr);
  if (similar.length === 0) return NOTHING_CLOSE;
  const tolerated = similar.filter((each) => isToleratedMistake(value, attr, each, screen));
  const sure = pickIfOneWidget(tolerated.map(({ element }) => element), screen);
  const ranked = sure ? tolerated : similar;
  // If several of the element's fields are similar, the field in the attribute that was asked for explains it best.
  const own = ranked.filter(({ element }) => element === ranked[0].element);
  const best = own.find(({ field }) => field.attr === attr) ?? own.find(({ field }) => field.value === value) ?? own[0];
  const causes = describeMismatch(value, best.field);
  return {
    causes: causes.length > 0 ? causes : [{ kind: "wrong_attribute", real: best.field }],
    closest: pickClosest(ranked),
    sure,
    best,
  };
}

/** A near spelling is worth a corrected locator, though it is no repair. */
const NEAR_SPELLINGS: Set<Cause["kind"]> = new Set(["typo", "wrong_accents", "wrong_spacing"]);

export async function diagnoseValue(locator: Locator, screen: Screen): Promise<Diagnosis> {
  const { strategies } = screen.platform.locators;
  const { best, closest, sure } = diagnoseBySimilarValues(locator.value, screen, attrOf(screen, locator.using));
  if (!best) return NOTHING_CLOSE;
  const { attr, value } = best.field;
  const own = strategies[locator.using];
  // A repair must not make a test find an element that its driver rightly hides.
  const isHidden = own?.kind === "equals" && own.skips?.(best.element);
  const usings = [locator.using, ...Object.keys(strategies) as Using[]].filter((each) => attrOf(screen, each) === attr);
  const values = packageOf(locator.value) === undefined ? [localId(value), value] : [value];
  const fixed = usings.flatMap((using) => values.map((value) => ({ using, value })));
  const causes = listCauses(locator, best, screen);
  const isCorrectable = sure || (closest.length === 1 && NEAR_SPELLINGS.has(causes[0].kind));
  const corrected = isCorrectable ? await findProven(fixed, best.element, screen) : undefined;
  return { causes, closest, sure: isHidden ? undefined : sure, corrected };
}

/** Finds the visible elements of a type, whatever the type's prefix or case: `button` finds `android.widget.Button`. */
export function findByTypeName(type: string, screen: Screen): UiElement[] {
  const role = roleOfType(type.trim()).toLowerCase();
  return screen.elements.filter((element) => element.visible && element.role.toLowerCase() === role);
}

export async function diagnoseType({ using, value }: Locator, screen: Screen): Promise<Diagnosis> {
  const ofType = findByTypeName(value, screen);
  if (ofType.length === 0) return { causes: [{ kind: "absent_type", type: value }], closest: [] };
  const { strategies } = screen.platform.locators;
  const [first] = ofType;
  const closest = ofType.length === 1 ? ofType : [];
  const strategy = strategies[using];
  if (strategy?.kind === "equals" && ofType.every((each) => strategy.skips?.(each))) {
    return { causes: [explainSkipped(first)], closest };
  }
  const attr = attrOf(screen, using);
  const isTagName = first.tag === value && strategies["tag name"];
  const real = (attr ? first.attrs[attr] : first.tag) ?? "";
  const fixed: Locator = isTagName ? { using: "tag name", value } : { using, value: real };
  const cause: Cause = isTagName
    ? { kind: "wrong_strategy", using, looksAt: attr }
    : { kind: "wrong_type_name", wanted: value, real };
  return { causes: [cause], closest, corrected: await findProven([fixed], first, screen) };
}
