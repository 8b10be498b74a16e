// Works out which current screen is the new version of which baseline. File names play no part.
//
// Input: all screens. Output: the current versions of each baseline, and the screens that are out of date.
//
// 1. For each current screen, rank the baselines that share an id or a label with it, by similarity.
// 2. Its baseline is the best one that `isSameScreen` accepts. For a failure's screen, the baseline on which the failed
//    locator once worked is tried first.
// 3. That baseline is now out of date, and so is each other copy of it.
// 4. If several current screens chose one baseline, keep those that are nearly as similar as the best.
//
// Example: the baselines are Log in and Sign up, and the current screen is Sign up with a renamed field. It resembles
// both, but it is paired only with Sign up. So the Log in locators are not "repaired" to the Sign up fields.
import { isSameScreen, screenSimilarity, screenTokens } from "../../compare/screens.ts";
import { isBaseline, type NamedScreen } from "./screens.ts";

/** A current screen counts as a baseline's version if its similarity is at least this share of the best version's. */
const MIN_SHARE_OF_BEST = 0.8;
/** Two old screens that are at least this similar are copies of one screen, in slightly different states. */
const MIN_COPY_SIMILARITY = 0.7;
/** An id or a label that is on more baselines than this, as a tab bar's is, is no reason to compare two screens. */
const MAX_BASELINES_PER_TOKEN = 50;
/** `isSameScreen` costs more than a similarity, so it is asked only about this many of the most similar baselines. */
const MAX_CANDIDATES = 5;

export interface Pairing {
  /** For each baseline that has any, its current versions, the most similar first. */
  currentVersions: Map<NamedScreen, NamedScreen[]>;
  /** The screens that a newer version of the same screen has replaced. */
  outdated: Set<NamedScreen>;
}

interface Pair {
  baseline: NamedScreen;
  current: NamedScreen;
  similarity: number;
}

const similarityOf = (a: NamedScreen, b: NamedScreen) => screenSimilarity(a.screen, b.screen);
const bySimilarity = (a: Pair, b: Pair) => b.similarity - a.similarity;

function indexByToken(baselines: NamedScreen[]): Map<string, NamedScreen[]> {
  const index = new Map<string, NamedScreen[]>();
  for (const baseline of baselines) {
    for (const token of screenTokens(baseline.screen)) index.getOrInsert(token, []).push(baseline);
  }
  return index;
}

function rankBaselines(current: NamedScreen, baselinesByToken: Map<string, NamedScreen[]>): Pair[] {
  const lists = [...screenTokens(current.screen)].map((token) => baselinesByToken.get(token) ?? []);
  const shortLists = lists.filter(({ length }) => length > 0 && length <= MAX_BASELINES_PER_TOKEN);
  const candidates = new Set((shortLists.length > 0 ? shortLists : lists).flat());
  return [...candidates].map((baseline) => ({ baseline, current, similarity: similarityOf(baseline, current) }))
    .sort(bySimilarity);
}

function chooseBaseline(ranked: Pair[]): Pair | undefined {
  // The recorder may have stored the new version as a baseline too, and that copy would be the most similar of all.
  const workedOn = ranked.filter(({ baseline, current }) => current.workedOn?.has(baseline.name));
  return [...workedOn, ...ranked.slice(0, MAX_CANDIDATES)]
    .find(({ baseline, current }) => isSameScreen(baseline.screen, current.screen));
}

function isCopyOf(baseline: NamedScreen, other: NamedScreen): boolean {
  return other === baseline ||
    (similarityOf(other, baseline) >= MIN_COPY_SIMILARITY && isSameScreen(baseline.screen, other.screen));
}

export function pairScreens(screens: NamedScreen[]): Pairing {
  const pairing: Pairing = { currentVersions: new Map(), outdated: new Set() };
  const baselinesByToken = indexByToken(screens.filter(isBaseline));
  if (baselinesByToken.size === 0) return pairing;
  const passing = screens.filter(({ kind }) => kind === "passing");
  const pairs: Pair[] = [];
  for (const current of screens.filter(({ kind }) => kind === "current" || kind === "failure")) {
    const ranked = rankBaselines(current, baselinesByToken);
    const best = chooseBaseline(ranked);
    if (!best) continue;
    const copies = ranked.filter(({ baseline }) => isCopyOf(best.baseline, baseline));
    pairs.push(...copies.filter(({ similarity }) => similarity === best.similarity));
    for (const { baseline } of copies) pairing.outdated.add(baseline);
    // A recorder may keep running across an update of the app, so its run can hold the old version too.
    for (const each of passing) {
      const isOldVersion = similarityOf(each, best.baseline) > similarityOf(each, current);
      if (isOldVersion && isCopyOf(best.baseline, each)) pairing.outdated.add(each);
    }
  }
  for (const [baseline, own] of Map.groupBy(pairs.sort(bySimilarity), (pair) => pair.baseline)) {
    const nearBest = own.filter(({ similarity }) => similarity >= own[0].similarity * MIN_SHARE_OF_BEST);
    pairing.currentVersions.set(baseline, nearBest.map(({ current }) => current));
  }
  return pairing;
}
