// Which kept screen a failed find is compared with. A wrong one could give a wrong repair, so none beats a doubtful one.
import { cached, once } from "../../core/collections.ts";
import { perScreen, type Screen } from "../../screen/screen.ts";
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

/** Two dialogs with the same buttons share a third of their labels. */
const MIN_LIKENESS = { assumed: 0.4, otherStep: 0.6 };
const MAX_SEARCHED = 200;

const labelsOf = perScreen(({ elements }) =>
  new Set(
    elements.filter(({ visible }) => visible).flatMap(({ fields }) => fields).filter(({ kind }) => kind === "label")
      .map(({ value }) => value.replace(/\d+/g, "0")),
  )
);

/** From 0 to 1: the share of the two screens' labels that both have. */
export function likeness(a: Screen, b: Screen): number {
  const [ours, theirs] = [labelsOf(a), labelsOf(b)];
  return ours.intersection(theirs).size / (ours.union(theirs).size || 1);
}

/** `kept` are the app's, newest first. */
async function baselineFor(
  find: Find,
  after: StepBefore | undefined,
  present: Screen,
  kept: KeptScreen[],
): Promise<Baseline | undefined> {
  const [place, step] = [placeKey(find, after), stepKey(after)];
  const having = (test: (hit: KeptScreen["hits"][number]) => boolean) => kept.filter(({ hits }) => hits.some(test));
  const tiers: [KeptScreen[], leastLikeness: number][] = [
    [having((hit) => !hit.isAssumed && placeKey(hit, hit.after) === place), 0],
    [having((hit) => !hit.isAssumed && stepKey(hit.after) === step), step === "" ? MIN_LIKENESS.assumed : 0],
    [having((hit) => placeKey(hit, hit.after) === place), MIN_LIKENESS.assumed],
    // The step before may itself have been rewritten.
    [kept, MIN_LIKENESS.otherStep],
  ];
  for (const [candidates, least] of tiers) {
    for (const { screen: read, path, at } of candidates.slice(0, MAX_SEARCHED)) {
      const screen = await read();
      if (!screen || likeness(screen, present) < least) continue;
      if (await shows(screen, find)) return { screen, path, at, isAfterSameStep: least === 0 };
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
