import type { UiElement } from "../core/element.ts";
import { withoutClock } from "../core/naming.ts";
import { isUniqueLabel, subtreeLabels } from "./rows.ts";
import type { Screen } from "./screen.ts";

/** Keys by `node` that stay the same when the same element is read again, wherever it has moved. */
export interface Identities {
  /** Type, id and label, with the ancestry and each row's label. No two elements of a screen share one. */
  exact: number[];
  /** For an element that is one of a kind and in no list: survives a change of layout around it. */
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

function valuesOf({ fields }: UiElement, kind: "id" | "label"): string {
  let values = "";
  for (const field of fields) if (field.kind === kind) values += `${field.value}\0`;
  return values;
}

function tally<T>(keys: T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

export function identify(screen: Screen): Identities {
  const { all } = screen;
  const rowLabels = subtreeLabels(screen);
  const ids = all.map((element) => valuesOf(element, "id"));
  const shapes = all.map(({ tag, node }) => mix(mix(0, tag), ids[node]));
  // A control's label says what a tap will do, so it always counts; a text with an id may change its wording.
  const labels = all.map((element) =>
    ids[element.node] && (!(element.actionable || element.selected) || element.editable)
      ? ""
      : withoutClock(valuesOf(element, "label"))
  );
  const alike = all.map(({ node }) => mix(shapes[node], labels[node]));
  // React Native nests an element in copies of itself, which are no rivals for its name.
  const own: number[] = [];
  for (const { node, parent } of all) {
    own[node] = parent && alike[parent.node] === alike[node] ? mix(own[parent.node], "") : alike[node];
  }
  const ownCounts = tally(own);

  const isRow = new Uint8Array(all.length);
  const inList = new Uint8Array(all.length);
  const paths: number[] = [];
  const owners: string[] = [];
  const company: Record<number, number> = {};
  for (const { node, parent, children, region, tag } of all) {
    let rowLabel = isRow[node] ? withoutClock(rowLabels[node] ?? "") : "";
    // A row with no label of its own, such as one half scrolled out, is known only by the company it keeps.
    if (parent?.region === "list" && !isUniqueLabel(screen, rowLabels[node])) rowLabel += company[parent.node];
    if (region === "list") {
      company[node] = children.reduce((hash, row) => mix(hash, withoutClock(rowLabels[row.node] ?? "")), 0);
    }
    paths[node] = mix(mix(mix(parent ? paths[parent.node] : 0, tag), ids[node]), rowLabel);
    owners[node] = parent ? ids[parent.node] || owners[parent.node] : "";
    const siblings = children.length > 1 ? tally(children.map((child) => shapes[child.node])) : undefined;
    for (const child of children) {
      isRow[child.node] = Number(region === "list" || (siblings?.get(shapes[child.node]) ?? 0) > 1);
      inList[child.node] = Number(region === "list") | inList[node];
    }
  }

  const exact = all.map(({ node }) => mix(paths[node], labels[node]));
  const exactCounts = tally(exact);
  for (const { node, children } of all) {
    if (!children.some((child) => exactCounts.get(exact[child.node])! > 1)) continue;
    // Twins go by their order, which means something only while the family is unchanged.
    const family = children.reduce((hash, child) => mix(hash, String(exact[child.node])), exact[node]);
    children.forEach((child, place) => {
      if (exactCounts.get(exact[child.node])! > 1) exact[child.node] = mix(family, String(place));
    });
  }
  const loose = all.map(({ node, editable }) =>
    (ids[node] || labels[node] || editable) && !inList[node] && ownCounts.get(own[node]) === 1
      ? mix(own[node], owners[node])
      : undefined
  );
  return { exact, loose };
}
