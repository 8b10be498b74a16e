// Writes one run into a record folder. No method throws, because a full disk must never fail a test.
//
// An event is appended at once and synchronously, so a kill loses at most the line that was being written. Screens are
// written in the background, and the event that names a screen is appended after the screen's files.
import { join } from "node:path";
import type { Clock } from "../../core/clock.ts";
import type { Coded } from "../../core/errors.ts";
import type { Capture } from "../capture/capture.ts";
import type { RecorderProblem } from "../problems.ts";
import { type CaptureMoment, RECORD_FORMAT, type RunEvent, type ScreenFiles, type SessionEvent } from "./events.ts";
import { writeError, writeWhole } from "./files.ts";
import { imageEnding, nameByHash, newRunId, parseRunStart, RUN_FILE, RUNS, sessionFileName } from "./layout.ts";
import { Quota, QUOTA_BYTES } from "./quota.ts";

export interface WriterOptions {
  clock: Clock;
  build?: string;
  quotaBytes?: number;
  onProblem(problem: Coded): void;
}

export class RunWriter {
  #id?: string;
  #queue: Promise<void> = Promise.resolve();
  /** The names of the screens' files that this run has written. */
  readonly #screens = new Set<string>();
  /** The traces whose last write failed, and which may therefore end in half a line. */
  readonly #torn = new Set<string>();
  readonly #quota: Quota;

  constructor(readonly folder: string, readonly options: WriterOptions) {
    const limit = options.quotaBytes ?? QUOTA_BYTES;
    this.#quota = new Quota(folder, limit, (count) => this.#report({ code: "runs_removed", folder, count, limit }));
  }

  get hasStarted(): boolean {
    return this.#id !== undefined;
  }

  /** Starts the run unless it has started, and returns its id. The first event also starts the run. */
  start(): string {
    if (this.#id !== undefined) return this.#id;
    this.#id = newRunId(this.options.clock.date());
    this.appendToRun(this.#firstEvent());
    return this.#id;
  }

  /** Resolves once everything that was asked for so far is on disk, or has failed. */
  async idle(): Promise<void> {
    for (let awaited; awaited !== this.#queue;) await (awaited = this.#queue);
  }

  appendToRun(event: RunEvent): void {
    this.#append(RUN_FILE, event);
  }

  appendToSession(number: string, event: SessionEvent): void {
    this.#append(sessionFileName(number), event);
  }

  /** `capture` is already masked. When the quota runs short, only the screens of failures are kept. */
  appendCapture(number: string, moment: CaptureMoment, capture: Capture, isOfFailure: boolean): void {
    this.inBackground(async () => {
      this.appendToSession(number, { type: "capture", ...moment, ...await this.#writeScreen(capture, isOfFailure) });
    });
  }

  /** Runs a job after the earlier ones, and reports an error in it as a problem with the folder. */
  inBackground(job: () => Promise<unknown>): void {
    this.#queue = this.#queue.then(job).then(() => {}, (error) => this.#reportError(error));
  }

  #firstEvent(): RunEvent {
    return { type: "run", format: RECORD_FORMAT, at: parseRunStart(this.start()), build: this.options.build };
  }

  #append(name: string, event: RunEvent | SessionEvent): void {
    const folder = join(this.folder, RUNS, this.start());
    const line = `${this.#torn.has(name) ? "\n" : ""}${JSON.stringify(event)}\n`;
    const write = () => Deno.writeTextFileSync(join(folder, name), line, { append: true });
    try {
      try {
        write();
      } catch (error) {
        if (!(error instanceof Deno.errors.NotFound)) throw error;
        // The run's folder is not there yet, or the suite has removed it, as `mvn clean` does with `target`.
        Deno.mkdirSync(folder, { recursive: true });
        this.#screens.clear();
        if (event.type !== "run") this.appendToRun(this.#firstEvent());
        write();
      }
      this.#torn.delete(name);
      this.#quota.add(line.length);
    } catch (error) {
      this.#torn.add(name);
      this.#reportError(error);
    }
  }

  #report(problem: RecorderProblem): void {
    this.options.onProblem(problem);
  }

  #reportError(error: unknown): void {
    this.#report(writeError(error, this.folder).problem);
  }

  /** Resolves to the file's name, or to the reason why it was not written. */
  async #writeOnce(bytes: Uint8Array, ending: string, isOfFailure: boolean): Promise<string | Coded> {
    const name = await nameByHash(bytes, ending);
    if (this.#screens.has(name)) return name;
    const { clock, build } = this.options;
    try {
      if (!await this.#quota.reserve(bytes.length, { id: this.start(), build, now: clock.date() }, isOfFailure)) {
        this.#report({ code: "folder_full", folder: this.folder, limit: this.#quota.limit });
        return { code: "no_room" };
      }
      await writeWhole(join(this.folder, RUNS, this.start(), name), bytes);
      this.#screens.add(name);
      return name;
    } catch (error) {
      this.#reportError(error);
      return { code: "not_written" };
    }
  }

  async #writeScreen({ source, screenshot, ...facts }: Capture, isOfFailure: boolean): Promise<ScreenFiles> {
    if (source === undefined) return facts;
    const sourceName = await this.#writeOnce(new TextEncoder().encode(source), ".xml", isOfFailure);
    if (typeof sourceName !== "string") return { problem: sourceName };
    const imageName = screenshot && await this.#writeOnce(screenshot, imageEnding(screenshot), isOfFailure);
    return typeof imageName === "object"
      ? { ...facts, source: sourceName, problem: imageName }
      : { ...facts, source: sourceName, screenshot: imageName };
  }
}
