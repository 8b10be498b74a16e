// Chooses which elements get a line in the tree that the assistant reads.
//
// Input: a screen. Output: the listed elements in document order, each with its indentation level. Each control gets
// one line. So does anything that scrolls, a dialog, a list row with several things in it, and an element whose text or
// id adds something to its parent's and its children's. Plain layouts get none.
//
// Example: LinearLayout > FrameLayout > Button "Pay" gives one entry, the button, at level 0.
import { type Facts, type Field, fieldOf, selfOrAncestor, type UiElement } from "../core/element.ts";
import { generatedIdSign } from "../core/naming.ts";
import { isImage } from "../platform/roles.ts";
import { controlOf, partsOf } from "./control.ts";
import { isOverlay } from "./layers.ts";
import { attrOf, descendantsOf, perScreen, type Screen } from "./screen.ts";

export interface OutlineEntry {
  /** For a control, this is its target. */
  element: UiElement;
  /** Depth among the listed elements. */
  level: number;
}

export interface Outline {
  entries: OutlineEntry[];
  /** The number of elements that would be listed if they were visible. */
  hidden: number;
  /** Scroll bars get no line, since a test does not act on them. */
  scrollBars: UiElement[];
}

/** The element's fields, without the ids that the system sets on every screen. */
function meaningfulFields({ platform }: Screen, element: UiElement): Field[] {
  return element.fields.filter(({ kind, value }) => kind !== "id" || !platform.isBoilerplateId?.(value));
}

/** A container's label mostly repeats its children's, so the tree shows only this many characters of it. */
export const CONTAINER_CHARS = 48;

/** True when `other` has the value of each of the fields, comparing the first `length` characters. */
function hasAllValues(other: Facts, fields: Field[], length = Infinity): boolean {
  return fields.every(({ value }) =>
    other.fields.some((field) => field.value.slice(0, length) === value.slice(0, length))
  );
}

/**
 * Layouts whose id is all that tells duplicate controls apart, such as "monthly" and "yearly" around two Choose
 * buttons.
 */
const distinguishingLayouts = perScreen(({ elements }) => {
  const layouts = new Set<UiElement>();
  const controls = elements.filter(({ actionable, fields, visible }) => actionable && visible && fields.length > 0);
  for (
    const duplicates of Map.groupBy(controls, ({ fields }) => fields.map(({ value }) => value).join("\0")).values()
  ) {
    const owners = duplicates.map(({ parent }) =>
      parent && selfOrAncestor(parent, (up) => fieldOf(up, "id") !== undefined)
    );
    const ids = new Set(owners.map((owner) => owner && fieldOf(owner, "id")!.value));
    if (duplicates.length === 1 || ids.size < duplicates.length) continue;
    for (const owner of owners) if (owner) layouts.add(owner);
  }
  return layouts;
});

/** An id that more elements share is part of a repeated row's layout. */
const MAX_ELEMENTS_PER_ID = 2;

const elementsById = perScreen(({ elements }) => Map.groupBy(elements, (element) => fieldOf(element, "id")?.value));

/**
 * Takes an element that has only an id. True if it is a toolkit's layout, a repeated part of a row, or a control's
 * icon.
 */
function isDecoration(screen: Screen, element: UiElement, above?: Facts): boolean {
  const { attr, value: id } = fieldOf(element, "id")!;
  if (screen.platform.isScaffolding?.(element)) return true;
  const isIconOfControl = above?.actionable && element.children.length === 0 && fieldOf(above, "label") !== undefined;
  if (isIconOfControl && (isImage(element) || attr !== attrOf(screen, "accessibility id"))) return true;
  // An accessibility id is set on purpose, and may be what a screen reader says.
  if (attr === attrOf(screen, "accessibility id")) return false;
  return generatedIdSign(id) !== undefined || elementsById(screen).get(id)!.length > MAX_ELEMENTS_PER_ID;
}

/** True for a list row with several texts or controls. Its line shows which of them belong together. */
function isRowOfSeveral(screen: Screen, row: UiElement): boolean {
  if (row.parent?.region !== "list" || row.children.length < 2) return false;
  return descendantsOf(screen, row).filter((each) => each.actionable || fieldOf(each, "label")).length > 1;
}

/** False for a wrapper, and for an element that only repeats its child or its listed ancestor (`above`). */
function needsLine(screen: Screen, element: UiElement, above: Facts | undefined, withLayouts: boolean): boolean {
  if (element.scrollable || (element.region && element.region !== "list") || isOverlay(screen, element)) return true;
  const fields = meaningfulFields(screen, element);
  const isLayout = fields.length === 0 ||
    (!withLayouts && fields.every(({ kind }) => kind === "id") && isDecoration(screen, element, above));
  if (isLayout) {
    return isRowOfSeveral(screen, element) ||
      (fields.length > 0 && distinguishingLayouts(screen).has(element));
  }
  if (above && hasAllValues(above, fields, element.children.length > 0 ? CONTAINER_CHARS : Infinity)) return false;
  return !element.children.some((child) => child.visible === element.visible && hasAllValues(child, fields));
}

/**
 * Lists the elements of the whole screen, or those under `top`. The keyboard's keys are left out unless it is `top`.
 * Layouts that have only an id are listed when `top` or `includeHidden` is given.
 */
export function buildOutline(screen: Screen, top?: UiElement, includeHidden = false): Outline {
  const entries: OutlineEntry[] = [];
  const scrollBars: UiElement[] = [];
  const listedAncestors: { facts: Facts; lastNode: number }[] = [];
  const start = top && partsOf(screen, top)[0];
  let hidden = 0;
  const last = start?.lastNode ?? screen.all.length - 1;
  for (let node = (start ?? screen.elements[0])?.node ?? Infinity; node <= last; node++) {
    const element = screen.all[node];
    const control = controlOf(screen, element);
    while (listedAncestors.length > 0 && listedAncestors.at(-1)!.lastNode < node) listedAncestors.pop();
    if (element !== start) {
      if (element.region === "keyboard" || element.region === "scroll bar") node = element.lastNode;
      if (element.region === "scroll bar") {
        if (element.visible) scrollBars.push(element);
        continue;
      }
      const withLayouts = includeHidden || top !== undefined;
      if (
        control ? control.parts[0] !== element : !needsLine(screen, element, listedAncestors.at(-1)?.facts, withLayouts)
      ) {
        continue;
      }
    }
    if (element.visible || includeHidden || element === start) {
      entries.push({ element: control?.target ?? element, level: listedAncestors.length });
      listedAncestors.push({ facts: control ?? element, lastNode: element.lastNode });
    } else hidden++;
  }
  return { entries, hidden, scrollBars };
}

export const visibleOutline: (screen: Screen) => Outline = perScreen((screen) => buildOutline(screen));

/** Every node that a line of the tree represents. A control's target comes before its other parts. */
export const listedElements: (screen: Screen) => Set<UiElement> = perScreen((screen) =>
  new Set(visibleOutline(screen).entries.flatMap(({ element }) => [element, ...partsOf(screen, element)]))
);

export function listControls(screen: Screen): UiElement[] {
  return visibleOutline(screen).entries.map(({ element }) => element).filter((each) => controlOf(screen, each));
}
