// Compares the screen before an action with the screen after it.
//
// Input: two views from one `RefRegistry`. Output: a `Diff`, from which `isChange` says whether the action had an effect.
//
// 1. Pair the elements that the tree lists, by ref. If only a few are left, pair those by type, id and position.
// 2. Classify each pair as changed, moved, a running clock, or the same. Unpaired elements appeared or went.
// 3. If that shows no change, compare the icons that the tree leaves out.
//
// Example: a tap turns "Play" into "Pause". The new label gives the button a new ref, but it has the same type, id and
// position, so the diff has one changed element.
import type { Region, UiElement } from "../core/element.ts";
import { centreOf } from "../core/geometry.ts";
import { isImage } from "../platform/roles.ts";
import { factsOf } from "./control.ts";
import { findContainers, idsOf } from "./identity/containers.ts";
import { listedElements, visibleOutline } from "./outline.ts";
import type { View } from "./refs.ts";
import { isScrolledOut, type Screen } from "./screen.ts";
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
  /** Running clocks. A reply may mention them, but they do not count as a change. */
  clockTicks: Change[];
  /** Controls that look the same, but have a new ref because the text around them changed. */
  renewed: UiElement[];
  /** An element other than an input field that took the focus. This does not count as a change. */
  focused?: UiElement;
}

/** Shifts of up to this many pixels come from rounding, or from a neighbour's text changing its width. */
const MOVE_TOLERANCE = 8;

const IGNORED_REGIONS = new Set<Region | undefined>(["status bar", "scroll bar"]);
/** With more new elements than this, and more than a third of the number paired by ref, it is another screen. */
const MAX_LOCAL_CHANGES = 3;

/** The elements that the tree lists, without the status bar and scroll bars. */
function comparedElements(screen: Screen): UiElement[] {
  let ignoredUntil = -1;
  return visibleOutline(screen).entries.map(({ element }) => element).filter(({ region, node, lastNode }) => {
    if (IGNORED_REGIONS.has(region)) ignoredUntil = Math.max(ignoredUntil, lastNode);
    return node > ignoredUntil;
  });
}

/** Visible elements that the tree does not list: icons, empty nodes with an id, and selected layouts. */
function unlistedElements(screen: Screen): UiElement[] {
  const listed = listedElements(screen);
  return screen.elements.filter((element) =>
    element.visible && !listed.has(element) && !findContainers(screen)[element.node].isTransient &&
    (element.selected || (element.children.length === 0 && (isImage(element) || idsOf(element) !== "")))
  );
}

/** The element's texts and state as one string to compare. It may hold a password, so it is never shown. */
function contentKey(screen: Screen, element: UiElement): string {
  const { attrs, live, secretAttr } = element;
  const { fields, checked, selected, enabled } = factsOf(screen, element);
  const secret = secretAttr ? live?.value ?? attrs[secretAttr] : "";
  return `${fields.map(({ value }) => value).join("\0")}\0${secret}\0${checked}${selected}${enabled}`;
}

/** A text that grows keeps its left edge, its right edge or its centre, so a sideways move must shift all three. */
function hasMoved({ rect: from }: UiElement, { rect: to }: UiElement): boolean {
  if (!from || !to) return false;
  const a = centreOf(from);
  const b = centreOf(to);
  return Math.abs(a.y - b.y) > MOVE_TOLERANCE ||
    Math.min(Math.abs(a.x - b.x), Math.abs(from.x - to.x), Math.abs(from.x + from.width - to.x - to.width)) >
      MOVE_TOLERANCE;
}

/** An element whose label changed has a new ref, but keeps this key: its type, id, depth and vertical position. */
function positionKey(element: UiElement): string {
  const { tag, rect, depth, node } = element;
  return `${tag}\0${idsOf(element)}\0${depth}\0${rect ? `${rect.y},${rect.height}` : node}`;
}

