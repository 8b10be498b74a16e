// The screens on which a locator can find anything, so that it need not be run on all of them.
import { cached } from "../../core/collections.ts";
import { localId } from "../../core/naming.ts";
import { fold } from "../../core/text.ts";
import type { NamedScreen } from "./screens.ts";
import type { Need } from "./traits.ts";

/** Numbers and rectangles, which are most of a source's values, are left out of the index. */
const UNNAMING = /^[\d,[\]-]*$/;
/** A part of a value is looked up by its runs of this many characters. */
const GRAM = 4;

/** A small number for a few characters. Two runs that share one only lengthen a list. */
function gramAt(text: string, at: number): number {
  let gram = 0;
  for (let i = at; i < at + GRAM; i++) gram = (gram * 31 + text.charCodeAt(i)) & 0xfffffff;
  return gram;
}

function indexByGram(keys: Iterable<string>): Map<number, string[]> {
  const index = new Map<number, string[]>();
  for (const key of keys) {
    for (let at = 0; at + GRAM <= key.length; at++) {
      const list = index.get(gramAt(key, at));
      if (!list) index.set(gramAt(key, at), [key]);
      else if (list.at(-1) !== key) list.push(key);
    }
  }
  return index;
}

const smallest = <T>(sets: Set<T>[]) => sets.reduce((a, b) => b.size < a.size ? b : a);

export class Shortlist {
  /** By each value, folded, so that any comparison that a language has is covered. */
  readonly #holders = new Map<string, Set<NamedScreen>>();
  /** A page's text is in no attribute. */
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
        if (UNNAMING.test(value)) continue;
        for (const key of cached(keys, value, keysOf)) cached(this.#holders, key, () => new Set()).add(named);
      }
    }
  }

  #holding({ value, isWhole }: Need): Set<NamedScreen> | undefined {
    const key = fold(isWhole ? localId(value) : value);
    if (UNNAMING.test(key)) return undefined;
    if (isWhole) return this.#holders.get(key) ?? new Set();
    if (key.length < GRAM) return undefined;
    const byGram = this.#byGram ??= indexByGram(this.#holders.keys());
    let likely = byGram.get(gramAt(key, 0)) ?? [];
    for (let at = 1; at + GRAM <= key.length; at++) {
      const keys = byGram.get(gramAt(key, at)) ?? [];
      if (keys.length < likely.length) likely = keys;
    }
    return new Set(likely.filter((each) => each.includes(key)).flatMap((each) => [...this.#holders.get(each)!]));
  }

  /** Never leaves out a screen on which a locator with these needs finds something. */
  for(needs: Need[]): NamedScreen[] {
    const sets = needs.map((need) => this.#holding(need)).filter((set) => set !== undefined);
    if (sets.length === 0) return this.screens;
    const common = [...smallest(sets)].filter((named) => sets.every((set) => set.has(named)));
    return [...new Set([...common, ...this.#pages])];
  }
}
