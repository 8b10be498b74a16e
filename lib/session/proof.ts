// Has the driver confirm a suggestion that the source has proven.
import type { UiElement } from "../core/element.ts";
import type { Coded } from "../core/errors.ts";
import type { Suggestion } from "../core/locator.ts";
import { localId } from "../core/naming.ts";
import { matchLocator } from "../locator/match/match.ts";
import { xpathsFor } from "../locator/suggest/suggest.ts";
import type { Screen } from "../screen/screen.ts";
import { isRequestFailure, orNothing } from "../webdriver/errors.ts";
import { costOfMiss } from "./ask_driver.ts";
import type { Device } from "./device.ts";
import { findIds, isSameElement, mayTick } from "./driver_find.ts";
import { isUniqueOnDriver, mustProbe } from "./probe.ts";

/** How far a suggestion was proven, beyond the source. */
export type Proof =
  | { code: "confirmed" | "confirmed_as_xpath" | "not_unique" }
  | { code: "no_driver" | "incomplete" | "slow_xpath" | "may_tick" | "may_change" | "hidden" }
  /** With a count of 1, it found another element. */
  | { code: "contradicted"; count: number }
  | { code: "find_failed"; cause: Coded };

/** Sends an element's first suggestion, and says which check was made. */
export async function confirmLocator(
  device: Device,
  locator: Suggestion,
  element: UiElement,
  screen: Screen,
): Promise<Proof> {
  if (screen.incomplete) return { code: "incomplete" };
  if (screen.platform.quirks.slowXPath && locator.using === "xpath") return { code: "slow_xpath" };
  if (mayTick(locator)) return { code: "may_tick" };
  if (!element.visible) return { code: "hidden" };
  // Only an id cannot have changed since the read.
  if (locator.tier !== "stable" && await costOfMiss(device, screen)) return { code: "may_change" };
  try {
    if (mustProbe(device, screen)) {
      const isUnique = await isUniqueOnDriver(device, xpathsFor(element, screen)[0].value);
      return { code: isUnique ? "confirmed_as_xpath" : "not_unique" };
    }
    const ids = await findIds(device, locator, true);
    const isIt = ids.length === 1 && await isSameElement(device, ids[0], element, screen);
    return isIt ? { code: "confirmed" } : { code: "contradicted", count: ids.length };
  } catch (error) {
    if (isRequestFailure(error)) return { code: "find_failed", cause: error.problem };
    throw error;
  }
}

/** The id without its package, which suits every build flavour. The session's settings must allow it. */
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
  const [id] = await findIds(device, short, false).catch(orNothing) ?? [];
  return id !== undefined && await isSameElement(device, id, element, screen) ? [short] : [];
}
