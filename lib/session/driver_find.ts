// Finds on the driver. A miss holds up the session's test for its whole implicit wait, so a find is sent only when the
// source says that it will hit, or when the wait is known to be short.
import type { UiElement } from "../core/element.ts";
import { UserError } from "../core/errors.ts";
import { hasArea, intersection, type Rect } from "../core/geometry.ts";
import { asArray, asObject } from "../core/json.ts";
import type { Locator, Suggestion } from "../core/locator.ts";
import { localId, withoutClock } from "../core/naming.ts";
import { matchLocator } from "../locator/match/match.ts";
import { suggest } from "../locator/suggest/suggest.ts";
import { printLocator } from "../locator/syntax/target.ts";
import { elementPath, post } from "../platform/requests.ts";
import type { Screen } from "../screen/screen.ts";
import { hasCode, isCommandFailure, isUnsupported, orNothing } from "../webdriver/errors.ts";
import { unexpectedShape } from "../webdriver/server.ts";
import type { Device } from "./device.ts";

/** The rectangle of an element that has just gone: it equals no other. */
const NOWHERE: Rect = { x: NaN, y: NaN, width: NaN, height: NaN };

export const CONFIRMED = "Proven on the page source, and the first is confirmed with the driver.";

/** The driver's screen is no longer the one that we read. */
export class ScreenMoved extends UserError {}

function idOf(reference: unknown): string {
  const id = asObject(reference)["element-6066-11e4-a52e-4f735466cecf"] ?? asObject(reference).ELEMENT;
  if (typeof id !== "string") throw unexpectedShape("element reference");
  return id;
}

export async function findIds(device: Device, { using, value }: Locator, all: boolean): Promise<string[]> {
  try {
    const found = await device.send(post(all ? "elements" : "element", { using, value }));
    if (all && !Array.isArray(found)) throw unexpectedShape("list of elements");
    return all ? asArray(found).map(idOf) : [idOf(found)];
  } catch (error) {
    if (hasCode(error, "no such element")) return [];
    throw error;
  }
}

export async function driverRect(device: Device, id: string): Promise<Rect | undefined> {
  try {
    const { x, y, width, height } = asObject(await device.get(elementPath(id, "rect")));
    const rect = { x: Number(x), y: Number(y), width: Number(width), height: Number(height) };
    if (Number.isNaN(rect.x + rect.y + rect.width + rect.height)) throw unexpectedShape("rectangle");
    return rect;
  } catch (error) {
    if (isUnsupported(error)) return undefined;
    if (hasCode(error, "stale element reference", "no such element")) return NOWHERE;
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
  return hasArea(common) && common.width * common.height >= 0.9 * Math.max(a.width * a.height, b.width * b.height);
}

async function isSameElement(device: Device, id: string, element: UiElement, screen: Screen): Promise<boolean> {
  const rect = element.rect && await driverRect(device, id);
  return !rect || isSameRect(element.rect!, rect, screen);
}

/** A clock may have moved on between our read and the driver's find. */
function mayTick({ value }: Locator): boolean {
  return withoutClock(value) !== value;
}

/** The driver's id for this very element. */
export async function handleOf(device: Device, element: UiElement, screen: Screen): Promise<string> {
  const suggestions = suggest(element, screen);
  const best = suggestions.find((each) => !mayTick(each)) ?? suggestions[0];
  const locator = (best?.using === "xpath" && screen.platform.locators.transient?.(element)) || best;
  if (!locator) throw new UserError("The driver cannot address this element", "use one of the elements inside it");
  const [id] = await findIds(device, locator, false);
  const next = "the screen is probably changing; call get_page_source and try again";
  if (id === undefined) {
    throw new UserError(`The driver no longer finds ${printLocator(locator)}, so nothing was sent`, next);
  }
  if (await isSameElement(device, id, element, screen)) return id;
  throw new ScreenMoved("The driver has that element in another place than its page source, so nothing was sent", next);
}

/** Sends a locator that the source proves, and says which check was made. */
export async function confirmLocator(
  device: Device,
  locator: Locator,
  element: UiElement,
  screen: Screen,
): Promise<string> {
  const { slowXPath, findAllSpoilsCache } = screen.platform.quirks;
  const unsent = "Proven on the page source; not sent to the driver,";
  if (screen.incomplete) return "Not proven, since the source is incomplete.";
  if (slowXPath && locator.using === "xpath") return `${unsent} whose XPath can take minutes.`;
  if (mayTick(locator)) return `${unsent} since the time in it may have moved on.`;
  if (!element.visible) return `${unsent} since the element is hidden.`;
  const counts = !findAllSpoilsCache || device.session.tenure === "owned";
  const warning = "Warning: the driver did not confirm the first one:";
  try {
    const ids = await findIds(device, locator, counts);
    if (ids.length === 1 && await isSameElement(device, ids[0], element, screen)) {
      return CONFIRMED;
    }
    return `${warning} it found ${
      ids.length === 1 ? "another element" : `${ids.length} elements`
    }. The screen may have changed.`;
  } catch (error) {
    if (isCommandFailure(error)) return `${warning} ${error.message}`;
    throw error;
  }
}

/** The id without its package, which suits every build flavour. It is offered only once the driver has confirmed it. */
export async function confirmShortId(
  device: Device,
  full: Suggestion,
  element: UiElement,
  screen: Screen,
): Promise<Suggestion[]> {
  const short = {
    ...full,
    value: localId(full.value),
    reason: { basis: { code: "short id" as const }, risks: [] },
  };
  if (full.using !== "id" || short.value === full.value || !element.visible) return [];
  const matches = await matchLocator(short, screen);
  if (matches.length !== 1 || matches[0] !== element) return [];
  const [id] = await findIds(device, short, false).catch(orNothing) ?? [];
  return id !== undefined && await isSameElement(device, id, element, screen) ? [short] : [];
}
