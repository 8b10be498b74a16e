// Indexes a screen's elements by tag, attribute value and substring. Suggesting a locator asks many questions of the
// form "how many elements have this id?", and each takes a look-up here in place of a search of the tree.
import { cached, firstWhere } from "../../core/collections.ts";
import type { UiElement } from "../../core/element.ts";
import { perScreen, type Screen } from "../../screen/screen.ts";

/** A text that an attribute must start with or contain. */
export interface Substring {
  attr: string;
  text: string;
  isStart: boolean;
}

/** A test of one element: its tag, attributes that must equal a value, and at most one substring. */
export interface Match {
  tag?: string;
  where: [attr: string, value: string][];
  part?: Substring;
}

/** Used in place of an attribute name to mean the element's tag. No real attribute can have this name. */
export const TAG = "<";
/** Used in place of an attribute name to mean any one of a web element's CSS classes. */
export const CSS_CLASS = ".";

/** Substrings are looked up in an index of n-grams of this length. */
const NGRAM_LENGTH = 4;
/** A result is not cached if it comes from at most this many elements, since testing them again is cheaper. */
const MAX_UNCACHED = 4;

/** Ignores case, as UiSelector does. A substring that is unique without case is unique in every locator language. */
function hasSubstring({ attrs }: UiElement, { attr, text, isStart }: Substring): boolean {
  return attrs[attr]?.toLowerCase()[isStart ? "startsWith" : "includes"](text.toLowerCase()) ?? false;
}

function splitIntoNgrams(text: string, length: number): string[] {
  return Array.from({ length: text.length - length + 1 }, (_, i) => text.slice(i, i + length));
}

function addTo(index: Map<string, UiElement[]>, key: string, element: UiElement): void {
  const list = index.get(key);
  if (!list) index.set(key, [element]);
  else if (list.at(-1) !== element) list.push(element);
}

const shorter = (a: UiElement[], b: UiElement[]) => b.length < a.length ? b : a;

/** Each index is built on first use. */
class Lookup {
  readonly #byAttr = new Map<string, Map<string, UiElement[]>>();
  readonly #byMatch = new Map<string, UiElement[]>();
  readonly #byNgram = new Map<string, Map<string, UiElement[]>>();
  readonly #someMatchResults = new Map<UiElement[], Map<string, boolean>>();

  constructor(readonly screen: Screen) {}

  valuesOf(element: UiElement, attr: string): string[] {
    if (attr === TAG) return [element.tag];
    if (attr === CSS_CLASS) return element.attrs.class?.match(/[^ \t\r\n]+/g) ?? [];
    const computed = this.screen.platform.locators.computed?.[attr];
    if (computed) return computed.values(element);
    return Object.hasOwn(element.attrs, attr) ? [element.attrs[attr]] : [];
  }

  /** Returns the elements whose attribute has this value, in document order. */
  having(attr: string, value: string): UiElement[] {
    let index = this.#byAttr.get(attr);
    if (!index) {
      index = new Map();
      this.#byAttr.set(attr, index);
      for (const element of this.screen.elements) {
        for (const each of this.valuesOf(element, attr)) addTo(index, each, element);
      }
    }
    return index.get(value) ?? [];
  }

  passes(element: UiElement, { tag, where, part }: Match): boolean {
    return (tag === undefined || element.tag === tag) && (!part || hasSubstring(element, part)) &&
      where.every(([attr, value]) => this.valuesOf(element, attr).includes(value));
  }

  /** Returns the elements that pass the test, in document order. */
  all(match: Match): UiElement[] {
    const tests = match.tag === undefined ? match.where : [[TAG, match.tag], ...match.where];
    const passing = (elements: UiElement[]) => elements.filter((element) => this.passes(element, match));
    if (match.part) {
      return cached(
        this.#byMatch,
        JSON.stringify([tests, match.part]),
        () => passing(this.#narrowBySubstring(match.part!)),
      );
    }
    if (tests.length === 0) return this.screen.elements;
    const shortest = tests.map(([attr, value]) => this.having(attr, value)).reduce(shorter);
    if (tests.length === 1) return shortest;
    return shortest.length <= MAX_UNCACHED
      ? passing(shortest)
      : cached(this.#byMatch, JSON.stringify(tests), () => passing(shortest));
  }

  /**
   * True if any match passes `test`. The result is cached under `testName`, because every row of a long list asks
   * the same question about the same matches.
   */
  someMatch(match: Match, testName: string, test: (element: UiElement) => boolean): boolean {
    const matches = this.all(match);
    if (matches.length <= MAX_UNCACHED) return matches.some(test);
    const results = cached(this.#someMatchResults, matches, () => new Map());
    return cached(results, testName, () => matches.some(test));
  }

  /** Counts the matches up to and including this node number, in document order. */
  countUpTo(match: Match, node: number): number {
    return firstWhere(this.all(match), (element) => element.node > node);
  }

  countUnder(match: Match, ancestor: UiElement): number {
    return this.countUpTo(match, ancestor.lastNode) - this.countUpTo(match, ancestor.node);
  }

  /** Narrows the search for a substring to the elements that have its rarest n-gram, in document order. */
  #narrowBySubstring({ attr, text }: Substring): UiElement[] {
    const length = Math.min(NGRAM_LENGTH, text.length);
    let index = this.#byNgram.get(attr + length);
    if (!index) {
      index = new Map();
      this.#byNgram.set(attr + length, index);
      for (const element of this.screen.elements) {
        for (const ngram of splitIntoNgrams(element.attrs[attr]?.toLowerCase() ?? "", length)) {
          addTo(index, ngram, element);
        }
      }
    }
    return splitIntoNgrams(text.toLowerCase(), length).map((ngram) => index.get(ngram) ?? []).reduce(shorter);
  }
}

export const lookupOf: (screen: Screen) => Lookup = perScreen((screen) => new Lookup(screen));
