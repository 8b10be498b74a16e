import { timeLeft } from "../core/call.ts";
import { isInside, selfOrAncestor, type UiElement } from "../core/element.ts";
import { UserError } from "../core/errors.ts";
import { hasArea, intersection, type Rect } from "../core/geometry.ts";
import type { Syntax } from "../core/locator.ts";
import { firstOf, indent, plural } from "../core/text.ts";
import type { Direction } from "../platform/requests.ts";
import { echo, evidenceLines } from "../report/text/finding.ts";
import { elementWithLocator } from "../report/text/suggestion.ts";
import { lineOf, renderTree } from "../report/text/tree.ts";
import { diffScreens, isChange } from "../screen/diff.ts";
import type { View } from "../screen/refs.ts";
import { listRowOf } from "../screen/rows.ts";
import type { Screen } from "../screen/screen.ts";
import type { Device } from "../session/device.ts";
import { handleOf } from "../session/driver_find.ts";
import { resolveOne, search } from "../session/resolve.ts";
import { readToAct } from "./aim.ts";
import { act, type Effect, observe, type Outcome, outcomeOf } from "./observe.ts";
import { sought } from "./wait.ts";

export interface ScrollRequest {
  direction?: Direction;
  target?: string;
  until?: string;
}

const MOST_STEPS = 30;
/** A list follows the finger, so a short wait is enough to see that it did not move. */
const QUIET_MS = 750;

function areaOf({ viewport }: Screen, element?: UiElement): Rect | undefined {
  const area = element?.rect && viewport ? intersection(element.rect, viewport) : element?.rect ?? viewport;
  return area && hasArea(area) ? area : viewport;
}

/** The largest scrollable on the topmost layer; of equals, the innermost. */
function mainScrollable(screen: Screen): UiElement | undefined {
  const modal = screen.elements.findLast(({ region, visible }) => region === "modal" && visible);
  const size = (element: UiElement) => (areaOf(screen, element)?.width ?? 0) * (areaOf(screen, element)?.height ?? 0);
  return screen.elements.filter((element) =>
    element.scrollable && element.visible && (!modal || isInside(element, modal))
  )
    .reduce<UiElement | undefined>((best, element) => !best || size(element) >= size(best) ? element : best, undefined);
}

/** Where an element that the source lists off-screen lies. */
function directionOf({ rect }: UiElement, area?: Rect): Direction | undefined {
  if (!rect || !area || !hasArea(rect)) return undefined;
  if (rect.y + rect.height <= area.y + 1) return "up";
  if (rect.y >= area.y + area.height - 1) return "down";
  return rect.x + rect.width <= area.x ? "left" : rect.x >= area.x + area.width ? "right" : undefined;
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
  const area = areaOf(screen, container) ?? { x: 0, y: 0, width: 600, height: 600 };
  const { requests } = screen.platform;
  const id = requests.scrollsByElement && container ? await handleOf(device, container, screen) : undefined;
  await act(device, requests.scroll(direction, area, id), [`scroll ${direction}`]);
  const effect = await observe(device, view, { quietMs: QUIET_MS });
  const movedUnseen = effect.kind === "unchanged" && hasShifted(screen, effect.after!.screen);
  return movedUnseen
    ? { ...effect, kind: "changed", details: ["The content moved, but nothing new came into view."] }
    : effect;
}

export async function scroll(
  device: Device,
  { direction, target, until }: ScrollRequest,
  syntax?: Syntax,
): Promise<Outcome> {
  const first = await readToAct(device);
  const named = target === undefined ? undefined : await resolveOne(device, first, target, "scroll");
  const [offscreen] = until === undefined ? [] : await sought(device, first, until, "scroll to");
  const around = named ?? offscreen;
  let container = (around && selfOrAncestor(around, ({ scrollable }) => scrollable)) ?? named ??
    mainScrollable(first.screen);
  const way = direction ?? (offscreen && directionOf(offscreen, areaOf(first.screen, container))) ?? "down";
  const where = container ? ` in ${lineOf(first, container, 60)}` : "";
  const end = `Nothing moved: end of list${container ? "" : ", or nothing here scrolls"}.`;

  if (until === undefined) {
    const effect = await step(device, first, container, way);
    const outcome = outcomeOf([`Scrolled ${way}${where}`], effect, ...effect.kind === "unchanged" ? [end] : []);
    return effect.kind === "unchanged"
      ? { ...outcome, next: "scroll the other way, or name another list as the target" }
      : outcome;
  }

  let view = first;
  let stop: string | undefined;
  let slowest = 0;
  for (let steps = 0;; steps++) {
    const found = (await sought(device, view, until, "scroll to")).filter(({ visible }) => visible);
    if (found.length === 0 && (steps === MOST_STEPS || timeLeft(device.call) < slowest * 2 + 2000)) {
      stop ??= "Stopped at the limit for one call; the list goes on.";
    }
    if (found.length > 0 || stop) {
      const done = steps === 0 ? "No scroll was needed" : `Scrolled ${way} ${plural(steps, "step")}${where}`;
      const lines = [done, `Effect: ${isChange(diffScreens(first, view)) ? "changed" : "unchanged"}`];
      if (found.length > 0) {
        const matches = found.slice(0, 3).flatMap((element) =>
          elementWithLocator(view, element, syntax, found.length > 1)
        );
        const row = found.length === 1 ? listRowOf(found[0]) : undefined;
        const beside = row ? ["Its row:", ...firstOf(renderTree(view, row).lines, 12).map(indent)] : [];
        return { lines: [...lines, `Found (${found.length}):`, ...matches, ...beside], next: "act on it by its ref" };
      }
      const evidence = evidenceLines(await search(device, view, until, "start"), view);
      throw new UserError(
        [`Did not find ${echo(until)}`, ...lines, stop, ...evidence].join("\n"),
        stop === end ? "scroll the other way, or correct the target" : "repeat the call to go on",
      );
    }
    const started = device.call.clock.now();
    const effect = await step(device, view, container, way);
    slowest = Math.max(slowest, device.call.clock.now() - started);
    if (!effect.after) return outcomeOf([`Scrolled ${way} ${plural(steps + 1, "step")}${where}`], effect);
    if (effect.kind === "unchanged") stop = end;
    container = container && (effect.after.elementOf(view.refOf(container)) ?? mainScrollable(effect.after.screen));
    view = effect.after;
  }
}
