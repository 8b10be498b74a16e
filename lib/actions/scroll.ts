// Scrolls one step, or until a target is visible.
//
// Input: an optional direction, container (`target`) and element to reach (`until`). Output: a `ScrollResult`.
//
// 1. Choose the container: the scrollable element around `target` or `until`, or else the largest on the screen.
// 2. Choose the direction: the one asked for, or else towards `until` if the source lists it off-screen, or else down.
// 3. Scroll and read the screen. Repeat until `until` is visible, nothing moves, or the steps or the time run out.
//
// For example, iOS lists a cell "Privacy" at y=2000 in a table that ends at y=800, so that table is scrolled down.
import { timeLeft } from "../core/call.ts";
import { ancestorsOf, selfOrAncestor, type UiElement } from "../core/element.ts";
import { areaOf, hasArea, intersection, type Rect } from "../core/geometry.ts";
import type { Direction } from "../platform/requests.ts";
import { diffScreens, isChange } from "../screen/diff.ts";
import { keyboardArea } from "../screen/keyboard.ts";
import { overlayOver } from "../screen/layers.ts";
import type { View } from "../screen/refs.ts";
import { isEnclosed, type Screen } from "../screen/screen.ts";
import type { Device } from "../session/device.ts";
import { findElementId } from "../session/driver_find.ts";
import { readBeforeAction, requireNoSystemAlert } from "./locate.ts";
import { observe } from "./observe.ts";
import { ActionError, type Effect, type ScrollResult } from "./results.ts";
import { sendOnce } from "./send.ts";
import { matchInSource, resolveOne, search } from "./target.ts";

export interface ScrollRequest {
  direction?: Direction;
  target?: string;
  until?: string;
}

export const MAX_SCROLLS = 30;
/** A list moves with the finger, so a short wait is enough to see that it did not move. */
const QUIET_MS = 750;
/** In pixels. The app could take a shorter drag for a tap. */
const MIN_HEIGHT = 44;
/** Time kept free at the end of a call, to explain why the target was not found. */
const REPLY_MS = 2000;
/** In pixels. An off-screen element that moved further than this shows that the content scrolled. */
const MIN_SHIFT = 8;
/** The area to scroll if the page source gives the size of neither the container nor the screen. */
const DEFAULT_AREA: Rect = { x: 0, y: 0, width: 600, height: 600 };

/** The page inside a frame is as tall as its content, so the visible part of that page is the frame element. */
const frameOrSelf = (element: UiElement): UiElement => element.parent?.region === "frame" ? element.parent : element;

export function shownArea({ viewport }: Screen, element?: UiElement): Rect | undefined {
  const rect = element && frameOrSelf(element).rect;
  const area = rect && viewport ? intersection(rect, viewport) : rect ?? viewport;
  return area && hasArea(area) ? area : viewport;
}

/** The part of `area` above the keyboard. A finger that slides over the keyboard would type. */
export function aboveKeyboard(screen: Screen, area: Rect): Rect {
  const keyboard = keyboardArea(screen);
  return keyboard && hasArea(intersection(keyboard, area)) ? { ...area, height: keyboard.y - area.y } : area;
}

/** The largest scrollable element that nothing overlays. Of several with the same size, the innermost wins. */
function findMainScrollable(screen: Screen): UiElement | undefined {
  const size = (element: UiElement) => areaOf(shownArea(screen, element) ?? { width: 0, height: 0 });
  return screen.elements.filter((element) => element.scrollable && element.visible && !overlayOver(screen, element))
    .reduce<UiElement | undefined>((best, element) => !best || size(element) >= size(best) ? element : best, undefined);
}

/** The direction in which an off-screen element lies from `area`. */
function findDirection({ rect }: UiElement, area?: Rect): Direction | undefined {
  if (!rect || !area || !hasArea(rect)) return undefined;
  if (rect.y + rect.height <= area.y + 1) return "up";
  if (rect.y >= area.y + area.height - 1) return "down";
  return rect.x + rect.width <= area.x ? "left" : rect.x >= area.x + area.width ? "right" : undefined;
}

type Move = Pick<ScrollResult, "container" | "direction">;

/**
 * The next scroll towards an element in a frame or shadow root. Its containers are scrolled from the outside in: first
 * the page until the frame is visible, then the frame.
 */
