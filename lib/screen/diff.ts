import { isPastTheEdge, type UiElement } from "../core/element.ts";
import { centreOf } from "../core/geometry.ts";
import { isClockStep, withoutClock } from "../core/naming.ts";
import { factsOf } from "./control.ts";
import { visibleOutline } from "./outline.ts";
import type { View } from "./refs.ts";
import type { Screen } from "./screen.ts";

export type Change = [before: UiElement, after: UiElement];

export interface Diff {
  before: View;
  after: View;
  appeared: UiElement[];
  went: UiElement[];
  changed: Change[];
  moved: Change[];
  /** New content past the screen's edges, as on a long web page. */
  offscreen: UiElement[];
  /** Differences that are mentioned but are no effect. */
  ticked: Change[];
  focused?: UiElement;
}

/** Smaller shifts come from rounding, or from a neighbour's text changing its width. */
const MOVE_TOLERANCE = 8;

function compared(screen: Screen): UiElement[] {
  let ignoredUntil = -1;
  return visibleOutline(screen).entries.map(({ element }) => element).filter(({ region, node, lastNode }) => {
    if (region === "status bar" || region === "scroll bar") ignoredUntil = Math.max(ignoredUntil, lastNode);
    return node > ignoredUntil;
  });
}

function content(screen: Screen, element: UiElement): string {
  const { attrs, live, secretAttr } = element;
  const { fields, checked, selected, enabled } = factsOf(screen, element);
  const secret = secretAttr ? live?.value ?? attrs[secretAttr] : "";
  return `${fields.map(({ value }) => value).join("\0")}\0${secret}\0${checked}${selected}${enabled}`;
}

function hasMoved({ rect: from }: UiElement, { rect: to }: UiElement): boolean {
  if (!from || !to) return false;
  const [a, b] = [centreOf(from), centreOf(to)];
  return Math.abs(a.y - b.y) > MOVE_TOLERANCE ||
    Math.min(Math.abs(a.x - b.x), Math.abs(from.x - to.x), Math.abs(from.x + from.width - to.x - to.width)) >
      MOVE_TOLERANCE;
}

/** An element whose label changed has a new ref, but the same type and id in the same place. */
function slotOf({ tag, fields, rect, depth, node }: UiElement): string {
  const ids = fields.filter(({ kind }) => kind === "id").map(({ value }) => value).join("\0");
  return `${tag}\0${ids}\0${depth}\0${rect ? `${rect.y},${rect.height}` : node}`;
}

function newOffscreen(before: Screen, after: Screen): UiElement[] {
  const beyond = after.elements.filter((element) =>
    isPastTheEdge(element) && element.fields.some(({ kind }) => kind !== "id")
  );
  if (beyond.length === 0) return [];
  const keyOf = (screen: Screen, element: UiElement) => withoutClock(content(screen, element));
  const known = new Set(before.elements.map((element) => keyOf(before, element)));
  return beyond.filter((element) => !known.has(keyOf(after, element)));
}

export function diffScreens(before: View, after: View): Diff {
  const diff: Diff = {
    before,
    after,
    appeared: [],
    went: [],
    changed: [],
    moved: [],
    offscreen: newOffscreen(before.screen, after.screen),
    ticked: [],
  };
  const remaining = new Map(compared(before.screen).map((element) => [before.refOf(element), element]));
  const pairs: Change[] = [];
  const fresh: UiElement[] = [];
  for (const element of compared(after.screen)) {
    const ref = after.refOf(element);
    const old = remaining.get(ref);
    if (old) pairs.push([old, element]);
    else fresh.push(element);
    remaining.delete(ref);
  }
  // When much is new, an element in an old one's place is a different element, not a reworded one.
  const isLocalChange = fresh.length <= Math.max(3, pairs.length / 3);
  const slots = Map.groupBy([...remaining.values()].reverse(), slotOf);
  const replaced = new Set<UiElement>();
  for (const element of fresh) {
    const slot = slots.get(slotOf(element));
    const old = slot?.at(-1);
    if (old && (isLocalChange || isClockStep(content(before.screen, old), content(after.screen, element)))) {
      pairs.push([old, element]);
      replaced.add(slot!.pop()!);
    } else diff.appeared.push(element);
  }
  // A toast leaves by itself.
  diff.went = [...remaining.values()].filter((element) => !replaced.has(element) && element.region !== "toast");

  for (const pair of pairs) {
    const [old, now] = pair;
    const [was, is] = [content(before.screen, old), content(after.screen, now)];
    const tookFocus = now.focused && !old.focused;
    if (was !== is && !now.editable && isClockStep(was, is)) diff.ticked.push(pair);
    else if (was !== is || (tookFocus && now.editable)) diff.changed.push(pair);
    else if (hasMoved(old, now)) diff.moved.push(pair);
    else if (tookFocus) diff.focused = now;
  }
  return diff;
}

export function isChange({ appeared, went, changed, moved, offscreen }: Diff): boolean {
  return appeared.length + went.length + changed.length + moved.length + offscreen.length > 0;
}
