import { startCall } from "../core/call.ts";
import type { Clock } from "../core/clock.ts";
import { type Coded, UserError } from "../core/errors.ts";
import type { Passwords } from "../core/passwords.ts";
import type { DriverSetup } from "../platform/locator_rules.ts";
import { PLATFORMS } from "../platform/mod.ts";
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
  problem?: Coded;
  /** The id of the platform that the session's driver and context imply. */
  platform?: string;
  setup?: DriverSetup;
}

/** The longest that a capture holds a request back. */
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
  { clock, stop, passwords }: { clock: Clock; stop: AbortSignal; passwords: Passwords },
  clean: (message: string) => string,
): Promise<Capture> {
  using call = startCall(clock, CAPTURE_MS, stop);
  const device = new Device(session, call, new RefBook(), passwords);
  const taken: Capture = {};
  try {
    const source = await device.source();
    if (bytesOf({ source }) > LARGEST_PART) return { problem: { code: "source_not_kept" } };
    Object.assign(taken, { source, platform: session.platform && device.platform.id, setup: session.setup });
    // Settings decide which locators work, and the test may have changed them.
    await session.refreshSettings(call);
    taken.setup = session.setup;
    const screenshot = await device.screenshot();
    if (screenshot.length > LARGEST_PART) taken.problem = { code: "screenshot_not_kept" };
    else taken.screenshot = screenshot;
  } catch (error) {
    const problem = error instanceof UserError ? error.problem : { code: "recorder_stopped" };
    taken.problem = JSON.parse(
      JSON.stringify(problem, (key, value) => /^(said|text)$/.test(key) ? clean(value) : value),
    );
  }
  return taken;
}

/** The captured screen, or why there is none. */
export function screenOf(capture: Capture = {}, passwords?: Passwords): Screen | Coded {
  const { source, problem = { code: "no_room" }, platform, setup } = capture;
  if (source === undefined) return problem;
  try {
    return parseScreen(source, { platform: PLATFORMS.find(({ id }) => id === platform), setup, passwords });
  } catch (error) {
    if (error instanceof UserError) return error.problem;
    throw error;
  }
}
