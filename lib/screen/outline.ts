import { type Facts, type Field, fieldOf, selfOrAncestor, type UiElement } from "../core/element.ts";
import { generatedIdSign } from "../core/naming.ts";
import { isImage } from "../platform/roles.ts";
import { controlOf, partsOf } from "./control.ts";
import { isOverlay } from "./layers.ts";
import { attrOf, descendantsOf, perScreen, type Screen } from "./screen.ts";

export interface OutlineEntry {
  /** For a control, its target. */
  element: UiElement;
  /** Depth among the listed elements. */
  level: number;
}

export interface Outline {
  entries: OutlineEntry[];
  /** Elements that would be listed if they were visible. */
  hidden: number;
  /** They get no line, since nobody acts on them. */
  scrollBars: UiElement[];
}

function tellingFields({ platform }: Screen, element: UiElement): Field[] {
  return element.fields.filter(({ kind, value }) => kind !== "id" || !platform.isBoilerplateId?.(value));
}

/** A container's label mostly repeats its children's, so the tree shows only this much of it. */
export const CONTAINER_CHARS = 48;

function hasAll(other: Facts, fields: Field[], length = Infinity): boolean {
  return fields.every(({ value }) =>
    other.fields.some((field) => field.value.slice(0, length) === value.slice(0, length))
  );
}

/** Layouts whose id alone tells apart controls that are otherwise alike, such as the cards of two plans. */
const tellingLayouts = perScreen(({ elements }) => {
  const layouts = new Set<UiElement>();
  const controls = elements.filter(({ actionable, fields, visible }) => actionable && visible && fields.length > 0);
  for (const alike of Map.groupBy(controls, ({ fields }) => fields.map(({ value }) => value).join("\0")).values()) {
    const owners = alike.map(({ parent }) => parent && selfOrAncestor(parent, (up) => fieldOf(up, "id") !== undefined));
    const ids = new Set(owners.map((owner) => owner && fieldOf(owner, "id")!.value));
    if (alike.length === 1 || ids.size < alike.length) continue;
    for (const owner of owners) if (owner) layouts.add(owner);
  }
  return layouts;
});

const idCounts = perScreen(({ elements }) => Map.groupBy(elements, (element) => fieldOf(element, "id")?.value));

/** For an element with nothing but an id: a layout, a part that rows repeat, or the icon beside a control's label. */
function isDecor(screen: Screen, element: UiElement, above?: Facts): boolean {
  const { attr, value: id } = fieldOf(element, "id")!;
  if (screen.platform.isScaffolding?.(element)) return true;
  const isIconOfControl = above?.actionable && element.children.length === 0 && fieldOf(above, "label") !== undefined;
  if (isIconOfControl && (isImage(element) || attr !== attrOf(screen, "accessibility id"))) return true;
  // An accessibility id is set on purpose, and may be what a screen reader says.
  if (attr === attrOf(screen, "accessibility id")) return false;
  return generatedIdSign(id) !== undefined || idCounts(screen).get(id)!.length > 2;
}

/** A list's row earns a line by keeping several things together. */
function isRowOfSeveral(screen: Screen, row: UiElement): boolean {
  if (row.parent?.region !== "list" || row.children.length < 2) return false;
  return descendantsOf(screen, row).filter((each) => each.actionable || fieldOf(each, "label")).length > 1;
}

/** False for a wrapper, and for an element that only repeats its child or the line above it. */
function earnsALine(screen: Screen, element: UiElement, above: Facts | undefined, withLayouts: boolean): boolean {
  if (element.scrollable || (element.region && element.region !== "list") || isOverlay(screen, element)) return true;
  const fields = tellingFields(screen, element);
  const isLayout = fields.length === 0 ||
    (!withLayouts && fields.every(({ kind }) => kind === "id") && isDecor(screen, element, above));
  if (isLayout) {
    return isRowOfSeveral(screen, element) ||
      (fields.length > 0 && tellingLayouts(screen).has(element));
  }
  if (above && hasAll(above, fields, element.children.length > 0 ? CONTAINER_CHARS : Infinity)) return false;
  return !element.children.some((child) => child.visible === element.visible && hasAll(child, fields));
}

/**
 * The elements that the tree lists, for the whole screen or under `top`. The keyboard is folded unless it is `top`.
 * Layouts that have only an id are listed in a subtree, and with the hidden elements.
 */
export function outlineOf(screen: Screen, top?: UiElement, includeHidden = false): Outline {
  const entries: OutlineEntry[] = [];
  const scrollBars: UiElement[] = [];
  const open: { facts: Facts; lastNode: number }[] = [];
  const start = top && partsOf(screen, top)[0];
  let hidden = 0;
  const last = start?.lastNode ?? screen.all.length - 1;
  for (let node = (start ?? screen.elements[0])?.node ?? Infinity; node <= last; node++) {
    const element = screen.all[node];
    const control = controlOf(screen, element);
    while (open.length > 0 && open.at(-1)!.lastNode < node) open.pop();
    if (element !== start) {
      if (element.region === "keyboard" || element.region === "scroll bar") node = element.lastNode;
      if (element.region === "scroll bar") {
        if (element.visible) scrollBars.push(element);
        continue;
      }
      const withLayouts = includeHidden || top !== undefined;
      if (control ? control.parts[0] !== element : !earnsALine(screen, element, open.at(-1)?.facts, withLayouts)) {
        continue;
      }
    }
    if (element.visible || includeHidden || element === start) {
      entries.push({ element: control?.target ?? element, level: open.length });
      open.push({ facts: control ?? element, lastNode: element.lastNode });
    } else hidden++;
  }
  return { entries, hidden, scrollBars };
}

export const visibleOutline: (screen: Screen) => Outline = perScreen((screen) => outlineOf(screen));

/** Every node that a line of the tree stands for, a control's target before its other parts. */
export const listedElements: (screen: Screen) => Set<UiElement> = perScreen((screen) =>
  new Set(visibleOutline(screen).entries.flatMap(({ element }) => [element, ...partsOf(screen, element)]))
);

export function controlsOf(screen: Screen): UiElement[] {
  return visibleOutline(screen).entries.map(({ element }) => element).filter((each) => controlOf(screen, each));
}
