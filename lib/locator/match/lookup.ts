import { cached, firstWhere } from "../../core/collections.ts";
import type { UiElement } from "../../core/element.ts";
import { perScreen, type Screen } from "../../screen/screen.ts";

/** A text that an attribute starts with, or holds. */
export interface Part {
  attr: string;
  text: string;
  isStart: boolean;
}

/** A test on one element: its tag, attributes that equal a value, and one that has a part. */
export interface Match {
  tag?: string;
  where: [attr: string, value: string][];
  part?: Part;
}

/** Stands for the tag where an attribute's name is expected; no attribute can be called this. */
export const TAG = "<";

/** Parts are looked up by runs of this many characters. */
const RUN = 4;
/** Testing this many elements again costs less than keeping the result. */
const FEW = 4;

/** Ignores case, as UiSelector does; a part that is unique so is unique in every language. */
function hasPart({ attrs }: UiElement, { attr, text, isStart }: Part): boolean {
  return attrs[attr]?.toLowerCase()[isStart ? "startsWith" : "includes"](text.toLowerCase()) ?? false;
}

function runsOf(text: string, length: number): string[] {
  return Array.from({ length: text.length - length + 1 }, (_, i) => text.slice(i, i + length));
}

function addTo(index: Map<string, UiElement[]>, key: string, element: UiElement): void {
  const list = index.get(key);
  if (!list) index.set(key, [element]);
  else if (list.at(-1) !== element) list.push(element);
}

const shorter = (a: UiElement[], b: UiElement[]) => b.length < a.length ? b : a;

/** Indexes of one screen, built on demand, so that proving a locator costs a look-up and not a search. */
class Lookup {
  readonly #byAttr = new Map<string, Map<string, UiElement[]>>();
  readonly #byMatch = new Map<string, UiElement[]>();
  readonly #byRun = new Map<string, Map<string, UiElement[]>>();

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
        for (const each of this.valuesOf(element, attr)) addTo(index, each, element);
      }
    }
    return index.get(value) ?? [];
  }

  passes(element: UiElement, { tag, where, part }: Match): boolean {
    return (tag === undefined || element.tag === tag) && (!part || hasPart(element, part)) &&
      where.every(([attr, value]) => this.valuesOf(element, attr).includes(value));
  }

  /** In document order. */
  all(match: Match): UiElement[] {
    const tests = match.tag === undefined ? match.where : [[TAG, match.tag], ...match.where];
    const passing = (elements: UiElement[]) => elements.filter((element) => this.passes(element, match));
    if (match.part) {
      return cached(this.#byMatch, JSON.stringify([tests, match.part]), () => passing(this.#mayHave(match.part!)));
    }
    if (tests.length === 0) return this.screen.elements;
    const shortest = tests.map(([attr, value]) => this.having(attr, value)).reduce(shorter);
    if (tests.length === 1) return shortest;
    return shortest.length <= FEW
      ? passing(shortest)
      : cached(this.#byMatch, JSON.stringify(tests), () => passing(shortest));
  }

  /** How many matches have a `node` of at most the one given. */
  countUpTo(match: Match, node: number): number {
    return firstWhere(this.all(match), (element) => element.node > node);
  }

  countUnder(match: Match, ancestor: UiElement): number {
    return this.countUpTo(match, ancestor.lastNode) - this.countUpTo(match, ancestor.node);
  }

  /** The elements that have the part's rarest run of characters, in document order. */
  #mayHave({ attr, text }: Part): UiElement[] {
    const length = Math.min(RUN, text.length);
    let index = this.#byRun.get(attr + length);
    if (!index) {
      this.#byRun.set(attr + length, index = new Map());
      for (const element of this.screen.elements) {
        for (const run of runsOf(element.attrs[attr]?.toLowerCase() ?? "", length)) addTo(index, run, element);
      }
    }
    return runsOf(text.toLowerCase(), length).map((run) => index.get(run) ?? []).reduce(shorter);
  }
}

export const lookupOf: (screen: Screen) => Lookup = perScreen((screen) => new Lookup(screen));
