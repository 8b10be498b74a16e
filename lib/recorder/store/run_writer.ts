// Writes one run into a record folder, behind the tests' backs: nothing here holds a request up, or throws.
import { dirname, join } from "node:path";
import type { Clock } from "../../core/clock.ts";
import type { Coded } from "../../core/errors.ts";
import type { Passwords } from "../../core/passwords.ts";
import { secretsIn } from "../../core/redact.ts";
import type { DriverSetup } from "../../platform/locator_rules.ts";
import { rawSource } from "../../screen/raw.ts";
import { type Capture, parseCapture } from "../capture.ts";
import type { RecorderProblem } from "../problems.ts";
import { isLikely, type SessionLog } from "../record.ts";
import { remove, writeError, writeWhole } from "./files.ts";
import type { KeptScreen } from "./folder.ts";
import { imageEnding, newRunId, numbered, RUNS } from "./layout.ts";
import type { Entry, Journal } from "./records.ts";
import { FOLDER_BYTES, Room } from "./room.ts";
import type { KeptFile, RecordFile, ScreenFiles } from "./schema.ts";

export interface WriterOptions {
  clock: Clock;
  passwords: Passwords;
  onProblem(problem: Coded): void;
  folderBytes?: number;
}

/** What is on disk of an entry. */
interface Written {
  name: string;
  /** The capture to be written, until it is. */
  due?: Capture;
  /** The last capture seen, and whether it had its source by then. */
  seen?: { capture: WeakRef<Capture>; hadSource: boolean };
  files: ScreenFiles;
}

/** The fields that can hold an app's or a driver's words. */
const OUTSIDE_TEXT = /^(value|message|verb|said|text|test|alert)$/;

function withoutCredentials(setup?: DriverSetup): DriverSetup | undefined {
  const settings = Object.entries(setup?.settings ?? {}).filter(([key, value]) => !secretsIn({ [key]: value }).length);
  return setup && { ...setup, settings: Object.fromEntries(settings) };
}

export class RunWriter implements Journal {
  #id?: string;
  #queue: Promise<void> = Promise.resolve();
  /** By what they write, the jobs not yet begun. A later one takes an earlier one's place. */
  readonly #waiting = new Map<unknown, () => Promise<unknown>>();
  readonly #entries = new WeakMap<Entry, Written>();
  readonly #sessions = new WeakMap<object, string>();
  readonly #counts = { records: 0, sessions: 0 };
  readonly #room: Room;

  constructor(readonly folder: string, readonly options: WriterOptions) {
    this.#room = new Room(folder, options.folderBytes ?? FOLDER_BYTES);
  }

  /** Dated by its first use, so that the newest run is the last to have met a test. */
  get id(): string {
    return this.#id ??= newRunId(this.options.clock.date());
  }

  /** Resolves once all that was asked for so far is on disk, or has failed. */
  idle(): Promise<void> {
    return this.#queue;
  }

  /** `session` stands for the session from one call to the next. */
  writeSession(session: object, log: SessionLog): void {
    const path = this.#sessions.get(session) ?? this.#pathOf(`session-${numbered(++this.#counts.sessions)}.json`);
    this.#sessions.set(session, path);
    this.#later(path, () => this.#writeJson(path, log));
  }

  write(entry: Entry): void {
    const written = this.#entries.get(entry) ?? { name: numbered(++this.#counts.records), files: {} };
    this.#entries.set(entry, written);
    const { capture } = entry;
    const hadSource = capture?.source !== undefined;
    if (capture && (written.seen?.capture.deref() !== capture || written.seen.hadSource !== hadSource)) {
      [written.due, written.seen] = [capture, { capture: new WeakRef(capture), hadSource }];
    }
    this.#later(written, async () => {
      const { due, name } = written;
      written.due = undefined;
      if (due) written.files = await this.#writeScreen(name, due, isLikely(entry.record));
      const file: RecordFile = { ...entry.record, screen: written.files };
      await this.#writeJson(this.#pathOf(`${name}.json`), file);
    });
  }

  erase(entry: Entry): void {
    const written = this.#entries.get(entry);
    if (!written) return;
    this.#entries.delete(entry);
    this.#later(written, async () => {
      for (const ending of [".json", ".xml", ".png", ".jpg"]) await remove(this.#pathOf(written.name + ending));
    });
  }

  writeKeptSource({ path }: KeptScreen, source: string): void {
    this.#later(path, () => this.#writeIfRoom(path, source, true));
  }

  writeKept(kept: KeptScreen): void {
    this.#later(kept, () => {
      const { format, at, appVersion, files, hits, name, path } = kept;
      const screen = { ...files, setup: withoutCredentials(files.setup) };
      return this.#writeJson(join(dirname(path), name), { format, at, appVersion, screen, hits } satisfies KeptFile);
    });
  }

  #pathOf(name: string): string {
    return join(this.folder, RUNS, this.id, name);
  }

  #later(key: unknown, job: () => Promise<unknown>): void {
    const isQueued = this.#waiting.has(key);
    this.#waiting.set(key, job);
    if (isQueued) return;
    this.#queue = this.#queue.then(async () => {
      const latest = this.#waiting.get(key)!;
      this.#waiting.delete(key);
      await latest().catch((error) => this.#report(error));
    });
  }

  #report(error: unknown): void {
    this.options.onProblem(writeError(error, this.folder).problem);
  }

  /** A password may have come to be known as one after it was logged. */
  async #writeJson(path: string, content: object): Promise<void> {
    const { passwords } = this.options;
    const mask = (key: string, value: unknown) =>
      typeof value === "string" && OUTSIDE_TEXT.test(key) ? passwords.mask(value) : value;
    const text = `${JSON.stringify(content, mask, 2)}\n`;
    // It is small, and tells why a screen is absent, so it is written even where no room can be made.
    await this.#room.take(text.length, this.id, true);
    await writeWhole(path, text);
  }

  /** Resolves to why the file was not written, if it was not. */
  async #writeIfRoom(path: string, content: string | Uint8Array, isVital: boolean): Promise<Coded | undefined> {
    try {
      const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
      if (await this.#room.take(bytes.length, this.id, isVital)) return void await writeWhole(path, bytes);
      const problem: RecorderProblem = { code: "folder_full", folder: this.folder, limit: this.#room.limit };
      this.options.onProblem(problem);
      return { code: "no_room" };
    } catch (error) {
      this.#report(error);
      return { code: "not_written" };
    }
  }

  async #writeScreen(name: string, capture: Capture, isVital: boolean): Promise<ScreenFiles> {
    // A source that cannot be parsed cannot be masked either.
    const screen = parseCapture(capture, this.options.passwords);
    if ("code" in screen) return { problem: screen };
    const source = `${name}.xml`;
    const unwritten = await this.#writeIfRoom(this.#pathOf(source), rawSource(screen), isVital);
    if (unwritten) return { problem: unwritten };
    const files = {
      source,
      platform: capture.platform,
      setup: withoutCredentials(capture.setup),
      alert: capture.alert,
    };
    if (!capture.screenshot) return { ...files, problem: capture.problem };
    const screenshot = name + imageEnding(capture.screenshot);
    const problem = await this.#writeIfRoom(this.#pathOf(screenshot), capture.screenshot, isVital);
    return problem ? { ...files, problem } : { ...files, screenshot };
  }
}
