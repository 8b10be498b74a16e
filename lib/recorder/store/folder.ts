// Reading a record folder. It changes nothing, and needs no server.
import { join } from "node:path";
import type { z } from "zod";
import { decodeText } from "../../core/decode.ts";
import { type Coded, UserError } from "../../core/errors.ts";
import { asObject } from "../../core/json.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Screen } from "../../screen/screen.ts";
import { fileError, readFile } from "../../session/files.ts";
import { parseCapture } from "../capture.ts";
import { type FileFlaw, RecorderError } from "../problems.ts";
import { RECORD_FORMAT, type SessionLog } from "../record.ts";
import type { Recorded } from "../recorded.ts";
import { namesIn } from "./files.ts";
import { MEMORY, NAMES, RUNS } from "./layout.ts";
import { KEPT_FILE, type KeptFile, RECORD_FILE, type ScreenFiles, SESSION_FILE } from "./schema.ts";

export interface Run {
  id: string;
  /** Oldest first, like `records`. */
  sessions: SessionLog[];
  records: Recorded[];
}

export interface KeptScreen extends Omit<KeptFile, "screen"> {
  /** Of its JSON, in its app's folder. */
  name: string;
  files: KeptFile["screen"];
  /** Of its source. Several runs may each have kept the same one. */
  path: string;
  /** Undefined when the file is lost or damaged. */
  screen(): Promise<Screen | undefined>;
}

const LARGEST_JSON = 16 * 1024 * 1024;

export class RecordFolder {
  /** By path, the files that were passed over. */
  readonly flaws: Map<string, FileFlaw> = new Map();

  constructor(readonly path: string) {}

  /** Throws a UserError for a path that is no readable folder. */
  static async open(path: string): Promise<RecordFolder> {
    const { isDirectory } = await Deno.stat(path).catch((error) => {
      throw fileError(error, "record folder", path);
    });
    if (!isDirectory) throw new RecorderError({ code: "not_a_record_folder", folder: path });
    return new RecordFolder(path);
  }

  /** Newest first. */
  async runIds(): Promise<string[]> {
    return (await this.#names([RUNS], NAMES.run, "isDirectory")).reverse();
  }

  async run(id: string): Promise<Run> {
    const folder = join(this.path, RUNS, id);
    const logs = await this.#readAll([RUNS, id], NAMES.sessionLog, SESSION_FILE);
    const records = await this.#readAll([RUNS, id], NAMES.record, RECORD_FILE);
    return {
      id,
      sessions: logs.map(([, log]) => log).sort((a, b) => a.startedAt - b.startedAt),
      records: records.map(([name, { screen: files, ...record }]): Recorded => ({
        id: `${id}/${name.replace(".json", "")}`,
        record,
        path: files.source && join(folder, files.source),
        problem: files.problem,
        screen: () => this.#screen(folder, files),
        screenshot: async () =>
          files.screenshot ? await this.#bytes(join(folder, files.screenshot), LIMITS.imageBytes) : undefined,
      })).sort((a, b) => a.record.at - b.record.at),
    };
  }

  /** The newest run that saw a session. One that cannot be read is never passed over for an older one. */
  async newestRun(): Promise<Run | undefined> {
    for (const id of await this.runIds()) {
      const flawCount = this.flaws.size;
      const run = await this.run(id);
      if (run.sessions.length + run.records.length > 0 || this.flaws.size > flawCount) return run;
    }
    return undefined;
  }

  /** The run with this id, or with an id that starts so, or else the newest. Throws a UserError for none. */
  async chosenRun(wanted?: string): Promise<Run> {
    const ids = await this.runIds();
    const id = wanted === undefined ? undefined : ids.find((each) => each.startsWith(wanted));
    if (wanted !== undefined && !id) throw new RecorderError({ code: "unknown_run", id: wanted, ids });
    const run = id ? await this.run(id) : await this.newestRun();
    if (run && run.sessions.length + run.records.length > 0) return run;
    throw new RecorderError(this.flaws.values().next().value ?? { code: "no_runs", folder: this.path });
  }

  /** The screens on which finds hit, of one app or of all, newest first. */
  async keptScreens(app?: string): Promise<KeptScreen[]> {
    const kept: KeptScreen[] = [];
    for (const each of app ? [app] : await this.#names([MEMORY], NAMES.app, "isDirectory")) {
      const sources = new Set(await this.#names([MEMORY, each], NAMES.keptSource, "isFile"));
      for (const [name, file] of await this.#readAll([MEMORY, each], NAMES.keptScreen, KEPT_FILE)) {
        const screen = this.keptScreen(each, name, file);
        if (sources.has(file.screen.source)) kept.push(screen);
        else this.flaws.set(screen.path, { code: "damaged_file", path: screen.path });
      }
    }
    return kept.sort((a, b) => b.at - a.at);
  }

  keptScreen(app: string, name: string, { screen: files, ...rest }: KeptFile): KeptScreen {
    const folder = join(this.path, MEMORY, app);
    const screen = () => this.#screen(folder, files).then((read) => "code" in read ? undefined : read);
    return { ...rest, name, files, path: join(folder, files.source), screen };
  }

  async #names(route: string[], pattern: RegExp, kind: "isFile" | "isDirectory"): Promise<string[]> {
    const folder = join(this.path, ...route);
    return await namesIn(folder, pattern, kind).catch((error) => {
      throw fileError(error, "record folder", folder);
    });
  }

  async #readAll<T>(route: string[], pattern: RegExp, schema: z.ZodType<T>): Promise<[name: string, T][]> {
    const files: [string, T][] = [];
    for (const name of await this.#names(route, pattern, "isFile")) {
      const content = await this.#json(join(this.path, ...route, name), schema);
      if (content) files.push([name, content]);
    }
    return files;
  }

  async #json<T>(path: string, schema: z.ZodType<T>): Promise<T | undefined> {
    const bytes = await this.#bytes(path, LARGEST_JSON);
    try {
      const json = JSON.parse(decodeText(bytes ?? new Uint8Array()).text);
      const { format } = asObject(json);
      if (typeof format !== "number" || format <= RECORD_FORMAT) return schema.parse(json);
      this.flaws.set(path, { code: "newer_format", path, format });
    } catch {
      this.flaws.set(path, { code: "damaged_file", path });
    }
    return undefined;
  }

  /** A folder may come from anywhere, so a link in it is not followed. */
  async #bytes(path: string, limit: number): Promise<Uint8Array | undefined> {
    try {
      if ((await Deno.lstat(path)).isFile) return await readFile(path, "record folder", limit);
    } catch (error) {
      if (!(error instanceof UserError || error instanceof Deno.errors.NotFound)) throw error;
    }
    this.flaws.set(path, { code: "damaged_file", path });
    return undefined;
  }

  async #screen(folder: string, files: ScreenFiles): Promise<Screen | Coded> {
    if (!files.source) return parseCapture({ problem: files.problem });
    const path = join(folder, files.source);
    const bytes = await this.#bytes(path, LIMITS.sourceBytes);
    const screen = bytes && parseCapture({ ...files, source: decodeText(bytes).text, screenshot: undefined });
    if (screen && !("code" in screen)) return screen;
    const flaw: FileFlaw = { code: "damaged_file", path };
    this.flaws.set(path, flaw);
    return flaw;
  }
}
