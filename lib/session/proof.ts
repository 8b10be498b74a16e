// Has the driver confirm a suggestion that the source has proven.
import type { UiElement } from "../core/element.ts";
import type { Coded } from "../core/errors.ts";
import type { Locator, Suggestion } from "../core/locator.ts";
import { localId } from "../core/naming.ts";
import { matchLocator } from "../locator/match/match.ts";
import type { Screen } from "../screen/screen.ts";
import { isRequestFailure, orNothing } from "../webdriver/errors.ts";
import type { Device } from "./device.ts";
import { findIds, isSameElement, mayTick } from "./driver_find.ts";

/** How far a suggestion was proven, beyond the source. */
export type Proof =
  | { code: "confirmed" | "no_driver" | "incomplete" | "slow_xpath" | "may_tick" | "hidden" }
  /** With a count of 1, it found another element. */
  | { code: "contradicted"; count: number }
  | { code: "find_failed"; cause: Coded };

/** Sends a locator that the source proves, and says which check was made. */
export async function confirmLocator(
  device: Device,
  locator: Locator,
  element: UiElement,
  screen: Screen,
): Promise<Proof> {
  const { slowXPath, findAllSpoilsCache } = screen.platform.quirks;
  if (screen.incomplete) return { code: "incomplete" };
  if (slowXPath && locator.using === "xpath") return { code: "slow_xpath" };
  if (mayTick(locator)) return { code: "may_tick" };
  if (!element.visible) return { code: "hidden" };
  try {
    const ids = await findIds(device, locator, !findAllSpoilsCache || device.session.access === "owned");
    const isIt = ids.length === 1 && await isSameElement(device, ids[0], element, screen);
    return isIt ? { code: "confirmed" } : { code: "contradicted", count: ids.length };
  } catch (error) {
    if (isRequestFailure(error)) return { code: "find_failed", cause: error.problem };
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
