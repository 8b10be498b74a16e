import type { UiElement } from "../core/element.ts";
import { LocatorProblem } from "../core/errors.ts";
import type { Locator } from "../core/locator.ts";
import { localId } from "../core/naming.ts";
import { escapeUnseen, fold, headOf, plural, quoteShort } from "../core/text.ts";
import { attrOf, type Screen } from "../screen/screen.ts";
import { LANGUAGES, matchLocator } from "./match.ts";
import { type Resemblance, resembling } from "./similar.ts";
import { shortName } from "./target.ts";

export interface Diagnosis {
  cause: string;
  closest: UiElement[];
}

export const MOST_CLOSEST = 3;
const NOTHING_CLOSE = "nothing on this screen is close";
const LITERAL = /"((?:\\"|[^"])*)"|'([^']*)'/g;
const CSS_NAME = /#([\w-]+)/g;
/** Literals that give a type or a flag say nothing of which element is meant. */
const NOT_A_NAME = /^(true|false|\d?|XCUIElementType\w+|androidx?\.[\w.$]+)$/i;

/** How a real value differs from the one that was asked for. */
function difference(wanted: string, { field: { attr, value }, score }: Resemblance): string {
  const real = `${attr.replace(/^#.*/, "text")} is ${quoteShort(value)}`;
  const squeeze = (text: string) => text.replace(/[\s\p{Cf}]+/gu, "");
  if (localId(wanted) === localId(value) && attr === "resource-id") return `package prefix: the ${real}`;
  if (localId(wanted).toLowerCase() === localId(value).toLowerCase()) return `case differs: the ${real}`;
  if (squeeze(wanted) === squeeze(value)) return `spacing differs: the ${real}`;
  if (fold(wanted) === fold(value)) return `case, accents or spacing differ: the ${real}`;
  const isSlip = score > 0.75 && Math.abs(localId(wanted).length - localId(value).length) <= 2;
  if (isSlip) return `typo: the ${real}`;
  return fold(value).includes(fold(wanted))
    ? `only part of the value: the ${real}`
    : `no such value; the nearest ${real}`;
}

function explainEquality({ using, value }: Locator, best: Resemblance, screen: Screen): string {
  const strategy = screen.platform.locators.strategies[using];
  if (strategy?.kind !== "equals") return difference(value, best);
  const { attr = "the type", expand, skips } = strategy;
  const { field, element } = best;
  const isSame = field.value === value || localId(field.value) === value;
  if (field.attr !== attr) {
    const wrong = `wrong strategy: ${shortName(using)} looks at ${attr}`;
    return isSame ? `${wrong}, but this value is in ${field.attr}` : `${difference(value, best)}; also the ${wrong}`;
  }
  const sought = expand?.(value, screen.setup) ?? [value];
  if (sought.includes(field.value) && skips?.(element)) return "hidden element: only XPath can find it";
  if (field.value !== value) return difference(value, best);
  return `bare id: the driver puts the app's package before it${
    sought[0] ? ` and looks for ${quoteShort(sought[0])}` : ""
  }`;
}

async function tryMatch(locator: Locator, screen: Screen): Promise<UiElement[]> {
  try {
    return await matchLocator(locator, screen);
  } catch (error) {
    if (error instanceof LocatorProblem) return [];
    throw error;
  }
}

function literalsOf({ using, value }: Locator): string[] {
  const quoted = [...value.matchAll(LITERAL)].map(([, double, single]) => double?.replaceAll('\\"', '"') ?? single);
  const ids = using === "css selector" ? [...value.replace(LITERAL, "").matchAll(CSS_NAME)].map(([, id]) => id) : [];
  return [...new Set([...ids, ...quoted])].filter((literal) => !NOT_A_NAME.test(literal)).slice(-6);
}

