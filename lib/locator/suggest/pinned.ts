// A locator for acting, never for a test: it names what the element's row or dialog says, so that the driver misses
// rather than finds another record that has taken its place since our read.
import { type Field, fieldOf, selfOrAncestor, type UiElement } from "../../core/element.ts";
import type { Locator } from "../../core/locator.ts";
import { ownerOf } from "../../screen/identity/keys.ts";
import { sayings, shownWords } from "../../screen/identity/texts.ts";
import { whereabouts } from "../../screen/identity/whereabouts.ts";
import { placeOf, ROW_SIZE } from "../../screen/rows.ts";
import { descendantsOf, type Screen } from "../../screen/screen.ts";
import { timesIn } from "../../screen/ticking.ts";
import { matchOrNone } from "../match/match.ts";
import { isUsable } from "./clues.ts";
import { asXPath } from "./print.ts";
import { bestLocator } from "./suggest.ts";

const MAX_TEXTS = 8;
/** Where rows have no wrapper, this many texts before a control are taken for its own. */
const MAX_SIBLINGS = 3;

/** The XPath predicate for an element's label, or nothing. */
type Labeller = (element: UiElement) => string;

function predicateFor(field: Field | undefined, element: UiElement, screen: Screen): string {
  if (!field || !isUsable(field, element, screen)) return "";
  return asXPath({ steps: [{ axis: "descendant", where: [[field.attr, field.value]] }] }, screen)?.value.slice(
    "//*".length,
  ) ?? "";
}

function byOwner(
  own: string,
  element: UiElement,
  owner: UiElement,
  labelOf: Labeller,
  screen: Screen,
): string | undefined {
  const up = "../".repeat(element.depth - owner.depth) || "./";
  const says = (each: UiElement) => each !== element && shownWords(each) ? labelOf(each) : "";
  const inside = [...new Set(descendantsOf(screen, owner).slice(0, ROW_SIZE).map(says))].filter(Boolean).slice(
    0,
    MAX_TEXTS,
  );
  const tests = [...says(owner) ? [`[${up}self::*${says(owner)}]`] : [], ...inside.map((test) => `[${up}/*${test}]`)];
  return tests.length > 0 ? `//${own}${tests.join("")}` : undefined;
}

function bySiblings(own: string, element: UiElement, labelOf: Labeller): string | undefined {
  const { index } = placeOf(element);
  const before = element.parent!.children.slice(Math.max(0, index - MAX_SIBLINGS), index);
  const texts = before.slice(before.findLastIndex(({ actionable }) => actionable) + 1);
  const tests = texts.map(labelOf);
  if (!tests.some(Boolean)) return undefined;
  return `//*${tests.join("/following-sibling::*[1]")}/following-sibling::*[1][self::${own}]`;
}

/** A control with no id, alone in an area that scrolls, may be the one card of a list. */
function loneCardOf(element: UiElement, screen: Screen): UiElement | undefined {
  const { area, layer } = whereabouts(screen)[element.node];
  if (area === layer || bestLocator(element, screen)?.tier === "stable") return undefined;
  const card = selfOrAncestor(
    element,
    (up) => up.parent === area || (up !== element && sayings(screen)[up.node].hasText),
  );
  return card && card.lastNode - card.node <= ROW_SIZE ? card : undefined;
}

/**
 * Undefined for an element that belongs to no record, or that no such locator finds. A clock time may move on before
 * the find, so it counts only `withTimes`, and in a list of times such as alarms.
 */
export async function pinnedLocator(
  element: UiElement,
  screen: Screen,
  withTimes: boolean,
): Promise<Locator | undefined> {
  const owner = ownerOf(screen, element) ?? loneCardOf(element, screen);
  const type = owner && asXPath({ steps: [{ axis: "descendant", tag: element.tag, where: [] }] }, screen);
  if (!type) return undefined;
  const timesCount = withTimes &&
    owner.parent!.children.filter(({ node }) => sayings(screen)[node].times.length > 0).length > 1;
  const labelOf: Labeller = (each) => {
    const label = each.editable ? undefined : fieldOf(each, "label");
    return label && (timesCount || timesIn(label.value).length === 0) ? predicateFor(label, each, screen) : "";
  };
  const own = type.value.slice("//".length) + predicateFor(fieldOf(element, "id"), element, screen) + labelOf(element);
  const path = byOwner(own, element, owner, labelOf, screen) ?? bySiblings(own, element, labelOf) ??
    (labelOf(element) && `//${own}`);
  if (!path) return undefined;
  const matches = await matchOrNone({ using: "xpath", value: path }, screen);
  if (!matches.includes(element)) return undefined;
  return { using: "xpath", value: matches.length === 1 ? path : `(${path})[${matches.indexOf(element) + 1}]` };
}
