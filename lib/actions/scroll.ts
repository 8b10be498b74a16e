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
import { handleOf } from "../session/driver_find.ts";
import { demandNoSystemAlert, readToAct } from "./aim.ts";
import { observe } from "./observe.ts";
import { ActionError, type Effect, type Scrolled } from "./results.ts";
import { sendOnce } from "./send.ts";
import { matchesOf, resolveOne, search } from "./target.ts";

export interface ScrollRequest {
  direction?: Direction;
  target?: string;
  until?: string;
}

export const MAX_SCROLLS = 30;
/** A list follows the finger, so a short wait is enough to see that it did not move. */
const QUIET_MS = 750;
/** A shorter drag could be taken for a tap. */
const MIN_HEIGHT = 44;
/** Kept free at the end of a call, for the diagnosis. */
const REPLY_MS = 2000;

/** A frame's page is as long as its content, and shows through the frame. */
const windowOf = (element: UiElement): UiElement => element.parent?.region === "frame" ? element.parent : element;

export function shownArea({ viewport }: Screen, element?: UiElement): Rect | undefined {
  const rect = element && windowOf(element).rect;
  const area = rect && viewport ? intersection(rect, viewport) : rect ?? viewport;
  return area && hasArea(area) ? area : viewport;
}

/** A finger that slides over the keyboard types. */
export function aboveKeyboard(screen: Screen, area: Rect): Rect {
  const keyboard = keyboardArea(screen);
  return keyboard && hasArea(intersection(keyboard, area)) ? { ...area, height: keyboard.y - area.y } : area;
}

/** The largest scrollable on the topmost layer; of equals, the innermost. */
function mainScrollable(screen: Screen): UiElement | undefined {
  const size = (element: UiElement) => areaOf(shownArea(screen, element) ?? { width: 0, height: 0 });
  return screen.elements.filter((element) => element.scrollable && element.visible && !overlayOver(screen, element))
    .reduce<UiElement | undefined>((best, element) => !best || size(element) >= size(best) ? element : best, undefined);
}

/** Where an element that the source lists off-screen lies. */
function directionOf({ rect }: UiElement, area?: Rect): Direction | undefined {
  if (!rect || !area || !hasArea(rect)) return undefined;
  if (rect.y + rect.height <= area.y + 1) return "up";
  if (rect.y >= area.y + area.height - 1) return "down";
  return rect.x + rect.width <= area.x ? "left" : rect.x >= area.x + area.width ? "right" : undefined;
}

type Move = Pick<Scrolled, "container" | "direction">;

/** What lies in a frame or shadow root may need several things scrolled in turn: the page, then the frame. */
function moveTowards(screen: Screen, element?: UiElement): Move | undefined {
  if (!element || !isEnclosed(screen, element)) return undefined;
  const containers = ancestorsOf(element).filter(({ scrollable }) => scrollable).reverse();
  const move = (container: UiElement, goal: UiElement): Move[] => {
    const direction = directionOf(goal, container.parent ? windowOf(container).rect : screen.viewport);
    return direction ? [{ container, direction }] : [];
  };
  const inTurn = containers.flatMap((container, i) => move(container, windowOf(containers[i + 1] ?? element)));
  return inTurn[0] ?? containers.flatMap((container) => move(container, element))[0];
}

/** Over a blank or uniform stretch, only the elements out of sight show that a scroll did anything. */
function hasShifted(before: Screen, after: Screen): boolean {
  return before.all.length === after.all.length && before.all.some(({ rect, visible, node }) => {
    const now = after.all[node].rect;
    return !visible && rect && now && Math.abs(rect.x - now.x) + Math.abs(rect.y - now.y) > 8;
  });
}

async function step(
  device: Device,
  view: View,
  container: UiElement | undefined,
  direction: Direction,
): Promise<Effect> {
  const { screen } = view;
  demandNoSystemAlert(view);
  const whole = shownArea(screen, container) ?? { x: 0, y: 0, width: 600, height: 600 };
  const area = aboveKeyboard(screen, whole);
  if (area.height < Math.min(whole.height, MIN_HEIGHT)) throw new ActionError({ code: "list_under_keyboard" });
  const { requests } = screen.platform;
  const isByElement = container && area === whole && (requests.scrollsByElement || isEnclosed(screen, container));
  const id = isByElement ? await handleOf(device, container, screen) : undefined;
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
  start: Omit<Scrolled, "effect">,
  until: string,
  mayTurn: boolean,
): Promise<Scrolled> {
  const { call } = device;
  let { view, container } = start;
  let [isAtEnd, slowest] = [false, 0];
  for (let steps = 0;; steps++) {
    const matches = await matchesOf(view, until, "scroll to");
    const elements = matches.filter(({ visible }) => visible);
    if (elements.length > 0 || isAtEnd || steps === MAX_SCROLLS || timeLeft(call) < slowest * 2 + REPLY_MS) {
      const effect: Effect = {
        kind: isChange(diffScreens(start.view, view)) ? "changed" : "unchanged",
        observations: [],
      };
      if (elements.length > 0) return { ...start, steps, effect, found: { view, elements } };
      const miss = { view, finding: await search(device, view, until, "start") };
      throw new ActionError({ code: "scrolled_in_vain", scrolled: { ...start, steps, effect }, isAtEnd, miss });
    }
    const started = call.clock.now();
    const move = (mayTurn ? moveTowards(view.screen, matches[0]) : undefined) ?? { ...start, container };
    const effect = await step(device, view, move.container, move.direction);
    slowest = Math.max(slowest, call.clock.now() - started);
    if (!effect.diff) return { ...start, steps: steps + 1, effect };
    const { after } = effect.diff;
    isAtEnd = effect.kind === "unchanged";
    container = container && (after.elementOf(view.refOf(container)) ?? mainScrollable(after.screen));
    view = after;
  }
}

export async function scroll(device: Device, { direction: asked, target, until }: ScrollRequest): Promise<Scrolled> {
  const view = await readToAct(device);
  const named = target === undefined ? undefined : await resolveOne(device, view, target, "scroll");
  const [offscreen] = until === undefined ? [] : await matchesOf(view, until, "scroll to");
  const around = named ?? offscreen;
  const container = (around && selfOrAncestor(around, ({ scrollable }) => scrollable)) ?? named ??
    mainScrollable(view.screen);
  const direction = asked ?? (offscreen && directionOf(offscreen, shownArea(view.screen, container))) ?? "down";
  if (until !== undefined) {
    const mayTurn = !asked && !named;
    const first = mayTurn ? moveTowards(view.screen, offscreen) : undefined;
    return await scrollUntil(device, { direction, view, container, ...first }, until, mayTurn);
  }
  return { direction, view, container, effect: await step(device, view, container, direction) };
}
