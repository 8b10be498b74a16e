import { startCall } from "../core/call.ts";
import { type Clock, waitAtMost } from "../core/clock.ts";
import { type Coded, UserError } from "../core/errors.ts";
import type { Passwords } from "../core/passwords.ts";
import { RefBook } from "../screen/refs.ts";
import { Device } from "../session/device.ts";
import type { Session } from "../session/session.ts";
import { bytesOf, type Capture } from "./capture.ts";

/** The longest that a capture holds a request back, unless the source is known to need longer. */
const HOLD_MS = 10_000;
/** Giving up on a read does not cancel it, and the test waits behind it all the same. So it is still listened for. */
const LISTEN_MS = 60_000;
/** A source that takes longer is not read again until the test is over. */
const SLOW_MS = 5000;
/** One record must leave room for others. */
const LARGEST_PART = 24 * 1024 * 1024;

interface Options {
  clock: Clock;
  stop: AbortSignal;
  passwords: Passwords;
  /** Takes secrets out of a driver's message. */
  clean(message: string): string;
  /** Called once. */
  onSlow(ms: number): void;
}

interface Taking {
  withScreenshot: boolean;
  /** For when the driver's settings can only be its defaults. */
  skipsSettings?: boolean;
  /** Called when the capture has filled up after it was handed over. */
  onLate?(capture: Capture): void;
}

/** Takes one session's captures, and knows how long they hold its test up. */
export class Capturer {
  /** How long the source took, once that has been too long. */
  slowMs?: number;

  constructor(readonly session: Session, readonly options: Options) {}

  /** Never throws, and returns what it has when its time is up. */
  async take({ withScreenshot, skipsSettings = false, onLate }: Taking): Promise<Capture> {
    const { clock } = this.options;
    const taken: Capture = { problem: { code: "not_in_time" } };
    const holdMs = Math.max(HOLD_MS, Math.min(LISTEN_MS, 2 * (this.slowMs ?? 0)));
    let isHeld = true;
    // Once the test has gone on, a screenshot would show another screen.
    const reading = this.#read(taken, skipsSettings, () => isHeld && withScreenshot).then(() => true);
    if (await waitAtMost(holdMs, reading, { clock })) return taken;
    isHeld = false;
    if (taken.source === undefined) this.#tookLong(holdMs);
    reading.then(() => onLate?.(taken));
    return taken;
  }

  #tookLong(ms: number): void {
    const isNews = this.slowMs === undefined;
    this.slowMs = Math.max(Math.round(ms), this.slowMs ?? 0);
    if (isNews) this.options.onSlow(this.slowMs);
  }

  async #read(taken: Capture, skipsSettings: boolean, wantsScreenshot: () => boolean): Promise<void> {
    const { session, options: { clock, stop, passwords, clean } } = this;
    using call = startCall(clock, LISTEN_MS, stop);
    const device = new Device(session, call, new RefBook(), passwords);
    const start = clock.now();
    try {
      const source = await device.source();
      if (clock.now() - start > SLOW_MS) this.#tookLong(clock.now() - start);
      if (bytesOf({ source }) > LARGEST_PART) return void (taken.problem = { code: "source_not_kept" });
      Object.assign(taken, { source, platform: session.platform && device.platform.id, setup: session.setup });
      // Settings decide which locators work, and the test may have changed them.
      if (!skipsSettings) await session.refreshSettings(call);
      taken.setup = session.setup;
      if (!wantsScreenshot()) return;
      if (device.platform.quirks.hidesSystemAlerts) taken.alert = await device.alertText();
      const screenshot = await device.screenshot();
      if (screenshot.length > LARGEST_PART) taken.problem = { code: "screenshot_not_kept" };
      else [taken.screenshot, taken.problem] = [screenshot, undefined];
    } catch (error) {
      const problem: Coded = error instanceof UserError ? error.problem : { code: "recorder_stopped" };
      taken.problem = JSON.parse(
        JSON.stringify(problem, (key, value) => /^(said|text)$/.test(key) ? clean(value) : value),
      );
    }
  }
}
