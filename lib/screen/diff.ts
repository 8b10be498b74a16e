import { isPastTheEdge, type UiElement } from "../core/element.ts";
import { centreOf } from "../core/geometry.ts";
import { isClockStep, withoutClock } from "../core/naming.ts";
import { firstOf, plural } from "../core/text.ts";
import { visibleOutline } from "./outline.ts";
import type { View } from "./refs.ts";
import { fieldsText, lineOf, statesOf } from "../report/text/tree.ts";
import type { Screen } from "./screen.ts";

type Pair = [before: UiElement, after: UiElement];

export interface Diff {
  before: View;
  after: View;
  appeared: UiElement[];
  went: UiElement[];
  changed: Pair[];
  moved: Pair[];
  /** New content past the screen's edges, as on a long web page. */
  offscreen: UiElement[];
  /** Differences that are mentioned but are no effect. */
  ticked: Pair[];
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

function content({ fields, attrs, live, secretAttr, checked, selected, enabled }: UiElement): string {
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
  const keyOf = (element: UiElement) => withoutClock(content(element));
  const known = new Set(before.elements.map(keyOf));
  return beyond.filter((element) => !known.has(keyOf(element)));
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
  const pairs: Pair[] = [];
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
    if (old && (isLocalChange || isClockStep(content(old), content(element)))) {
      pairs.push([old, element]);
      replaced.add(slot!.pop()!);
    } else diff.appeared.push(element);
  }
  // A toast leaves by itself.
  diff.went = [...remaining.values()].filter((element) => !replaced.has(element) && element.region !== "toast");

  for (const pair of pairs) {
    const [old, now] = pair;
    const [was, is] = [content(old), content(now)];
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

/** The most telling elements, in screen order: what can be read or used comes before bare containers. */
function sample(view: View, title: string, elements: UiElement[], most: number): string[] {
  if (elements.length === 0) return [];
  const merit = ({ fields, actionable, region }: UiElement) =>
    region === "modal" || region === "keyboard"
      ? 3
      : fields.some(({ kind }) => kind !== "id")
      ? 2
      : Number(actionable && fields.length > 0);
  const chosen = elements.toSorted((a, b) => merit(b) - merit(a)).slice(0, most).sort((a, b) => a.node - b.node);
  const lines = chosen.map((element) => lineOf(view, element, 60));
  return [`${title} (${elements.length}):`, ...firstOf(lines, most, elements.length).map((line) => `  ${line}`)];
}

function changeLine({ before, after }: Diff, [old, now]: Pair): string {
  const differing = old.fields.filter(({ attr, value }) =>
    !now.fields.some((f) => f.attr === attr && f.value === value)
  );
  const [oldStates, newStates] = [statesOf(old), statesOf(now)];
  const was = [
    before.refOf(old) === after.refOf(now) ? "" : before.refOf(old),
    fieldsText(before.screen, differing, 60) ||
    (old.fields.length < now.fields.length ? "empty" : ""),
    ...oldStates.filter((state) => !newStates.includes(state)),
    ...newStates.filter((state) => /^(dis|sel|foc)/.test(state) && !oldStates.includes(state)).map((state) =>
      `not ${state}`
    ),
  ].filter(Boolean).join(", ");
  return `${lineOf(after, now, 60)} (was ${was || "different"})`;
}

export function describeDiff(diff: Diff): string[] {
  const { before, after, appeared, went, changed, moved, ticked, focused } = diff;
  const changes = firstOf(changed.slice(0, 8).map((pair) => changeLine(diff, pair)), 8, changed.length);
  const quiet = !isChange(diff);
  return [
    ...changed.length > 0 ? [`Changed (${changed.length}):`, ...changes.map((line) => `  ${line}`)] : [],
    ...sample(after, "Appeared", appeared, 14),
    ...sample(before, "Went", went, 4),
    ...appeared.length === 0 ? sample(after, "Changed off-screen", diff.offscreen, 4) : [],
    ...moved.length > 0 ? [`Moved: ${plural(moved.length, "element")}`] : [],
    ...quiet && focused ? [`Only the focus moved, to ${lineOf(after, focused, 60)}`] : [],
    ...quiet && ticked.length > 0 ? [`Ignored as a clock: ${changeLine(diff, ticked[0])}`] : [],
  ];
}
