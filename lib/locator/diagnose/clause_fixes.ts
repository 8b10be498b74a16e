// Lists the ways to fix one clause of a query, going by the values that the screen has.
import type { Field } from "../../core/element.ts";
import type { Locator } from "../../core/locator.ts";
import { localId } from "../../core/naming.ts";
import { fold } from "../../core/text.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Cause } from "../cause.ts";
import { classifyClause } from "../clause_kind.ts";
import { lookupOf } from "../match/lookup.ts";
import { isInSource } from "../match/shared/attributes.ts";
import { type Clause, type Edit, TEXT, type ValueTest } from "../match/shared/parsed_query.ts";
import { findByTypeName } from "./plain.ts";
import { findSimilarValues, listValues } from "./similar.ts";
import { describeMismatch, isToleratedMistake } from "./tolerance.ts";

export interface Fix {
  edits: Edit[];
  causes: Cause[];
  /** True when the fix corrects only a mistake that a repair may tolerate. */
  isTolerated?: boolean;
}

/** A value on the screen that the clause may have meant. `part` is as much of it as the clause should ask for. */
interface MeantValue {
  real: Field;
  part: string;
  isTolerated: boolean;
}

const BOOLEAN_SPELLINGS = [["true", "True", "1", "YES"], ["false", "False", "0", "NO"]];

const isSameAttr = (asked: string, real: string): boolean => asked === real || (asked === TEXT && real.startsWith("#"));

function findWholeValues({ attr, value }: ValueTest, screen: Screen): MeantValue[] {
  return findSimilarValues(value, screen, attr).map((similar) => ({
    real: similar.field,
    part: similar.field.value,
    isTolerated: isToleratedMistake(value, attr, similar, screen),
  }));
}

/** Finds the values that contain the clause's text as whole words, either in another case or in another attribute. */
function findContainingValues({ attr, value }: ValueTest, screen: Screen): MeantValue[] {
  const folded = fold(value);
  const containing = listValues(screen, attr).filter(({ text }) => text.folded.includes(folded));
  return containing.flatMap(({ places }) => places).flatMap((place) => {
    const real = place.field;
    const at = real.value.toLowerCase().indexOf(value.toLowerCase());
    const part = real.value.slice(at, at + value.length);
    const isInsideWord = /[a-z\d]/i.test((real.value[at - 1] ?? "") + (real.value[at + value.length] ?? ""));
    const isOneMistake = isSameAttr(attr, real.attr) || part === value;
    // A word that happens to occur in a sentence in another attribute is too little evidence for a repair.
    const isTolerated = isSameAttr(attr, real.attr) ||
      (real.value === part && isToleratedMistake(value, attr, place, screen));
    return at < 0 || isInsideWord || !isOneMistake ? [] : [{ real, part, isTolerated }];
  });
}

function fixName(test: ValueTest, screen: Screen): Fix[] {
  if (test.comparison === "pattern") return [];
  const containing = test.comparison === "part" ? findContainingValues(test, screen) : [];
  const whole = findWholeValues(test, screen).filter((each) => test.comparison === "equals" || each.isTolerated);
  const isSmallest = ({ real, isTolerated }: MeantValue) => Number(isTolerated && isSameAttr(test.attr, real.attr));
  const meant = [...containing, ...whole].sort((a, b) => isSmallest(b) - isSmallest(a));
  const distinct = Map.groupBy(meant, ({ real, part }) => `${real.attr}=${part}`).values();
  return [...distinct].flatMap(([{ real, part, isTolerated }]) => {
    const isOtherAttr = !isSameAttr(test.attr, real.attr);
    const causes = isOtherAttr && localId(part) === test.value ? [] : describeMismatch(test.value, real, part);
    if (isOtherAttr) causes.push({ kind: "wrong_attribute", asked: test.attr, real });
    // If a web element shows exactly this text and the clause still fails, its markup has other white space.
    else if (causes.length === 0 && test.attr === TEXT) causes.push({ kind: "wrong_spacing", real });
    const edits = causes.length > 0 ? test.respell(real.attr, part) : undefined;
    return edits ? [{ edits, causes, isTolerated }] : [];
  });
}

function fixType({ attr, value, respell }: ValueTest, screen: Screen): Fix[] {
  const lookup = lookupOf(screen);
  if (lookup.having(attr, value).length > 0) return [];
  const realTypes = new Set(findByTypeName(value, screen).flatMap((element) => lookup.valuesOf(element, attr)));
  return [...realTypes].flatMap((real) => {
    const edits = respell(attr, real);
    return edits ? [{ edits, causes: [{ kind: "wrong_type_name", wanted: value, real }], isTolerated: true }] : [];
  });
}

function fixBoolean({ attr, value, respell }: ValueTest, screen: Screen): Fix[] {
  const isOnScreen = (spelling: string) => lookupOf(screen).having(attr, spelling).length > 0;
  const real = BOOLEAN_SPELLINGS.find((same) => same.some((each) => fold(each) === fold(value)))?.find(isOnScreen);
  const edits = real && real !== value && respell(attr, real);
  return edits ? [{ edits, causes: [{ kind: "wrong_flag", attr, wanted: value, real }], isTolerated: true }] : [];
}

/** In XPath, `[visible="true"]` and `[contains(text, "Pay")]` test a child element, because the @ is missing. */
function fixMissingAt({ at, end }: Clause, query: string, screen: Screen): Fix[] {
  const [, start = "", attr = ""] = /^((?:[\w-]+\(\s*)*)([\w-]+)\s*(?:!?=|,)/.exec(query.slice(at, end)) ?? [];
  if (!isInSource(attr, screen)) return [];
  const edits = [{ at: at + start.length, end: at + start.length, text: "@" }];
  return [{ edits, causes: [{ kind: "missing_at", attr }], isTolerated: true }];
}

/** Returns the fixes for a clause of the locator, the most likely first. */
export function listFixes(clause: Clause, { using, value }: Locator, screen: Screen): Fix[] {
  const { test, place } = clause;
  if (place?.index === 0 && place.first === 1 && place.renumber) {
    return [{ edits: [place.renumber(1)], causes: [{ kind: "index_zero" }] }];
  }
  if (!test) return using === "xpath" ? fixMissingAt(clause, value, screen) : [];
  const fix = { name: fixName, type: fixType, trait: fixBoolean, position: () => [] }[classifyClause(clause, screen)];
  return fix(test, screen);
}
