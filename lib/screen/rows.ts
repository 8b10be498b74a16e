// List rows, and the labels that tell one row from another.
import { cached } from "../core/collections.ts";
import { labelOf, type Place, selfOrAncestor, type UiElement } from "../core/element.ts";
import { volatileSign } from "../core/naming.ts";
import { perScreen, type Screen } from "./screen.ts";

/** A row or card has at most this many descendants. A larger element is a section or the whole screen. */
export const MAX_ROW_NODES = 60;

export function isRowSized({ node, lastNode }: UiElement): boolean {
  return lastNode - node <= MAX_ROW_NODES;
}

export function listRowOf(element: UiElement): UiElement | undefined {
  return selfOrAncestor(element, ({ parent }) => parent?.region === "list");
}

export function isInList(element: UiElement): boolean {
  return listRowOf(element) !== undefined;
}

/** The label of anything but an input field. A field's label is its placeholder, which typing removes. */
function fixedLabelOf(element: UiElement): string | undefined {
  return element.editable ? undefined : labelOf(element);
}

/** How often each label occurs on the screen. A wrapper that repeats its child's label is not counted. */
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

/** How well a label names its row. Being unique counts for more than being the same in every test run. */
function scoreLabel(screen: Screen, label: string): number {
  const sign = volatileSign(label);
  // A long number is usually an item's own, as in "Order 1001".
  const isStable = sign === undefined || sign === "number";
  return 1 + (isUniqueLabel(screen, label) ? 2 : 0) + (isStable ? 1 : 0);
}

/** The label that best names each subtree, indexed by `node`: the first one with the highest score. */
export const subtreeLabels: (screen: Screen) => (string | undefined)[] = perScreen((screen) => {
  const { all } = screen;
  const labels = new Array<string | undefined>(all.length);
  const scores = new Uint8Array(all.length);
  for (let node = all.length - 1; node >= 0; node--) {
    const label = fixedLabelOf(all[node]);
    if (label?.trim()) {
      labels[node] = label;
      scores[node] = scoreLabel(screen, label);
    }
    for (const child of all[node].children) {
      if (scores[child.node] <= scores[node]) continue;
      labels[node] = labels[child.node];
      scores[node] = scores[child.node];
    }
  }
  return labels;
});

/**
 * Finds the text by which a person would tell this element from its duplicates, such as "Tent" for that row's Add
 * button. Undefined when the element's own label is already unique.
 */
export function findRowText(screen: Screen, element: UiElement): string | undefined {
  const labels = subtreeLabels(screen);
  const own = fixedLabelOf(element);
  if (isUniqueLabel(screen, own)) return undefined;
  const texts: string[] = [];
  for (let row: UiElement | undefined = element; row && isRowSized(row); row = row.parent) {
    if (row.region === "list" || row === screen.elements[0]) break;
    const label = labels[row.node];
    if (label !== undefined && label !== own) texts.push(label);
  }
  // An element with no label of its own takes the label inside it, even if other elements have the same one.
  if (own === undefined && labels[element.node] !== undefined) return texts[0];
  return texts.find((text) => isUniqueLabel(screen, text)) ?? texts[0];
}

/** The element's position among its siblings. The first call fills in `place` for all of them. */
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
