// Keeps a record folder within its cap, by removing its oldest runs.
import { SAVED_FOLDER } from "../../session/saved.ts";
import { join } from "node:path";
import { asObject } from "../../core/json.ts";
import { RECORD_FORMAT } from "../record.ts";
import { namesIn, remove } from "./files.ts";
import { MEMORY, NAMES, RUNS } from "./layout.ts";

export const FOLDER_BYTES = 500 * 1024 * 1024;
/** Other processes write too, so the folder is measured again after this share of the cap. */
const UNMEASURED_SHARE = 0.02;
/** The rest of the cap is left for the screens of likely failures. */
const ORDINARY_SHARE = 0.8;

/** A record goes before its screen, so that a kill never leaves it without one. */
const RUN_FILES = [NAMES.record, NAMES.sessionLog, NAMES.source, NAMES.screenshot, NAMES.unfinished];

async function pathsIn(folder: string, patterns: RegExp[]): Promise<string[]> {
  const names = await namesIn(folder, /./, "isFile");
  return patterns.flatMap((pattern) => names.filter((name) => pattern.test(name))).map((name) => join(folder, name));
}

async function sizeOf(paths: string[]): Promise<number> {
  let bytes = 0;
  for (const path of paths) bytes += await Deno.lstat(path).then(({ size }) => size, () => 0);
  return bytes;
}

/** We cannot know which files of a newer format belong together. */
async function isOfNewerFormat([first]: string[]): Promise<boolean> {
  if (!first?.endsWith(".json")) return false;
  const json = await Deno.readTextFile(first).then(JSON.parse).catch(() => undefined);
  return Number(asObject(json).format) > RECORD_FORMAT;
}

export class Room {
  /** Bytes in all, and those that no removal can free. */
  #used = { all: 0, fixed: 0 };
  #unmeasured = Infinity;

  constructor(readonly folder: string, readonly limit: number) {}

  /** Makes room for a write by the run `ownId`. False when the write should be left out. */
  async take(bytes: number, ownId: string, isVital: boolean): Promise<boolean> {
    const mustFree = this.#used.all + bytes > this.limit && this.#used.all > this.#used.fixed;
    if (mustFree || this.#unmeasured > this.limit * UNMEASURED_SHARE) await this.#measureAndFree(bytes, ownId);
    if (this.#used.fixed + bytes > this.limit * (isVital ? 1 : ORDINARY_SHARE)) return false;
    this.#used = { all: this.#used.all + bytes, fixed: this.#used.fixed + bytes };
    this.#unmeasured += bytes;
    return true;
  }

  async #measureAndFree(wanted: number, ownId: string): Promise<void> {
    let fixed = await sizeOf(await pathsIn(join(this.folder, SAVED_FOLDER), [/./]));
    for (const app of await namesIn(join(this.folder, MEMORY), NAMES.app, "isDirectory")) {
      fixed += await sizeOf(await pathsIn(join(this.folder, MEMORY, app), [NAMES.keptScreen, NAMES.keptSource]));
    }
    const removable: { folder: string; paths: string[]; bytes: number }[] = [];
    for (const id of await namesIn(join(this.folder, RUNS), NAMES.run, "isDirectory")) {
      const folder = join(this.folder, RUNS, id);
      const paths = await pathsIn(folder, RUN_FILES);
      const bytes = await sizeOf(paths);
      if (id === ownId || await isOfNewerFormat(paths)) fixed += bytes;
      else removable.push({ folder, paths, bytes });
    }
    let all = removable.reduce((sum, { bytes }) => sum + bytes, fixed);
    for (const { folder, paths, bytes } of removable) {
      if (all + wanted <= this.limit) break;
      // The folder stays if anything of someone else's is in it.
      for (const path of [...paths, folder]) await remove(path);
      all -= bytes;
    }
    [this.#used, this.#unmeasured] = [{ all, fixed }, 0];
  }
}
