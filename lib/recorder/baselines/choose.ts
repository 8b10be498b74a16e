// Chooses the baseline that a failed find is compared with.
//
// A wrong baseline could give a wrong repair, so no baseline is better than a doubtful one. The best is a screen that
// was captured after the same step. Any other must be the same screen as the failure's, and every one must show the
// find's element. For example, `android:id/button1` after "tap Delete" is not compared with the dialog after "tap Pay".
import { isSameScreen } from "../../compare/screens.ts";
import { cached } from "../../core/collections.ts";
import type { Screen } from "../../screen/screen.ts";
import type { TestRecord } from "../analyze/record.ts";
import { shows } from "../capture/capture.ts";
import type { RecordFolder } from "../trace/folder.ts";
import { type Find, findOf, type StepBefore } from "../trace/subject.ts";
import { sharedPlaceKey, sharedStepKey } from "./app.ts";
import { type BaselineFind, readBaselines, type StoredBaseline } from "./files.ts";

export interface Baseline {
  screen: Screen;
  /** The path of its page source. */
  path: string;
  at: number;
  /** It was captured after the same step, so it is what should have shown, however unlike the failure's screen it is. */
  isAfterSameStep: boolean;
}

/** How many baselines are searched for one find, and how many parsed screens are kept for the next find. */
const MAX_SEARCHED = 200;
/** A screen that has been compared takes about 0.3 MB, and is cheap to parse again, so fewer of those are kept. */
const MAX_KEPT_CHOSEN = 20;

const parsedKey = ({ path }: StoredBaseline, appPackage?: string) => `${path}\n${appPackage}`;

/** The baselines of some record folders, as they are when they are first asked for. */
export class Baselines {
  readonly #ofApp = new Map<string, Promise<StoredBaseline[]>>();
  readonly #parsed = new Map<string, Promise<Screen | undefined>>();

  /** `isUsable` can leave out baselines, such as those from a test that a JUnit report shows to have failed. */
  constructor(readonly folders: RecordFolder[], readonly isUsable = (_: StoredBaseline): boolean => true) {}

  /** The screen on which a record's find once worked. `present` is the record's own screen. */
  async of({ app, subject, after }: TestRecord, present: Screen): Promise<Baseline | undefined> {
    const find = findOf(subject);
    if (app === undefined || !find) return undefined;
    return await this.choose(await cached(this.#ofApp, app, () => this.#read(app)), find, after, present);
  }

  /** Chooses among `stored`, which are one app's baselines with the newest first. */
  async choose(
    stored: StoredBaseline[],
    find: Find,
    after: StepBefore | undefined,
    present: Screen,
  ): Promise<Baseline | undefined> {
    const place = sharedPlaceKey(find, after);
    const step = sharedStepKey(after);
    const isAtPlace = (hit: BaselineFind) => sharedPlaceKey(hit, hit.after) === place;
    const tiers: [isEvidence: (hit: BaselineFind) => boolean, isAfterSameStep: boolean][] = [
      [(hit) => !hit.isAssumed && isAtPlace(hit), true],
      [(hit) => !hit.isAssumed && sharedStepKey(hit.after) === step, step !== ""],
      [isAtPlace, false],
      // The locator of the step before may itself have been rewritten.
      [() => true, false],
    ];
    for (const [isEvidence, isAfterSameStep] of tiers) {
      let otherScreen: Baseline | undefined;
      for (const each of stored.filter(({ hits }) => hits.some(isEvidence)).slice(0, MAX_SEARCHED)) {
        const screen = await this.#parse(each, present.setup.appPackage);
        if (!screen || !await shows(screen, find)) continue;
        const baseline = { screen, path: each.path, at: each.at, isAfterSameStep };
        // One step may have led to several screens, such as an error screen with a "Continue" button of its own.
        if (isSameScreen(screen, present)) {
          if (this.#parsed.size > MAX_KEPT_CHOSEN) this.#parsed.delete(parsedKey(each, present.setup.appPackage));
          return baseline;
        }
        if (isAfterSameStep) otherScreen ??= baseline;
      }
      if (otherScreen) return otherScreen;
    }
    return undefined;
  }

  async #read(app: string): Promise<StoredBaseline[]> {
    const lists = await Promise.all(this.folders.map((folder) => readBaselines(folder, app).catch(() => [])));
    return lists.flat().filter(this.isUsable).sort((a, b) => b.at - a.at);
  }

  #parse(baseline: StoredBaseline, appPackage?: string): Promise<Screen | undefined> {
    const key = parsedKey(baseline, appPackage);
    const parsed = this.#parsed.get(key) ?? baseline.read(appPackage);
    if (this.#parsed.size < MAX_SEARCHED) this.#parsed.set(key, parsed);
    return parsed;
  }
}
