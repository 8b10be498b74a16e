import type { UiElement } from "../../core/element.ts";
import { perScreen, type Screen } from "../../screen/screen.ts";
import { type Clue, cluesOf, combine, type Grade, rankOf } from "./clues.ts";
import { type Lookup, lookupOf, type Match } from "../match/lookup.ts";

/** One way to describe an element by itself, unique or not. */
export interface Name {
  match: Match;
  grade: Grade;
  /** The value that it mainly relies on; none when it gives only the type. */
  clue?: Clue;
}

/** An element that a name of its own finds, and that can therefore locate its neighbours. */
export interface Anchor extends Name {
  clue: Clue;
  element: UiElement;
}

/** A sentence is reworded sooner than a title. Counted in bytes, since ideographs say more than letters. */
export const isProse = (text: string): boolean => text.length > 12 && new TextEncoder().encode(text).length > 45;
/** A class renamed by a shrinker, such as `android.support.v7.widget.ap`, changes with each build. */
const OBFUSCATED_TYPE = /\.[a-z]{1,2}$/;
const extra = (cost: number): Grade => ({ tier: "stable", cost });

/** Names and anchors of one screen's elements, each worked out once. */
export class Names {
  readonly lookup: Lookup;
  readonly #names = new Map<UiElement, Name[]>();
  readonly #innerAnchors = {
    id: new Map<UiElement, Anchor | undefined>(),
    label: new Map<UiElement, Anchor | undefined>(),
  };

  constructor(readonly screen: Screen) {
    this.lookup = lookupOf(screen);
  }

  /** Those with a clue first, most durable first; then those that give only the type. */
  of(element: UiElement): Name[] {
    if (!this.#names.has(element)) this.#names.set(element, this.#describe(element));
    return this.#names.get(element)!;
  }

  isUnique({ match }: Name): boolean {
    return this.lookup.all(match).length === 1;
  }

  anchorAt(element: UiElement, kind?: "id" | "label"): Anchor | undefined {
    // Some drivers leave the top element out of searches.
    if (element.node <= this.screen.elements[0].node || element.fields.length === 0) return undefined;
    const name = this.of(element).find((each) =>
      each.clue && !each.grade.fleeting && (kind ?? each.clue.kind) === each.clue.kind &&
      !this.screen.platform.isBoilerplateId?.(each.clue.value) && this.isUnique(each)
    );
    return name && { ...name, clue: name.clue!, element };
  }

  /** The best visible anchor strictly inside the element; the first of equals, as a row's title comes first. */
  anchorInside(element: UiElement, kind: "id" | "label"): Anchor | undefined {
    const known = this.#innerAnchors[kind];
    if (known.has(element)) return known.get(element);
    // Small differences in cost must not let a subtitle beat the title, nor a button's label the row's.
    const merit = ({ grade, element, clue }: Anchor) =>
      Math.floor(rankOf(grade) / 100) + Number(element.actionable) / 2 + Number(isProse(clue.value)) / 4;
    let best: Anchor | undefined;
    for (const child of element.children) {
      const own = child.visible || !element.visible ? this.anchorAt(child, kind) : undefined;
      for (const anchor of [own, this.anchorInside(child, kind)]) {
        if (anchor && (!best || merit(anchor) < merit(best))) best = anchor;
      }
    }
    known.set(element, best);
    return best;
  }

  #describe(element: UiElement): Name[] {
    const { tag, attrs } = element;
    const clues = cluesOf(element, this.screen);
    const qualifiers = this.screen.platform.locators.qualifiers
      .filter((attr) => attrs[attr] && attrs[attr] !== "false" && attrs[attr].length <= 60)
      .map((attr): [string, string] => [attr, attrs[attr]]);
    const names: Name[] = [];
    for (const clue of clues) {
      const test: [string, string] = [clue.attr, clue.value];
      const needsTag = this.screen.platform.locators.needsTag?.test(clue.attr);
      if (!needsTag) names.push({ match: { where: [test] }, grade: clue, clue });
      names.push({ match: { tag, where: [test] }, grade: combine(clue, extra(10)), clue });
      for (const qualifier of qualifiers) {
        names.push({ match: { tag, where: [test, qualifier] }, grade: combine(clue, extra(25)), clue });
      }
      for (const id of clues) {
        if (id.tier !== "stable" || id.value === clue.value || (clue.kind === "id" && clue.attr !== "value")) continue;
        const match: Match = { tag: needsTag ? tag : undefined, where: [[id.attr, id.value], test] };
        names.push({ match, grade: combine(clue, extra(needsTag && clue.kind !== "id" ? 15 : 5)), clue });
      }
    }
    names.sort((a, b) => rankOf(a.grade) - rankOf(b.grade));
    if (OBFUSCATED_TYPE.test(tag)) {
      names.push(...qualifiers.map((qualifier) => ({ match: { where: [qualifier] }, grade: extra(60) })));
    }
    for (const where of [[], ...qualifiers.map((qualifier) => [qualifier])]) {
      names.push({ match: { tag, where }, grade: extra(60 + where.length) });
    }
    return names;
  }
}

export const namesOf: (screen: Screen) => Names = perScreen((screen) => new Names(screen));
