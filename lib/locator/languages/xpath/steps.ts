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
  /** No search may stop early, because a node that it skips could make the device's engine fail. */
  exhaustive: boolean;
}

const MAX_NODES = 4_000_000;

/** Runs location steps. The shortcuts here keep ordinary queries linear where the textbook algorithm is quadratic. */
export class StepRunner {
  readonly #firsts = new Map<Step, Map<number, XNode | null>>();
  readonly #outcomes = new Map<Step, Map<number, boolean>>();

  constructor(
    private readonly navigator: Navigator,
    private readonly budget: Budget,
    private readonly options: StepOptions,
  ) {}

  run(step: Step, contexts: XNode[]): XNode[] {
    if (!step.positional) return this.filter(inDocumentOrder(this.#union(step, contexts)), step.predicates);
    const found = new Map<number, XNode>();
    for (const context of contexts) for (const node of this.#pick(step, context)) found.set(node.order, node);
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
    const search = (): boolean =>
      step.positional
        ? this.#pick(step, from).some(onward)
        : this.#first(step, from, (node) => this.#qualifies(step, step.predicates, node) && onward(node)) !== undefined;
    // Only a step that many nodes can lead to is worth remembering.
    if (index === 0 || steps[index - 1].axis === "child") return search();
    const outcomes = tableFor(this.#outcomes, step);
    if (!outcomes.has(from.order)) outcomes.set(from.order, search());
    return outcomes.get(from.order)!;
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
    const split = step.predicates.findIndex(isPositional);
    const position = step.predicates[split];
    const isForward = this.options.precedingCountsForward && step.axis.startsWith("preceding");
    const wanted = position.kind === "literal" ? position.value as number : undefined;
    const isLast = position.kind === "call" && position.name === "last";
    const qualifies = (node: XNode): boolean => this.#qualifies(step, step.predicates.slice(0, split), node);
    const rest = step.predicates.slice(split + 1);
    if (!this.options.exhaustive && CHAIN_AXES.has(step.axis) && step.axis !== "ancestor-or-self") {
      // The next hit after a hit is found by walking on from it, except on `following`, which would skip its subtree.
      const rank = isForward ? (isLast ? 1 : undefined) : wanted;
      if (rank === 1 || (rank !== undefined && Number.isInteger(rank) && rank > 0 && step.axis !== "following")) {
        let node: XNode | undefined = context;
        for (let i = 0; node && i < rank; i++) node = this.#first(step, node, qualifies);
        return this.filter(node ? [node] : [], rest);
      }
      if (step.axis.endsWith("sibling") && (isForward ? wanted === 1 : isLast)) {
        return this.filter(this.#farthestSibling(step, context, qualifies), rest);
      }
    }
    const nodes = this.#union(step, [context]);
    return this.filter(isForward ? nodes.reverse() : nodes, step.predicates);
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

export function tableFor<Key, Entry>(tables: Map<Key, Map<number, Entry>>, key: Key): Map<number, Entry> {
  if (!tables.has(key)) tables.set(key, new Map());
  return tables.get(key)!;
}
