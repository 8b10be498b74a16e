import type { Clock } from "../../core/clock.ts";
import { cached } from "../../core/collections.ts";
import type { Screen } from "../../screen/screen.ts";
import { parseCapture } from "../capture.ts";
import { type Find, findKey, placeKey, RECORD_FORMAT, type StepBefore, stepKey } from "../record.ts";
import type { KeptScreen, RecordFolder } from "../store/folder.ts";
import { hashOf } from "../store/layout.ts";
import type { RunWriter } from "../store/run_writer.ts";
import type { Hit, KeptFile } from "../store/schema.ts";

const FRESH_MS = 7 * 24 * 60 * 60 * 1000;

interface Store {
  folder: RecordFolder;
  writer: RunWriter;
  clock: Clock;
}

export const keyOf = (hit: Hit): string => placeKey(hit, hit.after);

/** One app's kept screens, as this run knows them. */
export class AppMemory {
  /** Newest first. */
  readonly #kept: KeptScreen[];
  readonly #byPlace = new Map<string, { kept: KeptScreen; hit: Hit }[]>();
  /** By locator, the steps after which it has hit. */
  readonly #steps = new Map<string, Set<string>>();
  /** Those of this run, by their source's name. */
  readonly #own = new Map<string, KeptScreen>();

  constructor(readonly app: string, kept: KeptScreen[], readonly store: Store) {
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
    const at = this.store.clock.date();
    const kept = this.#ownCopy({ format: RECORD_FORMAT, at, appVersion, screen: files, hits: [] });
    this.store.writer.writeKeptSource(kept, source);
    // The file may not be there yet, or ever.
    kept.screen = () => Promise.resolve(parseCapture({ ...files, source }) as Screen);
    return Object.assign(kept, { at, appVersion });
  }

  /** Another run's file is never changed, so the hit goes into this run's own file for the same source. */
  add(hit: Hit, { at, appVersion, files }: KeptScreen): KeptScreen {
    const kept = this.#ownCopy({ format: RECORD_FORMAT, at, appVersion, screen: files, hits: [] });
    kept.hits = [...kept.hits.filter((each) => keyOf(each) !== keyOf(hit)), hit];
    this.#index(kept, hit);
    this.store.writer.writeKept(kept);
    return kept;
  }

  #ownCopy(file: KeptFile): KeptScreen {
    const { folder, writer } = this.store;
    const { source } = file.screen;
    if (!this.#own.has(source)) {
      this.#kept.unshift(folder.keptScreen(this.app, source.replace(/xml$/, `${writer.id}.json`), file));
      this.#own.set(source, this.#kept[0]);
    }
    return this.#own.get(source)!;
  }

  #isFresh({ at, appVersion }: KeptScreen, version: string): boolean {
    return appVersion === version && this.store.clock.date() - at < FRESH_MS;
  }

  #index(kept: KeptScreen, hit: Hit): void {
    cached(this.#steps, findKey(hit), () => new Set()).add(stepKey(hit.after));
    cached(this.#byPlace, keyOf(hit), () => []).push({ kept, hit });
  }
}
