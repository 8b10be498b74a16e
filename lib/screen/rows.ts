import { cached } from "../core/collections.ts";
import { labelOf, type Place, selfOrAncestor, type UiElement } from "../core/element.ts";
import { volatileSign } from "../core/naming.ts";
import { perScreen, type Screen } from "./screen.ts";

export function listRowOf(element: UiElement): UiElement | undefined {
  return selfOrAncestor(element, ({ parent }) => parent?.region === "list");
}

export function isInList(element: UiElement): boolean {
  return listRowOf(element) !== undefined;
}

/** A field's label goes when it is filled. */
function fixedLabelOf(element: UiElement): string | undefined {
  return element.editable ? undefined : labelOf(element);
}

/** A wrapper that repeats its child's label does not count again. */
const labelCounts = perScreen(({ all }) => {
  const counts = new Map<string, number>();
  for (const element of all) {
    const label = fixedLabelOf(element);
    if (label === undefined || element.children.some((child) => fixedLabelOf(child) === label)) continue;
    counts.set(label, (counts.get(label) ?? 0) + 1);
  }
  return counts;
});

function isUniqueLabel(screen: Screen, label?: string): boolean {
  return label !== undefined && labelCounts(screen).get(label) === 1;
}

/**
 * By `node`, the label that best names each subtree: the first that is steady and unique on the screen, or failing
 * that the first that is either.
 */
export const subtreeLabels: (screen: Screen) => (string | undefined)[] = perScreen((screen) => {
  const { all } = screen;
  const counts = labelCounts(screen);
  const labels = new Array<string | undefined>(all.length);
  const merits = new Uint8Array(all.length);
  for (let node = all.length - 1; node >= 0; node--) {
    const label = fixedLabelOf(all[node]);
    if (label?.trim()) {
      [labels[node], merits[node]] = [
        label,
        1 + (counts.get(label) === 1 ? 2 : 0) + ((volatileSign(label) ?? "number") === "number" ? 1 : 0),
      ];
    }
    for (const child of all[node].children) {
      if (merits[child.node] > merits[node]) [labels[node], merits[node]] = [labels[child.node], merits[child.node]];
    }
  }
  return labels;
});

/** A row is small; beyond this many elements an ancestor is a section or the whole screen. */
export const ROW_SIZE = 60;

/** The text by which a person would tell this element from its look-alikes. */
export function rowText(screen: Screen, element: UiElement): string | undefined {
  const labels = subtreeLabels(screen);
  const own = fixedLabelOf(element);
  if (isUniqueLabel(screen, own)) return undefined;
  const texts: string[] = [];
  for (let row: UiElement | undefined = element; row && row.lastNode - row.node <= ROW_SIZE; row = row.parent) {
    if (row.region === "list" || row === screen.elements[0]) break;
    const label = labels[row.node];
    if (label !== undefined && label !== own) texts.push(label);
  }
  // A label inside the element is its own, even if others have it too.
  if (own === undefined && labels[element.node] !== undefined) return texts[0];
  return texts.find((text) => isUniqueLabel(screen, text)) ?? texts[0];
}

export function placeOf(element: UiElement): Place {
  if (!element.place) {
    const counters = new Map<string, { count: number }>();
    (element.parent?.children ?? [element]).forEach((sibling, index) => {
      const ofTag = cached(counters, sibling.tag, () => ({ count: 0 }));
      sibling.place = { index, amongTag: ++ofTag.count, ofTag };
    });
  }
  return element.place!;
}