/** The attribute that a query compares with a literal, where its spelling shows that. */
function attrBefore(literal: string, { value }: Locator): string | undefined {
  const before = value.slice(0, value.lastIndexOf(literal)).slice(-80);
  return before.endsWith("#")
    ? "id"
    : /([\w-]+)\s*[=(,]+\s*["']$/.exec(before)?.[1].replace("resourceId", "resource-id");
}

async function failingStep({ using, value }: Locator, screen: Screen): Promise<string[]> {
  if (using !== "xpath") return [];
  const failing = (await LANGUAGES.xpath()).firstFailingStep(value, screen);
  if (!failing?.matched) return [];
  const step = escapeUnseen(headOf(failing.step, 160));
  return [`the step ${step} matches nothing (the path before it finds ${plural(failing.reached.length, "element")})`];
}

/** For a query language: which of its literals is off, and what the query finds once that one is corrected. */
async function diagnoseQuery(locator: Locator, screen: Screen, isValid: boolean): Promise<Diagnosis> {
  const clues = literalsOf(locator).map((literal) => ({
    literal,
    like: resembling(literal, screen, MOST_CLOSEST, attrBefore(literal, locator)),
  }));
  const wrong = clues.filter(({ literal, like }) => !like[0]?.element.fields.some(({ value }) => value === literal));
  const steps = isValid ? await failingStep(locator, screen) : [];
  const absent = wrong.find(({ like }) => like.length === 0);
  // Other rows' buttons are no answer when the row itself is not there.
  if (absent) {
    return {
      cause: [`nothing on this screen is like ${quoteShort(absent.literal)}`, ...steps].join("; "),
      closest: [],
    };
  }
  const meant = wrong.at(-1) ?? clues.at(-1);
  if (!meant) return { cause: steps[0] ?? "no element has this type or structure", closest: [] };

  const corrected = wrong.reduce(
    (query, { literal, like }) => query.replaceAll(literal, () => like[0].field.value),
    locator.value,
  );
  const repaired = wrong.length > 0 && isValid ? await tryMatch({ ...locator, value: corrected }, screen) : [];
  const [best] = meant.like;
  const holder = best.element.fields.find(({ value }) => value === meant.literal) ?? best.field;
  const cause = wrong.length > 0
    ? difference(meant.literal, best)
    : `${quoteShort(meant.literal)} is the ${holder.attr.replace(/^#.*/, "text")} of ${
      best.element.visible ? "a" : "a hidden"
    } ` +
      `${escapeUnseen(best.element.role)}, but the locator asks for another attribute, type or place`;
  const closest = repaired.length > 0 ? repaired : meant.like.map(({ element }) => element);
  return { cause: [cause, ...steps].join("; "), closest: closest.slice(0, MOST_CLOSEST) };
}

/** For a locator that we cannot run: the elements close to a value of its that no element has. */
export function misspelt(locator: Locator, screen: Screen): UiElement[] {
  const wanted = QUERY_LANGUAGES.test(locator.using) ? literalsOf(locator).at(-1) : locator.value;
  const like = wanted === undefined ? [] : resembling(wanted, screen, MOST_CLOSEST);
  return like[0]?.field.value === wanted ? [] : like.map(({ element }) => element);
}

export function diagnoseText(text: string, screen: Screen): Diagnosis {
  const like = resembling(text, screen, MOST_CLOSEST);
  return { cause: like[0] ? difference(text, like[0]) : NOTHING_CLOSE, closest: like.map(({ element }) => element) };
}

const QUERY_LANGUAGES = /^(xpath|-|css)/;

/** Why a locator finds nothing, and the elements that it was probably meant for. */
export async function diagnose(locator: Locator, screen: Screen, isValid = true): Promise<Diagnosis> {
  if (QUERY_LANGUAGES.test(locator.using)) return await diagnoseQuery(locator, screen, isValid);
  if (locator.using === "class name" || locator.using === "tag name") {
    const role = locator.value.replace(/^XCUIElementType|^.*\./, "").toLowerCase();
    const closest = screen.elements.filter((element) => element.visible && element.role.toLowerCase() === role);
    const attr = attrOf(screen, locator.using);
    const real = closest[0] && quoteShort((attr ? closest[0].attrs[attr] : closest[0].tag) ?? "");
    const cause = real
      ? `${shortName(locator.using)} compares the whole ${attr ?? "type"}, which is ${real}`
      : NOTHING_CLOSE;
    return { cause, closest: closest.slice(0, MOST_CLOSEST) };
  }
  const like = resembling(locator.value, screen, MOST_CLOSEST, attrOf(screen, locator.using));
  const exact = like[0]?.element.fields.find(({ value }) => value === locator.value);
  if (exact && like[0].field.value !== locator.value) like[0] = { ...like[0], field: exact };
  return {
    cause: like[0] ? explainEquality(locator, like[0], screen) : NOTHING_CLOSE,
    closest: like.map(({ element }) => element),
  };
}
