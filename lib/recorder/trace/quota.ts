// Keeps the runs of a record folder within a disk quota, by removing the oldest.
//
// Only the files that a recorder wrote under runs/ count, since nothing else may be removed to make space. The runs of
// the current build stay, and so do runs that may still be in progress and runs of a newer format.
import { join } from "node:path";
import { RECORD_FORMAT } from "./events.ts";
import { namesIn, remove } from "./files.ts";
import { RecordFolder } from "./folder.ts";
import { FORMAT_1_NAMES, NAMES, RESULTS_FILE, RUN_FILE, RUNS } from "./layout.ts";

export const QUOTA_BYTES = 500 * 1024 * 1024;
/** Other processes write too, so the folder is measured again after this share of the quota has been written. */
const UNMEASURED_SHARE = 0.02;
/** Ordinary screens may use this share of the quota. The rest is left for the screens of failures. */
const ORDINARY_SHARE = 0.8;
/** A run with no recorded stop that started longer ago than this was killed, and is not in progress. */
const MAX_RUN_MS = 24 * 3_600_000;

/** A trace is removed before its screens, so that a kill never leaves a trace whose screens are gone. */
const RUN_FILES = [
  NAMES.session,
  new RegExp(`^(${[RUN_FILE, RESULTS_FILE].map(RegExp.escape).join("|")})$`),
  ...Object.values(FORMAT_1_NAMES),
  NAMES.source,
  NAMES.screenshot,
  NAMES.unfinished,
];

interface MeasuredRun {
  id: string;
  paths: string[];
  bytes: number;
}

/** The run that is being written. */
export interface OwnRun {
  id: string;
  build?: string;
  now: number;
}

export class Quota {
  /** The bytes of all runs, and the bytes of those that may not be removed. */
  #used = { all: 0, kept: 0 };
  #unmeasured = Infinity;

  constructor(readonly folder: string, readonly limit: number, readonly onRemoved: (count: number) => void) {}

  /** Counts bytes that are written whether or not there is space. */
  add(bytes: number): void {
    this.#used = { all: this.#used.all + bytes, kept: this.#used.kept + bytes };
    this.#unmeasured += bytes;
  }

  /** Makes space for a file. Resolves to false if the file should be left out. */
  async reserve(bytes: number, own: OwnRun, isOfFailure: boolean): Promise<boolean> {
    const mustFree = this.#used.all + bytes > this.limit && this.#used.all > this.#used.kept;
    const allowed = this.limit * (isOfFailure ? 1 : ORDINARY_SHARE);
    // No run is removed for a file that will not fit anyway.
    if (this.#used.kept + bytes > allowed) return false;
    if (mustFree || this.#unmeasured > this.limit * UNMEASURED_SHARE) await this.#measureAndFree(bytes, own);
    if (this.#used.all + bytes > this.limit) return false;
    this.add(bytes);
    return true;
  }

  async #measureRun(id: string): Promise<MeasuredRun> {
    const folder = join(this.folder, RUNS, id);
    const names = await namesIn(folder, /./, "isFile");
    const paths = RUN_FILES.flatMap((pattern) => names.filter((name) => pattern.test(name)))
      .map((name) => join(folder, name));
    let bytes = 0;
    for (const path of paths) bytes += await Deno.lstat(path).then(({ size }) => size, () => 0);
    return { id, paths, bytes };
  }

  async #mayRemove(id: string, own: OwnRun): Promise<boolean> {
    const head = await new RecordFolder(this.folder).readHead(id);
    if (!head || id === own.id || head.format > RECORD_FORMAT) return false;
    const mayBeRunning = head.format > 1 && head.endedAt === undefined && own.now - head.startedAt < MAX_RUN_MS;
    return !mayBeRunning && (own.build === undefined || head.build !== own.build);
  }

  async #measureAndFree(wanted: number, own: OwnRun): Promise<void> {
    const runs: MeasuredRun[] = [];
    for (const id of await namesIn(join(this.folder, RUNS), NAMES.run, "isDirectory")) {
      runs.push(await this.#measureRun(id));
    }
    const sum = (list: MeasuredRun[]) => list.reduce((total, { bytes }) => total + bytes, 0);
    let all = sum(runs);
    let kept = sum(runs.filter(({ id }) => id === own.id));
    if (all + wanted > this.limit) {
      const removable: MeasuredRun[] = [];
      for (const run of runs) if (await this.#mayRemove(run.id, own)) removable.push(run);
      kept = all - sum(removable);
      let removed = 0;
      for (const { id, paths, bytes } of kept + wanted <= this.limit ? removable : []) {
        if (all + wanted <= this.limit) break;
        // The run's folder stays if someone else's file is in it.
        for (const path of [...paths, join(this.folder, RUNS, id)]) await remove(path);
        all -= bytes;
        removed++;
      }
      if (removed > 0) this.onRemoved(removed);
    }
    this.#used = { all, kept };
    this.#unmeasured = 0;
  }
}
