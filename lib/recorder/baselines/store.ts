// One app's baselines while tests run: what earlier runs stored, and what this run adds.
//
// A run writes only files of its own, so that several processes can share a folder.
import { join } from "node:path";
import { cached } from "../../core/collections.ts";
import { UserError } from "../../core/errors.ts";
import type { Screen } from "../../screen/screen.ts";
import { type Capture, parseCapture } from "../capture/capture.ts";
import { RunHeals } from "../heal/run_heals.ts";
import { RECORD_FORMAT } from "../trace/events.ts";
import { remove, writeWhole } from "../trace/files.ts";
import { RecordFolder } from "../trace/folder.ts";
import { BASELINES, nameByHash } from "../trace/layout.ts";
import type { Find, StepBefore } from "../trace/subject.ts";
import type { RunWriter } from "../trace/writer.ts";
import { sharedPlaceKey, sharedStepKey } from "./app.ts";
import {
  type BaselineFile,
  type BaselineFind,
  openBaseline,
  readBaselines,
  readStepNotes,
  type StoredBaseline,
} from "./files.ts";
import { StepNoteStore } from "./step_notes.ts";

/** A screen is captured again once its baseline is this old. An older baseline still gives repairs. */
const FRESH_MS = 7 * 24 * 3_600_000;
/** A baseline is removed when each of its finds is on this many newer ones, or when its app has this many newer ones. */
const GENERATIONS = 2;
const MAX_BASELINES = 2000;

/** A find, with the baseline on which it had a match. */
export interface StoredFind {
  hit: BaselineFind;
  baseline: StoredBaseline;
}

const keyOf = (hit: BaselineFind) => sharedPlaceKey(hit, hit.after);

/** Takes the baselines with the newest first. */
function findOutdated(baselines: StoredBaseline[]): Set<StoredBaseline> {
  const generations = new Map<string, number>();
  const outdated = new Set<StoredBaseline>();
  for (const [i, baseline] of baselines.entries()) {
    const isReplaced = baseline.hits.every((hit) => (generations.get(keyOf(hit)) ?? 0) >= GENERATIONS);
    if (isReplaced || i - outdated.size >= MAX_BASELINES) outdated.add(baseline);
    else {
      for (const key of baseline.hits.filter(({ isAssumed }) => !isAssumed).map(keyOf)) {
        generations.set(key, (generations.get(key) ?? 0) + 1);
      }
    }
  }
  return outdated;
}

async function removeOutdated(all: StoredBaseline[], hasUnreadFiles: boolean): Promise<StoredBaseline[]> {
  const outdated = findOutdated(all);
  const kept = all.filter((each) => !outdated.has(each));
  // A file that could not be read may need any of the page sources.
  const neededSources = new Set((hasUnreadFiles ? all : kept).map(({ path }) => path));
  for (const { file, path } of outdated) {
    await remove(file);
    if (!neededSources.has(path)) await remove(path);
  }
  return kept;
}

export class BaselineStore {
  /** Newest first. */
  readonly baselines: StoredBaseline[];
  readonly heals: RunHeals = new RunHeals();
  /** By `sharedPlaceKey`, oldest first. */
  readonly #byPlace = new Map<string, StoredFind[]>();
  /** For each locator, the steps after which it has been found. */
  readonly #stepsOfFind = new Map<string, Set<string>>();
  /** This run's baselines, by the name of their page source. */
  readonly #own = new Map<string, StoredBaseline>();
  /** This run's baselines whose JSON is waiting to be written. */
  readonly #unwritten = new Set<StoredBaseline>();

  private constructor(
    readonly appPath: string,
    readonly writer: RunWriter,
    stored: StoredBaseline[],
    readonly notes: StepNoteStore,
  ) {
    this.baselines = stored;
    for (const baseline of stored.toReversed()) for (const hit of baseline.hits) this.#index(baseline, hit);
  }

  /** Never rejects. A file that cannot be read is reported to the writer's `onProblem`, and counts as not there. */
  static async load(writer: RunWriter, app: string): Promise<BaselineStore> {
    const folder = new RecordFolder(writer.folder);
    const reportError = (error: unknown): never[] => {
      if (error instanceof UserError) writer.options.onProblem(error.problem);
      return [];
    };
    const stored = await readBaselines(folder, app).catch(reportError);
    const notes = await readStepNotes(folder, app).catch(reportError);
    for (const flaw of folder.flaws.values()) writer.options.onProblem(flaw);
    const appPath = join(writer.folder, BASELINES, app);
    const kept = await removeOutdated(stored, folder.flaws.size > 0);
    return new BaselineStore(appPath, writer, kept, new StepNoteStore(appPath, writer, notes));
  }

