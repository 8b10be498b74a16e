// The syntax tree of an XPath, and functions that inspect it.

export const AXES = [
  "ancestor",
  "ancestor-or-self",
  "attribute",
  "child",
  "descendant",
  "descendant-or-self",
  "following",
  "following-sibling",
  "parent",
  "preceding",
  "preceding-sibling",
  "self",
] as const;
export type Axis = (typeof AXES)[number];

export interface Step {
  axis: Axis;
  /** A name, `*`, `node()`, `text()`, `comment()` or `processing-instruction()`. */
  test: string;
  testAt: number;
  predicates: Expr[];
  /**
   * True if a predicate depends on position, as `[2]` does. Such a step is evaluated for each context node separately.
   */
  positional: boolean;
  /** The step's offsets in the query, including the slashes before it. */
  at: number;
  end: number;
}

export type Comparison = "=" | "!=" | "<" | "<=" | ">" | ">=";
export type Arithmetic = "+" | "-" | "*" | "div" | "mod";
export type ValueType = "nodes" | "string" | "number" | "boolean";

export interface Path {
  kind: "path";
  from: "root" | "context" | Expr;
  steps: Step[];
  at: number;
}

export interface Call {
  kind: "call";
  name: string;
  args: Expr[];
  returns: ValueType;
  at: number;
}

export interface Binary<Kind, Operator> {
  kind: Kind;
  operator: Operator;
  left: Expr;
  right: Expr;
  at: number;
}

export type Expr =
  | Path
  | Call
  | Binary<"compare", Comparison>
  | Binary<"arithmetic", Arithmetic>
  | { kind: "literal"; value: string | number; at: number }
  | { kind: "and" | "or" | "union"; operands: Expr[]; at: number }
  | { kind: "filter"; base: Expr; predicates: Expr[]; at: number; baseEnd: number; end: number };

export function inferType(expr: Expr): ValueType {
  switch (expr.kind) {
    case "path":
    case "union":
    case "filter":
      return "nodes";
    case "call":
      return expr.returns;
    case "literal":
      return typeof expr.value === "string" ? "string" : "number";
    case "arithmetic":
      return "number";
    default:
      return "boolean";
  }
}

/** Returns the parts that are evaluated in the same context as `expr`. Predicates have a context of their own. */
export function operandsOf(expr: Expr): Expr[] {
  switch (expr.kind) {
    case "path":
      return typeof expr.from === "string" ? [] : [expr.from];
    case "filter":
      return [expr.base];
    case "call":
      return expr.args;
    case "literal":
      return [];
    case "compare":
    case "arithmetic":
      return [expr.left, expr.right];
    default:
      return expr.operands;
  }
}

/**
 * Returns the same name as an interned string, which V8 compares by address. Tags are compared for every node of every
 * step, and this saves about a third of the time of a typical XPath.
 */
export function internName(name: string): string {
  return Object.keys({ [name]: true })[0];
}

export function childrenOf(expr: Expr): Expr[] {
  if (expr.kind === "filter") return [expr.base, ...expr.predicates];
  if (expr.kind === "path") return [...operandsOf(expr), ...expr.steps.flatMap((step) => step.predicates)];
  return operandsOf(expr);
}

/** Lists the expression and every expression inside it, outermost first. */
export function listParts(expr: Expr): Expr[] {
  const parts = [expr];
  for (const part of parts) parts.push(...childrenOf(part));
  return parts;
}

export function isPositional(predicate: Expr): boolean {
  return inferType(predicate) === "number" || readsPosition(predicate);
}

function readsPosition(expr: Expr): boolean {
  if (expr.kind === "call" && (expr.name === "position" || expr.name === "last")) return true;
  return operandsOf(expr).some(readsPosition);
}

/** Returns the attribute's name if the expression is exactly `@name`. */
export function asPlainAttribute(expr: Expr): string | undefined {
  if (expr.kind !== "path" || expr.from !== "context" || expr.steps.length !== 1) return undefined;
  const [{ axis, test, predicates }] = expr.steps;
  return axis === "attribute" && predicates.length === 0 && isName(test) ? test : undefined;
}

export function isName(test: string): boolean {
  return test !== "*" && !test.endsWith(")");
}

/** Finds a common mistake: returns the `'a' or 'b'` of a call such as `contains(@text, 'a' or 'b')`. */
export function findLiteralAlternatives(expr: Expr): (Expr & { kind: "and" | "or" | "union" }) | undefined {
  const part = expr.kind === "call" && /^contains$|-with$/.test(expr.name) ? expr.args[1] : undefined;
  const isLogic = part?.kind === "or" || part?.kind === "and";
  return isLogic && part.operands.every(({ kind }) => kind === "literal") ? part : undefined;
}
