// Sends finds to the driver. A find that fails blocks the session's test for the whole implicit wait, so a find is sent
// only if the page source shows that it will succeed, or the implicit wait is known to be short.
import type { UiElement } from "../core/element.ts";
import { areaOf, hasArea, intersection, type Rect } from "../core/geometry.ts";
import { asArray, asObject } from "../core/json.ts";
import { type Locator, WIRE_NAMES } from "../core/locator.ts";
import { withoutClock } from "../core/naming.ts";
import { buildActionXPath } from "../locator/suggest/action_xpath.ts";
import { suggest, suggestXPaths } from "../locator/suggest/suggest.ts";
import { elementPath, post } from "../platform/requests.ts";
import type { Screen } from "../screen/screen.ts";
import { failedWith, isUnsupported, ServerError } from "../webdriver/errors.ts";
import type { Device } from "./device.ts";
import { idOf } from "./frames.ts";
import { SessionError } from "./problems.ts";

/** The rectangle of an element that has just disappeared. It equals no other rectangle. */
const NOWHERE: Rect = { x: NaN, y: NaN, width: NaN, height: NaN };
/** Two rectangles are the same if each side is within this many pixels, or if they overlap by this fraction. */
const SAME_RECT = { maxPixels: 2, minOverlap: 0.9 };
/** Errors that mean that a frame or shadow root on the way to an element is gone. */
const SCOPE_GONE_ERRORS = ["no such frame", "no such shadow root", "detached shadow root", "stale element reference"];

/** `root` is the route of the shadow root to search in, or empty to search the whole page. */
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

/** The driver's ids for a locator's matches. The frames and shadow roots in `via` are entered as a test would. */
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
    const isScopeGone = locator.via && failedWith(error, ...SCOPE_GONE_ERRORS);
    if (isScopeGone || failedWith(error, "no such element")) return [];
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
  const near = (a: number, b: number) => Math.abs(a - b) <= SAME_RECT.maxPixels;
  const sameSize = near(ours.width, theirs.width) && near(ours.height, theirs.height);
  if (sameSize && (platform.quirks.relativeGeometry || (near(ours.x, theirs.x) && near(ours.y, theirs.y)))) return true;
  // One rectangle may be clipped to the screen and the other not, so compare their visible parts.
  const [a, b] = [ours, theirs].map((rect) => viewport ? intersection(rect, viewport) : rect);
  const common = intersection(a, b);
  return hasArea(common) && areaOf(common) >= SAME_RECT.minOverlap * Math.max(areaOf(a), areaOf(b));
}

export async function isSameElement(device: Device, id: string, element: UiElement, screen: Screen): Promise<boolean> {
  const rect = element.rect && await driverRect(device, id);
  return !rect || isSameRect(element.rect!, rect, screen);
}

/** True if the locator contains a time, such as "4:30", that may change between our read and the driver's find. */
export function containsTime({ value }: Locator): boolean {
  return withoutClock(value) !== value;
}

/** The driver's id for `element`. This throws if the driver finds nothing, or finds an element at another position. */
export async function findElementId(
  device: Device,
  element: UiElement,
  screen: Screen,
  isRetry = false,
): Promise<string> {
  const offered = suggest(element, screen);
  // Use XPath in place of a UiSelector. An element found by UiSelector is searched for again on every use, so its id
  // can go stale or refer to another element in the middle of an action.
  const suggestions = offered.flatMap((each) =>
    each.using === WIRE_NAMES.uiautomator ? suggestXPaths(element, screen) : [each]
  );
  const best = suggestions.find((each) => !containsTime(each)) ?? suggestions[0];
  const chosen = await buildActionXPath(element, screen, !isRetry) ?? best;
  const locator = (chosen?.using === "xpath" && screen.platform.locators.transient?.(element)) || chosen;
  if (!locator) throw new SessionError({ code: "unaddressable" });
  const [id] = await findIds(device, locator, false);
  if (id === undefined && !isRetry && containsTime(locator)) throw new SessionError({ code: "screen_moved" });
  if (id === undefined) throw new SessionError({ code: "not_found_again", locator });
  device.found.set(id, [element, screen]);
  if (await isSameElement(device, id, element, screen)) return id;
  throw new SessionError({ code: "screen_moved" });
}
