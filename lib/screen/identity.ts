import type { UiElement } from "../core/element.ts";
import { withoutClock } from "../core/naming.ts";
import { controlOf } from "./control.ts";
import { leadingLabels } from "./rows.ts";
import type { Screen } from "./screen.ts";

/** Keys by `node` that stay the same when the same element is read again, wherever it has moved. */
export interface Identities {
  /** Type, id and label, with the ancestry and each row's label. No two elements of a screen share one. */
  exact: number[];
  /** For an element that is one of a kind and in no list: survives a change of layout outside its card or dialog. */
  loose: (number | undefined)[];
}

/** Extends a 53-bit hash, which keeps keys small however deep the ancestry. */
function mix(seed: number, text: string): number {
  let low = seed >>> 0 ^ 0x811c9dc5;
  let high = Math.floor(seed / 2 ** 32) ^ 0x27d4eb2f;
  for (let i = 0; i <= text.length; i++) {
    const unit = i < text.length ? text.charCodeAt(i) : 0x10000;
    low = Math.imul(low ^ unit, 0x9e3779b1);
    high = Math.imul(high ^ unit ^ low >>> 15, 0x85ebca6b);
    low ^= high >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

function valuesOf({ fields }: UiElement, kind: "id" | "label", tidy = (text: string) => text): string {
  let values = "";
  for (const field of fields) if (field.kind === kind) values += `${tidy(field.value)}\0`;
  return values;
}

function tally<T>(keys: T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** Blanks out a running clock. Times that only their digits tell apart, such as a list of slots, are left. */
function clockMask({ all }: Screen): (text?: string) => string {
  const timed = new Set(
    all.flatMap(({ fields }) => fields.map(({ value }) => value)).filter((text) => /\d/.test(text)),
  );
  const counts = tally([...timed].map(withoutClock));
  return (text = "") => timed.has(text) && counts.get(withoutClock(text)) === 1 ? withoutClock(text) : text;
}

interface Ancestry {
  paths: number[];
  /** The nearest id above, and the text of the nearest card or dialog. Undefined inside a list. */
  settings: ({ id: string; card: string } | undefined)[];
}

/** Above this size, an element with a look-alike sibling is a section of the page, whose first text may be anything. */
const CARD_SIZE = 25;

function ancestryOf(screen: Screen, shapes: number[], ids: string[], steady: (text?: string) => string): Ancestry {
  const { first, unique } = leadingLabels(screen);
  const textOf = ({ node }: UiElement) => `${steady(first[node])}\0${steady(unique[node])}`;
  const paths = [0];
  const settings: Ancestry["settings"] = [{ id: "", card: "" }];
  for (const { node, children, region } of screen.all) {
    const siblings = children.length > 1 ? tally(children.map((child) => shapes[child.node])) : undefined;
    const company = region === "list" ? children.reduce((hash, row) => mix(hash, textOf(row)), 0) : 0;
    const above = region === "list" ? undefined : settings[node];
    for (const child of children) {
      const isRow = region === "list" || child.region === "modal" || (siblings?.get(shapes[child.node]) ?? 0) > 1;
      // A row with no label of its own, such as one half scrolled out, is known only by the company it keeps.
      const text = isRow ? textOf(child) + (region === "list" && unique[child.node] === undefined ? company : "") : "";
      paths[child.node] = mix(mix(mix(paths[node], child.tag), ids[child.node]), text);
      const isCard = isRow && child.children.length > 0 &&
        (child.region === "modal" || child.lastNode - child.node <= CARD_SIZE);
      settings[child.node] = above && { id: ids[node] || above.id, card: isCard ? text : above.card };
    }
  }
  return { paths, settings };
}

/** Twins go by their order, which means something only while their family is unchanged. */
function separateTwins({ all }: Screen, keys: number[]): void {
  const counts = tally(keys);
  for (const { node, children } of all) {
    if (!children.some((child) => counts.get(keys[child.node])! > 1)) continue;
    const family = children.reduce((hash, child) => mix(hash, String(keys[child.node])), keys[node]);
    children.forEach((child, place) => {
      if (counts.get(keys[child.node])! > 1) keys[child.node] = mix(family, String(place));
    });
  }
}

export function identify(screen: Screen): Identities {
  const { all } = screen;
  const steady = clockMask(screen);
  const ids = all.map((element) => valuesOf(element, "id"));
  const shapes = all.map(({ tag, node }) => mix(mix(0, tag), ids[node]));
  // A control's label says what a tap will do, so it always counts; a text with an id may change its wording.
  const isControl = (element: UiElement) =>
    Boolean(controlOf(screen, element) || element.selected) && !element.editable;
  const titleOf = (element: UiElement) => isControl(element) && controlOf(screen, element)?.title || element;
  const labels = all.map((element) =>
    ids[element.node] && !isControl(element) ? "" : valuesOf(titleOf(element), "label", steady)
  );
  const { paths, settings } = ancestryOf(screen, shapes, ids, steady);
  const exact = all.map(({ node }) => mix(paths[node], labels[node]));
  separateTwins(screen, exact);

  const alike = all.map(({ node }) => mix(shapes[node], labels[node]));
  // React Native nests an element in copies of itself, which are no rivals for its name.
  const own: number[] = [];
  for (const { node, parent } of all) {
    own[node] = parent && alike[parent.node] === alike[node] ? mix(own[parent.node], "") : alike[node];
  }
  const ownCounts = tally(own);
  const loose = all.map((element) => {
    const { node, editable } = element;
    const setting = settings[node];
    if (!setting || !(ids[node] || labels[node] || editable) || ownCounts.get(own[node]) !== 1) return undefined;
    // What a button does depends on its card; a field or a text stays itself when an error appears above it.
    return mix(mix(own[node], setting.id), isControl(element) ? setting.card : "");
  });
  return { exact, loose };
}
