import type { UiElement } from "../../core/element.ts";
import { controlOf } from "../../screen/control.ts";
import { perElement, type Screen } from "../../screen/screen.ts";
import { lookupOf, type Match } from "../match/lookup.ts";
import { type Clue, cluesOf } from "./clues.ts";
import { BELOW, COST, MOST } from "./costs.ts";
import { byRank, type Grade, rankOf, stable } from "./grade.ts";

/** One way to describe an element by itself, unique or not. */
export interface Description {
  match: Match;
  grade: Grade;
  /** The value that it mainly relies on; none when it gives only the type. */
  clue?: Clue;
}

/** An element that a description of its own finds, and that can therefore locate its neighbours. */
export interface Anchor extends Description {
  clue: Clue;
  element: UiElement;
}

export const isProse = (text: string): boolean => new TextEncoder().encode(text).length > MOST.titleBytes;
/** A class renamed by a shrinker, such as `android.support.v7.widget.ap`, changes with each build. */
const OBFUSCATED_TYPE = /\.[a-z]{1,2}$/;

/** Those with a clue first, most durable first; then those that give only the type. */
export const descriptionsOf: (element: UiElement, screen: Screen) => Description[] = perElement((element, screen) => {
  const { tag, attrs } = element;
  const { locators } = screen.platform;
  const clues = cluesOf(element, screen);
  const qualifiers = locators.qualifiers(element)
    .filter((attr) => attrs[attr] && attrs[attr] !== "false" && attrs[attr].length <= MOST.chars.qualifier)
    .map((attr): [string, string] => [attr, attrs[attr]]);
  const found: Description[] = [];
  for (const clue of clues) {
    const tests: Match["where"] = clue.part ? [] : [[clue.attr, clue.value]];
    const add = (cost: number, tag?: string, where = tests) =>
      found.push({ match: { tag, where, part: clue.part }, grade: { ...clue, cost: clue.cost + cost }, clue });
    const needsTag = locators.needsTag?.test(clue.attr);
    if (!needsTag) add(0);
    add(COST.narrowedBy.type, tag);
    for (const qualifier of qualifiers) add(COST.narrowedBy.typeAndQualifier, tag, [...tests, qualifier]);
    for (const id of clues) {
      if (id.tier !== "stable" || id.value === clue.value || (clue.kind === "id" && clue.attr !== "value")) continue;
      const cost = needsTag && clue.kind !== "id" ? COST.narrowedBy.typeAndId : COST.narrowedBy.id;
      add(cost, needsTag ? tag : undefined, [[id.attr, id.value], ...tests]);
    }
  }
  found.sort(byRank);
  const addNameless = (match: Match, cost: number) => found.push({ match, grade: stable(cost) });
  if (OBFUSCATED_TYPE.test(tag)) { for (const each of qualifiers) addNameless({ where: [each] }, COST.nameless.type); }
  addNameless({ tag, where: [] }, COST.nameless.type);
  for (const each of qualifiers) addNameless({ tag, where: [each] }, COST.nameless.typeAndQualifier);
  return found;
});

export const isUnique = ({ match }: Description, screen: Screen): boolean => lookupOf(screen).all(match).length === 1;

export function anchorAt(element: UiElement, screen: Screen, kind?: "id" | "label"): Anchor | undefined {
  // Some drivers leave the top element out of searches.
  if (element.node <= screen.elements[0].node || element.fields.length === 0) return undefined;
  const found = descriptionsOf(element, screen).find((each) =>
    each.clue && !each.grade.fleeting && (kind ?? each.clue.kind) === each.clue.kind &&
    !screen.platform.isBoilerplateId?.(each.clue.value) && isUnique(each, screen)
  );
  return found && { ...found, clue: found.clue!, element };
}

/** Small differences in cost must not let a subtitle beat the title, nor a button's label the row's. */
function isBetterTitle(a: Anchor, b: Anchor, row: UiElement, screen: Screen): boolean {
  const isOnAButton = ({ element }: Anchor) => Number((controlOf(screen, element)?.parts[0].node ?? 0) > row.node);
  const band = ({ grade }: Anchor) => Math.floor(rankOf(grade) / BELOW.sound);
  return (band(a) - band(b) || isOnAButton(a) - isOnAButton(b) ||
    Number(isProse(a.clue.value)) - Number(isProse(b.clue.value))) < 0;
}

function bestInside(kind: "id" | "label"): (element: UiElement, screen: Screen) => Anchor | undefined {
  return perElement((element, screen) => {
    let best: Anchor | undefined;
    for (const child of element.children) {
      const own = child.visible || !element.visible ? anchorAt(child, screen, kind) : undefined;
      for (const anchor of [own, anchorInside[kind](child, screen)]) {
        if (anchor && (!best || isBetterTitle(anchor, best, element, screen))) best = anchor;
      }
    }
    return best;
  });
}

/** The best visible anchor strictly inside an element; the first of equals, as a row's title comes first. */
export const anchorInside = { id: bestInside("id"), label: bestInside("label") };
