// Has the driver confirm a suggested locator, which is already known to be unique in the page source.
import type { UiElement } from "../core/element.ts";
import type { Coded } from "../core/errors.ts";
import type { Suggestion } from "../core/locator.ts";
import { localId } from "../core/naming.ts";
import { matchLocator } from "../locator/match/match.ts";
import { suggestXPaths } from "../locator/suggest/suggest.ts";
import type { Screen } from "../screen/screen.ts";
import { ignoreRequestFailure, isRequestFailure } from "../webdriver/errors.ts";
import { checkImplicitWait } from "./ask_driver.ts";
import type { Device } from "./device.ts";
import { containsTime, findIds, isSameElement } from "./driver_find.ts";
import { isUniqueOnDriver, mustProbe } from "./probe.ts";

/** Whether the driver confirmed a suggestion, or why it was not asked. */
export type Proof =
  | { code: "confirmed" | "confirmed_as_xpath" | "not_unique" }
  | { code: "no_driver" | "incomplete" | "slow_xpath" | "may_tick" | "may_change" | "hidden" }
  /** A `count` of 1 means that the driver found a different element. */
  | { code: "contradicted"; count: number }
  | { code: "find_failed"; cause: Coded };

/** Sends an element's first suggested locator to the driver, if that is safe, and says what came of it. */
export async function confirmLocator(
  device: Device,
  locator: Suggestion,
  element: UiElement,
  screen: Screen,
): Promise<Proof> {
  if (screen.incomplete) return { code: "incomplete" };
  if (screen.platform.quirks.slowXPath && locator.using === "xpath") return { code: "slow_xpath" };
  if (containsTime(locator)) return { code: "may_tick" };
  if (!element.visible) return { code: "hidden" };
  // A text or position may have changed since the read, and a failed find could block the test. An id is safe.
  if (locator.tier !== "stable" && await checkImplicitWait(device, screen)) return { code: "may_change" };
  try {
    if (mustProbe(device, screen)) {
      const isUnique = await isUniqueOnDriver(device, suggestXPaths(element, screen)[0].value);
      return { code: isUnique ? "confirmed_as_xpath" : "not_unique" };
    }
    const ids = await findIds(device, locator, true);
    const isConfirmed = ids.length === 1 && await isSameElement(device, ids[0], element, screen);
    return isConfirmed ? { code: "confirmed" } : { code: "contradicted", count: ids.length };
  } catch (error) {
    if (isRequestFailure(error)) return { code: "find_failed", cause: error.problem };
    throw error;
  }
}

/**
 * Suggests the Android id without its package, which works for every build flavour. The list is empty unless the short
 * id finds the same element under the session's settings.
 */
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
  if (mustProbe(device, screen)) return [short];
  const [id] = await findIds(device, short, false).catch(ignoreRequestFailure) ?? [];
  return id !== undefined && await isSameElement(device, id, element, screen) ? [short] : [];
}
