// Finds the parts of an XPath that this driver runs differently than its author probably expects. For example,
// `//*[text()="Add"]` is valid on Android but never matches, because a native screen has no text nodes.
import type { Screen } from "../../../screen/screen.ts";
import type { Note, XPathQuirk } from "../../cause.ts";
import { type Expr, inferType, isName, type Step } from "./ast.ts";
import type { Dialect } from "./dialect.ts";
import { documentOf } from "./document.ts";
import type { XPathQuery } from "./query.ts";

type FoundQuirk = [quirk: XPathQuirk, about: string] | undefined;

export function findQuirks({ expr, parts, steps }: XPathQuery, screen: Screen, dialect: Dialect): Note[] {
  return [
    findResultQuirk(expr, dialect),
    ...parts.map((part) => findRootQuirk(part, screen, dialect)),
    ...parts.map((part) => findOperationQuirk(part, dialect)),
    ...steps.map((step) => findStepQuirk(step, screen, dialect)),
  ].flatMap((found) => found ? [{ kind: "xpath_quirk", quirk: found[0], about: found[1], dialect: dialect.name }] : []);
}

function findResultQuirk(expr: Expr, dialect: Dialect): FoundQuirk {
  const last = expr.kind === "path" && dialect.isMeasured ? expr.steps.at(-1) : undefined;
  if (last?.axis === "attribute") return ["not_elements", "attribute"];
}

function findRootQuirk(expr: Expr, screen: Screen, dialect: Dialect): FoundQuirk {
  if (expr.kind !== "path" || expr.from !== "root" || expr.steps.length === 0) return undefined;
  const [{ axis, test }] = expr.steps;
  const { root } = screen.platform.locators.xpath;
  const top = documentOf(screen).nodes[1]?.name;
  if (root === "below" && test === top) return ["below_top", top];
  if (dialect.isPartial && axis === "descendant" && test === top) return ["skips_top", top];
  if (root === "source" && axis === "child" && isName(test) && top === screen.platform.wrapper && test !== top) {
    return ["needs_top", top!];
  }
}

function findOperationQuirk(expr: Expr, dialect: Dialect): FoundQuirk {
  if (expr.kind === "call" && !dialect.version2 && dialect.extensions?.includes(expr.name)) {
    return ["new_function", expr.name];
  }
  const isLogic = expr.kind === "or" || expr.kind === "and";
  if (isLogic && new Set(expr.operands.map(({ kind }) => kind === "literal")).size > 1) return ["bare_text", expr.kind];
  if (expr.kind !== "compare") return undefined;
  const types = [inferType(expr.left), inferType(expr.right)];
  if (types.includes("nodes") && types.includes("boolean")) {
    return [dialect.isMeasured ? "boolean_by_value" : "boolean_by_presence", expr.operator];
  }
  if (dialect.isMeasured && /[<>]/.test(expr.operator) && !types.includes("number")) {
    return ["string_order", expr.operator];
  }
}

function findStepQuirk({ axis, test, positional }: Step, screen: Screen, dialect: Dialect): FoundQuirk {
  if (test === screen.platform.wrapper && screen.platform.locators.xpath.root !== "source") return ["wrapper", test];
  if (dialect.isMeasured && positional && axis.startsWith("preceding")) return ["reversed_axis", axis];
  if (dialect.isMeasured && (axis === "following" || axis === "preceding")) return ["new_axis", axis];
  if (axis === "attribute" && isName(test) && !dialect.hasAttribute(test)) {
    return [test === "bundleId" || test === "processId" ? "unsearched_attribute" : "unspelled_attribute", test];
  }
  if (test === "text()" && !dialect.html) return ["no_text_nodes", test];
  if (dialect.html && axis !== "attribute" && /^(?:svg|path|circle|rect|g|use|line|polygon|math)$/.test(test)) {
    return ["foreign_tag", test];
  }
}
