import type { UiElement } from "../../core/element.ts";
import type { Locator } from "../../core/locator.ts";
import { localId } from "../../core/naming.ts";
import { quoteShort } from "../../core/text.ts";
import { attrOf, type Screen } from "../../screen/screen.ts";
import { diagnoseQuery, literalsOf, ofTypeLike } from "./diagnose_query.ts";
import { type Diagnosis, difference, MOST_CLOSEST } from "./difference.ts";
import { type Resemblance, resembling } from "./similar.ts";
import { shortName, type Target } from "../syntax/target.ts";

const NOTHING_CLOSE = "nothing on this screen is close";
const QUERY_LANGUAGES = /^(xpath|-|css)/;
const LOOKS_LIKE_CSS = /^[a-z]*([.#][A-Za-z][\w-]*|\[[\w-]+[~^$*]?=.*\])([\s>.#[:].*)?$/;

const elementsOf = (like: Resemblance[]) => like.map(({ element }) => element);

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

function diagnoseType({ using, value }: Locator, screen: Screen): Diagnosis {
  const closest = ofTypeLike(value, screen).slice(0, MOST_CLOSEST);
  if (closest.length === 0) return { cause: NOTHING_CLOSE, closest };
  const attr = attrOf(screen, using);
  const cause = closest[0].tag === value && screen.platform.locators.strategies["tag name"]
    ? `wrong strategy: ${shortName(using)} looks at ${attr}, and tag_name at the type`
    : `${shortName(using)} compares the whole ${attr ?? "type"}, which is ${
      quoteShort((attr ? closest[0].attrs[attr] : closest[0].tag) ?? "")
    }`;
  return { cause, closest };
}

/** Why a locator finds nothing, and the elements that it was probably meant for. */
export async function diagnose(locator: Locator, screen: Screen, isValid = true): Promise<Diagnosis> {
  if (QUERY_LANGUAGES.test(locator.using)) return await diagnoseQuery(locator, screen, isValid);
  if (locator.using === "class name" || locator.using === "tag name") return diagnoseType(locator, screen);
  const like = resembling(locator.value, screen, MOST_CLOSEST, attrOf(screen, locator.using));
  const exact = like[0]?.element.fields.find(({ value }) => value === locator.value);
  if (exact && like[0].field.value !== locator.value) like[0] = { ...like[0], field: exact };
  return { cause: like[0] ? explainEquality(locator, like[0], screen) : NOTHING_CLOSE, closest: elementsOf(like) };
}

export function diagnoseText({ text, pair }: Target & { kind: "text" }, screen: Screen): Diagnosis {
  const wanted = pair && !pair.key.includes(" ") ? pair.value : text;
  const like = resembling(wanted, screen, MOST_CLOSEST);
  const isCss = screen.platform.locators.native === "css" && LOOKS_LIKE_CSS.test(text);
  const cause = like[0] ? difference(wanted, like[0]) : NOTHING_CLOSE;
  return {
    cause: isCss ? "it was searched for as text; write css= before a selector" : cause,
    closest: elementsOf(like),
  };
}

/** For a locator that we cannot run: the elements close to a value of its that no element has. */
export function misspelt(locator: Locator, screen: Screen): UiElement[] {
  const wanted = QUERY_LANGUAGES.test(locator.using) ? literalsOf(locator).at(-1)?.text : locator.value;
  const like = wanted === undefined ? [] : resembling(wanted, screen, MOST_CLOSEST);
  return like[0]?.field.value === wanted ? [] : elementsOf(like);
}
