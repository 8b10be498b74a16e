import { cached, firstWhere } from "../../../core/collections.ts";
import type { Budget } from "../shared/budget.ts";
import { costly } from "../shared/problems.ts";
import { type Expr, isPositional, type Step } from "./ast.ts";
import { CHAIN_AXES, inDocumentOrder, type Navigator, REVERSE_AXES } from "./axes.ts";
import type { XNode } from "./document.ts";
import type { Context } from "./functions.ts";

export interface StepOptions {
  holds(predicate: Expr, context: Context): boolean;
  /** Android counts positions on `preceding` axes in document order. */
  precedingCountsForward: boolean;
  /** The predicate could make the device's engine fail on some node. */
  mayFail(predicate: Expr): boolean;
}

const MAX_NODES = 4_000_000;

/** Runs location steps. The shortcuts here keep ordinary queries linear where the textbook algorithm is quadratic. */
export class StepRunner {
  readonly #firsts = new Map<Step, Map<number, XNode | null>>();
  readonly #earliestEnds = new Map<Step, number>();
  readonly #outcomes = new Map<Step, Map<number, boolean>>();

  constructor(
    private readonly navigator: Navigator,
    private readonly budget: Budget,
    private readonly options: StepOptions,
  ) {}

  run(step: Step, contexts: XNode[]): XNode[] {
    const allPassing = (predicates: Expr[]): XNode[] =>
      this.filter(inDocumentOrder(this.#union(step, contexts)), predicates);
    if (!step.positional) return allPassing(step.predicates);
    const { before, rank, after } = splitAtPosition(step);
    let pick = (context: XNode): XNode[] => this.#pick(step, context);
    if (rank && contexts.length > 1 && (step.axis === "following" || step.axis === "preceding")) {
      const hits = allPassing(before);
      pick = (context) => {
        const hit = this.#rankedAround(step, context, hits, rank);
        return this.filter(hit ? [hit] : [], after);
      };
    } else if (before.some(this.options.mayFail)) {
      // Picking stops at its hit, but the device tests the whole axis and fails if any node does.
      allPassing(before);
    }
    const found = new Map<number, XNode>();
    for (const context of contexts) {
      this.budget.spend();
      for (const node of pick(context)) found.set(node.order, node);
    }
    return inDocumentOrder([...found.values()]);
  }

  filter(nodes: XNode[], predicates: Expr[]): XNode[] {
    for (const predicate of predicates) {
      const size = nodes.length;
      if (size === 0) break;
      nodes = nodes.filter((node, i) => this.options.holds(predicate, { node, position: i + 1, size }));
    }
    return nodes;
  }

  /** Whether the steps lead to a node that `accept` takes. Answers are kept, so `accept` must not vary for a path. */
  reaches(steps: Step[], from: XNode, accept: (node: XNode) => boolean, index = 0): boolean {
    if (index === steps.length) return accept(from);
    const step = steps[index];
    const onward = (node: XNode): boolean => this.reaches(steps, node, accept, index + 1);
    const leadsOn = (node: XNode): boolean => this.#qualifies(step, step.predicates, node) && onward(node);
    const search = (): boolean => {
      if (step.positional) return this.#pick(step, from).some(onward);
      return step.axis === "preceding" ? this.#anyPreceding(step, from, leadsOn) : !!this.#first(step, from, leadsOn);
    };
    // Only a step that many nodes can lead to is worth remembering.
    if (index === 0 || steps[index - 1].axis === "child") return search();
    return cached(tableFor(this.#outcomes, step), from.order, search);
  }

  /** The axis of all contexts together, each node visited once. */
  #union(step: Step, contexts: XNode[]): XNode[] {
    // What precedes the last context includes what precedes the others.
    if (step.axis === "preceding") contexts = contexts.slice(-1);
    const mayRepeat = contexts.length > 1 && !["child", "attribute", "self"].includes(step.axis);
    const seen = mayRepeat ? new Set<XNode>() : undefined;
    const found: XNode[] = [];
    const visit = (node: XNode): boolean => {
      this.budget.spend();
      if (seen?.has(node)) return true;
      seen?.add(node);
      if (this.navigator.passes(step, node)) found.push(node);
      return false;
    };
    for (const context of contexts) {
      this.budget.spend();
      this.navigator.walk(step, context, visit);
      if (found.length > MAX_NODES) throw costly(`A step of the XPath selects more than ${MAX_NODES} nodes`);
    }
    return found;
  }

  /** A step with a position, from one context. */
  #pick(step: Step, context: XNode): XNode[] {
    const { before, rank, isLast, after } = splitAtPosition(step);
    const isForward = this.#isCountedForward(step);
    const qualifies = (node: XNode): boolean => this.#qualifies(step, before, node);
    const isSibling = step.axis.endsWith("sibling");
    const hops = isForward ? (isLast ? 1 : undefined) : rank;
    if (hops && (isSibling || step.axis === "ancestor" || (step.axis === "following" && hops === 1))) {
      let node: XNode | undefined = context;
      for (let i = 0; node && i < hops; i++) node = this.#first(step, node, qualifies);
      return this.filter(node ? [node] : [], after);
    }
    // This search also tests siblings that are not on the axis, where a failure would be ours alone.
    if (isSibling && (isForward ? rank === 1 : isLast) && !before.some(this.options.mayFail)) {
      return this.filter(this.#farthestSibling(step, context, qualifies), after);
    }
    if (step.axis === "child" && rank && before.length === 0) {
      let count = 0;
      const node = this.#first(step, context, (child) => qualifies(child) && ++count === rank);
      return this.filter(node ? [node] : [], after);
    }
    const nodes = this.#union(step, [context]);
    return this.filter(isForward ? nodes.reverse() : nodes, step.predicates);
  }

  /** The n-th of `hits` that follows or precedes the context. */
  #rankedAround(step: Step, context: XNode, hits: XNode[], rank: number): XNode | undefined {
    if (step.axis === "following") return hits[countUpTo(hits, context.last) + rank - 1];
    const end = countUpTo(hits, context.order);
    const direction = this.#isCountedForward(step) ? 1 : -1;
    for (let i = direction > 0 ? 0 : end - 1; i >= 0 && i < end; i += direction) {
      this.budget.spend();
      // The other earlier nodes are the context's ancestors.
      if (hits[i].last < Math.floor(context.order) && --rank === 0) return hits[i];
    }
  }

  #isCountedForward(step: Step): boolean {
    return this.options.precedingCountsForward && step.axis.startsWith("preceding");
  }

  /** Some node precedes a context if the one that ends first does, so the document is searched once. */
  #anyPreceding(step: Step, from: XNode, test: (node: XNode) => boolean): boolean {
    if (!this.#earliestEnds.has(step)) {
      let end = Infinity;
      for (const node of this.navigator.document.nodes) {
        this.budget.spend();
        if (node.order > 0 && node.last < end && test(node)) end = node.last;
      }
      this.#earliestEnds.set(step, end);
    }
    return this.#earliestEnds.get(step)! < Math.floor(from.order);
  }

