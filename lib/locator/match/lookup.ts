import type { UiElement } from "../../core/element.ts";
import { perScreen, type Screen } from "../../screen/screen.ts";

/** A test on one element: its tag, and attributes that equal a value. */
export interface Match {
  tag?: string;
  where: [attr: string, value: string][];
}

/** Stands for the tag where an attribute's name is expected; no attribute can be called this. */
export const TAG = "<";

/** The first place in a sorted list at which `isPast` holds. */
function firstWhere<T>(sorted: T[], isPast: (item: T) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(sorted[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Indexes of one screen, built on demand, so that proving a locator costs a look-up and not a search. */
export class Lookup {
  readonly #byAttr = new Map<string, Map<string, UiElement[]>>();
  readonly #byMatch = new Map<string, UiElement[]>();
  readonly #sortedValues = new Map<string, string[]>();

  constructor(readonly screen: Screen) {}

  valuesOf(element: UiElement, attr: string): string[] {
    if (attr === TAG) return [element.tag];
    const computed = this.screen.platform.locators.computed?.[attr];
    if (computed) return computed.values(element);
    return Object.hasOwn(element.attrs, attr) ? [element.attrs[attr]] : [];
  }

  /** In document order. */
  having(attr: string, value: string): UiElement[] {
    let index = this.#byAttr.get(attr);
    if (!index) {
      this.#byAttr.set(attr, index = new Map());
      for (const element of this.screen.elements) {
        for (const each of this.valuesOf(element, attr)) {
          const list = index.get(each);
          if (!list) index.set(each, [element]);
          else if (list.at(-1) !== element) list.push(element);
        }
      }
    }
    return index.get(value) ?? [];
  }

  passes(element: UiElement, { tag, where }: Match): boolean {
    return (tag === undefined || element.tag === tag) &&
      where.every(([attr, value]) => this.valuesOf(element, attr).includes(value));
  }

  /** In document order. */
  all(match: Match): UiElement[] {
    const tests = match.tag === undefined ? match.where : [[TAG, match.tag], ...match.where];
    if (tests.length === 0) return this.screen.elements;
    const shortest = tests.map(([attr, value]) => this.having(attr, value)).reduce((a, b) =>
      b.length < a.length ? b : a
    );
    if (tests.length === 1) return shortest;
    if (shortest.length <= 4) return shortest.filter((element) => this.passes(element, match));
    const key = JSON.stringify(tests);
    if (!this.#byMatch.has(key)) this.#byMatch.set(key, shortest.filter((element) => this.passes(element, match)));
    return this.#byMatch.get(key)!;
  }

  /** How many matches have a `node` of at most the one given. */
  countUpTo(match: Match, node: number): number {
    return firstWhere(this.all(match), (element) => element.node > node);
  }

  countUnder(match: Match, ancestor: UiElement): number {
    return this.countUpTo(match, ancestor.lastNode) - this.countUpTo(match, ancestor.node);
  }

  /** Ignores case, as UiSelector does; a prefix that is unique so is unique in every language. */
  isUniquePrefix(attr: string, prefix: string): boolean {
    if (!this.#sortedValues.has(attr)) {
      const values = this.screen.elements.flatMap((element) => this.valuesOf(element, attr));
      this.#sortedValues.set(attr, values.map((value) => value.toLowerCase()).sort());
    }
    const [values, wanted] = [this.#sortedValues.get(attr)!, prefix.toLowerCase()];
    const first = firstWhere(values, (value) => value >= wanted);
    return Boolean(values[first]?.startsWith(wanted)) && !values[first + 1]?.startsWith(wanted);
  }
}

export const lookupOf: (screen: Screen) => Lookup = perScreen((screen) => new Lookup(screen));
