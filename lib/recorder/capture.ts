import { startCall } from "../core/call.ts";
import type { Clock } from "../core/clock.ts";
import { messageOf } from "../core/errors.ts";
import { oneLine } from "../core/text.ts";
import type { DriverSetup, Platform } from "../platform/platform.ts";
import { parseScreen } from "../screen/parse.ts";
import { RefBook } from "../screen/refs.ts";
import type { Screen } from "../screen/screen.ts";
import { Device } from "../session/device.ts";
import type { Session } from "../session/session.ts";

/** A screen as the driver gave it. It is parsed only when someone looks, so that the test does not wait for that. */
export interface Capture {
  source?: string;
  screenshot?: Uint8Array;
  /** Why the source or the screenshot is absent. */
  problem?: string;
  platform?: Platform;
  setup?: DriverSetup;
}

/** The longest that a capture holds a command back. */
const CAPTURE_MS = 10_000;
/** One record must leave room for others. */
const LARGEST_PART = 24 * 1024 * 1024;

export function bytesOf({ source = "", screenshot }: Capture): number {
  // A string may take two bytes a character.
  return source.length * 2 + (screenshot?.length ?? 0);
}

/** Never throws, and returns what it has when its time is up. `clean` takes secrets out of a driver's message. */
export async function capture(
  session: Session,
  clock: Clock,
  stop: AbortSignal,
  clean: (message: string) => string,
): Promise<Capture> {
  using call = startCall(clock, CAPTURE_MS, stop);
  const device = new Device(session, call, new RefBook());
  const taken: Capture = {};
  try {
    const source = await device.source();
    if (bytesOf({ source }) > LARGEST_PART) return { problem: "The page source is too large to keep" };
    Object.assign(taken, { source, platform: session.platform && device.platform, setup: session.setup });
    // Settings decide which locators work, and the test may have changed them.
    await session.refreshSettings(call);
    taken.setup = session.setup;
    const screenshot = await device.screenshot();
    if (screenshot.length > LARGEST_PART) taken.problem = "The screenshot is too large to keep";
    else taken.screenshot = screenshot;
  } catch (error) {
    taken.problem = oneLine(clean(messageOf(error)));
  }
  return taken;
}

export function screenOf({ source = "", platform, setup }: Capture): Screen {
  return parseScreen(source, { platform, setup });
}
