// Runs an XPath on the driver without finding the elements that it matches.
//
// On some drivers, finding an element replaces the handle that the test holds for it. So we ask yes-or-no questions
// instead: each is a find that returns the window's root element if a condition holds, and nothing otherwise.
//
// Input: an XPath. Output: how many elements it matches and, if that is one, which.
//
// 1. Search for the smallest n for which `count(XPATH) <= n` holds.
// 2. If n is 1, search for the smallest k for which the match is among the first k elements of the source.
//
// For example, `count(XPATH) <= 0` fails and `count(XPATH) <= 2` and `<= 1` hold, so there is exactly one match.
import type { UiElement } from "../core/element.ts";
import type { Screen } from "../screen/screen.ts";
import type { Device } from "./device.ts";
import { findIds } from "./driver_find.ts";

/** `count` is the driver's number of matches. `matches` holds those that we can identify in the page source. */
export interface Matches {
  count: number;
  matches: UiElement[];
}

const ELEMENTS = "/*//*";

/** True when any find of ours would change the handles that the session's test holds. */
export function mustProbe({ session }: Device, { platform }: Screen): boolean {
  return session.access !== "owned" && Boolean(platform.quirks.findReplacesHandles);
}

/** Restricts an XPath to UI elements, leaving out text, attributes and the wrapper around the source. */
const onlyElements = (xpath: string): string => `(${xpath})[self::*][parent::*]`;

async function holdsOnDriver(device: Device, test: string): Promise<boolean> {
  return (await findIds(device, { using: "xpath", value: `self::node()[${test}]/*/*[1]` }, false)).length > 0;
}

/**
 * The smallest number up to `max` that passes, given that all greater numbers pass too. It tries small numbers first,
 * since most answers are small.
 */
async function findSmallestPassing(max: number, passes: (n: number) => Promise<boolean>): Promise<number> {
  let low = 0;
  let high = max;
  while (low < high) {
    const guess = Math.min(low * 2, (low + high) >> 1);
    if (await passes(guess)) high = guess;
    else low = guess + 1;
  }
  return low;
}

export function isUniqueOnDriver(device: Device, xpath: string): Promise<boolean> {
  return holdsOnDriver(device, `count(${onlyElements(xpath)})=1`);
}

/** How many elements the XPath matches on the driver and, if exactly one, which. */
export async function probeMatches(
  device: Device,
  xpath: string,
  { elements }: Screen,
): Promise<Matches> {
  const found = onlyElements(xpath);
  const count = await findSmallestPassing(elements.length, (n) => holdsOnDriver(device, `count(${found})<=${n}`));
  if (count !== 1) return { count, matches: [] };
  const isAmongFirst = (n: number) => holdsOnDriver(device, `count(${found} | (${ELEMENTS})[position()<=${n}])=${n}`);
  const place = await findSmallestPassing(elements.length, (index) => isAmongFirst(index + 1));
  return { count, matches: elements.slice(place, place + 1) };
}
