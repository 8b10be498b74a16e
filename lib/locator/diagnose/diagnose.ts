import type { UiElement } from "../../core/element.ts";
import type { Locator } from "../../core/locator.ts";
import { localId } from "../../core/naming.ts";
import { attrOf, type Screen } from "../../screen/screen.ts";
import type { Cause, Diagnosis } from "../cause.ts";
import { clausesOf } from "../match/match.ts";
import type { Search } from "../syntax/target.ts";
import { mismatch } from "./mismatch.ts";
import { diagnoseQuery, ofTypeLike } from "./query.ts";
import { MOST_CLOSEST, type Resemblance, resembling } from "./similar.ts";

const ABSENT: Cause = { kind: "absent" };
const QUERY_LANGUAGES = /^(xpath|-|css)/;
const LOOKS_LIKE_CSS = /^[a-z]*([.#][A-Za-z][\w-]*|\[[\w-]+[~^$*]?=.*\])([\s>.#[:].*)?$/;

const elementsOf = (like: Resemblance[]) => like.map(({ element }) => element);

function explainEquality({ using, value }: Locator, best: Resemblance, screen: Screen): Cause[] {
  const strategy = screen.platform.locators.strategies[using];
  if (strategy?.kind !== "equals") return [mismatch(value, best)];
  const { attr, expand, skips } = strategy;
  const { field, element } = best;
  if (field.attr !== attr) {
    const wrong = { kind: "wrong_strategy", using, looksAt: attr } as const;
    const isSame = field.value === value || localId(field.value) === value;
    return isSame ? [{ ...wrong, isIn: field.attr }] : [mismatch(value, best), wrong];
  }
  const lookedFor = expand?.(value, screen.setup) ?? [value];
  if (lookedFor.includes(field.value) && skips?.(element)) return [{ kind: "hidden" }];
  return [field.value === value ? { kind: "bare_id", lookedFor: lookedFor[0] } : mismatch(value, best)];
}

function diagnoseType({ using, value }: Locator, screen: Screen): Diagnosis {
  const closest = ofTypeLike(value, screen).slice(0, MOST_CLOSEST);
  if (closest.length === 0) return { causes: [ABSENT], closest };
  const [{ tag, attrs }, attr] = [closest[0], attrOf(screen, using)];
  const kind = tag === value && screen.platform.locators.strategies["tag name"] ? "type_as_class" : "partial_type";
  return { causes: [{ kind, using, attr, real: (attr ? attrs[attr] : tag) ?? "" }], closest };
}

/** Why a locator finds nothing, and the elements that it was probably meant for. */
export async function diagnose(locator: Locator, screen: Screen, isValid = true): Promise<Diagnosis> {
  if (QUERY_LANGUAGES.test(locator.using)) return await diagnoseQuery(locator, screen, isValid);
  if (locator.using === "class name" || locator.using === "tag name") return diagnoseType(locator, screen);
  const like = resembling(locator.value, screen, MOST_CLOSEST, attrOf(screen, locator.using));
  const exact = like[0]?.element.fields.find(({ value }) => value === locator.value);
  if (exact && like[0].field.value !== locator.value) like[0] = { ...like[0], field: exact };
  return { causes: like[0] ? explainEquality(locator, like[0], screen) : [ABSENT], closest: elementsOf(like) };
}

export function diagnoseText({ text, pair }: Search & { kind: "text" }, screen: Screen): Diagnosis {
  const wanted = pair && !pair.key.includes(" ") ? pair.value : text;
  const like = resembling(wanted, screen, MOST_CLOSEST);
  const isCss = screen.platform.locators.native === "css" && LOOKS_LIKE_CSS.test(text);
  const cause = like[0] ? mismatch(wanted, like[0]) : ABSENT;
  return { causes: [isCss ? { kind: "css_as_text" } : cause], closest: elementsOf(like) };
}

/** For a locator that we cannot run: the elements close to a value of its that no element has. */
export async function misspelt(locator: Locator, screen: Screen): Promise<UiElement[]> {
  const clauses = QUERY_LANGUAGES.test(locator.using) ? await clausesOf(locator, screen) : [locator];
  const wanted = clauses.findLast(({ value }) => value !== undefined)?.value;
  const like = wanted === undefined ? [] : resembling(wanted, screen, MOST_CLOSEST);
  return like[0]?.field.value === wanted ? [] : elementsOf(like);
}
