// An index from values to screens, so that a locator is run only on the screens where it could match.
//
// Input: the values that a locator requires. Output: the screens that hold all of them. A whole value is looked up
// directly. A part of a value is looked up by its rarest run of four characters, and then compared in full.
//
// Example: `//*[contains(@text, "Order")]` requires the part "order". The run "rder" leads to "place order" and
// "border", both contain "order", and the locator is run on the screens that hold either value.
import { cached } from "../../core/collections.ts";
import { localId } from "../../core/naming.ts";
import { fold } from "../../core/text.ts";
import type { NamedScreen } from "./screens.ts";
import type { RequiredValue } from "./traits.ts";

/** Numbers and rectangles, which are most of a source's values, are left out of the index. */
const NUMBERS_ONLY = /^[\d,[\]-]*$/;
/** A part of a value is looked up by its runs of this many characters. */
const GRAM = 4;

/** Hashes one run of characters. A collision does no harm, since it only makes a list of candidates longer. */
function hashGram(text: string, at: number): number {
  let gram = 0;
  for (let i = at; i < at + GRAM; i++) gram = (gram * 31 + text.charCodeAt(i)) & 0xfffffff;
  return gram;
}

function indexByGram(keys: Iterable<string>): Map<number, string[]> {
  const index = new Map<number, string[]>();
  for (const key of keys) {
    for (let at = 0; at + GRAM <= key.length; at++) {
      const list = index.get(hashGram(key, at));
      if (!list) index.set(hashGram(key, at), [key]);
      else if (list.at(-1) !== key) list.push(key);
    }
  }
  return index;
}

const smallest = <T>(sets: Set<T>[]) => sets.reduce((a, b) => b.size < a.size ? b : a);

export class Shortlist {
  /** The keys ignore case and accents, so that they also serve the query languages that can ignore those. */
  readonly #screensByValue = new Map<string, Set<NamedScreen>>();
  /** Web pages are always searched, since their text is in no attribute and so not in the index. */
  readonly #pages: NamedScreen[];
  #byGram?: Map<number, string[]>;

  constructor(private readonly screens: NamedScreen[]) {
    const keys = new Map<string, string[]>();
    const keysOf = (value: string) => [...new Set([fold(value), fold(localId(value))])];
    this.#pages = screens.filter(({ screen }) => screen.platform.locators.xpath.html);
    for (const named of screens) {
      const values = new Set<string>();
      for (const { attrs, tag } of named.screen.all) {
        values.add(tag);
        for (const name in attrs) values.add(attrs[name]);
      }
      for (const value of values) {
        if (NUMBERS_ONLY.test(value)) continue;
        for (const key of cached(keys, value, keysOf)) cached(this.#screensByValue, key, () => new Set()).add(named);
      }
    }
  }

  #findScreensWith({ value, isWhole }: RequiredValue): Set<NamedScreen> | undefined {
    const key = fold(isWhole ? localId(value) : value);
    if (NUMBERS_ONLY.test(key)) return undefined;
    if (isWhole) return this.#screensByValue.get(key) ?? new Set();
    if (key.length < GRAM) return undefined;
    const byGram = this.#byGram ??= indexByGram(this.#screensByValue.keys());
    let likely = byGram.get(hashGram(key, 0)) ?? [];
    for (let at = 1; at + GRAM <= key.length; at++) {
      const keys = byGram.get(hashGram(key, at)) ?? [];
      if (keys.length < likely.length) likely = keys;
    }
    return new Set(likely.filter((each) => each.includes(key)).flatMap((each) => [...this.#screensByValue.get(each)!]));
  }

  /** May return too many screens, but never leaves out a screen on which the locator matches. */
  findScreens(required: RequiredValue[]): NamedScreen[] {
    const sets = required.map((each) => this.#findScreensWith(each)).filter((set) => set !== undefined);
    if (sets.length === 0) return this.screens;
    const common = [...smallest(sets)].filter((named) => sets.every((set) => set.has(named)));
    return [...new Set([...common, ...this.#pages])];
  }
}