  wasFound(find: Find, after?: StepBefore): boolean {
    return this.#byPlace.has(sharedPlaceKey(find, after));
  }

  wasFoundAfterOtherStep(hit: BaselineFind): boolean {
    const steps = this.#stepsOfFind.get(sharedPlaceKey(hit)) ?? [];
    return [...steps].some((step) => step !== sharedStepKey(hit.after));
  }

  /** The baselines on which the find had a match after this step, newest first. */
  listFinds(find: Find, after?: StepBefore): StoredFind[] {
    return this.#byPlace.get(sharedPlaceKey(find, after))?.toReversed() ?? [];
  }

  /** The baselines on which the find had a match after any step, newest first. */
  listFindsAtAnyStep(find: Find): StoredFind[] {
    const key = sharedPlaceKey(find);
    const steps = [...this.#stepsOfFind.get(key) ?? []];
    return steps.flatMap((step) => this.#byPlace.get(key + step)!).sort((a, b) => b.baseline.at - a.baseline.at);
  }

  /**
   * Looks up the same find on a baseline that needs no renewal. A find in a file of format 1 is stored again, since only
   * a later format shows that its test did not fail.
   */
  findFresh(hit: BaselineFind): StoredFind | undefined {
    const fresh =
      this.#byPlace.get(keyOf(hit))?.filter(({ baseline }) => baseline.format > 1 && this.#isFresh(baseline)) ?? [];
    return fresh.findLast((each) => !each.hit.isAssumed) ?? fresh.at(-1);
  }

  /** The baselines that were captured after a step, newest first. */
  listAfter(step?: StepBefore): StoredBaseline[] {
    const key = sharedStepKey(step);
    return this.baselines.filter(({ hits }) =>
      hits.some(({ after, isAssumed }) => !isAssumed && sharedStepKey(after) === key)
    );
  }

  /** Those of `listAfter` that need no renewal. */
  listFreshAfter(step?: StepBefore): StoredBaseline[] {
    return this.listAfter(step).filter((baseline) => this.#isFresh(baseline));
  }

  /** Turns a masked capture into a baseline with no finds. Nothing is stored until `add` gives it a find. */
  async prepare(
    { source = "", platform, setup }: Capture,
    origin: Pick<BaselineFile, "at" | "session" | "before">,
  ): Promise<StoredBaseline> {
    const screen = { source: await nameByHash(new TextEncoder().encode(source), ".xml"), platform, setup };
    const read = () => Promise.resolve(parseCapture({ source, platform, setup }) as Screen);
    const path = join(this.appPath, screen.source);
    return { format: RECORD_FORMAT, ...origin, screen, hits: [], file: "", path, read, unstoredSource: source };
  }

  /** Stores a find. Another run's file is never changed, so the find goes into this run's file for the same screen. */
  add(hit: BaselineFind, baseline: StoredBaseline): void {
    const own = cached(this.#own, baseline.path, () => this.#createOwn(baseline));
    own.at = Math.max(own.at, baseline.at);
    own.hits = [...own.hits.filter((each) => keyOf(each) !== keyOf(hit)), hit];
    this.#index(own, hit);
    if (this.#unwritten.has(own)) return;
    this.#unwritten.add(own);
    this.writer.inBackground(() => {
      this.#unwritten.delete(own);
      const { at, session, before, screen, hits } = own;
      const file: BaselineFile = { format: RECORD_FORMAT, at, session, before, screen, hits };
      return writeWhole(own.file, `${JSON.stringify(file)}\n`);
    });
  }

  #createOwn({ unstoredSource, ...baseline }: StoredBaseline): StoredBaseline {
    const file = baseline.path.replace(/xml$/, `${this.writer.start()}.json`);
    const own = { ...baseline, format: RECORD_FORMAT, file, hits: [] };
    if (unstoredSource !== undefined) {
      this.writer.inBackground(async () => {
        await writeWhole(own.path, unstoredSource);
        // From now on the page source is read from the disk, so that it does not stay in memory.
        own.read = openBaseline(new RecordFolder(this.writer.folder), this.appPath, "", own).read;
      });
    }
    this.baselines.unshift(own);
    return own;
  }

  #isFresh({ at }: StoredBaseline): boolean {
    return this.writer.options.clock.date() - at < FRESH_MS;
  }

  #index(baseline: StoredBaseline, hit: BaselineFind): void {
    cached(this.#stepsOfFind, sharedPlaceKey(hit), () => new Set()).add(sharedStepKey(hit.after));
    cached(this.#byPlace, keyOf(hit), () => []).push({ baseline, hit });
  }
}
