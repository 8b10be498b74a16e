// Which kept screen a failed find is compared with. A wrong one could give a wrong repair, so none beats a doubtful one.
import { isSameScreen } from "../../compare/screens.ts";
import { cached, once } from "../../core/collections.ts";
import type { Screen } from "../../screen/screen.ts";
import { shows } from "../capture.ts";
import { type Find, findOf, placeKey, type StepBefore, stepKey, type TestRecord } from "../record.ts";
import type { KeptScreen, RecordFolder } from "../store/folder.ts";

export interface Baseline {
  screen: Screen;
  /** Of its source. */
  path: string;
  at: number;
  /** It was read after the same step, so it is what should have shown, however unlike the failure's screen. */
  isAfterSameStep: boolean;
}

const MAX_SEARCHED = 200;

/** `kept` are the app's, newest first. */
async function baselineFor(
  find: Find,
  after: StepBefore | undefined,
  present: Screen,
  kept: KeptScreen[],
): Promise<Baseline | undefined> {
  const [place, step] = [placeKey(find, after), stepKey(after)];
  const having = (test: (hit: KeptScreen["hits"][number]) => boolean) => kept.filter(({ hits }) => hits.some(test));
  const tiers: [KeptScreen[], isAfterSameStep: boolean][] = [
    [having((hit) => !hit.isAssumed && placeKey(hit, hit.after) === place), true],
    [having((hit) => !hit.isAssumed && stepKey(hit.after) === step), step !== ""],
    [having((hit) => placeKey(hit, hit.after) === place), false],
    // The step before may itself have been rewritten.
    [kept, false],
  ];
  for (const [candidates, isAfterSameStep] of tiers) {
    for (const { screen: read, path, at } of candidates.slice(0, MAX_SEARCHED)) {
      const screen = await read();
      if (!screen || !(isAfterSameStep || isSameScreen(screen, present))) continue;
      if (await shows(screen, find)) return { screen, path, at, isAfterSameStep };
    }
  }
  return undefined;
}

/** A record folder's memory, as it is when first asked. */
export class Baselines {
  readonly #kept = new Map<string, Promise<KeptScreen[]>>();

  constructor(readonly folder: RecordFolder) {}

  /** The screen on which a record's find worked. `present` is the record's own. */
  async of({ app, subject, after }: TestRecord, present: Screen): Promise<Baseline | undefined> {
    const find = findOf(subject);
    if (app === undefined || !find) return undefined;
    const kept = await cached(this.#kept, app, () => this.folder.keptScreens(app).then(parsingOnce, () => []));
    return await baselineFor(find, after, present, kept);
  }
}

/** Each failure with no screen of its own step searches the newest screens again. */
function parsingOnce(kept: KeptScreen[]): KeptScreen[] {
  return kept.map((each, i) => i < MAX_SEARCHED ? { ...each, screen: once(each.screen) } : each);
}
