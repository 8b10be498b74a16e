// Matches two versions of a screen as wholes.
//
// Input: a baseline and a present screen that is the same screen. Output: pairs of an old and a present element, in
// which each element occurs at most once.
// 1. Pair the elements that a unique id, label or link identifies.
// 2. Let those pairs vouch for their containers and neighbours, until nothing more is found.
// 3. Pair what was reworded or has no name, by its place among the pairs, and repeat step 2.
// Every pair must pass the vetoes. Each step groups elements by key, so the cost grows in line with the screen's size.
//
// Example: the rows "Tent" and "Lamp" each have an "Add" button, and the update swaps the rows and renames every id.
// Step 1 pairs the two titles. Step 2 pairs each row by the title that it holds, and then each button within its row.
import { cached } from "../core/collections.ts";
import type { UiElement } from "../core/element.ts";
import type { Screen } from "../screen/screen.ts";
import {
  type Matcher,
  MATCHERS_BY_NAME,
  MATCHERS_BY_NEIGHBOURS,
  MATCHERS_WITHOUT_NAME,
  type MatchEvidence,
} from "./matchers.ts";
import { Side } from "./side.ts";
import { isVetoed } from "./vetoes.ts";

export interface Match {
  element: UiElement;
  evidence: MatchEvidence;
}

/** Each round reaches one step further from the named elements. The limit keeps the cost in line with the screen's size. */
const MAX_ROUNDS = 3;

function groupByKey(matcher: Matcher, side: Side): Map<string, UiElement[]> {
  const groups = new Map<string, UiElement[]>();
  for (const element of side.screen.elements) {
    if (side.isPaired(element)) continue;
    for (const key of matcher.keys(element, side)) {
      const group = cached(groups, key, () => []);
      if (group.at(-1) !== element) group.push(element);
    }
  }
  return groups;
}

/** Drops the proposals that give one element two different partners, through two different keys. */
function dropConflicts(proposals: [UiElement, UiElement][]): [UiElement, UiElement][] {
  const partners = new Map<UiElement, Set<UiElement>>();
  for (const [old, now] of proposals) {
    cached(partners, old, () => new Set()).add(now);
    cached(partners, now, () => new Set()).add(old);
  }
  return proposals.filter((pair) => pair.every((element) => partners.get(element)!.size === 1));
}

class Pairing {
  readonly matches = new Map<UiElement, Match>();
  readonly #before: Side;
  readonly #after: Side;

  constructor(baseline: Screen, screen: Screen) {
    this.#before = new Side(baseline);
    this.#after = new Side(screen);
    this.#applyAll(MATCHERS_BY_NAME);
    for (const matchers of [MATCHERS_BY_NEIGHBOURS, [...MATCHERS_WITHOUT_NAME, ...MATCHERS_BY_NEIGHBOURS]]) {
      for (let round = 0; round < MAX_ROUNDS; round++) {
        if (!this.#applyAll(matchers)) break;
      }
    }
  }

  /** Returns true when a pair was added. */
  #applyAll(matchers: Matcher[]): boolean {
    const count = this.matches.size;
    for (const matcher of matchers) this.#apply(matcher);
    return this.matches.size > count;
  }

  #apply(matcher: Matcher): void {
    const [before, after] = [this.#before, this.#after];
    const oldGroups = groupByKey(matcher, before);
    if (oldGroups.size === 0) return;
    const newGroups = groupByKey(matcher, after);
    const proposals = [...oldGroups].flatMap(([key, olds]) => {
      const others = newGroups.get(key) ?? [];
      const isPairable = olds.length === others.length && (olds.length === 1 || matcher.pairsInOrder);
      return isPairable ? olds.map((old, i): [UiElement, UiElement] => [old, others[i]]) : [];
    }).filter(([old, now]) => {
      const candidate = { old, now, before, after };
      return (matcher.accepts?.(candidate) ?? true) && !isVetoed(candidate);
    });
    for (const [old, now] of dropConflicts(proposals)) {
      this.matches.set(old, { element: now, evidence: matcher.evidence });
      before.pair(old, old.node);
      after.pair(now, old.node);
    }
  }
}

export function pairElements(baseline: Screen, screen: Screen): Map<UiElement, Match> {
  return new Pairing(baseline, screen).matches;
}
