// `css selector`, for web pages. css-select tests tags, ids, classes and attributes. Combinators and pseudo-classes run
// here on whole sets: the library lets `div:has(div a)` match one `div`, and takes seconds on `~` or a long chain.
import { compile, type Options } from "css-select";
import type { UiElement } from "../../../core/element.ts";
import type { Screen } from "../../../screen/screen.ts";
import { Budget } from "../shared/budget.ts";
import { certain } from "../shared/doubt.ts";
import { shown, unchecked } from "../shared/problems.ts";
import { type Page, pageOf } from "./page.ts";
import { type Combinator, type Complex, type Compound, type Nth, parseSelectorList, type Pseudo } from "./parse.ts";
import { STATES } from "./states.ts";

export { parsed } from "./clauses.ts";

export function find(query: string, screen: Screen): UiElement[] {
  const list = parseSelectorList(query);
  const page = pageOf(screen);
  return new Matcher(page, screen.all.length).among(page.elements, list);
}

/** Every list of elements here is in document order. */
class Matcher {
  readonly #budget = new Budget();
  readonly #adapter: Options<UiElement, UiElement>["adapter"] = {
    isTag: (_node): _node is UiElement => true,
    getName: (element) => element.tag.toLowerCase(),
    getAttributeValue: ({ attrs }, name) => Object.hasOwn(attrs, name) ? this.#budget.read(attrs[name]) : undefined,
    hasAttrib: ({ attrs }, name) => Object.hasOwn(attrs, name),
    // Required by the interface, but never called for the selectors that we hand over.
    getChildren: () => [],
    getParent: () => null,
    getSiblings: () => [],
    getText: () => "",
    removeSubsets: (nodes) => nodes,
  };

  constructor(private readonly page: Page, private readonly size: number) {}

  among(candidates: UiElement[], list: Complex[]): UiElement[] {
    const marks = this.#marks([]);
    for (const complex of list) for (const { node } of this.#complex(complex, candidates)) marks[node] = 1;
    return candidates.filter(({ node }) => marks[node]);
  }

  #complex([first, ...rest]: Complex, candidates: UiElement[]): UiElement[] {
    const start = this.#compound(first, rest.length === 0 ? candidates : this.page.elements);
    return rest.reduce((found, compound) => this.#compound(compound, this.#forward(found, compound.combinator)), start);
  }

  /** The elements from which a relative selector finds something, worked out from its last compound backwards. */
  #subjects(complex: Complex): UiElement[] {
    return complex.reduceRight(
      (found, compound) => this.#backward(this.#compound(compound, found), compound.combinator),
      this.page.elements,
    );
  }

  #compound({ simple, pseudos }: Compound, candidates: UiElement[]): UiElement[] {
    this.#budget.spend(candidates.length);
    const test = simple ? this.#compile(simple) : undefined;
    const found = test ? candidates.filter(test) : candidates;
    return pseudos.reduce((left, pseudo) => this.#pseudo(pseudo, left), found);
  }

  #compile(simple: string): (element: UiElement) => boolean {
    try {
      const test = compile(simple, { adapter: this.#adapter, relativeSelector: false });
      return (element) => {
        this.#budget.spend(simple.length / 8);
        return test(element);
      };
    } catch {
      throw unchecked(`The local engine cannot read ${shown(simple)}`);
    }
  }

  #pseudo(pseudo: Pseudo, candidates: UiElement[]): UiElement[] {
    this.#budget.spend(candidates.length);
    switch (pseudo.kind) {
      case "nth":
        return candidates.filter((element) => this.#isNth(pseudo, element));
      case "state":
        return candidates.filter((element) => certain(STATES.get(pseudo.name)!(element, this.#budget)));
      case "is":
        return this.among(candidates, pseudo.list);
      case "not": {
        const excluded = this.#marks(this.among(candidates, pseudo.list));
        return candidates.filter(({ node }) => !excluded[node]);
      }
      case "has": {
        const marks = this.#marks([]);
        for (const complex of pseudo.list) for (const { node } of this.#subjects(complex)) marks[node] = 1;
        return candidates.filter(({ node }) => marks[node]);
      }
    }
  }

  #isNth({ step, offset, fromEnd, ofType }: Nth, { node }: UiElement): boolean {
    const { position, among } = (ofType ? this.page.asType : this.page.asChild)[node];
    const distance = (fromEnd ? among.length + 1 - position : position) - offset;
    return step === 0 ? distance === 0 : distance % step === 0 && distance / step >= 0;
  }

  /** What a combinator leads to from these elements. */
  #forward(from: UiElement[], combinator: Combinator): UiElement[] {
    const marks = this.#marks(from);
    return this.page.elements.filter((element) => {
      const link = this.#link(element, combinator);
      if (!link || !marks[link.node]) return false;
      if (isTransitive(combinator)) marks[element.node] = 1;
      return true;
    });
  }

  /** The elements from which a combinator leads to one of these. */
  #backward(to: UiElement[], combinator: Combinator): UiElement[] {
    const marks = this.#marks([]);
    for (const element of to) {
      let link = this.#link(element, combinator);
      while (link && !marks[link.node]) {
        marks[link.node] = 1;
        link = isTransitive(combinator) ? this.#link(link, combinator) : undefined;
      }
    }
    return this.page.elements.filter(({ node }) => marks[node]);
  }

  /** The parent, or the previous sibling. */
  #link(element: UiElement, combinator: Combinator): UiElement | undefined {
    if (combinator === " " || combinator === ">") return element.parent;
    const { position, among } = this.page.asChild[element.node];
    return position > 1 ? among[position - 2] : undefined;
  }

  #marks(elements: UiElement[]): Uint8Array {
    this.#budget.spend(this.size);
    const marks = new Uint8Array(this.size);
    for (const { node } of elements) marks[node] = 1;
    return marks;
  }
}

function isTransitive(combinator: Combinator): boolean {
  return combinator === " " || combinator === "~";
}
