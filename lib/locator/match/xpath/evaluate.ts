import { cached } from "../../../core/collections.ts";
import { LocatorProblem } from "../../../core/errors.ts";
import { CodedProblem } from "../../cause.ts";
import { Budget } from "../shared/budget.ts";
import { unchecked } from "../shared/problems.ts";
import {
  alternativesIn,
  type Binary,
  childrenOf,
  type Comparison,
  type Expr,
  isName,
  operandsOf,
  type Path,
  plainAttribute,
  type Step,
  typeOf,
} from "./ast.ts";
import { inDocumentOrder, Navigator } from "./axes.ts";
import type { Dialect } from "./dialect.ts";
import type { XDocument, XNode } from "./document.ts";
import { type Context, Functions } from "./functions.ts";
import type { XPathQuery } from "./query.ts";
import { StepRunner, tableFor } from "./steps.ts";
import { isTrue, type Value, Values } from "./values.ts";

/** A search that stops at the first hit recurses once for each step. */
const MAX_SEARCHED_STEPS = 6;

/** One query on one document, under one time budget. */
export class Evaluation {
  readonly #budget = new Budget();
  readonly #navigator: Navigator;
  readonly #values: Values;
  readonly #functions: Functions;
  readonly #steps: StepRunner;
  /** Parts in which no search may stop early, because a node that it skips could make the device's engine fail. */
  readonly #fallible = new Set<Expr>();
  readonly #sharedPaths = new Map<Path, Map<number, XNode[]>>();

