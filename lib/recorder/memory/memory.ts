// The memory of what worked: for each app, the screens on which its tests' finds hit.
import { join } from "node:path";
import type { Clock } from "../../core/clock.ts";
import { type Coded, UserError } from "../../core/errors.ts";
import type { Screen } from "../../screen/screen.ts";
import { screenOf } from "../capture.ts";
import { type Find, findKey, findOf, placeKey, RECORD_FORMAT, type StepBefore, stepKey } from "../record.ts";
import { remove } from "../store/files.ts";
import type { KeptScreen, RecordFolder } from "../store/folder.ts";
import { hashOf, MEMORY } from "../store/layout.ts";
import type { RunWriter } from "../store/run_writer.ts";
import type { Hit, KeptFile } from "../store/schema.ts";
import type { App } from "./app.ts";

const FRESH_MS = 7 * 24 * 60 * 60 * 1000;
/** A screen goes when each of its hits is on this many newer ones. */
const GENERATIONS = 2;
const MOST_KEPT = 2000;
const RUNS_RECALLED = 5;

const keyOf = (hit: Hit) => placeKey(hit, hit.after);

/** Takes the newest first. */
function outdated(kept: KeptScreen[]): KeptScreen[] {
  const seen = new Map<string, number>();
  let stayed = 0;
  return kept.filter(({ hits }) => {
    if (stayed === MOST_KEPT || hits.every((hit) => (seen.get(keyOf(hit)) ?? 0) >= GENERATIONS)) return true;
    stayed++;
    for (const hit of hits.filter(({ isAssumed }) => !isAssumed)) seen.set(keyOf(hit), (seen.get(keyOf(hit)) ?? 0) + 1);
    return false;
  });
}

/** One app's kept screens, as this run knows them. */
export class AppMemory {
  /** Newest first. */
  readonly #kept: KeptScreen[];
  readonly #byPlace = new Map<string, { kept: KeptScreen; hit: Hit }[]>();
  /** By locator, the steps after which it has hit. */
  readonly #steps = new Map<string, Set<string>>();
  /** Those of this run, by their source's name. */
  readonly #own = new Map<string, KeptScreen>();

  constructor(readonly app: string, kept: KeptScreen[], readonly memory: Memory) {
    this.#kept = kept;
    for (const each of kept.toReversed()) for (const hit of each.hits) this.#index(each, hit);
  }

  hasHitAfterOtherStep(hit: Hit): boolean {
    return this.#steps.get(findKey(hit))?.values().some((step) => step !== stepKey(hit.after)) ?? false;
  }

  hasHit(find: Find, after?: StepBefore): boolean {
    return this.#byPlace.has(placeKey(find, after));
  }

  /** The same hit on a screen that needs no renewal. */
  recall(hit: Hit, version: string): { kept: KeptScreen; hit: Hit } | undefined {
    const fresh = this.#byPlace.get(keyOf(hit))?.filter(({ kept }) => this.#isFresh(kept, version)) ?? [];
    return fresh.findLast((each) => !each.hit.isAssumed) ?? fresh.at(-1);
  }

  /** Newest first, and only those that need no renewal. */
  readAfter(step: StepBefore | undefined, version: string): KeptScreen[] {
    const key = stepKey(step);
    return this.#kept.filter((kept) =>
      this.#isFresh(kept, version) && kept.hits.some(({ after, isAssumed }) => !isAssumed && stepKey(after) === key)
    );
  }

  /** `source` has its passwords masked. */
  async keep(source: string, { platform, setup }: Screen, appVersion: string): Promise<KeptScreen> {
    const files = { source: `${await hashOf(source, 16)}.xml`, platform: platform.id, setup };
    const at = this.memory.clock.date();
    const kept = this.#ownCopy({ format: RECORD_FORMAT, at, appVersion, screen: files, hits: [] });
    this.memory.writer.writeKeptSource(kept, source);
    // The file may not be there yet, or ever.
    kept.screen = () => Promise.resolve(screenOf({ ...files, source }) as Screen);
    return Object.assign(kept, { at, appVersion });
  }

  /** Another run's file is never changed, so the hit goes into this run's own file for the same source. */
  add(hit: Hit, { at, appVersion, files }: KeptScreen): KeptScreen {
    const kept = this.#ownCopy({ format: RECORD_FORMAT, at, appVersion, screen: files, hits: [] });
    kept.hits = [...kept.hits.filter((each) => keyOf(each) !== keyOf(hit)), hit];
    this.#index(kept, hit);
    this.memory.writer.writeKept(kept);
    return kept;
  }

  #ownCopy(file: KeptFile): KeptScreen {
    const { folder, writer } = this.memory;
    const { source } = file.screen;
    if (!this.#own.has(source)) {
      this.#kept.unshift(folder.keptScreen(this.app, source.replace(/xml$/, `${writer.id}.json`), file));
      this.#own.set(source, this.#kept[0]);
    }
    return this.#own.get(source)!;
  }

  #isFresh({ at, appVersion }: KeptScreen, version: string): boolean {
    return appVersion === version && this.memory.clock.date() - at < FRESH_MS;
  }

  #index(kept: KeptScreen, hit: Hit): void {
    this.#steps.set(findKey(hit), (this.#steps.get(findKey(hit)) ?? new Set<string>()).add(stepKey(hit.after)));
    this.#byPlace.set(keyOf(hit), [...this.#byPlace.get(keyOf(hit)) ?? [], { kept, hit }]);
  }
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
    if (!this.#apps.has(app)) this.#apps.set(app, this.#load(app));
    return this.#apps.get(app)!;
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
