import { closest, fieldOf, type UiElement } from "../core/element.ts";
import { volatileSign } from "../core/naming.ts";
import { perScreen, type Screen } from "./screen.ts";

export function isInList(element: UiElement): boolean {
  return closest(element, ({ parent }) => parent?.region === "list") !== undefined;
}

function labelOf(element: UiElement): string | undefined {
  return element.editable ? undefined : fieldOf(element, "label")?.value;
}

/**
 * By `node`, the label that best names each subtree: the first that is steady and unique on the screen, or failing
 * that the first that is either.
 */
export const subtreeLabels: (screen: Screen) => (string | undefined)[] = perScreen(({ all }) => {
  const counts = new Map<string, number>();
  for (const element of all) {
    const label = labelOf(element);
    if (label === undefined || element.children.some((child) => labelOf(child) === label)) continue;
    counts.set(label, (counts.get(label) ?? 0) + 1);
  }
  const labels = new Array<string | undefined>(all.length);
  const merits = new Uint8Array(all.length);
  for (let node = all.length - 1; node >= 0; node--) {
    const label = labelOf(all[node]);
    if (label?.trim()) {
      [labels[node], merits[node]] = [label, 1 + (counts.get(label) === 1 ? 2 : 0) + (volatileSign(label) ? 0 : 1)];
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
  const own = labelOf(element);
  const row = closest(element, ({ node }) => labels[node] !== undefined && labels[node] !== own);
  return row && row.lastNode - row.node <= ROW_SIZE ? labels[row.node] : undefined;
}
