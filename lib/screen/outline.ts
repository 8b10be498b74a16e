import { type Field, fieldOf, selfOrAncestor, type UiElement } from "../core/element.ts";
import { generatedIdSign } from "../core/naming.ts";
import { subtreeLabels } from "./rows.ts";
import { attrOf, perScreen, type Screen } from "./screen.ts";

export interface OutlineEntry {
  element: UiElement;
  /** Depth among the listed elements. */
  level: number;
}

export interface Outline {
  entries: OutlineEntry[];
  /** Elements that would be listed if they were visible. */
  hidden: number;
}

function tellingFields({ platform }: Screen, element: UiElement): Field[] {
  return element.fields.filter(({ kind, value }) => kind !== "id" || !platform.isBoilerplateId?.(value));
}

function hasAll(other: UiElement, fields: Field[]): boolean {
  return fields.every(({ attr, value }) => other.fields.some((field) => field.attr === attr && field.value === value));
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
function isDecor(screen: Screen, element: UiElement, above?: UiElement): boolean {
  const { attr, value: id } = fieldOf(element, "id")!;
  if (screen.platform.isScaffolding?.(element)) return true;
  // An accessibility id is set on purpose, and may be what a screen reader says.
  if (attr === attrOf(screen, "accessibility id")) return false;
  if (generatedIdSign(id) || idCounts(screen).get(id)!.length > 2) return true;
  return Boolean(above?.actionable && element.children.length === 0 && subtreeLabels(screen)[above.node]);
}

/** False for a wrapper, and for an element that only repeats its child or the line above it. */
function earnsALine(screen: Screen, element: UiElement, above: UiElement | undefined, withLayouts: boolean): boolean {
  if (element.actionable || element.scrollable || (element.region && element.region !== "list")) return true;
  const fields = tellingFields(screen, element);
  const isLayout = fields.length === 0 ||
    (!withLayouts && fields.every(({ kind }) => kind === "id") && isDecor(screen, element, above));
  if (isLayout) {
    return (element.parent?.region === "list" && element.children.length > 1) ||
      (fields.length > 0 && tellingLayouts(screen).has(element));
  }
  if (above && hasAll(above, fields)) return false;
  return !element.children.some((child) => child.visible === element.visible && hasAll(child, fields));
}

/**
 * The elements that the tree lists, for the whole screen or under `top`. The keyboard is folded unless it is `top`.
 * Layouts that have only an id are listed in a subtree, and with the hidden elements.
 */
export function outlineOf(screen: Screen, top?: UiElement, includeHidden = false): Outline {
  const entries: OutlineEntry[] = [];
  const open: UiElement[] = [];
  let hidden = 0;
  const last = top?.lastNode ?? screen.all.length - 1;
  for (let node = (top ?? screen.elements[0])?.node ?? Infinity; node <= last; node++) {
    const element = screen.all[node];
    while (open.length > 0 && open.at(-1)!.lastNode < node) open.pop();
    if (element !== top && element.region === "keyboard") node = element.lastNode;
    if (element !== top && !earnsALine(screen, element, open.at(-1), includeHidden || top !== undefined)) continue;
    if (element.visible || includeHidden || element === top) {
      entries.push({ element, level: open.length });
      open.push(element);
    } else hidden++;
  }
  return { entries, hidden };
}

export const visibleOutline: (screen: Screen) => Outline = perScreen((screen) => outlineOf(screen));

export const listedElements: (screen: Screen) => Set<UiElement> = perScreen((screen) =>
  new Set(visibleOutline(screen).entries.map(({ element }) => element))
);

export function controlsOf(screen: Screen): UiElement[] {
  return visibleOutline(screen).entries.map(({ element }) => element).filter(({ actionable }) => actionable);
}