function findNewOffscreen(before: Screen, after: Screen): UiElement[] {
  const beyond = after.elements.filter((element) =>
    isScrolledOut(element) && element.fields.some(({ kind }) => kind !== "id")
  );
  if (beyond.length === 0) return [];
  const keyOf = (screen: Screen, element: UiElement) => withoutTimes(contentKey(screen, element));
  const known = new Set(before.elements.map((element) => keyOf(before, element)));
  return beyond.filter((element) => !known.has(keyOf(after, element)));
}

/** Step 1. Returns the pairs, and puts the elements that are left over into `diff.appeared` and `diff.went`. */
function pairLines(diff: Diff, elapsed: Elapsed): Change[] {
  const { before, after } = diff;
  const remaining = new Map(comparedElements(before.screen).map((element) => [before.refOf(element), element]));
  const pairs: Change[] = [];
  const unpaired: UiElement[] = [];
  for (const element of comparedElements(after.screen)) {
    const old = remaining.get(after.refOf(element));
    if (old) pairs.push([old, element]);
    else unpaired.push(element);
    remaining.delete(after.refOf(element));
  }
  const byPosition = Map.groupBy([...remaining.values()].reverse(), positionKey);
  const inPlace = unpaired.map((now) => {
    const old = byPosition.get(positionKey(now))?.pop();
    const was = old && contentKey(before.screen, old);
    const is = contentKey(after.screen, now);
    return { old, now, isAlike: was === is, isTick: was !== undefined && was !== is && isClockStep(was, is, elapsed) };
  });
  // When much is new, an element in an old one's place is a different element, not a reworded one.
  const different = inPlace.filter(({ isAlike, isTick }) => !isAlike && !isTick).length;
  const isLocal = different <= Math.max(MAX_LOCAL_CHANGES, pairs.length / 3);
  for (const { old, now, isTick } of inPlace) {
    if (old && (isLocal || isTick)) {
      pairs.push([old, now]);
      remaining.delete(before.refOf(old));
    } else diff.appeared.push(now);
  }
  // A toast disappears by itself, so that is not an effect of the action.
  diff.went = [...remaining.values()].filter(({ region }) => region !== "toast");
  return pairs;
}

/** Step 3. The listed elements have not moved, so an unlisted one can be identified by its position. */
function compareUnlisted(diff: Diff): void {
  const keyOf = (element: UiElement) => `${element.tag}\0${idsOf(element)}\0${element.selected}`;
  const remaining = Map.groupBy(unlistedElements(diff.before.screen), keyOf);
  for (const [key, elements] of Map.groupBy(unlistedElements(diff.after.screen), keyOf)) {
    const old = remaining.get(key) ?? [];
    remaining.delete(key);
    // Both lists run down the screen. Their topmost remaining elements either match, or the higher one has no partner.
    let i = 0;
    let j = 0;
    while (i < old.length || j < elements.length) {
      if (old[i] && elements[j] && !hasMoved(old[i], elements[j])) {
        i++;
        j++;
      } else if (!elements[j] || (old[i] && (old[i].rect?.y ?? 0) <= (elements[j].rect?.y ?? 0))) {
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
    offscreen: findNewOffscreen(before.screen, after.screen),
    clockTicks: [],
    renewed: [],
  };
  const elapsed = elapsedBetween(before.readAt, after.readAt);
  for (const pair of pairLines(diff, elapsed)) {
    const [old, now] = pair;
    const was = contentKey(before.screen, old);
    const is = contentKey(after.screen, now);
    const { focused, editable, actionable } = factsOf(after.screen, now);
    const tookFocus = focused && !factsOf(before.screen, old).focused;
    const isTick = was !== is && !editable && isClockStep(was, is, elapsed);
    if (isTick) diff.clockTicks.push(pair);
    else if (was !== is || (tookFocus && editable)) diff.changed.push(pair);
    else if (hasMoved(old, now)) diff.moved.push(pair);
    else if (tookFocus) diff.focused = now;
    if (actionable && (was === is || isTick) && before.refOf(old) !== after.refOf(now)) diff.renewed.push(now);
  }
  if (!isChange(diff)) compareUnlisted(diff);
  return diff;
}

export function isChange({ appeared, went, changed, moved, offscreen }: Diff): boolean {
  return appeared.length + went.length + changed.length + moved.length + offscreen.length > 0;
}
