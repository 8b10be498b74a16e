// A test that gives up too soon quits before its element comes, so only waiting a little longer shows that it was late.
import type { Clock } from "../../core/clock.ts";
import { matchFind, parseCapture, shows } from "../capture.ts";
import type { Capturer } from "../capturer.ts";
import { findOf } from "../record.ts";
import type { Entry } from "../store/records.ts";

/** Between looks; two seconds in all. */
const PAUSES_MS = [400, 600, 1000];

/** Gives each miss whose element comes meanwhile the time of its coming, and the screen that shows it. */
export async function awaitLateElements(misses: Entry[], capturer: Capturer, clock: Clock): Promise<void> {
  const awaited = new Set<Entry>();
  for (const entry of misses) {
    const matches = await matchFind(findOf(entry.record.subject)!, parseCapture(entry.capture));
    if (matches?.length === 0) awaited.add(entry);
  }
  for (const ms of PAUSES_MS) {
    if (awaited.size === 0 || capturer.slowMs) return;
    await clock.sleep(ms);
    const screen = parseCapture(await capturer.take({ withScreenshot: false }));
    if ("code" in screen) return;
    const arrivedAt = clock.date();
    for (const entry of awaited) {
      if (!await shows(screen, findOf(entry.record.subject)!)) continue;
      awaited.delete(entry);
      entry.capture = await capturer.take({ withScreenshot: true });
      Object.assign(entry.record, { arrivedAt, note: undefined });
    }
  }
}
