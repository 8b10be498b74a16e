// Which present screen each baseline has become, by what the two show.
import { localId } from "../../core/naming.ts";
import { comparisonOf } from "../../locator/diagnose/counterpart.ts";
import { areOfOneFamily } from "../../platform/mod.ts";
import { perScreen } from "../../screen/screen.ts";
import { isBaseline, type NamedScreen } from "./screens.ts";

/** Of their ids and labels, two forms of one screen share at least this much. */
const SAME_SCREEN = 0.4;
/** A present screen that is nearly as like the baseline as the best is the same screen in another state. */
const NEARLY_AS_LIKE = 0.8;
/** Two baselines that share this much are one screen in two states. */
const SAME_BUT_FOR_STATE = 0.7;
/** What more baselines than this show, such as a tab bar, is no reason to compare two screens. */
const MAX_HOLDERS = 50;

const marksOf = perScreen(({ elements }) =>
  new Set(
    elements.flatMap(({ fields }) => fields).filter(({ kind }) => kind !== "value").map(({ value }) => localId(value)),
  )
);

function likeness({ screen: a }: NamedScreen, { screen: b }: NamedScreen): number {
  const [first, second] = [marksOf(a), marksOf(b)];
  return areOfOneFamily(a.platform, b.platform) ? 2 * first.intersection(second).size / (first.size + second.size) : 0;
}

export interface Pairing {
  /** For each baseline that has any, its present forms, the most like it first. */
  currentVersions: Map<NamedScreen, NamedScreen[]>;
  /** The screens that a newer form of the same screen has replaced. */
  outdated: Set<NamedScreen>;
}

export function pairScreens(screens: NamedScreen[]): Pairing {
  const held = screens.filter(isBaseline).flatMap((baseline) =>
    [...marksOf(baseline.screen)].map((mark) => ({ mark, baseline }))
  );
  const holders = Map.groupBy(held, ({ mark }) => mark);
  const passing = screens.filter(({ kind }) => kind === "passing");
  const outdated = new Set<NamedScreen>();
  const pairs = screens.filter(({ kind }) => (kind === "current" || kind === "failure") && held.length > 0).flatMap(
    (present) => {
      const lists = [...marksOf(present.screen)].map((mark) => holders.get(mark) ?? []);
      const rare = lists.filter(({ length }) => length > 0 && length <= MAX_HOLDERS);
      const candidates = new Set((rare.length > 0 ? rare : lists).flat().map(({ baseline }) => baseline));
      const ranked = [...candidates].map((baseline) => ({ baseline, present, score: likeness(baseline, present) }))
        .filter(({ score }) => score >= SAME_SCREEN).sort((a, b) => b.score - a.score);
      // The recorder may have kept the new form too, and that is more like it than any baseline.
      const best = ranked.find(({ baseline }) => baseline.name === present.workedOn) ?? ranked[0];
      if (!best || !comparisonOf(best.baseline.screen, present.screen).isSameScreen) return [];
      for (const { baseline } of ranked) {
        if (likeness(baseline, best.baseline) >= SAME_BUT_FOR_STATE) outdated.add(baseline);
      }
      // One recorder may outlive an update, so its run holds the old form too.
      for (const each of passing) {
        if (likeness(each, best.baseline) > Math.max(likeness(each, present), SAME_BUT_FOR_STATE)) outdated.add(each);
      }
      // Only the closest is its baseline: a screen that merely shares its frame would lend it wrong repairs.
      return ranked.filter(({ score }) => score === best.score);
    },
  );
  const forms = new Map([...Map.groupBy(pairs, ({ baseline }) => baseline)].map(([baseline, own]) => {
    const best = own.sort((a, b) => b.score - a.score)[0].score;
    return [baseline, own.filter(({ score }) => score >= best * NEARLY_AS_LIKE).map(({ present }) => present)];
  }));
  return { currentVersions: forms, outdated };
}
