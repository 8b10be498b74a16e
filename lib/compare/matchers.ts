// The rules that pair a baseline element with a present element, the most certain first.
//
// A matcher gives each unpaired element some keys. Two elements are paired when each is the only one on its screen with
// a key.
import type { UiElement } from "../core/element.ts";
import * as key from "./keys.ts";
import { allOf, type Keys } from "./keys.ts";
import type { Side } from "./side.ts";
import { areRelated } from "./texts.ts";

export type MatchEvidence =
  | "same_id"
  | "same_label"
  | "same_link"
  | "same_contents"
  | "same_neighbours"
  | "same_position"
  | "reworded"
  | "translated";

export interface Candidate {
  old: UiElement;
  now: UiElement;
  before: Side;
  after: Side;
}

export interface Matcher {
  name: string;
  /** What the reply gives as the reason for the match. */
  evidence: MatchEvidence;
  keys: Keys;
  /** When both screens have the same number of elements with a key, pair them in document order. */
  pairsInOrder?: boolean;
  /** A further condition on the two elements. */
  accepts?(candidate: Candidate): boolean;
}

function hasRelatedLabels({ old, now, before, after }: Candidate): boolean {
  const present = after.features(now).labels;
  return before.features(old).labels.some((was) => present.some((is) => areRelated(was.text, is.text)));
}

/** When an icon is removed, its neighbour of the same size slides into its place. */
function hasLostNoIconOfThatSize({ old, now, before, after }: Candidate): boolean {
  return after.countSameSize(now) >= before.countSameSize(old);
}

/** These need no other pair, and run once. */
export const MATCHERS_BY_NAME: Matcher[] = [
  { name: "same id and label", evidence: "same_id", keys: allOf(key.ids, key.labels) },
  {
    name: "same label and link in the same area",
    evidence: "same_label",
    keys: allOf(key.labels, key.link, key.area, key.visibility),
  },
  {
    name: "same label and type in the same area",
    evidence: "same_label",
    keys: allOf(key.labels, key.role, key.kind, key.area, key.visibility),
  },
  { name: "same label and link", evidence: "same_label", keys: allOf(key.labels, key.link, key.visibility) },
  { name: "same label and kind", evidence: "same_label", keys: allOf(key.labels, key.kindAndLevel, key.visibility) },
  { name: "same unique label", evidence: "same_label", keys: key.uniqueLabels },
  { name: "same unique id", evidence: "same_id", keys: key.uniqueIds },
  { name: "same id and type", evidence: "same_id", keys: allOf(key.ids, key.role) },
  { name: "same value or glyph", evidence: "same_label", keys: allOf(key.valueOrGlyph, key.role) },
  {
    name: "same label under the same heading",
    evidence: "same_neighbours",
    keys: allOf(key.labels, key.kindAndLevel, key.heading),
  },
];

/** These lean on the pairs made so far, and run again while they find more. */
export const MATCHERS_BY_NEIGHBOURS: Matcher[] = [
  { name: "control around the same contents", evidence: "same_contents", keys: allOf(key.isControl, key.contents) },
  {
    name: "same contents and type",
    evidence: "same_contents",
    keys: allOf(key.contents, key.role, key.kindAndLevel),
    pairsInOrder: true,
  },
  { name: "same contents", evidence: "same_contents", keys: allOf(key.contents, key.kindAndLevel) },
  { name: "control around the same title", evidence: "same_contents", keys: allOf(key.isControl, key.firstInside) },
  { name: "same name in the same container", evidence: "same_neighbours", keys: allOf(key.names, key.container) },
  {
    name: "same name between the same neighbours",
    evidence: "same_neighbours",
    keys: allOf(key.names, key.kind, key.betweenNeighbours),
    pairsInOrder: true,
  },
  {
    name: "same name beside a neighbour",
    evidence: "same_neighbours",
    keys: allOf(key.names, key.kind, key.besideNeighbour),
  },
];

/** These pair elements that have no name in common, so they run when the others have found all that they can. */
export const MATCHERS_WITHOUT_NAME: Matcher[] = [
  { name: "same link", evidence: "same_link", keys: allOf(key.isControl, key.link) },
  {
    name: "only text of the same control",
    evidence: "same_neighbours",
    keys: allOf(key.isLabelled, key.pairedControl),
  },
  {
    name: "reworded between the same neighbours",
    evidence: "reworded",
    keys: allOf(key.stems, key.kind, key.betweenNeighbours),
    accepts: hasRelatedLabels,
  },
  {
    name: "only static text between the same neighbours",
    evidence: "same_neighbours",
    keys: allOf(key.isLabelled, key.isStaticOutsideList, key.role, key.betweenNeighbours),
  },
  {
    name: "nameless between the same neighbours",
    evidence: "same_neighbours",
    keys: allOf(key.isNameless, key.kindAndLevel, key.betweenNeighbours),
    pairsInOrder: true,
  },
  {
    name: "nameless in the same parent",
    evidence: "same_neighbours",
    keys: allOf(key.isNameless, key.role, key.kindAndLevel, key.pairedParent),
    pairsInOrder: true,
  },
  {
    name: "nameless in the same position",
    evidence: "same_position",
    keys: allOf(key.isNameless, key.kindAndLevel, key.bounds),
    accepts: hasLostNoIconOfThatSize,
  },
];
