// Finds on the driver. A miss holds up the session's test for its whole implicit wait, so a find is sent only when the
// source says that it will hit, or when the wait is known to be short.
import type { UiElement } from "../core/element.ts";
import { areaOf, hasArea, intersection, type Rect } from "../core/geometry.ts";
import { asArray, asObject } from "../core/json.ts";
import { type Locator, WIRE_NAMES } from "../core/locator.ts";
import { withoutClock } from "../core/naming.ts";
import { pinnedLocator } from "../locator/suggest/pinned.ts";
import { suggest, xpathsFor } from "../locator/suggest/suggest.ts";
import { elementPath, post } from "../platform/requests.ts";
import type { Screen } from "../screen/screen.ts";
import { failedWith, isUnsupported, ServerError } from "../webdriver/errors.ts";
import type { Device } from "./device.ts";
import { idOf } from "./frames.ts";
import { SessionError } from "./problems.ts";

/** The rectangle of an element that has just gone: it equals no other. */
const NOWHERE: Rect = { x: NaN, y: NaN, width: NaN, height: NaN };
const LOST_WAYS = ["no such frame", "no such shadow root", "detached shadow root", "stale element reference"];

/** `root` is the route of a shadow root to search. */
async function findFrom(
  device: Device,
  frames: string[],
  root: string,
  locator: Locator,
  all: boolean,
): Promise<string[]> {
  const { using, value } = locator;
  const found = await device.frames.sendIn(frames, post(root + (all ? "elements" : "element"), { using, value }));
  if (all && !Array.isArray(found)) throw new ServerError({ code: "reply_lacks", what: "list of elements" });
  return all ? asArray(found).map(idOf) : [idOf(found)];
}

/** Takes the locator's steps into frames and shadow roots, as a test would. */
export async function findIds(device: Device, locator: Locator, all: boolean): Promise<string[]> {
  const frames: string[] = [];
  let root = "";
  try {
    for (const step of locator.via ?? []) {
      const [id] = await findFrom(device, frames, root, step, false);
      if (step.into === "frame") frames.push(id);
      const shadow = step.into === "shadow" &&
        await device.frames.sendIn(frames, { method: "GET", path: elementPath(id, "shadow") });
      root = shadow === false ? "" : `shadow/${encodeURIComponent(idOf(shadow))}/`;
    }
    const ids = await findFrom(device, frames, root, locator, all);
    device.frames.noteFound(ids, frames);
    return ids;
  } catch (error) {
    const isWayLost = locator.via && failedWith(error, ...LOST_WAYS);
    if (isWayLost || failedWith(error, "no such element")) return [];
    throw error;
  }
}

export async function driverRect(device: Device, id: string): Promise<Rect | undefined> {
  try {
    const { x, y, width, height } = asObject(await device.get(elementPath(id, "rect")));
    const rect = { x: Number(x), y: Number(y), width: Number(width), height: Number(height) };
    if (Number.isNaN(rect.x + rect.y + rect.width + rect.height)) {
      throw new ServerError({ code: "reply_lacks", what: "rectangle" });
    }
    return rect;
  } catch (error) {
    if (isUnsupported(error)) return undefined;
    if (failedWith(error, "stale element reference", "no such element")) return NOWHERE;
    throw error;
  }
}

export function isSameRect(ours: Rect, theirs: Rect, { platform, viewport }: Screen): boolean {
  const near = (a: number, b: number) => Math.abs(a - b) <= 2;
  const sameSize = near(ours.width, theirs.width) && near(ours.height, theirs.height);
  if (sameSize && (platform.quirks.relativeGeometry || (near(ours.x, theirs.x) && near(ours.y, theirs.y)))) return true;
  // One of the two may be clipped to the screen.
  const [a, b] = [ours, theirs].map((rect) => viewport ? intersection(rect, viewport) : rect);
  const common = intersection(a, b);
  return hasArea(common) && areaOf(common) >= 0.9 * Math.max(areaOf(a), areaOf(b));
}

export async function isSameElement(device: Device, id: string, element: UiElement, screen: Screen): Promise<boolean> {
  const rect = element.rect && await driverRect(device, id);
  return !rect || isSameRect(element.rect!, rect, screen);
}

/** A clock may have moved on between our read and the driver's find. */
export function mayTick({ value }: Locator): boolean {
  return withoutClock(value) !== value;
}

/** The driver's id for this very element. */
export async function handleOf(device: Device, element: UiElement, screen: Screen, isRetry = false): Promise<string> {
  const offered = suggest(element, screen);
  // A UiSelector's handle repeats its search on every use, so it can go stale or move in the middle of an action.
  const suggestions = offered.flatMap((each) =>
    each.using === WIRE_NAMES.uiautomator ? xpathsFor(element, screen) : [each]
  );
  const best = suggestions.find((each) => !mayTick(each)) ?? suggestions[0];
  const chosen = await pinnedLocator(element, screen, !isRetry) ?? best;
  const locator = (chosen?.using === "xpath" && screen.platform.locators.transient?.(element)) || chosen;
  if (!locator) throw new SessionError({ code: "unaddressable" });
  const [id] = await findIds(device, locator, false);
  if (id === undefined && !isRetry && mayTick(locator)) throw new SessionError({ code: "screen_moved" });
  if (id === undefined) throw new SessionError({ code: "not_found_again", locator });
  device.found.set(id, [element, screen]);
  if (await isSameElement(device, id, element, screen)) return id;
  throw new SessionError({ code: "screen_moved" });
}
