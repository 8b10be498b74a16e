// Misses in the query languages: XPath, UiSelector, predicates, class chains and CSS.
import { isInside, isSecret, type UiElement } from "../../core/element.ts";
import type { Locator } from "../../core/locator.ts";
import { roleOfType } from "../../platform/roles.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Cause, Diagnosis } from "../cause.ts";
import { lookupOf, TAG } from "../match/lookup.ts";
import { clausesOf, LANGUAGES, matchLocator, orNoMatches } from "../match/match.ts";
import { isInSource } from "../match/shared/attributes.ts";
import type { Clause } from "../match/shared/clause.ts";
import { mismatch } from "./mismatch.ts";
import { likeness, MOST_CLOSEST, type Resemblance, resembling, spell } from "./similar.ts";

type Literal = Clause & { value: string };

const FLAG = /^(true|false|\d?)$/i;
const MOST_LITERALS = 6;

/** The elements whose type is this one but for its prefix or case. */
export function ofTypeLike(type: string, screen: Screen): UiElement[] {
  const role = roleOfType(type).toLowerCase();
  return screen.elements.filter((element) => element.visible && element.role.toLowerCase() === role);
}

/** A type or an attribute that the query names and no element has. */
function unknownNames(clauses: Clause[], literals: Literal[], screen: Screen): Diagnosis {
  const lookup = lookupOf(screen);
  const causes: Cause[] = [];
  const type = [...clauses.filter(({ attr }) => attr === TAG), ...literals.filter(isType)]
    .find(({ value, attr }) => value !== screen.all[0].tag && lookup.having(attr!, value!).length === 0)?.value;
  const closest = type ? ofTypeLike(type, screen) : [];
  if (closest[0]) causes.push({ kind: "type_name", wanted: type!, real: closest[0].tag });
  const attr = clauses.find(({ attr, value }) => value === undefined && !isInSource(attr!, screen))?.attr;
  if (attr) causes.push({ kind: "unknown_attribute", attr });
  const isFlagInLowerCase = ({ value, attr }: Literal) =>
    /^(true|false)$/.test(value) && attr && lookup.having(attr, value[0].toUpperCase() + value.slice(1)).length > 0;
  if (literals.some(isFlagInLowerCase)) causes.push({ kind: "flag_case" });
  return { causes, closest };
}

function isType({ value: text, attr }: Literal): boolean {
  return attr === "type" ? /^[A-Z]/.test(text) : attr === "class" && /^[A-Z]|\./.test(text);
}

/** Elements with a value like the literal in an attribute that the tree does not show, such as a CSS class. */
function resemblingIn({ value: text, attr }: Literal, screen: Screen): Resemblance[] {
  if (!attr || !isInSource(attr, screen)) return [];
  const wanted = spell(text);
  const scores = new Map<string, number>();
  return screen.elements.flatMap((element) => {
    const whole = isSecret(element, attr) ? undefined : lookupOf(screen).valuesOf(element, attr)[0];
    return (attr === "class" ? whole?.split(/\s+/) ?? [] : whole ? [whole] : []).map((value) => {
      if (!scores.has(value)) scores.set(value, likeness(wanted, spell(value)));
      return { element, field: { attr, value, kind: "id" as const }, score: scores.get(value)! };
    });
  }).filter(({ score }) => score > 0.8).sort((a, b) => b.score - a.score).slice(0, MOST_CLOSEST);
}

async function failingStep({ using, value }: Locator, screen: Screen): Promise<Cause[]> {
  const failing = using === "xpath" ? (await LANGUAGES.xpath()).firstFailingStep(value, screen) : undefined;
  if (!failing?.matched) return [];
  const { step, index, reached: { length } } = failing;
  return [
    index === undefined
      ? { kind: "failing_step", step, reached: length }
      : { kind: "index_too_high", index, count: length },
  ];
}

/** Of many look-alikes, those beside the element that another of the query's literals names. */
function nearest(text: string, landmark: UiElement, screen: Screen): UiElement[] {
  const holders = screen.elements.filter(({ fields }) => fields.some(({ value }) => value === text));
  for (let scope = landmark.parent; scope; scope = scope.parent) {
    const inside = holders.filter((holder) => isInside(holder, scope!));
    if (inside.length > 0) return inside;
  }
  return holders;
}

/** Which of a query's literals is off, and what the query finds once that one is corrected. */
export async function diagnoseQuery(locator: Locator, screen: Screen, isValid: boolean): Promise<Diagnosis> {
  const clauses = await clausesOf(locator, screen);
  const literals = clauses.filter((each): each is Literal => each.value !== undefined && each.attr !== TAG)
    .slice(-MOST_LITERALS);
  const clues = literals.filter((literal) => !FLAG.test(literal.value) && !isType(literal)).map((literal) => {
    const shown = resembling(literal.value, screen, MOST_CLOSEST, literal.attr);
    const unshown = shown[0]?.field.attr === literal.attr || shown[0]?.score > 0.9 && locator.using !== "css selector"
      ? []
      : resemblingIn(literal, screen);
    const like = unshown.length > 0 ? unshown : shown;
    const exact = like[0] && [like[0].field, ...like[0].element.fields].find(({ value }) => value === literal.value);
    return { ...literal, like, exact };
  });
  const unknown = isValid ? unknownNames(clauses, literals, screen) : { causes: [], closest: [] };
  const more = [...unknown.causes, ...isValid ? await failingStep(locator, screen) : []];
  const diagnosis = (causes: Cause[], closest: UiElement[]) => ({ causes, closest: closest.slice(0, MOST_CLOSEST) });

  // Other rows' buttons are no answer when the row itself is not there.
  const absent = clues.find(({ like }) => like.length === 0);
  if (absent) return diagnosis([{ kind: "absent", value: absent.value }, ...more], []);
  const wrong = clues.filter(({ exact }) => !exact);
  const meant = wrong.at(-1) ?? clues.at(-1);
  if (!meant) return diagnosis(more.length > 0 ? more : [{ kind: "no_structure" }], unknown.closest);

  const like = meant.like.map(({ element }) => element);
  if (meant.exact) {
    const landmark = clues.slice(0, -1).findLast((clue) => clue.like.length === 1)?.like[0].element;
    const beside = landmark ? nearest(meant.value, landmark, screen) : [];
    return diagnosis(
      [...more, { kind: "elsewhere", real: meant.exact, holder: like[0] }],
      beside.length > 0 ? beside : like,
    );
  }
  const value = wrong.reduce(
    (query, clue) => query.replaceAll(clue.value, () => clue.like[0].field.value),
    locator.value,
  );
  const repaired = isValid ? await matchLocator({ ...locator, value }, screen).catch(orNoMatches) : [];
  return diagnosis([mismatch(meant.value, meant.like[0]), ...more], repaired.length > 0 ? repaired : like);
}
