// Lists the ways to describe one element without reference to any other, and finds anchors.
//
// Each usable attribute value is combined with nothing, with the element's type, with a qualifier such as `clickable`,
// and with the element's id. For example, a "Save" button gives `text=Save`, then `Button` with `text=Save`, and last
// `Button` alone. An element with a unique description is an anchor, from which its neighbours can be located.
import { isInControl, isSecret, type UiElement } from "../../core/element.ts";
import { controlOf } from "../../screen/control.ts";
import { perElement, type Screen } from "../../screen/screen.ts";
import { lookupOf, type Match } from "../match/lookup.ts";
import { type AttributeCandidate, rankAttributes } from "./attribute_candidates.ts";
import { COST, COST_LIMIT, MAX } from "./costs.ts";
import { byRank, computeRank, type Grade, stable } from "./grade.ts";

/** One way to describe an element by its own type and attributes. It may also match other elements. */
export interface Description {
  match: Match;
  grade: Grade;
  /** The main value that the description uses. Undefined for a description by type. */
  attribute?: AttributeCandidate;
}

/** An element with a unique description, which can therefore be used to locate its neighbours. */
export interface Anchor extends Description {
  attribute: AttributeCandidate;
  element: UiElement;
}

export const isSentence = (text: string): boolean => new TextEncoder().encode(text).length > MAX.titleBytes;
/** A minified class name, such as `android.support.v7.widget.ap`, changes with each build. */
const OBFUSCATED_TYPE = /\.[a-z]{1,2}$/;

/** Returns the descriptions that use an attribute value, most durable first, and then those that use the type. */
export const describeElement: (element: UiElement, screen: Screen) => Description[] = perElement((element, screen) => {
  const { tag, attrs } = element;
  const { locators } = screen.platform;
  const attributes = rankAttributes(element, screen);
  const qualifiers = locators.qualifiers(element)
    .filter((attr) => attrs[attr] && attrs[attr] !== "false" && attrs[attr].length <= MAX.chars.qualifier)
    .filter((attr) => !isSecret(element, attr))
    .map((attr): [string, string] => [attr, attrs[attr]]);
  const found: Description[] = [];
  for (const attribute of attributes) {
    const tests: Match["where"] = attribute.part ? [] : [[attribute.attr, attribute.value]];
    const add = (cost: number, tag?: string, where = tests) =>
      found.push({
        match: { tag, where, part: attribute.part },
        grade: { ...attribute, cost: attribute.cost + cost },
        attribute,
      });
    const needsTag = locators.needsTag?.test(attribute.attr);
    if (!needsTag) add(0);
    add(COST.narrowedBy.type, tag);
    for (const qualifier of qualifiers) add(COST.narrowedBy.typeAndQualifier, tag, [...tests, qualifier]);
    // On a web page, a `div` in a `div` has the same text as its wrapper. Only the inner one has the text node.
    if (attribute.attr === "#text" && lookupOf(screen).valuesOf(element, "#own-text").includes(attribute.value)) {
      add(COST.narrowedBy.typeAndQualifier, tag, [["#own-text", attribute.value]]);
    }
    for (const id of attributes) {
      if (
        id.tier !== "stable" || id.value === attribute.value || (attribute.kind === "id" && attribute.attr !== "value")
      ) continue;
      const cost = needsTag && attribute.kind !== "id" ? COST.narrowedBy.typeAndId : COST.narrowedBy.id;
      add(cost, needsTag ? tag : undefined, [[id.attr, id.value], ...tests]);
    }
  }
  found.sort(byRank);
  const addWithoutValue = (match: Match, cost: number) => found.push({ match, grade: stable(cost) });
  if (OBFUSCATED_TYPE.test(tag)) {
    for (const each of qualifiers) addWithoutValue({ where: [each] }, COST.withoutValue.type);
  }
  addWithoutValue({ tag, where: [] }, COST.withoutValue.type);
  for (const each of qualifiers) addWithoutValue({ tag, where: [each] }, COST.withoutValue.typeAndQualifier);
  return found;
});

export const isUnique = ({ match }: Description, screen: Screen): boolean => lookupOf(screen).all(match).length === 1;

/** A small number on a control names a key or a day. Elsewhere it is a count, which the buttons beside it change. */
function isReadout({ kind, value }: AttributeCandidate, element: UiElement): boolean {
  return kind !== "id" && /^\d{1,2}$/.test(value) && !isInControl(element);
}

/**
 * Returns the element as an anchor, if it has a unique value that is not volatile. `kind` limits which values count.
 */
export function findAnchor(element: UiElement, screen: Screen, kind?: "id" | "label"): Anchor | undefined {
  // Some drivers leave the top element out of searches.
  if (element.node <= screen.elements[0].node || element.fields.length === 0) return undefined;
  const found = describeElement(element, screen).find((each) =>
    each.attribute && !each.grade.isVolatile && (kind ?? each.attribute.kind) === each.attribute.kind &&
    !isReadout(each.attribute, element) && !screen.platform.isBoilerplateId?.(each.attribute.value) &&
    isUnique(each, screen)
  );
  return found && { ...found, attribute: found.attribute!, element };
}

/**
 * True if `a` identifies the row better than `b`. Costs are compared in wide bands, so that a small difference does not
 * make a subtitle, or the label of a button in the row, win over the row's title.
 */
function isBetterTitle(a: Anchor, b: Anchor, row: UiElement, screen: Screen): boolean {
  const isOnAButton = ({ element }: Anchor) => Number((controlOf(screen, element)?.parts[0].node ?? 0) > row.node);
  const band = ({ grade }: Anchor) => Math.floor(computeRank(grade) / COST_LIMIT.sound);
  return (band(a) - band(b) || isOnAButton(a) - isOnAButton(b) ||
    Number(isSentence(a.attribute.value)) - Number(isSentence(b.attribute.value))) < 0;
}

function createAnchorFinder(kind: "id" | "label"): (element: UiElement, screen: Screen) => Anchor | undefined {
  return perElement((element, screen) => {
    let best: Anchor | undefined;
    for (const child of element.children) {
      const own = child.visible || !element.visible ? findAnchor(child, screen, kind) : undefined;
      for (const anchor of [own, findAnchorInside[kind](child, screen)]) {
        if (anchor && (!best || isBetterTitle(anchor, best, element, screen))) best = anchor;
      }
    }
    return best;
  });
}

/** Finds the best visible anchor among an element's descendants. The first wins a tie, since a title comes first. */
export const findAnchorInside = { id: createAnchorFinder("id"), label: createAnchorFinder("label") };
