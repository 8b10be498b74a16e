// Looks up what passing tests have shown about one find at one step.
import { isSameScreen } from "../../compare/screens.ts";
import type { Screen } from "../../screen/screen.ts";
import type { StoredBaseline } from "../baselines/files.ts";
import type { BaselineStore, StoredFind } from "../baselines/store.ts";
import { shows } from "../capture/capture.ts";
import { type Find, findOf, type StepBefore } from "../trace/subject.ts";

/** How many baselines one look-up parses. The newest are taken. */
const MAX_SEARCHED = 10;

/** A screen on which a passing test found an element. */
export interface Precedent {
  screen: Screen;
  /** When the screen was captured. */
  at: number;
  /** The id of the run that captured it. */
  run?: string;
  /** How long that test had to repeat the find. */
  waitedMs: number;
}

/** Format 1 also stored the screens of failed tests, and did not note the elements that tests went without. */
const isUsable = ({ baseline }: StoredFind) => baseline.format > 1;
const runOf = ({ session }: StoredBaseline) => session?.split("/")[0];

/** A test that needed no repair may have stored a baseline of the changed app, and that one shows nothing of the past. */
function isAsOldAs(baseline: StoredBaseline, { at, run }: Pick<Precedent, "at" | "run">): boolean {
  return baseline.at <= at || (run !== undefined && runOf(baseline) === run);
}

async function selectWithout(find: Find, screens: Screen[]): Promise<Screen[]> {
  const isShown = await Promise.all(screens.map((screen) => shows(screen, find)));
  return screens.filter((_, i) => !isShown[i]);
}

export function findOnSameScreen(precedents: Precedent[], screen: Screen): Precedent | undefined {
  return precedents.find((each) => isSameScreen(each.screen, screen));
}

export class PassingRuns {
  constructor(readonly store: BaselineStore, readonly appPackage?: string) {}

  /** True when a test that is not known to have failed went on without the find's element after this step. */
  hasGoneWithout(find: Find, after?: StepBefore): boolean {
    return this.store.notes.absenceOf(find, after) !== undefined;
  }

  /**
   * True when the find had a match after this step, and its element was gone by the time of the capture. A wait for an
   * element to go may end on a stale element, and then has no find without a match.
   */
  async hasSeenItGo(find: Find, after?: StepBefore): Promise<boolean> {
    const stored = this.store.listFinds(find, after).filter(isUsable);
    return stored.length > 0 && (await this.#listPrecedents(find, stored)).length === 0;
  }

  /** The screens on which the find had a match after this step, newest first. */
  listAtStep(find: Find, after?: StepBefore): Promise<Precedent[]> {
    return this.#listPrecedents(find, this.store.listFinds(find, after));
  }

  /** The screens on which the find had a match after any step, newest first. */
  async listAtAnyStep(find: Find): Promise<Precedent[]> {
    const precedents = await this.#listPrecedents(find, this.store.listFindsAtAnyStep(find));
    // A wait at another step says nothing about this step.
    return precedents.map((precedent) => ({ ...precedent, waitedMs: 0 }));
  }

  /** The screens that this step led to, in the version of the app that `precedent` shows. */
  listScreensAfter(step: StepBefore | undefined, precedent: Pick<Precedent, "at" | "run">): Promise<Screen[]> {
    return this.#read(this.store.listAfter(step).filter((each) => isAsOldAs(each, precedent)));
  }

  /** The screens on which the test took this step, and which lack the find's element. */
  async listScreensBefore(step: StepBefore | undefined, find: Find, precedent: Precedent): Promise<Screen[]> {
    const tapped = step && findOf(step);
    const baselines = tapped ? this.store.listFindsAtAnyStep(tapped).map(({ baseline }) => baseline) : [];
    return await selectWithout(find, await this.#read(baselines.filter((each) => isAsOldAs(each, precedent))));
  }

  /** The screens on both sides of this step that lack the find's element. */
  async listScreensWithout(find: Find, step: StepBefore | undefined, precedent: Precedent): Promise<Screen[]> {
    const after = await selectWithout(find, await this.listScreensAfter(step, precedent));
    return [...after, ...await this.listScreensBefore(step, find, precedent)];
  }

  async #read(baselines: StoredBaseline[]): Promise<Screen[]> {
    const distinct = [...new Set(baselines)].slice(0, MAX_SEARCHED);
    const screens = await Promise.all(distinct.map((baseline) => baseline.read(this.appPackage)));
    return screens.flatMap((screen) => screen ?? []);
  }

  async #listPrecedents(find: Find, stored: StoredFind[]): Promise<Precedent[]> {
    const usable = stored.filter(isUsable).slice(0, MAX_SEARCHED);
    const precedents: Precedent[] = [];
    for (const { baseline, hit: { waitedMs = 0 } } of usable) {
      const screen = await baseline.read(this.appPackage);
      if (screen && await shows(screen, find)) {
        precedents.push({ screen, at: baseline.at, run: runOf(baseline), waitedMs });
      }
    }
    return precedents;
  }
}
