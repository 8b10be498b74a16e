// One of the two screens that are being matched, with the pairs that have been made so far.
import { cached } from "../core/collections.ts";
import type { UiElement } from "../core/element.ts";
import type { Screen } from "../screen/screen.ts";
import { type Features, featuresOf, type Name } from "./features.ts";
import { isSameWidget } from "./widget.ts";

/**
 * Where an element stands among the paired elements. Each value is a pair number, which is the same on both sides, so
 * two elements with equal surroundings are in the same place.
 */
export interface Surroundings {
  /** The nearest paired text or leaf before the element, and the nearest after it, in document order. */
  before: number;
  after: number;
  /** The nearest paired ancestor. */
  container: number;
  /** The first paired text or leaf inside the element, and a hash of all of them. Undefined if there is none. */
  firstInside?: number;
  contents?: number;
}

/** The pair number of the screen's start and end. */
export const EDGE = -1;

/** Spreads pair numbers over 32 bits, so that two different sets are unlikely to have the same sum. */
function hash(pair: number): number {
  const mixed = Math.imul(pair + 1, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0;
}

export class Side {
  /** Indexed by `node`: the number of the pair that each element is in. */
  readonly pairNumbers: (number | undefined)[];
  readonly #features: Features[];
  readonly #byName = new Map<string, UiElement[]>();
  readonly #byLink = new Map<string, UiElement[]>();
  #bySize?: Map<string, UiElement[]>;
  #surroundings?: Surroundings[];

  constructor(readonly screen: Screen) {
    this.#features = featuresOf(screen);
    this.pairNumbers = new Array(screen.all.length);
    for (const element of screen.elements) {
      const { ids, labels, link, control } = this.#features[element.node];
      for (const name of [...ids, ...labels]) cached(this.#byName, name.field.kind + name.key, () => []).push(element);
      if (link !== undefined && control === element) cached(this.#byLink, link, () => []).push(element);
    }
  }

  features({ node }: UiElement): Features {
    return this.#features[node];
  }

  isPaired({ node }: UiElement): boolean {
    return this.pairNumbers[node] !== undefined;
  }

  pair({ node }: UiElement, pairNumber: number): void {
    this.pairNumbers[node] = pairNumber;
    this.#surroundings = undefined;
  }

  /** Returns the elements that have this id or label, in document order. */
  having({ field, key }: Name): UiElement[] {
    return this.#byName.get(field.kind + key) ?? [];
  }

  /** Returns the controls that lead to this address. */
  linkingTo(link: string): UiElement[] {
    return this.#byLink.get(link) ?? [];
  }

  /** Counts the elements that have this element's type and size, itself included. */
  countSameSize(element: UiElement): number {
    const describe = ({ role, rect }: UiElement) => `${role} ${rect?.width} ${rect?.height}`;
    this.#bySize ??= Map.groupBy(this.screen.elements, describe);
    return this.#bySize.get(describe(element))!.length;
  }

  /** Returns true when exactly one widget has this id or label. */
  isUnique(name: Name): boolean {
    const elements = this.having(name);
    return elements.length > 0 && elements.every((each) => isSameWidget(each, elements[0]));
  }

  surroundings({ node }: UiElement): Surroundings {
    this.#surroundings ??= this.#computeSurroundings();
    return this.#surroundings[node];
  }

  #computeSurroundings(): Surroundings[] {
    const { all } = this.screen;
    // A container's place in document order says little, because a redesign adds and removes wrappers.
    const anchors = all.map(({ node, children }) =>
      children.length === 0 || this.#features[node].labels.length > 0 ? this.pairNumbers[node] : undefined
    );
    const nextAnchor = new Array<number>(all.length + 1).fill(EDGE);
    for (let node = all.length - 1; node >= 0; node--) nextAnchor[node] = anchors[node] ?? nextAnchor[node + 1];
    const hashSums = [0];
    for (const [node, anchor] of anchors.entries()) {
      hashSums.push(hashSums[node] + (anchor === undefined ? 0 : hash(anchor)));
    }
    const result: Surroundings[] = [];
    let before = EDGE;
    for (const { node, lastNode, parent } of all) {
      const contents = hashSums[lastNode + 1] - hashSums[node + 1] || undefined;
      result.push({
        before,
        after: nextAnchor[lastNode + 1],
        container: parent ? this.pairNumbers[parent.node] ?? result[parent.node].container : EDGE,
        firstInside: contents && nextAnchor[node + 1],
        contents,
      });
      before = anchors[node] ?? before;
    }
    return result;
  }
}
