import { isPastTheEdge, type Region, type UiElement } from "../core/element.ts";
import { centreOf } from "../core/geometry.ts";
import { isImage } from "../platform/roles.ts";
import { factsOf } from "./control.ts";
import { idsOf, whereabouts } from "./identity/whereabouts.ts";
import { listedElements, visibleOutline } from "./outline.ts";
import type { View } from "./refs.ts";
import type { Screen } from "./screen.ts";
import { type Elapsed, elapsedBetween, isClockStep, withoutTimes } from "./ticking.ts";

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
  /** Controls that look as they did, but have a new ref since the text around them changed. */
  renewed: UiElement[];
  focused?: UiElement;
}

/** Smaller shifts come from rounding, or from a neighbour's text changing its width. */
const MOVE_TOLERANCE = 8;

const NOT_THE_APP = new Set<Region | undefined>(["status bar", "scroll bar"]);
/** With more new elements than this, and than a third of the rest, it is another screen. */
const LOCAL_CHANGE = 3;

function lines(screen: Screen): UiElement[] {
  let ignoredUntil = -1;
  return visibleOutline(screen).entries.map(({ element }) => element).filter(({ region, node, lastNode }) => {
    if (NOT_THE_APP.has(region)) ignoredUntil = Math.max(ignoredUntil, lastNode);
    return node > ignoredUntil;
  });
}

/** What shows, though the tree gives it no line of its own: an icon, a marker, a layout with a state. */
function details(screen: Screen): UiElement[] {
  const listed = listedElements(screen);
  return screen.elements.filter((element) =>
    element.visible && !listed.has(element) && !whereabouts(screen)[element.node].isPassing &&
    (element.selected || (element.children.length === 0 && (isImage(element) || idsOf(element) !== "")))
  );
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
function slotOf(element: UiElement): string {
  const { tag, rect, depth, node } = element;
  return `${tag}\0${idsOf(element)}\0${depth}\0${rect ? `${rect.y},${rect.height}` : node}`;
}

function newOffscreen(before: Screen, after: Screen): UiElement[] {
  const beyond = after.elements.filter((element) =>
    isPastTheEdge(element) && element.fields.some(({ kind }) => kind !== "id")
  );
  if (beyond.length === 0) return [];
  const keyOf = (screen: Screen, element: UiElement) => withoutTimes(content(screen, element));
  const known = new Set(before.elements.map((element) => keyOf(before, element)));
  return beyond.filter((element) => !known.has(keyOf(after, element)));
}

/** Pairs the tree's lines by ref, or else by place. Those left over go into `appeared` and `went`. */
function pairLines(diff: Diff, elapsed: Elapsed): Change[] {
  const { before, after } = diff;
  const remaining = new Map(lines(before.screen).map((element) => [before.refOf(element), element]));
  const pairs: Change[] = [];
  const fresh: UiElement[] = [];
  for (const element of lines(after.screen)) {
    const old = remaining.get(after.refOf(element));
    if (old) pairs.push([old, element]);
    else fresh.push(element);
    remaining.delete(after.refOf(element));
  }
  const slots = Map.groupBy([...remaining.values()].reverse(), slotOf);
  const inPlace = fresh.map((now) => {
    const old = slots.get(slotOf(now))?.pop();
    const [was, is] = [old && content(before.screen, old), content(after.screen, now)];
    return { old, now, isAlike: was === is, isTick: was !== undefined && was !== is && isClockStep(was, is, elapsed) };
  });
  // When much is new, an element in an old one's place is a different element, not a reworded one.
  const different = inPlace.filter(({ isAlike, isTick }) => !isAlike && !isTick).length;
  const isLocal = different <= Math.max(LOCAL_CHANGE, pairs.length / 3);
  for (const { old, now, isTick } of inPlace) {
    if (old && (isLocal || isTick)) {
      pairs.push([old, now]);
      remaining.delete(before.refOf(old));
    } else diff.appeared.push(now);
  }
  // A toast leaves by itself.
  diff.went = [...remaining.values()].filter(({ region }) => region !== "toast");
  return pairs;
}

/** For when the lines are the same, so that a detail's place on the screen says which one it is. */
function compareDetails(diff: Diff): void {
  const keyOf = (element: UiElement) => `${element.tag}\0${idsOf(element)}\0${element.selected}`;
  const remaining = Map.groupBy(details(diff.before.screen), keyOf);
  for (const [key, elements] of Map.groupBy(details(diff.after.screen), keyOf)) {
    const old = remaining.get(key) ?? [];
    remaining.delete(key);
    // Both lists run down the screen, so the two that are furthest up either match or one of them is alone.
    let [i, j] = [0, 0];
    while (i < old.length || j < elements.length) {
      if (old[i] && elements[j] && !hasMoved(old[i], elements[j])) [i, j] = [i + 1, j + 1];
      else if (!elements[j] || (old[i] && (old[i].rect?.y ?? 0) <= (elements[j].rect?.y ?? 0))) {
        diff.went.push(old[i++]);
      } else diff.appeared.push(elements[j++]);
    }
  }
  diff.went.push(...[...remaining.values()].flat());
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
    renewed: [],
  };
  const elapsed = elapsedBetween(before.readAt, after.readAt);
  for (const pair of pairLines(diff, elapsed)) {
    const [old, now] = pair;
    const [was, is] = [content(before.screen, old), content(after.screen, now)];
    const { focused, editable, actionable } = factsOf(after.screen, now);
    const tookFocus = focused && !factsOf(before.screen, old).focused;
    const isTick = was !== is && !editable && isClockStep(was, is, elapsed);
    if (isTick) diff.ticked.push(pair);
    else if (was !== is || (tookFocus && editable)) diff.changed.push(pair);
    else if (hasMoved(old, now)) diff.moved.push(pair);
    else if (tookFocus) diff.focused = now;
    if (actionable && (was === is || isTick) && before.refOf(old) !== after.refOf(now)) diff.renewed.push(now);
  }
  if (!isChange(diff)) compareDetails(diff);
  return diff;
}

export function isChange({ appeared, went, changed, moved, offscreen }: Diff): boolean {
  return appeared.length + went.length + changed.length + moved.length + offscreen.length > 0;
}
