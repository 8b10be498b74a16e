// Runs one location step, such as `following-sibling::row[1]`. The input is the step and its context nodes, and the
// output is the selected nodes in document order.
//
// The textbook algorithm walks the axis once for each context node, which is quadratic on a long list. These shortcuts
// keep ordinary queries linear:
// - Without a position, all contexts are walked together, and a walk stops at a node that was already visited.
// - With a position, a walk stops at the match, and each node on the way remembers that match.
// - The farthest sibling is found once for each parent.
//
// For example, `//row/following-sibling::end[1]` on 30,000 rows walks the list once, from the first row. Each later row
// finds the remembered answer on its next sibling.
import { cached, firstWhere } from "../../../core/collections.ts";
import type { Budget } from "../shared/budget.ts";
import { costly } from "../shared/problems.ts";
import { type Expr, isPositional, type Step } from "./ast.ts";
import { CHAIN_AXES, type Navigator, REVERSE_AXES, sortInDocumentOrder } from "./axes.ts";
import type { XNode } from "./document.ts";
import type { Context } from "./functions.ts";

export interface StepOptions {
  holds(predicate: Expr, context: Context): boolean;
  /** Android counts positions on `preceding` axes in document order. */
  precedingCountsForward: boolean;
  /** True if the predicate can raise a type error on the device. */
  mayFail(predicate: Expr): boolean;
}

const MAX_NODES = 4_000_000;

/** Runs the steps of one evaluation. Its caches are keyed by step, and then by the `order` of a node. */
export class StepRunner {
  readonly #firstMatches = new Map<Step, Map<number, XNode | null>>();
  readonly #earliestEnds = new Map<Step, number>();
  readonly #reachResults = new Map<Step, Map<number, boolean>>();

  constructor(
    private readonly navigator: Navigator,
    private readonly budget: Budget,
    private readonly options: StepOptions,
  ) {}