  constructor(query: XPathQuery, private readonly document: XDocument, private readonly dialect: Dialect) {
    this.#navigator = new Navigator(document, dialect);
    this.#values = new Values(dialect, this.#budget);
    this.#functions = new Functions(this.#values, dialect, this.#budget);
    for (const part of dialect.version2 ? query.parts.toReversed() : []) {
      if (
        mayRaiseTypeError(part) || (this.#fallible.size > 0 && childrenOf(part).some((it) => this.#fallible.has(it)))
      ) {
        this.#fallible.add(part);
      }
    }
    this.#steps = new StepRunner(this.#navigator, this.#budget, {
      holds: (predicate, context) =>
        typeOf(predicate) === "number"
          ? this.#value(predicate, context) === context.position
          : this.#test(predicate, context),
      precedingCountsForward: Boolean(dialect.isMeasured),
      mayFail: (predicate) => this.#fallible.has(predicate),
    });
  }

  /** The nodes of an expression at the top of the query. */
  select(expr: Expr): XNode[] {
    return this.#value(expr, { node: this.document.context, position: 1, size: 1 }) as XNode[];
  }

  step(step: Step, contexts: XNode[]): XNode[] {
    return this.#steps.run(step, contexts);
  }

  #value(expr: Expr, context: Context): Value {
    this.#budget.spend();
    switch (expr.kind) {
      case "literal":
        return expr.value;
      case "path":
        return this.#path(expr, context);
      case "filter":
        return this.#steps.filter(this.#value(expr.base, context) as XNode[], expr.predicates);
      case "union":
        return expr.operands.reduce<XNode[]>((nodes, operand) => {
          this.#budget.spend(nodes.length);
          const more = this.#value(operand, context) as XNode[];
          this.#budget.spend(more.length);
          return inDocumentOrder(nodes.concat(more));
        }, []);
      case "and":
      case "or":
        return this.#logic(expr.operands, expr.kind === "or", context);
      case "compare":
        return this.#compare(expr, context);
      case "arithmetic":
        return this.#values.arithmetic(
          expr.operator,
          this.#value(expr.left, context),
          this.#value(expr.right, context),
          expr.at,
        );
      case "call":
        // XPath 2.0 does not turn true into a string.
        if (this.dialect.isMeasured && alternativesIn(expr)) {
          throw new CodedProblem("invalid", { kind: "or_in_argument" });
        }
        if (expr.name === "not") return !this.#test(expr.args[0], context);
        return this.#functions.call(expr, expr.args.map((arg) => this.#argument(expr.name, arg, context)), context);
    }
  }

  /** Spares the node set for the common `contains(@text, …)`. */
  #argument(name: string, arg: Expr, context: Context): Value {
    const attribute = name === "contains" || name === "starts-with" ? plainAttribute(arg) : undefined;
    return attribute ? this.#navigator.attribute(context.node, attribute) ?? "" : this.#value(arg, context);
  }

  #test(expr: Expr, context: Context): boolean {
    if (this.#isSearchable(expr)) return this.#steps.reaches(expr.steps, context.node, () => true);
    return isTrue(this.#value(expr, context));
  }

  #isSearchable(expr: Expr): expr is Path {
    return !this.#fallible.has(expr) && expr.kind === "path" && expr.from === "context" &&
      expr.steps.length <= MAX_SEARCHED_STEPS;
  }

  #logic(operands: Expr[], decisive: boolean, context: Context): boolean {
    const decider = operands.findIndex((operand) => this.#test(operand, context) === decisive);
    if (decider < 0) return !decisive;
    if (this.#fallible.size === 0) return decisive;
    try {
      // A measured engine evaluates both sides.
      for (const operand of operands.slice(decider + 1)) if (this.#fallible.has(operand)) this.#test(operand, context);
    } catch (error) {
      if (!(error instanceof LocatorProblem) || error.kind !== "invalid" || this.dialect.isMeasured) throw error;
      throw unchecked(`The answer depends on whether the device evaluates both sides of and/or. ${error.message}`);
    }
    return decisive;
  }

  #compare(expr: Binary<"compare", Comparison>, context: Context): boolean {
    const { operator, left, right, at } = expr;
    if (right.kind === "literal") {
      const attribute = plainAttribute(left);
      if (attribute) {
        const text = this.#navigator.attribute(context.node, attribute);
        return text !== undefined && this.#values.compareNode(operator, text, right.value, at);
      }
      if (!this.#fallible.has(expr) && this.#isSearchable(left)) {
        const accept = (node: XNode): boolean => this.#values.compareNode(operator, node.value, right.value, at);
        return this.#steps.reaches(left.steps, context.node, accept);
      }
    }
    return this.#values.compare(operator, this.#value(left, context), this.#value(right, context), at);
  }

  #path(path: Path, context: Context): XNode[] {
    const follow = (start: XNode[]): XNode[] => path.steps.reduce((nodes, step) => this.step(step, nodes), start);
    if (typeof path.from !== "string") return follow(this.#value(path.from, context) as XNode[]);
    const start = path.from === "root" ? this.document.root : context.node;
    // An absolute path is the same from every node, and one like `../X` from all siblings.
    const sharedBy = path.from === "root" ? start : isViaParent(path) ? start.parent : undefined;
    if (!sharedBy) return follow([start]);
    return cached(tableFor(this.#sharedPaths, path), sharedBy.order, () => follow([start]));
  }
}

/** Wider axes are left out: keeping their results for every parent could exhaust memory. */
function isViaParent({ steps }: Path): boolean {
  return steps.every(({ axis }, i) => i === 0 ? axis === "parent" : axis === "child" || axis === "attribute");
}

/** Whether XPath 2.0 could fail here on some node. */
function mayRaiseTypeError(expr: Expr): boolean {
  const operands = operandsOf(expr);
  const types = operands.map(typeOf);
  if (alternativesIn(expr)) return true;
  if (!types.includes("nodes")) return false;
  if (expr.kind === "compare") return types.includes("number") || types.includes("boolean");
  if (expr.kind === "arithmetic") return true;
  if (expr.kind !== "call" || ["not", "boolean", "count"].includes(expr.name)) return false;
  return operands.some((operand) => typeOf(operand) === "nodes" && !isSingle(operand));
}

function isSingle(expr: Expr): boolean {
  return expr.kind === "path" && expr.from === "context" &&
    expr.steps.every(({ axis, test }) =>
      axis === "self" || axis === "parent" || (axis === "attribute" && isName(test))
    );
}
