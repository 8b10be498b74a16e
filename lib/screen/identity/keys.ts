// Computes a key for each element that is the same in the next page source, even if the element has moved.
//
// Input: a screen. Output: `Keys`, whose `exact` key differs for every control and text on that screen.
//
// 1. Hash the element's type, id and label, and the id of its nearest ancestor that has one.
// 2. Add all the text of the list row and the dialog that the element is in.
// 3. If several elements still share a key, add the text of each one's card.
// 4. If some still do, add the texts beside each card.
// 5. If some still do, add their number and each one's position among them.
//
// Example: a list has the rows "Tent [Add]" and "Lamp [Add]". Step 1 gives both buttons the same key. Step 2 adds
// "Tent Add" to one and "Lamp Add" to the other, so each keeps its key when the rows swap places.
import type { Facts, UiElement } from "../../core/element.ts";
import { controlOf, targetOf } from "../control.ts";
import { isRowSized } from "../rows.ts";
import { perScreen, type Screen } from "../screen.ts";
import { mix } from "./hash.ts";
import { hashSiblingTexts } from "./neighbours.ts";
import { type HashedText, hashText, hashWithTimes, subtreeTextHashes } from "./texts.ts";
import { findContainers, idsOf } from "./containers.ts";

/** The arrays are indexed by `node`. */
export interface Keys {
  /** The result of step 1. */
  own: number[];
  /** The result of steps 1 to 3, without clock times. */
  timeless: number[];
  /** The clock times that `timeless` leaves out. */
  times: string[][];
  /** The result of all five steps, with clock times. */
  exact: number[];
  /** The card of each element that needed step 3. */
  cards: Map<UiElement, UiElement>;
}

/**
 * True for a control that is tapped and not typed into. What a tap does depends on the text around the control, so its
 * identity does too. A field or a text is still the same element when, say, an error appears above it.
 */
export function isButtonLike({ actionable, selected, editable }: Facts): boolean {
  return (actionable || selected) && !editable;
}

/**
 * The label that goes into the element's key. A button's label always does, because it says what a tap will do. A text
 * or a field that has an id is identified by that id, and may change its label.
 */
function hashLabel(screen: Screen, element: UiElement, ids: string): HashedText | undefined {
  const control = controlOf(screen, element);
  if (ids && !isButtonLike(control ?? element)) return undefined;
  const labelled = element.editable ? element : control?.title ?? element;
  let labels = "";
  for (const { kind, value } of labelled.fields) {
    if (kind === "label") labels += `${value}\n`;
  }
  return labels ? hashText(labels) : undefined;
}

/** Steps 1 and 2. */
function computeBaseKeys(screen: Screen): Keys {
  const containers = findContainers(screen);
  const subtrees = subtreeTextHashes(screen);
  const keys: Keys = { own: [], timeless: [], times: [], exact: [], cards: new Map() };
  const attributeHashes: number[] = [];
  // The hash of each row's text and of the rows around it, where lists are nested.
  const rowHashes = new Map<UiElement | undefined, number>();
  for (const element of screen.all) {
    const { node, tag, parent } = element;
    const { row, dialog, ancestorId, isTransient } = containers[node];
    const ids = idsOf(element);
    const label = hashLabel(screen, element, ids);
    attributeHashes[node] = mix(mix(label?.hash ?? 0, tag), ids);
    // React Native nests an element in copies of itself. Each copy gets its own key, so they are not duplicates.
    const isCopyOfParent = parent?.children.length === 1 && attributeHashes[parent.node] === attributeHashes[node];
    keys.own[node] = isCopyOfParent
      ? mix(keys.own[parent.node], 1)
      : mix(attributeHashes[node] + Number(isTransient), ancestorId);

    if (row === element) rowHashes.set(row, mix(rowHashes.get(containers[parent!.node].row) ?? 0, subtrees[node].hash));
    const dialogText = dialog && !element.editable && !element.scrollable ? subtrees[dialog.node] : undefined;
    keys.timeless[node] = row || dialogText
      ? mix(mix(keys.own[node], rowHashes.get(row) ?? 0), dialogText?.hash ?? 0)
      : keys.own[node];
    const times = (row ? subtrees[row.node] : label)?.times ?? [];
    keys.times[node] = dialogText ? [...times, ...dialogText.times] : times;
    keys.exact[node] = hashWithTimes({ hash: keys.timeless[node], times: keys.times[node] });
  }
  return keys;
}

/** Finds a duplicate's card: its largest row-sized ancestor that holds neither the previous duplicate nor the next. */
function findCard(element: UiElement, previous?: UiElement, next?: UiElement): UiElement {
  let card = element;
  for (let up = element.parent; up?.parent && isRowSized(up) && up.region !== "list"; up = up.parent) {
    if ((previous && previous.node >= up.node) || (next && next.node <= up.lastNode)) break;
    card = up;
  }
  return card;
}

/** Mixes the result of `distinguish` into each key that several elements share, and returns those elements. */
function separateDuplicates(
  elements: UiElement[],
  keys: number[],
  distinguish: (duplicates: UiElement[], index: number) => number,
): UiElement[] {
  const groups = [...Map.groupBy(elements, ({ node }) => keys[node]).values()].filter(({ length }) => length > 1);
  for (const duplicates of groups) {
    duplicates.forEach(({ node }, index) => keys[node] = mix(keys[node], distinguish(duplicates, index)));
  }
  return groups.flat();
}

export const keysOf: (screen: Screen) => Keys = perScreen((screen) => {
  const keys = computeBaseKeys(screen);
  const { exact, timeless, times, cards } = keys;
  const subtrees = subtreeTextHashes(screen);

  const targets = screen.elements.filter((element) => targetOf(screen, element) === element);
  const neededCard = separateDuplicates(targets, exact, (duplicates, index) => {
    const card = findCard(duplicates[index], duplicates[index - 1], duplicates[index + 1]);
    cards.set(duplicates[index], card);
    return hashWithTimes(subtrees[card.node]);
  });
  for (const [{ node }, card] of cards) {
    timeless[node] = mix(timeless[node], subtrees[card.node].hash);
    times[node] = [...times[node], ...subtrees[card.node].times];
  }

  const neededSiblings = separateDuplicates(
    neededCard,
    exact,
    (duplicates, index) => hashSiblingTexts(screen, cards.get(duplicates[index])!),
  );
  // The count is part of the key, because "the second of three" may be another element than "the second of two".
  separateDuplicates(neededSiblings, exact, ({ length }, index) => mix(length, index));
  return keys;
});

/** The row, dialog or card whose text says which item the element belongs to, such as the order that it cancels. */
export function findOwningItem(screen: Screen, element: UiElement): UiElement | undefined {
  const { row, dialog } = findContainers(screen)[element.node];
  return row ?? dialog ?? keysOf(screen).cards.get(targetOf(screen, element));
}
