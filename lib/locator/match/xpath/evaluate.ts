// Evaluates a parsed XPath on a document. Location steps are in `steps.ts`, functions in `functions.ts`, and
// conversions and operators in `values.ts`.
//
// A path that is only a condition, as in `//row[.//button]`, stops at its first match. The exception is an expression
// that can raise an XPath 2.0 type error: `@text=10` fails on Android if any tested text is not a number. Such an
// expression is evaluated on every node, so that it fails here whenever it would fail on the device.
import { cached } from "../../../core/collections.ts";
import { LocatorProblem } from "../../../core/errors.ts";
import { CodedProblem } from "../../cause.ts";
import { Budget } from "../shared/budget.ts";
import { unchecked } from "../shared/problems.ts";
import {
  asPlainAttribute,
  type Binary,
  childrenOf,
  type Comparison,
  type Expr,
  findLiteralAlternatives,
  inferType,
  isName,
  operandsOf,
  type Path,
  type Step,
} from "./ast.ts";
import { Navigator, sortInDocumentOrder } from "./axes.ts";
import type { Dialect } from "./dialect.ts";
import type { XDocument, XNode } from "./document.ts";
import { type Context, Functions } from "./functions.ts";
import type { XPathQuery } from "./query.ts";
import { StepRunner, tableFor } from "./steps.ts";
import { isTrue, type Value, Values } from "./values.ts";

/** A search that stops at its first match recurses once for each step, so a longer path is evaluated in full. */
const MAX_EARLY_STOP_STEPS = 6;

/** One run of one query on one document. It owns the time budget and the caches of that run. */
export class Evaluation {
  readonly #budget = new Budget();
  readonly #navigator: Navigator;
  readonly #values: Values;
  readonly #functions: Functions;
  readonly #steps: StepRunner;
  /** The expressions that can raise a type error on the device, or that contain one. They never stop early. */
  readonly #mayFail = new Set<Expr>();
  /** The results of paths that many context nodes share, by the `order` of the root or parent that they start from. */
  readonly #sharedPaths = new Map<Path, Map<number, XNode[]>>();

