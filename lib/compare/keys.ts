// The parts from which the matchers build their keys.
import { MASK, type UiElement } from "../core/element.ts";
import { isInList } from "../screen/rows.ts";
import { chromeOf } from "./chrome.ts";
import { headingsOf } from "./context.ts";
import { isIconGlyph, type Name } from "./features.ts";
import { EDGE, type Side } from "./side.ts";

/** Returns an element's keys. An element with none is left out of the matcher. */
export type Keys = (element: UiElement, side: Side) => string[];

const keysOf = (names: Name[]): string[] => names.map(({ key }) => key);
export const ids: Keys = (element, side) => keysOf(side.features(element).ids);
export const labels: Keys = (element, side) => keysOf(side.features(element).labels);
export const uniqueIds: Keys = (element, side) => keysOf(side.features(element).ids.filter((id) => side.isUnique(id)));
export const uniqueLabels: Keys = (element, side) =>
  keysOf(side.features(element).labels.filter((label) => side.isUnique(label)));
export const names: Keys = (element, side) => [...labels(element, side), ...ids(element, side).map((id) => `#${id}`)];
export const link: Keys = (element, side) => [side.features(element).link ?? []].flat();
export const role: Keys = (element) => [element.role];
/** Whether the element is a field, a control, a part of a control, or static. */
export const kindAndLevel: Keys = (element, side) => {
  const { kind, control } = side.features(element);
  return [kind + (control === element ? " itself" : "")];
};
/** The same, but a control and its parts count alike. */
export const kind: Keys = (element, side) => [side.features(element).kind];
/** A link in the header is not the link with the same label in the footer. */
export const area: Keys = ({ node }, side) => [chromeOf(side.screen).barAround[node]?.role ?? "content"];
export const visibility: Keys = (element) => [String(element.flaggedHidden)];
/** An empty field of an old Android version shows its hint as its value. */
export const valueOrGlyph: Keys = ({ fields }) =>
  fields.filter(({ kind, value }) => (kind === "value" && value !== MASK) || isIconGlyph(value)).map(({ value }) =>
    value
  );
export const heading: Keys = (element, side) => {
  const text = headingsOf(side.screen)[element.node];
  return text ? labels(text, side) : [];
};
export const pairedParent: Keys = ({ parent }, side) =>
  parent && side.isPaired(parent) ? [String(side.pairNumbers[parent.node])] : [];
export const bounds: Keys = ({ rect, visible }) =>
  rect && visible ? [`${rect.x},${rect.y},${rect.width},${rect.height}`] : [];
export const stems: Keys = (element, side) => side.features(element).labels.flatMap(({ text }) => [...text.stems]);

// These parts hold pair numbers, which is how paired elements vouch for the elements around them.
export const container: Keys = (element, side) => [String(side.surroundings(element).container)];
export const contents: Keys = (element, side) => [side.surroundings(element).contents ?? []].flat().map(String);
export const firstInside: Keys = (element, side) => [side.surroundings(element).firstInside ?? []].flat().map(String);
export const betweenNeighbours: Keys = (element, side) => {
  const { before, after } = side.surroundings(element);
  return before === EDGE && after === EDGE ? [] : [`${before} ${after}`];
};
export const besideNeighbour: Keys = (element, side) => {
  const { before, after } = side.surroundings(element);
  return [...before === EDGE ? [] : [`after ${before}`], ...after === EDGE ? [] : [`before ${after}`]];
};
export const pairedControl: Keys = (element, side) => {
  const { control } = side.features(element);
  return control && side.isPaired(control) ? [String(side.pairNumbers[control.node])] : [];
};

/** Makes a part that only lets some elements into a matcher. */
const only = (test: (element: UiElement, side: Side) => boolean): Keys => (element, side) =>
  test(element, side) ? [""] : [];
export const isControl: Keys = only((element, side) => side.features(element).control === element);
export const isLabelled: Keys = only((element, side) => side.features(element).labels.length > 0);
export const isStaticOutsideList: Keys = only((element, side) =>
  side.features(element).kind === "static" && !isInList(element)
);
/** An icon or a field with no label of its own, and none inside it. */
export const isNameless: Keys = only((element, side) =>
  side.features(element).isLandmark && !side.features(element).title
);

/** Returns a key for every combination of the parts' keys. */
export function allOf(...parts: Keys[]): Keys {
  return (element, side) => {
    let keys = [""];
    for (const part of parts) {
      const own = part(element, side);
      if (own.length === 0) return [];
      keys = keys.flatMap((key) => own.map((each) => `${key}\n${each}`));
    }
    return keys;
  };
}
