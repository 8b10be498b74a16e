// Reads the files of a record folder. A damaged file or line is noted and skipped, so that the rest can be reported.
import { basename, join } from "node:path";
import { z } from "zod";
import { cached, keepNewest } from "../../core/collections.ts";
import { decodeText } from "../../core/decode.ts";
import type { Coded } from "../../core/errors.ts";
import { asObject } from "../../core/json.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Screen } from "../../screen/screen.ts";
import { fileError } from "../../session/files.ts";
import { parseCapture } from "../capture/capture.ts";
import type { FileFlaw } from "../problems.ts";
import { RECORD_FORMAT, type ScreenFiles } from "./events.ts";
import { namesIn } from "./files.ts";
import { nameByHash, NAMES } from "./layout.ts";
import type { StoredScreen } from "./stored_screen.ts";
import type { EventSchemas } from "./schema.ts";

const MAX_JSON_BYTES = 16 * 1024 * 1024;
/** About a million commands. */
const MAX_TRACE_BYTES = 256 * 1024 * 1024;
/** How many parsed screens are kept. */
const MAX_PARSED = 4;

const compiledSchemas = new WeakMap<z.ZodType, z.ZodType>();

/** A compiled schema checks 100,000 commands in half the time, which saves a quarter of a second. */
function compile(schema: z.ZodType): z.ZodType<object> {
  return cached(compiledSchemas, schema, z.compile) as z.ZodType<object>;
}

/** A driver may send an incomplete page source too. Its file then still has the hash that it is named by. */
async function wasCutShort(path: string, bytes: Uint8Array, { notices }: Screen): Promise<boolean> {
  const name = basename(path);
  return notices.some(({ code }) => code === "source_incomplete") && NAMES.source.test(name) &&
    await nameByHash(bytes, ".xml") !== name;
}

export class FileReader {
  /** What was skipped, by path. */
  readonly flaws: Map<string, FileFlaw> = new Map();

  /** The screens that were parsed last. The failures of one cause often share their screen. */
  readonly #parsed = new Map<string, Promise<Screen | Coded>>();

  async list(folder: string, pattern: RegExp, kind: "isFile" | "isDirectory"): Promise<string[]> {
    return await namesIn(folder, pattern, kind).catch((error) => {
      throw fileError(error, "record folder", folder);
    });
  }

  /** Reads each JSON file in `folder` whose name matches. */
  async readJsonFiles<T>(folder: string, pattern: RegExp, schema: z.ZodType<T>): Promise<[name: string, T][]> {
    const files: [string, T][] = [];
    for (const name of await this.list(folder, pattern, "isFile")) {
      const path = join(folder, name);
      const bytes = this.#readBytes(path, MAX_JSON_BYTES);
      try {
        const json = JSON.parse(decodeText(bytes ?? new Uint8Array()).text);
        if (!this.#isOfNewerFormat(json, path)) files.push([name, schema.parse(json)]);
      } catch {
        this.flaws.set(path, { code: "damaged_file", path });
      }
    }
    return files;
  }

  /** Reads a JSON Lines file. Returns no events for a file of a newer format. */
  readEvents<Event extends { type: string }>(path: string, schemas: EventSchemas<Event>): Event[] {
    const bytes = this.#readBytes(path, MAX_TRACE_BYTES);
    const events: Event[] = [];
    const damagedLines: number[] = [];
    for (const [index, line] of decodeText(bytes ?? new Uint8Array()).text.split("\n").entries()) {
      if (line.trim() === "") continue;
      try {
        const json = JSON.parse(line);
        if (this.#isOfNewerFormat(json, path)) return [];
        const type: Event["type"] = json.type;
        if (Object.hasOwn(schemas, type)) {
          events.push(Object.assign(compile(schemas[type]).parse(json), { type }) as never);
        } else if (typeof type !== "string") damagedLines.push(index + 1);
      } catch {
        damagedLines.push(index + 1);
      }
    }
    if (events.length === 0) this.flaws.set(path, { code: "damaged_file", path });
    else if (damagedLines.length > 0) {
      this.flaws.set(path, { code: "damaged_lines", path, first: damagedLines[0], count: damagedLines.length });
    }
    return events;
  }

  /** Gives access to a screen whose files are in `folder`. `adapt` changes the page source before it is parsed. */
  openScreen(folder: string, files: ScreenFiles, adapt?: (source: string) => string): StoredScreen {
    const { source, screenshot, problem, shortFields } = files;
    const path = source && join(folder, source);
    return {
      hasSource: path !== undefined,
      path,
      problem,
      shortFields,
      screen: () => Promise.resolve(path ? this.#readScreen(path, files, adapt) : parseCapture({ problem })),
      screenshot: () =>
        Promise.resolve(screenshot ? this.#readBytes(join(folder, screenshot), LIMITS.imageBytes) : undefined),
    };
  }

  #isOfNewerFormat(json: unknown, path: string): boolean {
    const { format } = asObject(json);
    if (typeof format !== "number" || format <= RECORD_FORMAT) return false;
    this.flaws.set(path, { code: "newer_format", path, format });
    return true;
  }

  /**
   * A folder may come from anywhere, so a link in it is not followed. A build has a small file for each session, and
   * reading a thousand of them synchronously saves a third of a second.
   */
  #readBytes(path: string, limit: number): Uint8Array | undefined {
    try {
      const { isFile, size } = Deno.lstatSync(path);
      if (isFile && size <= limit) return Deno.readFileSync(path);
    } catch (error) {
      if (error instanceof Deno.errors.NotCapable) throw fileError(error, "record folder", path);
    }
    this.flaws.set(path, { code: "damaged_file", path });
    return undefined;
  }

  #readScreen(path: string, files: ScreenFiles, adapt?: (source: string) => string): Promise<Screen | Coded> {
    if (adapt) return this.#parseScreen(path, files, adapt);
    const key = JSON.stringify([path, files.platform, files.setup, files.alert]);
    const screen = this.#parsed.get(key) ?? this.#parseScreen(path, files);
    this.#parsed.set(key, screen);
    keepNewest(this.#parsed, MAX_PARSED);
    return screen;
  }

  async #parseScreen(path: string, files: ScreenFiles, adapt = (source: string) => source): Promise<Screen | Coded> {
    const bytes = this.#readBytes(path, LIMITS.sourceBytes);
    const screen = bytes && parseCapture({ ...files, source: adapt(decodeText(bytes).text), screenshot: undefined });
    if (screen && !("code" in screen) && !await wasCutShort(path, bytes, screen)) return screen;
    const flaw: FileFlaw = { code: "damaged_file", path };
    this.flaws.set(path, flaw);
    return flaw;
  }
}
