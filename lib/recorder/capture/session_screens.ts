// Takes the captures of one session, masks them, and hands them to the trace and to the baselines.
import type { Clock } from "../../core/clock.ts";
import type { Coded } from "../../core/errors.ts";
import type { Passwords } from "../../core/passwords.ts";
import type { Session } from "../../session/session.ts";
import type { BaselineCollector } from "../baselines/collector.ts";
import { mayShowCrash } from "../diagnose/crash_log.ts";
import type { RecorderProblem } from "../problems.ts";
import type { CaptureMoment, CaptureReason } from "../trace/events.ts";
import type { StoredCapture } from "../trace/model.ts";
import type { Secrets } from "../trace/secrets.ts";
import type { Find } from "../trace/subject.ts";
import { type Capture, estimateBytes, parseCapture } from "./capture.ts";
import { Capturer } from "./capturer.ts";
import { watchForLateElements } from "./late.ts";

/** How many captures of the current test stay in memory. The record folder has them all. */
const MAX_IN_MEMORY = 6;

export interface CaptureInMemory extends StoredCapture {
  bytes: number;
}

export interface ScreenOptions {
  /** The id of the session's trace. */
  traceId: string;
  clock: Clock;
  stop: AbortSignal;
  passwords: Passwords;
  secrets: Secrets;
  onProblem(problem: Coded): void;
  /** Stores a masked capture. */
  write(moment: CaptureMoment, capture: Capture, isOfFailure: boolean): void;
}

export interface CaptureOrder {
  why: CaptureReason;
  /** The id of the next command that the server will receive. */
  before: number;
  /** A failure is known or pending, so the capture is worth more when the disk quota runs short. */
  isOfFailure?: boolean;
  found?: Find[];
}

export class SessionScreens {
  /** The captures of the current test, oldest first. */
  captures: CaptureInMemory[] = [];
  /** How many captures have been asked for. */
  count = 0;
  /** False while the driver's settings are certainly its defaults, which saves a request in each capture. */
  mayHaveSettings: boolean;
  /** The screen of a failure has shown signs of a crash. */
  mayHaveCrashed = false;
  collector?: BaselineCollector;
  readonly #capturer: Capturer;

  constructor(session: Session, readonly options: ScreenOptions) {
    const asked = Object.keys(session.capabilities);
    this.mayHaveSettings = asked.length === 0 || asked.some((key) => key.startsWith("settings"));
    this.#capturer = new Capturer(session, {
      ...options,
      clean: (message) => options.secrets.maskMessage(message),
      onSlow: (ms) => options.onProblem({ code: "source_slow", ms } as RecorderProblem),
    });
  }

  /** Never throws. If the page source is known to be slow, only the end of a test is captured. */
  async capture({ isOfFailure = false, ...order }: CaptureOrder): Promise<void> {
    const { clock, secrets, traceId } = this.options;
    const { why, before } = order;
    const { slowMs } = this.#capturer;
    if (slowMs !== undefined && why === "baseline") return;
    const at = clock.date();
    // The test may have gone on to the next by the time that a late page source arrives.
    const { captures } = this;
    await this.collector?.needsCapture();
    const addToBaselines = why === "late" ? undefined : this.collector?.expectCapture({ at, session: traceId, before });
    const store = async (taken: Capture, ms: number) => {
      const capture = await secrets.maskCapture(taken);
      this.#keep(captures, { ...order, at, ms }, capture, isOfFailure);
      await addToBaselines?.(capture);
    };
    if (slowMs !== undefined && why !== "end") {
      return await store({ problem: { code: "source_slow", ms: slowMs } as Coded }, 0);
    }
    this.count++;
    const taken = await this.#capturer.take({
      withScreenshot: why !== "baseline",
      skipsSettings: !this.mayHaveSettings && !isOfFailure,
      onLate: (late) => void store(late, 0).catch((error) => console.error(error)),
    });
    await store({ ...taken }, clock.date() - at);
  }

  /** Reads the screen and masks it, and stores nothing. */
  async read(withScreenshot: boolean): Promise<Capture> {
    const taken = await this.#capturer.take({ withScreenshot, skipsSettings: !this.mayHaveSettings });
    const isComplete = !withScreenshot && taken.source !== undefined;
    return await this.options.secrets.maskCapture({ ...taken, problem: isComplete ? undefined : taken.problem });
  }

  /** Stores the masked screen on which the command `before` was healed. */
  keepHealed(capture: Capture, before: number): void {
    // The healed command's own `heldMs` has the time that the reads took.
    this.#keep(this.captures, { why: "heal", before, at: this.options.clock.date(), ms: 0 }, capture, true);
  }

  /** Watches for the elements of finds that failed on the last captured screen, and captures each one that appears. */
  async watchFor(finds: Find[], before: number): Promise<void> {
    const screen = finds.length > 0 ? await this.captures.at(-1)?.screen() : undefined;
    if (!screen) return;
    this.count++;
    const { clock, write } = this.options;
    let at = clock.date();
    for await (const found of watchForLateElements(finds, screen, this.#capturer, clock)) {
      await this.capture({ why: "late", before, found, isOfFailure: true });
      at = clock.date();
    }
    // A watch that saw nothing is noted with no screen, so that the time profile does not blame the test for the pause.
    if (clock.date() > at) write({ why: "late", before, at, ms: clock.date() - at }, {}, false);
  }

  #keep(captures: CaptureInMemory[], moment: CaptureMoment, capture: Capture, isOfFailure: boolean): void {
    this.options.write(moment, capture, isOfFailure);
    this.mayHaveCrashed ||= isOfFailure && moment.why !== "heal" && mayShowCrash(parseCapture(capture));
    captures.push(keepInMemory(moment, capture));
    if (captures.length > MAX_IN_MEMORY) captures.shift();
  }
}

function keepInMemory(moment: CaptureMoment, capture: Capture): CaptureInMemory {
  return {
    ...moment,
    bytes: estimateBytes(capture),
    hasSource: capture.source !== undefined,
    problem: capture.problem,
    shortFields: capture.shortFields,
    screen: () => Promise.resolve(parseCapture(capture)),
    screenshot: () => Promise.resolve(capture.screenshot),
  };
}
