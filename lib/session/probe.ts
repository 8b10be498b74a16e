// Asks the driver about an XPath without finding its elements. Where a find replaces the test's handle to an element,
// we find only the root of a window, and only if the answer is yes.
import type { UiElement } from "../core/element.ts";
import type { Screen } from "../screen/screen.ts";
import type { Device } from "./device.ts";
import { findIds } from "./driver_find.ts";

/** `matches` holds those of the driver's elements that we can tell in the source. */
export interface Matches {
  count: number;
  matches: UiElement[];
}

const ELEMENTS = "/*//*";

/** True when any find of ours would change the handles that the session's test holds. */
export function mustProbe({ session }: Device, { platform }: Screen): boolean {
  return session.access !== "owned" && Boolean(platform.quirks.findReplacesHandles);
}

/** The source's wrapper is no element, and nor is text or an attribute. */
const elementsOf = (xpath: string): string => `(${xpath})[self::*][parent::*]`;

async function holds(device: Device, test: string): Promise<boolean> {
  return (await findIds(device, { using: "xpath", value: `self::node()[${test}]/*/*[1]` }, false)).length > 0;
}

/** The least number up to `most` that passes, where all greater ones pass too. Small numbers take few questions. */
async function leastPassing(most: number, passes: (n: number) => Promise<boolean>): Promise<number> {
  let [low, high] = [0, most];
  while (low < high) {
    const guess = Math.min(low * 2, (low + high) >> 1);
    if (await passes(guess)) high = guess;
    else low = guess + 1;
  }
  return low;
}

export function isUniqueOnDriver(device: Device, xpath: string): Promise<boolean> {
  return holds(device, `count(${elementsOf(xpath)})=1`);
}

/** How many elements the driver finds, and which, if it is one. */
export async function probeMatches(
  device: Device,
  xpath: string,
  { elements }: Screen,
): Promise<Matches> {
  const found = elementsOf(xpath);
  const count = await leastPassing(elements.length, (n) => holds(device, `count(${found})<=${n}`));
  if (count !== 1) return { count, matches: [] };
  const isAmongFirst = (n: number) => holds(device, `count(${found} | (${ELEMENTS})[position()<=${n}])=${n}`);
  const place = await leastPassing(elements.length, (index) => isAmongFirst(index + 1));
  return { count, matches: elements.slice(place, place + 1) };
}
