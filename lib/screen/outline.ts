import type { Field, UiElement } from "../core/element.ts";
import { perScreen, type Screen } from "./screen.ts";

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

/** False for a wrapper, and for an element that only repeats its child or the line above it. */
function earnsALine(screen: Screen, element: UiElement, above?: UiElement): boolean {
  if (element.actionable || element.scrollable || (element.region && element.region !== "list")) return true;
  const fields = tellingFields(screen, element);
  if (fields.length === 0) return element.parent?.region === "list" && element.children.length > 1;
  if (above && hasAll(above, fields)) return false;
  return !element.children.some((child) => child.visible === element.visible && hasAll(child, fields));
}

/** The elements that the tree lists, for the whole screen or under `top`. The keyboard is folded unless it is `top`. */
export function outlineOf(screen: Screen, top?: UiElement, includeHidden = false): Outline {
  const entries: OutlineEntry[] = [];
  const open: UiElement[] = [];
  let hidden = 0;
  const last = top?.lastNode ?? screen.all.length - 1;
  for (let node = (top ?? screen.elements[0])?.node ?? Infinity; node <= last; node++) {
    const element = screen.all[node];
    while (open.length > 0 && open.at(-1)!.lastNode < node) open.pop();
    if (element !== top && element.region === "keyboard") node = element.lastNode;
    if (element !== top && !earnsALine(screen, element, open.at(-1))) continue;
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
