// Runs a `css selector` on a web page, and returns the matches in document order.
//
// The css-select library tests tags, ids, classes and attributes. Combinators and pseudo-classes are run here, on whole
// sets of elements, because the library lets `div:has(div a)` match with a single `div`, and takes seconds on `~` or a
// long chain.
//
// For example, `ul > li.on` takes all `ul` elements, then all of their children, and keeps those that pass `li.on`.
import { compile, type Options } from "css-select";
import type { UiElement } from "../../../core/element.ts";
import type { Screen } from "../../../screen/screen.ts";
import { Budget } from "../shared/budget.ts";
import { requireCertain } from "../shared/answer.ts";
import { quotePiece, unchecked } from "../shared/problems.ts";
import { type Page, pageOf } from "./page.ts";
import { type Combinator, type Complex, type Compound, type Nth, parseSelectorList, type Pseudo } from "./parse.ts";
import { STATES } from "./states.ts";

export { parsed } from "./clauses.ts";

export function find(query: string, screen: Screen): UiElement[] {
  const list = parseSelectorList(query);
  const page = pageOf(screen);
  return new Matcher(page, screen.all.length).filterBySelectors(page.elements, list);
}

/** Every list of elements here is in document order. */
class Matcher {
  readonly #budget = new Budget();
  readonly #adapter: Options<UiElement, UiElement>["adapter"] = {
    isTag: (_node): _node is UiElement => true,
    getName: (element) => element.tag.toLowerCase(),
    getAttributeValue: ({ attrs }, name) => Object.hasOwn(attrs, name) ? this.#budget.read(attrs[name]) : undefined,
    hasAttrib: ({ attrs }, name) => Object.hasOwn(attrs, name),
    // The adapter's interface requires these, but css-select never calls them for a selector without combinators.
    getChildren: () => [],
    getParent: () => null,
    getSiblings: () => [],
    getText: () => "",
    removeSubsets: (nodes) => nodes,
  };

  constructor(private readonly page: Page, private readonly size: number) {}

  filterBySelectors(candidates: UiElement[], list: Complex[]): UiElement[] {
    const nodeSet = this.#toNodeSet([]);
    for (const complex of list) for (const { node } of this.#matchComplex(complex, candidates)) nodeSet[node] = 1;
    return candidates.filter(({ node }) => nodeSet[node]);
  }

  #matchComplex([first, ...rest]: Complex, candidates: UiElement[]): UiElement[] {
    const start = this.#filterByCompound(first, rest.length === 0 ? candidates : this.page.elements);
    return rest.reduce(
      (found, compound) => this.#filterByCompound(compound, this.#stepForward(found, compound.combinator)),
      start,
    );
  }

  /** Finds the elements for which `:has(complex)` is true, by working backwards from the last compound. */
  #findHasSubjects(complex: Complex): UiElement[] {
    return complex.reduceRight(
      (found, compound) => this.#stepBackward(this.#filterByCompound(compound, found), compound.combinator),
      this.page.elements,
    );
  }

  #filterByCompound({ simple, pseudos }: Compound, candidates: UiElement[]): UiElement[] {
    this.#budget.spend(candidates.length);
    const test = simple ? this.#compile(simple) : undefined;
    const found = test ? candidates.filter(test) : candidates;
    return pseudos.reduce((remaining, pseudo) => this.#filterByPseudo(pseudo, remaining), found);
  }

  #compile(simple: string): (element: UiElement) => boolean {
    try {
      const test = compile(simple, { adapter: this.#adapter, relativeSelector: false });
      return (element) => {
        this.#budget.spend(simple.length / 8);
        return test(element);
      };
    } catch {
      throw unchecked(`The local engine cannot read ${quotePiece(simple)}`);
    }
  }

  #filterByPseudo(pseudo: Pseudo, candidates: UiElement[]): UiElement[] {
    this.#budget.spend(candidates.length);
    switch (pseudo.kind) {
      case "nth":
        return candidates.filter((element) => this.#isNth(pseudo, element));
      case "state":
        return candidates.filter((element) => requireCertain(STATES.get(pseudo.name)!(element, this.#budget)));
      case "is":
        return this.filterBySelectors(candidates, pseudo.list);
      case "not": {
        const excluded = this.#toNodeSet(this.filterBySelectors(candidates, pseudo.list));
        return candidates.filter(({ node }) => !excluded[node]);
      }
      case "has": {
        const nodeSet = this.#toNodeSet([]);
        for (const complex of pseudo.list) for (const { node } of this.#findHasSubjects(complex)) nodeSet[node] = 1;
        return candidates.filter(({ node }) => nodeSet[node]);
      }
    }
  }

  #isNth({ step, offset, fromEnd, ofType }: Nth, { node }: UiElement): boolean {
    const { position, siblings } = (ofType ? this.page.asType : this.page.asChild)[node];
    const distance = (fromEnd ? siblings.length + 1 - position : position) - offset;
    return step === 0 ? distance === 0 : distance % step === 0 && distance / step >= 0;
  }

  /** Returns the elements that the combinator reaches from `from`. For `>`, those are their children. */
  #stepForward(from: UiElement[], combinator: Combinator): UiElement[] {
    const nodeSet = this.#toNodeSet(from);
    return this.page.elements.filter((element) => {
      const predecessor = this.#findPredecessor(element, combinator);
      if (!predecessor || !nodeSet[predecessor.node]) return false;
      if (isTransitive(combinator)) nodeSet[element.node] = 1;
      return true;
    });
  }

  /** Returns the elements from which the combinator reaches one of `to`. For `>`, those are their parents. */
  #stepBackward(to: UiElement[], combinator: Combinator): UiElement[] {
    const nodeSet = this.#toNodeSet([]);
    for (const element of to) {
      let predecessor = this.#findPredecessor(element, combinator);
      while (predecessor && !nodeSet[predecessor.node]) {
        nodeSet[predecessor.node] = 1;
        predecessor = isTransitive(combinator) ? this.#findPredecessor(predecessor, combinator) : undefined;
      }
    }
    return this.page.elements.filter(({ node }) => nodeSet[node]);
  }

  /** Returns the parent for a descendant or child combinator, and the previous sibling for a sibling combinator. */
  #findPredecessor(element: UiElement, combinator: Combinator): UiElement | undefined {
    if (combinator === " " || combinator === ">") return element.parent;
    const { position, siblings } = this.page.asChild[element.node];
    return position > 1 ? siblings[position - 2] : undefined;
  }

  /** Returns an array that is indexed by node number, with 1 for each of these elements. */
  #toNodeSet(elements: UiElement[]): Uint8Array {
    this.#budget.spend(this.size);
    const nodeSet = new Uint8Array(this.size);
    for (const { node } of elements) nodeSet[node] = 1;
    return nodeSet;
  }
}

function isTransitive(combinator: Combinator): boolean {
  return combinator === " " || combinator === "~";
}