  /** All siblings share their farthest hit, so it is sought once, from the far end. */
  #farthestSibling(step: Step, context: XNode, qualifies: (node: XNode) => boolean): XNode[] {
    if (!context.parent || context.kind === "attribute") return [];
    const isReverse = REVERSE_AXES.has(step.axis);
    const known = tableFor(this.#firsts, step);
    if (!known.has(context.parent.order)) {
      const hits = this.#union({ ...step, axis: "child" }, [context.parent]).filter(qualifies);
      known.set(context.parent.order, hits.at(isReverse ? 0 : -1) ?? null);
    }
    const hit = known.get(context.parent.order);
    return hit && (isReverse ? hit.order < context.order : hit.order > context.order) ? [hit] : [];
  }

  /** The nearest node of the axis that passes. Along a chain, every node passed over remembers the answer. */
  #first(step: Step, from: XNode, test: (node: XNode) => boolean): XNode | undefined {
    const known = CHAIN_AXES.has(step.axis) ? tableFor(this.#firsts, step) : undefined;
    const trail: number[] = [];
    let hit: XNode | null = null;
    this.navigator.walk(step, from, (node) => {
      this.budget.spend();
      const remembered = known?.get(node.order);
      if (remembered !== undefined) {
        hit = remembered;
        return true;
      }
      if (known) trail.push(node.order);
      if (test(node)) hit = node;
      return hit !== null;
    });
    for (const order of trail) known!.set(order, hit);
    return hit ?? undefined;
  }

  #qualifies(step: Step, predicates: Expr[], node: XNode): boolean {
    return this.navigator.passes(step, node) &&
      predicates.every((predicate) => this.options.holds(predicate, { node, position: 1, size: 1 }));
  }
}

interface Split {
  before: Expr[];
  /** Set when the first positional predicate is a plain `[n]`. */
  rank?: number;
  isLast: boolean;
  after: Expr[];
}

function splitAtPosition({ predicates }: Step): Split {
  const at = predicates.findIndex(isPositional);
  const position = predicates[at];
  const number = position.kind === "literal" ? position.value as number : 0;
  return {
    before: predicates.slice(0, at),
    rank: Number.isInteger(number) && number > 0 ? number : undefined,
    isLast: position.kind === "call" && position.name === "last",
    after: predicates.slice(at + 1),
  };
}

/** How many of these sorted nodes have at most this order. */
function countUpTo(nodes: XNode[], order: number): number {
  return firstWhere(nodes, (node) => node.order > order);
}

export function tableFor<Key, Entry>(tables: Map<Key, Map<number, Entry>>, key: Key): Map<number, Entry> {
  return cached(tables, key, () => new Map());
}
