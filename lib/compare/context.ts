// The texts around an element that say what it acts on: the title of its list row, and the heading above it.
import { isInside, type UiElement } from "../core/element.ts";
import { type VolatileSign, volatileSign } from "../core/naming.ts";
import { listRowOf } from "../screen/rows.ts";
import { perScreen, type Screen, subtreeOf } from "../screen/screen.ts";
import { chromeOf } from "./chrome.ts";
import { featuresOf, isRowSized } from "./features.ts";

const VALUES: Set<VolatileSign | undefined> = new Set(["time", "date", "amount"]);

/** An avatar's initial, a time or a price does not name a row or a section. */
function hasWords(element: UiElement, screen: Screen): boolean {
  const label = featuresOf(screen)[element.node].labels[0]?.field.value ?? "";
  return /\p{L}.*\p{L}/su.test(label) && !VALUES.has(volatileSign(label));
}

/** Returns the element whose label names the list row that `element` is in. That may be `element` itself. */
export function findRowTitle(element: UiElement, screen: Screen): UiElement | undefined {
  const row = listRowOf(element);
  if (!row || !isRowSized(row)) return undefined;
  const features = featuresOf(screen);
  const labelled = subtreeOf(screen, row).filter(({ node }) => features[node].labels.length > 0);
  // A button such as "Add" is the same in every row, so it names a row only if the row has no other text.
  const texts = labelled.filter((each) => !each.actionable || each === row || isInside(element, each));
  return texts.find((each) => hasWords(each, screen)) ?? texts[0] ?? labelled[0];
}

/**
 * Indexed by `node`: the nearest static text before each element, among its siblings or its ancestors' siblings. A
 * sibling that has controls of its own is another section, so its texts are passed over.
 */
export const headingsOf: (screen: Screen) => (UiElement | undefined)[] = perScreen((screen) => {
  const features = featuresOf(screen);
  const { barAround } = chromeOf(screen);
  const hasControl = new Array<boolean>(screen.all.length);
  const firstText = new Array<UiElement | undefined>(screen.all.length);
  for (const element of screen.all.toReversed()) {
    const { node, children } = element;
    const isText = features[node].kind === "static" && !barAround[node] && !element.flaggedHidden &&
      hasWords(element, screen);
    hasControl[node] = features[node].control === element || children.some((child) => hasControl[child.node]);
    firstText[node] = isText ? element : children.map((child) => firstText[child.node]).find(Boolean);
  }
  const headings = new Array<UiElement | undefined>(screen.all.length);
  for (const parent of screen.all) {
    let heading = headings[parent.node];
    for (const { node } of parent.children) {
      headings[node] = barAround[node] ? undefined : heading;
      if (!hasControl[node]) heading = firstText[node] ?? heading;
    }
  }
  return headings;
});
