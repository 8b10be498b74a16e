// Watches the screen for two seconds after a test has given up on an element, to see whether the element was only late.
import type { Clock } from "../../core/clock.ts";
import type { Coded } from "../../core/errors.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Find } from "../trace/subject.ts";
import { matchFind, parseCapture, shows } from "./capture.ts";
import type { Capturer } from "./capturer.ts";

/** The pauses between two reads of the page source. */
const PAUSES_MS = [400, 600, 1000];

/** `screen` is the one on which the finds failed. Yields the finds whose elements have just appeared. */
export async function* watchForLateElements(
  finds: Find[],
  screen: Screen | Coded,
  capturer: Capturer,
  clock: Clock,
): AsyncGenerator<Find[]> {
  const awaited = new Set<Find>();
  for (const find of finds) if ((await matchFind(find, screen))?.length === 0) awaited.add(find);
  for (const ms of PAUSES_MS) {
    if (awaited.size === 0 || capturer.slowMs) return;
    await clock.sleep(ms);
    const later = parseCapture(await capturer.take({ withScreenshot: false, skipsSettings: true }));
    if ("code" in later) return;
    const arrived: Find[] = [];
    for (const find of awaited) if (await shows(later, find)) arrived.push(find);
    for (const find of arrived) awaited.delete(find);
    if (arrived.length > 0) yield arrived;
  }
}
