// Builds the XPath that an action sends to the driver for an element in a list row or a dialog. It is never suggested
// for test code.
//
// The screen can change between reading the page source and tapping. So this XPath also requires the texts of the
// element's row or dialog: if another record has taken that place, the driver finds nothing and no wrong tap happens.
//
// 1. Find the row, dialog or card that the element belongs to.
// 2. Test the element's type, id and label, and add a predicate for each text of that container.
// 3. If the container has no other text, use the texts of the siblings just before the element.
// 4. Run the XPath on the page source, and add an index if it has several matches.
//
// For example, the Delete button in Alice's row gets `//Button[@text="Delete"][..//*[@text="Alice"]]`.
import { type Field, fieldOf, selfOrAncestor, type UiElement } from "../../core/element.ts";
import type { Locator } from "../../core/locator.ts";
import { findOwningItem } from "../../screen/identity/keys.ts";
import { shownWords, subtreeTextHashes } from "../../screen/identity/texts.ts";
import { findContainers } from "../../screen/identity/containers.ts";
import { MAX_ROW_NODES, placeOf } from "../../screen/rows.ts";
import { descendantsOf, type Screen } from "../../screen/screen.ts";
import { timesIn } from "../../screen/ticking.ts";
import { matchOrNone } from "../match/match.ts";
import { isUsable } from "./attribute_candidates.ts";
import { asXPath } from "./print.ts";
import { bestLocator } from "./suggest.ts";

const MAX_TEXTS = 8;
/** In a list whose rows have no container, up to this many texts before a control count as its row. */
const MAX_SIBLINGS = 3;

/** Returns the XPath predicate for an element's label, or an empty string if the label cannot be used. */
type LabelPredicate = (element: UiElement) => string;

function buildPredicate(field: Field | undefined, element: UiElement, screen: Screen): string {
  if (!field || !isUsable(field, element, screen)) return "";
  return asXPath({ steps: [{ axis: "descendant", where: [[field.attr, field.value]] }] }, screen)?.value.slice(
    "//*".length,
  ) ?? "";
}

/** Builds an XPath that requires the texts inside `owner`. `ownTest` is the XPath step for the element itself. */
function buildFromOwner(
  ownTest: string,
  element: UiElement,
  owner: UiElement,
  labelPredicate: LabelPredicate,
  screen: Screen,
): string | undefined {
  const up = "../".repeat(element.depth - owner.depth) || "./";
  const textPredicate = (each: UiElement) => each !== element && shownWords(each) ? labelPredicate(each) : "";
  const inside = [...new Set(descendantsOf(screen, owner).slice(0, MAX_ROW_NODES).map(textPredicate))].filter(Boolean)
    .slice(
      0,
      MAX_TEXTS,
    );
  const tests = [
    ...textPredicate(owner) ? [`[${up}self::*${textPredicate(owner)}]`] : [],
    ...inside.map((test) => `[${up}/*${test}]`),
  ];
  return tests.length > 0 ? `//${ownTest}${tests.join("")}` : undefined;
}

/** Builds an XPath that requires the texts between the previous control and this element. */
function buildFromSiblings(ownTest: string, element: UiElement, labelPredicate: LabelPredicate): string | undefined {
  const { index } = placeOf(element);
  const before = element.parent!.children.slice(Math.max(0, index - MAX_SIBLINGS), index);
  const texts = before.slice(before.findLastIndex(({ actionable }) => actionable) + 1);
  const tests = texts.map(labelPredicate);
  if (!tests.some(Boolean)) return undefined;
  return `//*${tests.join("/following-sibling::*[1]")}/following-sibling::*[1][self::${ownTest}]`;
}

/**
 * Finds the card around a control that has no stable locator and is in a scrolling area. The card may be the only item
 * that a list shows at present.
 */
function findSingleCard(element: UiElement, screen: Screen): UiElement | undefined {
  const { area, layer } = findContainers(screen)[element.node];
  if (area === layer || bestLocator(element, screen)?.tier === "stable") return undefined;
  const card = selfOrAncestor(
    element,
    (up) => up.parent === area || (up !== element && subtreeTextHashes(screen)[up.node].hasText),
  );
  return card && card.lastNode - card.node <= MAX_ROW_NODES ? card : undefined;
}

/**
 * Returns undefined if the element belongs to no row, dialog or card, or if no such XPath finds it.
 *
 * A time in a label may be a clock that changes before the driver searches. So labels with times are required only if
 * `withTimes` is set and several rows show a time, as in a list of alarms.
 */
export async function buildActionXPath(
  element: UiElement,
  screen: Screen,
  withTimes: boolean,
): Promise<Locator | undefined> {
  const owner = findOwningItem(screen, element) ?? findSingleCard(element, screen);
  const type = owner && asXPath({ steps: [{ axis: "descendant", tag: element.tag, where: [] }] }, screen);
  if (!type) return undefined;
  const requiresTimes = withTimes &&
    owner.parent!.children.filter(({ node }) => subtreeTextHashes(screen)[node].times.length > 0).length > 1;
  const labelPredicate: LabelPredicate = (each) => {
    const label = each.editable ? undefined : fieldOf(each, "label");
    return label && (requiresTimes || timesIn(label.value).length === 0) ? buildPredicate(label, each, screen) : "";
  };
  const ownTest = type.value.slice("//".length) + buildPredicate(fieldOf(element, "id"), element, screen) +
    labelPredicate(element);
  const path = buildFromOwner(ownTest, element, owner, labelPredicate, screen) ??
    buildFromSiblings(ownTest, element, labelPredicate) ??
    (labelPredicate(element) && `//${ownTest}`);
  if (!path) return undefined;
  const matches = await matchOrNone({ using: "xpath", value: path }, screen);
  if (!matches.includes(element)) return undefined;
  return { using: "xpath", value: matches.length === 1 ? path : `(${path})[${matches.indexOf(element) + 1}]` };
}