  run(step: Step, contexts: XNode[]): XNode[] {
    const allPassing = (predicates: Expr[]): XNode[] =>
      this.filter(sortInDocumentOrder(this.#collectAxis(step, contexts)), predicates);
    if (!step.positional) return allPassing(step.predicates);
    const { before, nth, after } = splitAtPosition(step);
    let selectFrom = (context: XNode): XNode[] => this.#selectByPosition(step, context);
    if (nth && contexts.length > 1 && (step.axis === "following" || step.axis === "preceding")) {
      const matches = allPassing(before);
      selectFrom = (context) => {
        const match = this.#findNthMatch(step, context, matches, nth);
        return this.filter(match ? [match] : [], after);
      };
    } else if (before.some(this.options.mayFail)) {
      // The search below stops at its match, but the device tests the whole axis and fails if any node raises an error.
      // So test the whole axis here too.
      allPassing(before);
    }
    const found = new Map<number, XNode>();
    for (const context of contexts) {
      this.budget.spend();
      for (const node of selectFrom(context)) found.set(node.order, node);
    }
    return sortInDocumentOrder([...found.values()]);
  }

  filter(nodes: XNode[], predicates: Expr[]): XNode[] {
    for (const predicate of predicates) {
      const size = nodes.length;
      if (size === 0) break;
      nodes = nodes.filter((node, i) => this.options.holds(predicate, { node, position: i + 1, size }));
    }
    return nodes;
  }

  /**
   * True if the steps lead from `from` to a node that passes `accept`. Results are cached by step, so a path must
   * always be given the same `accept`.
   */
  reaches(steps: Step[], from: XNode, accept: (node: XNode) => boolean, index = 0): boolean {
    if (index === steps.length) return accept(from);
    const step = steps[index];
    const restReaches = (node: XNode): boolean => this.reaches(steps, node, accept, index + 1);
    const passesAndReaches = (node: XNode): boolean =>
      this.#qualifies(step, step.predicates, node) && restReaches(node);
    const search = (): boolean => {
      if (step.positional) return this.#selectByPosition(step, from).some(restReaches);
      return step.axis === "preceding"
        ? this.#hasPrecedingMatch(step, from, passesAndReaches)
        : !!this.#findFirst(step, from, passesAndReaches);
    };
    // Cache only if several nodes can lead to `from`. After a child step, only its parent can.
    if (index === 0 || steps[index - 1].axis === "child") return search();
    return cached(tableFor(this.#reachResults, step), from.order, search);
  }

  /** Collects the nodes on the axis of any context that pass the node test. Each node is visited once. */
  #collectAxis(step: Step, contexts: XNode[]): XNode[] {
    // The nodes that precede the last context include those that precede the other contexts.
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

  /** Runs a step that has a positional predicate, from one context node. */
  #selectByPosition(step: Step, context: XNode): XNode[] {
    const { before, nth, isLast, after } = splitAtPosition(step);
    const isForward = this.#isCountedForward(step);
    const qualifies = (node: XNode): boolean => this.#qualifies(step, before, node);
    const isSibling = step.axis.endsWith("sibling");
    // The number of matches between the context and the wanted node, counting that node, if it is known.
    const hops = isForward ? (isLast ? 1 : undefined) : nth;
    if (hops && (isSibling || step.axis === "ancestor" || (step.axis === "following" && hops === 1))) {
      let node: XNode | undefined = context;
      for (let i = 0; node && i < hops; i++) node = this.#findFirst(step, node, qualifies);
      return this.filter(node ? [node] : [], after);
    }
    // This shortcut also tests siblings that are not on the axis, so it could raise an error that the device would not.
    if (isSibling && (isForward ? nth === 1 : isLast) && !before.some(this.options.mayFail)) {
      return this.filter(this.#findFarthestSibling(step, context, qualifies), after);
    }
    if (step.axis === "child" && nth && before.length === 0) {
      let count = 0;
      const node = this.#findFirst(step, context, (child) => qualifies(child) && ++count === nth);
      return this.filter(node ? [node] : [], after);
    }
    const nodes = this.#collectAxis(step, [context]);
    return this.filter(isForward ? nodes.reverse() : nodes, step.predicates);
  }

  /** Finds the nth of `matches` on the context's `following` or `preceding` axis. */
  #findNthMatch(step: Step, context: XNode, matches: XNode[], nth: number): XNode | undefined {
    if (step.axis === "following") return matches[countUpTo(matches, context.last) + nth - 1];
    const end = countUpTo(matches, context.order);
    const direction = this.#isCountedForward(step) ? 1 : -1;
    for (let i = direction > 0 ? 0 : end - 1; i >= 0 && i < end; i += direction) {
      this.budget.spend();
      // An earlier node that has not ended yet is an ancestor, which is not on the `preceding` axis.
      if (matches[i].last < Math.floor(context.order) && --nth === 0) return matches[i];
    }
  }

  #isCountedForward(step: Step): boolean {
    return this.options.precedingCountsForward && step.axis.startsWith("preceding");
  }

  /**
   * True if a node on the `preceding` axis passes the test. It is enough to check the passing node that ends first in
   * the document, so the document is searched once for all contexts.
   */
  #hasPrecedingMatch(step: Step, from: XNode, test: (node: XNode) => boolean): boolean {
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

  /** Finds the farthest match on a sibling axis. It is the same for all siblings, so it is cached for their parent. */
  #findFarthestSibling(step: Step, context: XNode, qualifies: (node: XNode) => boolean): XNode[] {
    if (!context.parent || context.kind === "attribute") return [];
    const isReverse = REVERSE_AXES.has(step.axis);
    const known = tableFor(this.#firstMatches, step);
    if (!known.has(context.parent.order)) {
      const matches = this.#collectAxis({ ...step, axis: "child" }, [context.parent]).filter(qualifies);
      known.set(context.parent.order, matches.at(isReverse ? 0 : -1) ?? null);
    }
    const match = known.get(context.parent.order);
    return match && (isReverse ? match.order < context.order : match.order > context.order) ? [match] : [];
  }

  /**
   * Finds the nearest node on the axis that passes. On `CHAIN_AXES`, the result is cached for every node on the way.
   */
  #findFirst(step: Step, from: XNode, test: (node: XNode) => boolean): XNode | undefined {
    const known = CHAIN_AXES.has(step.axis) ? tableFor(this.#firstMatches, step) : undefined;
    const visited: number[] = [];
    let match: XNode | null = null;
    this.navigator.walk(step, from, (node) => {
      this.budget.spend();
      const remembered = known?.get(node.order);
      if (remembered !== undefined) {
        match = remembered;
        return true;
      }
      if (known) visited.push(node.order);
      if (test(node)) match = node;
      return match !== null;
    });
    for (const order of visited) known!.set(order, match);
    return match ?? undefined;
  }

  #qualifies(step: Step, predicates: Expr[], node: XNode): boolean {
    return this.navigator.passes(step, node) &&
      predicates.every((predicate) => this.options.holds(predicate, { node, position: 1, size: 1 }));
  }
}

/** A step's predicates, before and after the first positional one: `[@a][2][@b]` has `@a` before and `@b` after. */
interface SplitPredicates {
  before: Expr[];
  /** Set when the first positional predicate is a plain `[n]`. */
  nth?: number;
  isLast: boolean;
  after: Expr[];
}

function splitAtPosition({ predicates }: Step): SplitPredicates {
  const at = predicates.findIndex(isPositional);
  const position = predicates[at];
  const number = position.kind === "literal" ? position.value as number : 0;
  return {
    before: predicates.slice(0, at),
    nth: Number.isInteger(number) && number > 0 ? number : undefined,
    isLast: position.kind === "call" && position.name === "last",
    after: predicates.slice(at + 1),
  };
}

/** Counts the nodes whose `order` is at most this. The nodes must be sorted. */
function countUpTo(nodes: XNode[], order: number): number {
  return firstWhere(nodes, (node) => node.order > order);
}

export function tableFor<Key, Entry>(tables: Map<Key, Map<number, Entry>>, key: Key): Map<number, Entry> {
  return cached(tables, key, () => new Map());
}
