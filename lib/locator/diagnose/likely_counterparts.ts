// Where no counterpart is sure: the elements that are most like the one that a baseline showed.
import { cached, uniqueBy } from "../../core/collections.ts";
import { type Field, MASK, type UiElement } from "../../core/element.ts";
import { centreOf } from "../../core/geometry.ts";
import { localId } from "../../core/naming.ts";
import { listRowOf, subtreeLabels } from "../../screen/rows.ts";
import { perScreen, type Screen } from "../../screen/screen.ts";
import { likeness, spell, type Spelling } from "./similar.ts";

/** Type and place alone score less than this: they describe a different element just as well. */
const CONVINCING = 2;

const keyOf = ({ kind, value }: Field) => `${kind === "id" ? "id" : "text"}:${localId(value)}`;

const traitsOf = perScreen((screen) => {
  const counts = new Map<string, number>();
  const fields = screen.all.map((element) => element.fields.filter(({ value }) => value !== MASK));
  for (const own of fields) for (const key of new Set(own.map(keyOf))) counts.set(key, (counts.get(key) ?? 0) + 1);
  const known = new Map<string, Spelling>();
  const spelling = (value: string) => cached(known, value, spell);
  return { counts, fields, spelling, labels: subtreeLabels(screen) };
});

/** 1 at the same place relative to the screen, falling to 0 a third of the screen away. */
function nearness(old: UiElement, oldScreen: Screen, now: UiElement, screen: Screen): number {
  if (!old.rect || !now.rect || !oldScreen.viewport || !screen.viewport) return 0;
  const [from, to] = [centreOf(old.rect), centreOf(now.rect)];
  const apart = Math.hypot(
    from.x / oldScreen.viewport.width - to.x / screen.viewport.width,
    from.y / oldScreen.viewport.height - to.y / screen.viewport.height,
  );
  return Math.max(0, 1 - apart * 3);
}

/** The elements of `screen` that most likely are what `old` was on `oldScreen`, best first. */
export function likelyCounterparts(old: UiElement, oldScreen: Screen, screen: Screen, most: number): UiElement[] {
  const [before, after] = [traitsOf(oldScreen), traitsOf(screen)];
  const oldFields = uniqueBy(before.fields[old.node], keyOf);

  const fieldScore = (field: Field, now: UiElement): number => {
    const key = keyOf(field);
    if (after.fields[now.node].some((other) => keyOf(other) === key)) {
      const isUnique = before.counts.get(key) === 1 && after.counts.get(key) === 1;
      return isUnique ? (field.kind === "id" ? 5 : 4) : field.kind === "id" ? 0.6 : 1.5;
    }
    // An element that was already there under that name is no renamed one.
    const fresh = after.fields[now.node].filter((other) =>
      !before.counts.has(keyOf(other)) || other.value === field.value
    );
    return 2.5 *
      Math.max(0, ...fresh.map(({ value }) => likeness(before.spelling(field.value), after.spelling(value))));
  };
  const sameLabel = (a?: UiElement, b?: UiElement) =>
    Number(
      a !== undefined && b !== undefined && before.labels[a.node] !== undefined &&
        before.labels[a.node] === after.labels[b.node],
    );
  const isLabelled = oldFields.some(({ kind }) => kind !== "id");

  const oldRow = before.labels[listRowOf(old)?.node ?? -1];
  const isShared = oldFields.every((field) => before.counts.get(keyOf(field))! > 1);

  const scored = screen.elements.map((now) => {
    const named = oldFields.reduce((sum, field) => sum + fieldScore(field, now), 0);
    const context = (isLabelled ? 0 : 1.5 * sameLabel(old, now)) + 0.8 * sameLabel(old.parent, now.parent);
    const shape = 0.4 * Number(old.role === now.role) + 0.2 * Number(old.actionable === now.actionable) +
      0.1 * Number(now.visible) + 0.7 * nearness(old, oldScreen, now, screen);
    // A neighbour is no stand-in for an element whose label is gone.
    const lostLabel = isLabelled && named < 1.3;
    // Nor is the same button in another record's row.
    const isOtherRow = named < 4 && oldRow !== undefined && oldRow !== after.labels[listRowOf(now)?.node ?? -1];
    return { now, score: lostLabel || (isOtherRow && isShared) ? 0 : named + context + shape };
  }).filter(({ score }) => score >= CONVINCING).sort((a, b) => b.score - a.score);
  return scored.filter(({ score }) => score >= scored[0].score * 0.8).slice(0, most).map(({ now }) => now);
}