function moveTowards(screen: Screen, element?: UiElement): Move | undefined {
  if (!element || !isEnclosed(screen, element)) return undefined;
  const containers = ancestorsOf(element).filter(({ scrollable }) => scrollable).reverse();
  const move = (container: UiElement, goal: UiElement): Move[] => {
    const direction = findDirection(goal, container.parent ? frameOrSelf(container).rect : screen.viewport);
    return direction ? [{ container, direction }] : [];
  };
  const inTurn = containers.flatMap((container, i) => move(container, frameOrSelf(containers[i + 1] ?? element)));
  return inTurn[0] ?? containers.flatMap((container) => move(container, element))[0];
}

/** True if off-screen elements have moved. In a blank stretch of a page, that is the only sign of a scroll. */
function hasShifted(before: Screen, after: Screen): boolean {
  return before.all.length === after.all.length && before.all.some(({ rect, visible, node }) => {
    const now = after.all[node].rect;
    return !visible && rect && now && Math.abs(rect.x - now.x) + Math.abs(rect.y - now.y) > MIN_SHIFT;
  });
}

async function scrollOnce(
  device: Device,
  view: View,
  container: UiElement | undefined,
  direction: Direction,
): Promise<Effect> {
  const { screen } = view;
  requireNoSystemAlert(view);
  const whole = shownArea(screen, container) ?? DEFAULT_AREA;
  const area = aboveKeyboard(screen, whole);
  if (area.height < Math.min(whole.height, MIN_HEIGHT)) throw new ActionError({ code: "list_under_keyboard" });
  const { requests } = screen.platform;
  const isByElement = container && area === whole && (requests.scrollsByElement || isEnclosed(screen, container));
  const id = isByElement ? await findElementId(device, container, screen) : undefined;
  await sendOnce(device, requests.scroll(direction, await device.forGesture(area), id), {
    action: "scroll",
    direction,
  });
  const effect = await observe(device, view, { quietMs: QUIET_MS });
  const movedUnseen = effect.kind === "unchanged" && hasShifted(screen, effect.diff!.after.screen);
  return movedUnseen ? { ...effect, kind: "changed", observations: [{ code: "moved_unseen" }] } : effect;
}

async function scrollUntil(
  device: Device,
  start: Omit<ScrollResult, "effect">,
  until: string,
  mayChooseDirection: boolean,
): Promise<ScrollResult> {
  const { call } = device;
  let { view, container } = start;
  let isAtEnd = false;
  let slowestStepMs = 0;
  for (let steps = 0;; steps++) {
    const matches = await matchInSource(view, until, "scroll to");
    const elements = matches.filter(({ visible }) => visible);
    if (elements.length > 0 || isAtEnd || steps === MAX_SCROLLS || timeLeft(call) < slowestStepMs * 2 + REPLY_MS) {
      const effect: Effect = {
        kind: isChange(diffScreens(start.view, view)) ? "changed" : "unchanged",
        observations: [],
      };
      if (elements.length > 0) return { ...start, steps, effect, found: { view, elements } };
      const miss = { view, finding: await search(device, view, until, "start") };
      throw new ActionError({ code: "scroll_target_not_found", scrolled: { ...start, steps, effect }, isAtEnd, miss });
    }
    const started = call.clock.now();
    const move = (mayChooseDirection ? moveTowards(view.screen, matches[0]) : undefined) ?? { ...start, container };
    const effect = await scrollOnce(device, view, move.container, move.direction);
    slowestStepMs = Math.max(slowestStepMs, call.clock.now() - started);
    if (!effect.diff) return { ...start, steps: steps + 1, effect };
    const { after } = effect.diff;
    isAtEnd = effect.kind === "unchanged";
    container = container && (after.elementOf(view.refOf(container)) ?? findMainScrollable(after.screen));
    view = after;
  }
}

export async function scroll(
  device: Device,
  { direction: asked, target, until }: ScrollRequest,
): Promise<ScrollResult> {
  const view = await readBeforeAction(device);
  const named = target === undefined ? undefined : await resolveOne(device, view, target, "scroll");
  const [offscreen] = until === undefined ? [] : await matchInSource(view, until, "scroll to");
  const around = named ?? offscreen;
  const container = (around && selfOrAncestor(around, ({ scrollable }) => scrollable)) ?? named ??
    findMainScrollable(view.screen);
  const direction = asked ?? (offscreen && findDirection(offscreen, shownArea(view.screen, container))) ?? "down";
  if (until !== undefined) {
    const mayChooseDirection = !asked && !named;
    const first = mayChooseDirection ? moveTowards(view.screen, offscreen) : undefined;
    return await scrollUntil(device, { direction, view, container, ...first }, until, mayChooseDirection);
  }
  return { direction, view, container, effect: await scrollOnce(device, view, container, direction) };
}
