import { startCall } from "../../core/call.ts";
import { type Clock, waitAtMost } from "../../core/clock.ts";
import { type Coded, UserError } from "../../core/errors.ts";
import type { Passwords } from "../../core/passwords.ts";
import { RefRegistry } from "../../screen/refs.ts";
import { Device } from "../../session/device.ts";
import type { Session } from "../../session/session.ts";
import { type Capture, estimateBytes } from "./capture.ts";

/** The longest that a capture delays the test's request, unless this session's source is known to take longer. */
const HOLD_MS = 10_000;
/**
 * How long a read is still awaited after the test's request was released. The driver finishes the read anyway, and the
 * test's request waits behind it, so a late source is worth keeping.
 */
const LATE_READ_MS = 60_000;
/** After a source has taken longer than this, the session's screen is not read again until the test is over. */
const SLOW_MS = 5000;
/** The limit for one source or one screenshot, so that a single record cannot use all of the recorder's memory. */
const MAX_PART_BYTES = 24 * 1024 * 1024;

interface Options {
  clock: Clock;
  stop: AbortSignal;
  passwords: Passwords;
  /** Removes secrets from a driver's message. */
  clean(message: string): string;
  /** Called the first time that a source is slow. */
  onSlow(ms: number): void;
}

interface CaptureRequest {
  withScreenshot: boolean;
  /** Set this when the test cannot have changed the driver's settings, to save a request. */
  skipsSettings?: boolean;
  /** Called when a read finishes after `take` has returned. The capture then has the parts that arrived late. */
  onLate?(capture: Capture): void;
}

/** Takes the captures of one session, and tracks how long they delay its test. */
export class Capturer {
  /** The longest time that a source has taken. Absent until a source has been slow. */
  slowMs?: number;

  constructor(readonly session: Session, readonly options: Options) {}

  /** Captures the screen. It never throws: when its time is up, it returns the parts that have arrived. */
  async take({ withScreenshot, skipsSettings = false, onLate }: CaptureRequest): Promise<Capture> {
    const { clock } = this.options;
    const taken: Capture = { problem: { code: "not_in_time" } };
    const holdMs = Math.max(HOLD_MS, Math.min(LATE_READ_MS, 2 * (this.slowMs ?? 0)));
    let isHeld = true;
    // A late source gets no screenshot, since the test has continued and the screen may have changed.
    const reading = this.#read(taken, skipsSettings, () => isHeld && withScreenshot).then(() => true);
    if (await waitAtMost(holdMs, reading, { clock })) return taken;
    isHeld = false;
    if (taken.source === undefined) this.#noteSlowSource(holdMs);
    reading.then(() => onLate?.(taken));
    return taken;
  }

  #noteSlowSource(ms: number): void {
    const isFirstTime = this.slowMs === undefined;
    this.slowMs = Math.max(Math.round(ms), this.slowMs ?? 0);
    if (isFirstTime) this.options.onSlow(this.slowMs);
  }

  async #read(taken: Capture, skipsSettings: boolean, wantsScreenshot: () => boolean): Promise<void> {
    const { session, options: { clock, stop, passwords, clean } } = this;
    using call = startCall(clock, LATE_READ_MS, stop);
    const device = new Device(session, call, new RefRegistry(), passwords);
    const start = clock.now();
    try {
      const source = await device.source();
      if (clock.now() - start > SLOW_MS) this.#noteSlowSource(clock.now() - start);
      if (estimateBytes({ source }) > MAX_PART_BYTES) return void (taken.problem = { code: "source_not_kept" });
      Object.assign(taken, { source, platform: session.platform && device.platform.id, setup: session.setup });
      // Settings decide which locators work, and the test may have changed them.
      if (!skipsSettings) await session.refreshSettings(call);
      taken.setup = session.setup;
      if (!wantsScreenshot()) return;
      if (device.platform.quirks.hidesSystemAlerts) taken.alert = await device.alertText();
      const screenshot = await device.screenshot();
      if (screenshot.length > MAX_PART_BYTES) taken.problem = { code: "screenshot_not_kept" };
      else Object.assign(taken, { screenshot, problem: undefined });
    } catch (error) {
      const problem: Coded = error instanceof UserError ? error.problem : { code: "recorder_stopped" };
      // The fields `said` and `text`, at any depth, quote the driver or the app, and so may hold secrets.
      taken.problem = JSON.parse(
        JSON.stringify(problem, (key, value) => key === "said" || key === "text" ? clean(value) : value),
      );
    }
  }
}
