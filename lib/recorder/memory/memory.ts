// The memory of what worked: for each app, the screens on which its tests' finds hit.
import { join } from "node:path";
import type { Clock } from "../../core/clock.ts";
import { cached } from "../../core/collections.ts";
import { type Coded, UserError } from "../../core/errors.ts";
import { type Find, findOf, placeKey, type StepBefore } from "../record.ts";
import { remove } from "../store/files.ts";
import type { KeptScreen, RecordFolder } from "../store/folder.ts";
import { MEMORY } from "../store/layout.ts";
import type { RunWriter } from "../store/run_writer.ts";
import type { App } from "./app.ts";
import { AppMemory, keyOf } from "./app_memory.ts";

/** A screen goes when each of its hits is on this many newer ones. */
const GENERATIONS = 2;
const MAX_KEPT = 2000;
const RUNS_RECALLED = 5;

/** Takes the newest first. */
function outdated(kept: KeptScreen[]): KeptScreen[] {
  const seen = new Map<string, number>();
  let stayed = 0;
  return kept.filter(({ hits }) => {
    if (stayed === MAX_KEPT || hits.every((hit) => (seen.get(keyOf(hit)) ?? 0) >= GENERATIONS)) return true;
    stayed++;
    for (const hit of hits.filter(({ isAssumed }) => !isAssumed)) seen.set(keyOf(hit), (seen.get(keyOf(hit)) ?? 0) + 1);
    return false;
  });
}

export class Memory {
  readonly #apps = new Map<string, Promise<AppMemory>>();
  #earlierMisses?: Promise<Set<string>>;

  constructor(
    readonly folder: RecordFolder,
    readonly writer: RunWriter,
    readonly clock: Clock,
    readonly onProblem: (problem: Coded) => void,
  ) {}

  of({ folder: app }: App): Promise<AppMemory> {
    return cached(this.#apps, app, () => this.#load(app));
  }

  /** True when a test of a recent run ended on this miss, and its element did not come late. */
  async wasMissedEarlier(app: string, find: Find, after?: StepBefore): Promise<boolean> {
    this.#earlierMisses ??= this.#reading(() => this.#readMisses()).then((keys) => new Set(keys));
    return (await this.#earlierMisses).has(app + placeKey(find, after));
  }

  async #readMisses(): Promise<string[]> {
    const ids = (await this.folder.runIds()).filter((id) => id !== this.writer.id).slice(0, RUNS_RECALLED);
    const runs = await Promise.all(ids.map((id) => this.folder.run(id)));
    return runs.flatMap(({ records }) => records).flatMap(({ record }) => {
      const { kind, excuse, arrivedAt, app, subject, after } = record;
      const find = kind === "miss" && excuse !== "carried_on" && !arrivedAt && findOf(subject);
      return find ? [app + placeKey(find, after)] : [];
    });
  }

  /** What cannot be read is reported, and counts as not there. */
  async #reading<T>(read: () => Promise<T[]>): Promise<T[]> {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.onProblem(error.problem);
      return [];
    } finally {
      for (const flaw of this.folder.flaws.values()) this.onProblem(flaw);
    }
  }

  async #load(app: string): Promise<AppMemory> {
    const all = await this.#reading(() => this.folder.keptScreens(app));
    const gone = new Set(outdated(all));
    const kept = all.filter((each) => !gone.has(each));
    // A file that we could not read may need any of the sources.
    const needed = new Set((this.folder.flaws.size > 0 ? all : kept).map(({ path }) => path));
    for (const { name, path } of gone) {
      await remove(join(this.folder.path, MEMORY, app, name));
      if (!needed.has(path)) await remove(path);
    }
    return new AppMemory(app, kept, this);
  }
}