  constructor(query: XPathQuery, private readonly document: XDocument, private readonly dialect: Dialect) {
    this.#navigator = new Navigator(document, dialect);
    this.#values = new Values(dialect, this.#budget);
    this.#functions = new Functions(this.#values, dialect, this.#budget);
    for (const part of dialect.version2 ? query.parts.toReversed() : []) {
      if (
        mayRaiseTypeError(part) || (this.#mayFail.size > 0 && childrenOf(part).some((it) => this.#mayFail.has(it)))
      ) {
        this.#mayFail.add(part);
      }
    }
    this.#steps = new StepRunner(this.#navigator, this.#budget, {
      holds: (predicate, context) =>
        inferType(predicate) === "number"
          ? this.#evaluate(predicate, context) === context.position
          : this.#evaluateAsBoolean(predicate, context),
      precedingCountsForward: Boolean(dialect.isMeasured),
      mayFail: (predicate) => this.#mayFail.has(predicate),
    });
  }

  /** Evaluates an expression at the top level of the query, where it must select nodes. */
  select(expr: Expr): XNode[] {
    return this.#evaluate(expr, { node: this.document.context, position: 1, size: 1 }) as XNode[];
  }

  step(step: Step, contexts: XNode[]): XNode[] {
    return this.#steps.run(step, contexts);
  }

  #evaluate(expr: Expr, context: Context): Value {
    this.#budget.spend();
    switch (expr.kind) {
      case "literal":
        return expr.value;
      case "path":
        return this.#evaluatePath(expr, context);
      case "filter":
        return this.#steps.filter(this.#evaluate(expr.base, context) as XNode[], expr.predicates);
      case "union":
        return expr.operands.reduce<XNode[]>((nodes, operand) => {
          this.#budget.spend(nodes.length);
          const more = this.#evaluate(operand, context) as XNode[];
          this.#budget.spend(more.length);
          return sortInDocumentOrder(nodes.concat(more));
        }, []);
      case "and":
      case "or":
        return this.#evaluateAndOr(expr.operands, expr.kind === "or", context);
      case "compare":
        return this.#compare(expr, context);
      case "arithmetic":
        return this.#values.arithmetic(
          expr.operator,
          this.#evaluate(expr.left, context),
          this.#evaluate(expr.right, context),
          expr.at,
        );
      case "call":
        // XPath 2.0 does not turn true into a string.
        if (this.dialect.isMeasured && findLiteralAlternatives(expr)) {
          throw new CodedProblem("invalid", { kind: "or_in_argument" });
        }
        if (expr.name === "not") return !this.#evaluateAsBoolean(expr.args[0], context);
        return this.#functions.call(
          expr,
          expr.args.map((arg) => this.#evaluateArgument(expr.name, arg, context)),
          context,
        );
    }
  }

  /** Reads the attribute directly in the common `contains(@text, …)`, without building a node set. */
  #evaluateArgument(name: string, arg: Expr, context: Context): Value {
    const attribute = name === "contains" || name === "starts-with" ? asPlainAttribute(arg) : undefined;
    return attribute ? this.#navigator.attribute(context.node, attribute) ?? "" : this.#evaluate(arg, context);
  }

  #evaluateAsBoolean(expr: Expr, context: Context): boolean {
    if (this.#canStopEarly(expr)) return this.#steps.reaches(expr.steps, context.node, () => true);
    return isTrue(this.#evaluate(expr, context));
  }

  #canStopEarly(expr: Expr): expr is Path {
    return !this.#mayFail.has(expr) && expr.kind === "path" && expr.from === "context" &&
      expr.steps.length <= MAX_EARLY_STOP_STEPS;
  }

  /** One operand with the value `decisive` settles the result: true for `or`, and false for `and`. */
  #evaluateAndOr(operands: Expr[], decisive: boolean, context: Context): boolean {
    const decider = operands.findIndex((operand) => this.#evaluateAsBoolean(operand, context) === decisive);
    if (decider < 0) return !decisive;
    if (this.#mayFail.size === 0) return decisive;
    try {
      // Android's engine also evaluates the remaining operands, and fails if one of them does. For other XPath 2.0
      // engines, this is not known.
      for (const operand of operands.slice(decider + 1)) {
        if (this.#mayFail.has(operand)) this.#evaluateAsBoolean(operand, context);
      }
    } catch (error) {
      if (!(error instanceof LocatorProblem) || error.kind !== "invalid" || this.dialect.isMeasured) throw error;
      throw unchecked(`The answer depends on whether the device evaluates both sides of and/or. ${error.message}`);
    }
    return decisive;
  }

  #compare(expr: Binary<"compare", Comparison>, context: Context): boolean {
    const { operator, left, right, at } = expr;
    if (right.kind === "literal") {
      const attribute = asPlainAttribute(left);
      if (attribute) {
        const text = this.#navigator.attribute(context.node, attribute);
        return text !== undefined && this.#values.compareNode(operator, text, right.value, at);
      }
      if (!this.#mayFail.has(expr) && this.#canStopEarly(left)) {
        const accept = (node: XNode): boolean => this.#values.compareNode(operator, node.value, right.value, at);
        return this.#steps.reaches(left.steps, context.node, accept);
      }
    }
    return this.#values.compare(operator, this.#evaluate(left, context), this.#evaluate(right, context), at);
  }

  #evaluatePath(path: Path, context: Context): XNode[] {
    const follow = (start: XNode[]): XNode[] => path.steps.reduce((nodes, step) => this.step(step, nodes), start);
    if (typeof path.from !== "string") return follow(this.#evaluate(path.from, context) as XNode[]);
    const start = path.from === "root" ? this.document.root : context.node;
    // An absolute path has the same result from every node, and a path such as `../X` from all siblings.
    const sharedBy = path.from === "root" ? start : startsAtParent(path) ? start.parent : undefined;
    if (!sharedBy) return follow([start]);
    return cached(tableFor(this.#sharedPaths, path), sharedBy.order, () => follow([start]));
  }
}

/** True for a path such as `../X/@a`. Other axes are excluded, since caching their results could exhaust memory. */
function startsAtParent({ steps }: Path): boolean {
  return steps.every(({ axis }, i) => i === 0 ? axis === "parent" : axis === "child" || axis === "attribute");
}

/** True if this expression can raise an XPath 2.0 type error on some node. */
function mayRaiseTypeError(expr: Expr): boolean {
  const operands = operandsOf(expr);
  const types = operands.map(inferType);
  if (findLiteralAlternatives(expr)) return true;
  if (!types.includes("nodes")) return false;
  if (expr.kind === "compare") return types.includes("number") || types.includes("boolean");
  if (expr.kind === "arithmetic") return true;
  if (expr.kind !== "call" || ["not", "boolean", "count"].includes(expr.name)) return false;
  return operands.some((operand) => inferType(operand) === "nodes" && !selectsAtMostOneNode(operand));
}

function selectsAtMostOneNode(expr: Expr): boolean {
  return expr.kind === "path" && expr.from === "context" &&
    expr.steps.every(({ axis, test }) =>
      axis === "self" || axis === "parent" || (axis === "attribute" && isName(test))
    );
}
