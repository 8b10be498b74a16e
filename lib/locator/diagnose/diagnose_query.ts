// Misses in the query languages: XPath, UiSelector, predicates, class chains and CSS.
import { isInside, isSecret, type UiElement } from "../../core/element.ts";
import type { Locator } from "../../core/locator.ts";
import { escapeUnseen, headOf, oneLine, plural, quoteShort } from "../../core/text.ts";
import { roleOfType } from "../../platform/roles.ts";
import { perScreen, type Screen } from "../../screen/screen.ts";
import { lookupOf, TAG } from "../match/lookup.ts";
import { LANGUAGES, matchLocator, orNoMatches } from "../match/match.ts";
import { attrName, type Diagnosis, difference, MOST_CLOSEST } from "./difference.ts";
import { likeness, type Resemblance, resembling, spell } from "./similar.ts";

/** A value that a query looks for, and the attribute, where the query's spelling shows it. */
interface Literal {
  text: string;
  attr?: string;
}

const QUOTED = /(?:([\w-]+)\s*[=(,]+\s*)?(?:"((?:\\"|[^"])*)"|'([^']*)')/g;
const CSS_UNQUOTED = /#([\w-]+)|\.([\w-]+)|\[([\w-]+)=([\w-]+)\]/g;
const UI_METHODS = new Map([["resourceId", "resource-id"], ["description", "content-desc"], ["className", "class"]]);
const FLAG = /^(true|false|\d?)$/i;

export function literalsOf({ using, value }: Locator): Literal[] {
  const quoted = [...value.matchAll(QUOTED)]
    .map(([, attr, double, single]) => ({
      text: double?.replaceAll('\\"', '"') ?? single,
      attr: UI_METHODS.get(attr) ?? attr,
    }));
  const bare = using === "css selector" ? [...value.replace(QUOTED, "").matchAll(CSS_UNQUOTED)] : [];
  const unquoted = bare.map(([, id, name, attr, text]) => ({
    text: id ?? name ?? text,
    attr: id ? "id" : name ? "class" : attr,
  }));
  return [...unquoted, ...quoted].slice(-6);
}

/** The elements whose type is this one but for its prefix or case. */
export function ofTypeLike(type: string, screen: Screen): UiElement[] {
  const role = roleOfType(type).toLowerCase();
  return screen.elements.filter((element) => element.visible && element.role.toLowerCase() === role);
}

const attributeNames = perScreen(({ elements }) => {
  const names = new Set<string>();
  for (const { attrs } of elements) for (const name in attrs) names.add(name);
  return names;
});

/** A type or an attribute that the query names and no element has. */
function unknownNames({ using, value }: Locator, literals: Literal[], screen: Screen): Diagnosis[] {
  const bare = using === "xpath" ? value.replace(/"[^"]*"|'[^']*'/g, "") : "";
  const faults: Diagnosis[] = [];
  const lookup = lookupOf(screen);
  const types = [
    ...[...bare.matchAll(/(?:\/|::)([A-Za-z][\w.]*)(?![\w.(:-])/g)].map(([, text]) => ({ text, attr: TAG })),
    ...literals.filter(isType),
  ];
  const type = types.find(({ text, attr }) => text !== screen.all[0].tag && lookup.having(attr!, text).length === 0);
  const closest = type ? ofTypeLike(type.text, screen) : [];
  if (closest[0]) {
    faults.push({
      cause: `the type ${oneLine(type!.text, 80)} is written ${oneLine(closest[0].tag, 80)} here`,
      closest,
    });
  }
  const attr = [...bare.matchAll(/@([\w.-]+)/g)].map(([, name]) => name).find((name) =>
    !attributeNames(screen).has(name)
  );
  if (attr) faults.push({ cause: `no element here has @${oneLine(attr, 60)}`, closest: [] });
  const flag = literals.find(({ text, attr }) =>
    /^(true|false)$/.test(text) && attr && lookup.having(attr, text[0].toUpperCase() + text.slice(1)).length > 0
  );
  if (flag) faults.push({ cause: `case differs: this driver writes True and False`, closest: [] });
  return faults;
}

function isType({ text, attr }: Literal): boolean {
  return attr === "type" ? /^[A-Z]/.test(text) : attr === "class" && /^[A-Z]|\./.test(text);
}

/** Elements with a value like the literal in an attribute that the tree does not show, such as a CSS class. */
function resemblingIn({ text, attr }: Literal, screen: Screen): Resemblance[] {
  if (!attr || !attributeNames(screen).has(attr)) return [];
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

async function failingStep({ using, value }: Locator, screen: Screen): Promise<string[]> {
  if (using !== "xpath") return [];
  const [, inner, index] = /^\((.*)\)\[(\d+)\]$/s.exec(value.trim()) ?? [];
  const { length } = inner ? await matchLocator({ using, value: inner }, screen).catch(orNoMatches) : [];
  if (length > 0) {
    return [
      `the index is ${index}, but there ${length === 1 ? "is" : "are"} only ${plural(length, "match", "matches")}`,
    ];
  }
  const failing = (await LANGUAGES.xpath()).firstFailingStep(value, screen);
  if (!failing?.matched) return [];
  const step = escapeUnseen(headOf(failing.step, 160));
  return [`the step ${step} matches nothing (the path before it finds ${plural(failing.reached.length, "element")})`];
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
  const literals = literalsOf(locator);
  const clues = literals.filter((literal) => !FLAG.test(literal.text) && !isType(literal)).map((literal) => {
    const shown = resembling(literal.text, screen, MOST_CLOSEST, literal.attr);
    const unshown = shown[0]?.field.attr === literal.attr || shown[0]?.score > 0.9 && locator.using !== "css selector"
      ? []
      : resemblingIn(literal, screen);
    const like = unshown.length > 0 ? unshown : shown;
    const exact = like[0] && [like[0].field, ...like[0].element.fields].find(({ value }) => value === literal.text);
    return { ...literal, like, exact };
  });
  const faults = isValid ? unknownNames(locator, literals, screen) : [];
  const more = [...faults.map(({ cause }) => cause), ...isValid ? await failingStep(locator, screen) : []];
  const diagnosis = (causes: string[], closest: UiElement[]) => ({
    cause: causes.join("; "),
    closest: closest.slice(0, MOST_CLOSEST),
  });

  // Other rows' buttons are no answer when the row itself is not there.
  const absent = clues.find(({ like }) => like.length === 0);
  if (absent) return diagnosis([`nothing on this screen is like ${quoteShort(absent.text)}`, ...more], []);
  const wrong = clues.filter(({ exact }) => !exact);
  const meant = wrong.at(-1) ?? clues.at(-1);
  if (!meant) {
    return diagnosis(more.length > 0 ? more : ["no element has this type or structure"], faults[0]?.closest ?? []);
  }

  const like = meant.like.map(({ element }) => element);
  if (meant.exact) {
    const holder = `${like[0].visible ? "a" : "a hidden"} ${escapeUnseen(like[0].role)}`;
    const fact = `${quoteShort(meant.text)} is the ${attrName(meant.exact.attr)} of ${holder}`;
    const causes = more.length > 0
      ? [...more, fact]
      : [`${fact}, but the locator asks for another attribute, type or place`];
    const landmark = clues.slice(0, -1).findLast((clue) => clue.like.length === 1)?.like[0].element;
    const beside = landmark ? nearest(meant.text, landmark, screen) : [];
    return diagnosis(causes, beside.length > 0 ? beside : like);
  }
  const corrected = wrong.reduce(
    (query, clue) => query.replaceAll(clue.text, () => clue.like[0].field.value),
    locator.value,
  );
  const repaired = isValid ? await matchLocator({ ...locator, value: corrected }, screen).catch(orNoMatches) : [];
  return diagnosis([difference(meant.text, meant.like[0]), ...more], repaired.length > 0 ? repaired : like);
}
