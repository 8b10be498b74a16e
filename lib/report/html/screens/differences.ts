// Lists what differs between a baseline and a failing screen.
//
// Input: two versions of one screen. Output: the elements that changed, and those that only one version has.
// 1. Take the visible elements that have a name or can be used. Layouts would only add noise.
// 2. Ask lib/compare which element each has become. Compare the two by their own fields and states.
// 3. List the rest of each screen as unmatched, except for the inner parts of an element that is already listed.
//
// Example: the button "Pay" has the id `pay` in the baseline and `submit` now, and a text "Card declined" is new. That
// is one changed element and one that is only on the failing screen.
import { findBaselineElement, matchElement } from "../../../compare/elements.ts";
import { type Field, isInside, type UiElement } from "../../../core/element.ts";
import { oneLine } from "../../../core/text.ts";
import { controlOf, factsOf } from "../../../screen/control.ts";
import { overlayOver } from "../../../screen/layers.ts";
import { listedElements } from "../../../screen/outline.ts";
import type { Screen } from "../../../screen/screen.ts";
import { formatFields } from "../../text/screen/tree.ts";

export interface Difference {
  /** The element in the baseline, and on the failing screen. At least one is set. */
  old?: UiElement;
  now?: UiElement;
  /** The element's type, and its name if that has not changed. */
  name: string;
  /** What only the old element has, and what only the present one has. Both are empty for an unmatched element. */
  from: string;
  to: string;
}

const MAX_FIELD_CHARS = 80;

const isSameField = (a: Field, b: Field) => a.attr === b.attr && a.value === b.value;

export function describeElement(element: UiElement, screen: Screen, fields = factsOf(screen, element).fields): string {
  return `${oneLine(element.role, 60)} ${formatFields(screen, fields.slice(0, 4), MAX_FIELD_CHARS)}`.trim();
}

function isNamed({ fields, children, actionable, scrollable }: UiElement): boolean {
  return (actionable && !scrollable) || fields.some(({ kind }) => kind !== "id" || children.length === 0);
}

/** An element under a dialog or a drawer is left out, since its mark would seem to be on the dialog. */
function listNamed(screen: Screen): UiElement[] {
  return [...listedElements(screen)].filter((each) => each.visible && isNamed(each) && !overlayOver(screen, each))
    .sort((a, b) => a.node - b.node);
}

function listStates({ role, enabled, checked, visible }: UiElement): string[] {
  const checkedState = checked === undefined ? "" : checked ? "checked" : "unchecked";
  return [oneLine(role, 60), enabled ? "enabled" : "disabled", checkedState, visible ? "visible" : "hidden"];
}

/** What `element` has and `other` lacks, such as `id=pay enabled`. */
function describeOwn(element: UiElement, screen: Screen, other: UiElement): string {
  const fields = element.fields.filter((field) => !other.fields.some((each) => isSameField(each, field)));
  const otherStates = listStates(other);
  const states = listStates(element).filter((state, i) => state !== otherStates[i]);
  return [formatFields(screen, fields, MAX_FIELD_CHARS), ...states].filter(Boolean).join(" ");
}

/** Drops the parts of a control whose outer part is in the list, so that a button and its text count once. */
function dropInnerParts(elements: UiElement[], screen: Screen): UiElement[] {
  const listed = new Set(elements);
  return elements.filter((element) =>
    !controlOf(screen, element)?.parts.some((part) => listed.has(part) && isInside(element, part))
  );
}

/**
 * The caller checks that the two are the same screen. `sought` is the baseline's element that the test looked for. It
 * is compared even if it is only a layout, and its difference comes first.
 */
export function listDifferences(baseline: Screen, screen: Screen, sought?: UiElement): Difference[] {
  const changed: Difference[] = [];
  const lost: UiElement[] = [];
  const matched = new Set<UiElement>();
  for (const old of new Set([...sought ? [sought] : [], ...listNamed(baseline)])) {
    const now = matchElement(old, baseline, screen)?.element;
    if (!now) {
      lost.push(old);
      continue;
    }
    matched.add(now);
    const [from, to] = [describeOwn(old, baseline, now), describeOwn(now, screen, old)];
    const kept = now.fields.filter((field) => old.fields.some((each) => isSameField(each, field)));
    if (from !== to) changed.push({ old, now, name: describeElement(now, screen, kept), from, to });
  }
  const added = listNamed(screen).filter((now) =>
    !matched.has(now) && !findBaselineElement(now, baseline, screen)?.visible
  );
  const isSought = ({ old }: Difference) => old !== undefined && old === sought;
  return [
    ...changed,
    ...dropInnerParts(lost, baseline).map((old) => ({ old, name: describeElement(old, baseline), from: "", to: "" })),
    ...dropInnerParts(added, screen).map((now) => ({ now, name: describeElement(now, screen), from: "", to: "" })),
  ].sort((a: Difference, b: Difference) => Number(isSought(b)) - Number(isSought(a)));
}

export function kindOfDifference({ old, now }: Difference): "changed" | "lost" | "added" {
  return old && now ? "changed" : old ? "lost" : "added";
}

/** Keeps `max` differences, taking each kind in turn, so that many lost rows cannot crowd out one new error message. */
export function selectDifferences(differences: Difference[], max: number): Difference[] {
  const turns = [...Map.groupBy(differences, kindOfDifference).values()]
    .flatMap((ofKind) => ofKind.map((difference, turn) => ({ difference, turn })));
  const kept = new Set(turns.sort((a, b) => a.turn - b.turn).slice(0, max).map(({ difference }) => difference));
  return differences.filter((difference) => kept.has(difference));
}
