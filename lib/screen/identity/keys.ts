// Keys that stay the same when the same element is read again, wherever it has moved.
import type { Facts, UiElement } from "../../core/element.ts";
import { controlOf, targetOf } from "../control.ts";
import { ROW_SIZE } from "../rows.ts";
import { perScreen, type Screen } from "../screen.ts";
import { mix } from "./hash.ts";
import { runAround } from "./neighbours.ts";
import { type HashedText, hashOf, hashText, sayings } from "./texts.ts";
import { idsOf, whereabouts } from "./whereabouts.ts";

export interface Keys {
  /** By `node`: type, id and label, with all that its row or dialog says. Clock times are left out. */
  steady: number[];
  /** By `node`: the clock times that `steady` leaves out. */
  times: string[][];
  /** By `node`: both, and whatever else tells it from its twins. No two elements of a screen share one. */
  exact: number[];
  /** By `node`: type, id and label alone. */
  own: number[];
  /** For one of several twins, the largest part of the screen that holds it and none of the others. */
  cards: Map<UiElement, UiElement>;
}

/** What it does depends on what stands around it. A field or a text stays itself when an error appears above it. */
export function isButtonLike({ actionable, selected, editable }: Facts): boolean {
  return (actionable || selected) && !editable;
}

function ownText(screen: Screen, element: UiElement, ids: string): HashedText | undefined {
  const control = controlOf(screen, element);
  // A control's label says what a tap will do, so it always counts; a text with an id may change its wording.
  if (ids && !isButtonLike(control ?? element)) return undefined;
  let labels = "";
  for (const { kind, value } of ((!element.editable && control?.title) || element).fields) {
    if (kind === "label") labels += `${value}\n`;
  }
  return labels ? hashText(labels) : undefined;
}

function cardOf(element: UiElement, previous?: UiElement, next?: UiElement): UiElement {
  let card = element;
  for (
    let up = element.parent;
    up?.parent && up.lastNode - up.node <= ROW_SIZE && up.region !== "list";
    up = up.parent
  ) {
    if ((previous && previous.node >= up.node) || (next && next.node <= up.lastNode)) break;
    card = up;
  }
  return card;
}

/** Mixes more into the keys that several elements share. */
function separate(
  elements: UiElement[],
  keys: number[],
  more: (twins: UiElement[], place: number) => number,
): UiElement[] {
  const groups = [...Map.groupBy(elements, ({ node }) => keys[node]).values()].filter(({ length }) => length > 1);
  for (const twins of groups) twins.forEach(({ node }, place) => keys[node] = mix(keys[node], more(twins, place)));
  return groups.flat();
}

export const keysOf: (screen: Screen) => Keys = perScreen((screen) => {
  const [where, said] = [whereabouts(screen), sayings(screen)];
  const keys: Keys = { steady: [], times: [], exact: [], own: [], cards: new Map() };
  const alike: number[] = [];
  const rowKeys = new Map<UiElement | undefined, number>();
  for (const element of screen.all) {
    const { node, tag, parent } = element;
    const { row, dialog, id, isPassing } = where[node];
    const ids = idsOf(element);
    const text = ownText(screen, element, ids);
    alike[node] = mix(mix(text?.hash ?? 0, tag), ids);
    // React Native nests an element in copies of itself, which are no rivals for its name.
    const isCopy = parent && alike[parent.node] === alike[node] && parent.children.length === 1;
    keys.own[node] = isCopy ? mix(keys.own[parent.node], 1) : mix(alike[node] + Number(isPassing), id);
    if (row === element) rowKeys.set(row, mix(rowKeys.get(where[parent!.node].row) ?? 0, said[node].hash));
    const question = dialog && !element.editable && !element.scrollable ? said[dialog.node] : undefined;
    keys.steady[node] = row || question
      ? mix(mix(keys.own[node], rowKeys.get(row) ?? 0), question?.hash ?? 0)
      : keys.own[node];
    const times = (row ? said[row.node] : text)?.times ?? [];
    keys.times[node] = question ? [...times, ...question.times] : times;
    keys.exact[node] = hashOf({ hash: keys.steady[node], times: keys.times[node] });
  }

  const targets = screen.elements.filter((element) => targetOf(screen, element) === element);
  const byCard = separate(targets, keys.exact, (twins, place) => {
    keys.cards.set(twins[place], cardOf(twins[place], twins[place - 1], twins[place + 1]));
    return hashOf(said[keys.cards.get(twins[place])!.node]);
  });
  for (const { node } of byCard) {
    const card = said[keys.cards.get(screen.all[node])!.node];
    [keys.steady[node], keys.times[node]] = [mix(keys.steady[node], card.hash), [...keys.times[node], ...card.times]];
  }
  const byNeighbours = separate(byCard, keys.exact, (twins, place) => runAround(screen, keys.cards.get(twins[place])!));
  // What nothing else tells apart goes by its order, which means something only while their number is unchanged.
  separate(byNeighbours, keys.exact, ({ length }, place) => mix(length, place));
  return keys;
});

/** The row, card or dialog that says which record an element stands for. */
export function ownerOf(screen: Screen, element: UiElement): UiElement | undefined {
  const { row, dialog } = whereabouts(screen)[element.node];
  return row ?? dialog ?? keysOf(screen).cards.get(targetOf(screen, element));
}
