// Reports an XPath as unchecked if the page source cannot predict the driver's answer.
import type { Screen } from "../../../screen/screen.ts";
import { CodedProblem } from "../../cause.ts";
import { isLeftOutOfSource } from "../shared/attributes.ts";
import { quotePiece, unchecked } from "../shared/problems.ts";
import { asPlainAttribute, type Expr, findLiteralAlternatives, isName, isPositional, type Step } from "./ast.ts";
import type { Dialect } from "./dialect.ts";
import type { XPathQuery } from "./query.ts";

export function refuseRewritten(query: string, screen: Screen): void {
  for (const pattern of screen.platform.locators.xpath.rewrites ?? []) {
    const found = pattern.exec(query);
    if (found) {
      throw unchecked(`The driver rewrites any XPath that contains ${quotePiece(found[0])}. Spell it another way`);
    }
  }
}

export function refuseUnpredictable({ expr, parts, steps }: XPathQuery, screen: Screen, dialect: Dialect): void {
  if (dialect.isPartial && !isSafeOnPartialEngine(expr, screen)) {
    throw unchecked(
      `${dialect.name} has a partial XPath engine of its own. Only attribute equality (not on x, y, width or height) ` +
        "and /-separated child paths can be judged from the source",
    );
  }
  if (dialect.version2 && !dialect.isMeasured && parts.some(findLiteralAlternatives)) {
    // XPath 2.0 does not turn true into a string.
    throw new CodedProblem("unchecked", { kind: "or_in_argument" });
  }
  if (parts.some(followsAttribute)) throw unchecked("XPath engines differ on following:: from an attribute");
  for (const step of steps) {
    if (step.axis === "attribute" && isLeftOutOfSource(step.test, screen)) {
      throw unchecked(`The device can test @${step.test}, but this source does not show it`);
    }
    if (dialect.html && step.test === "comment()") throw unchecked("The local engine does not keep a page's comments");
    if (dialect.isMeasured && step.axis === "ancestor-or-self" && step.positional) {
      throw unchecked(`${dialect.name} counts positions on ancestor-or-self:: in an order of its own. Use ancestor::`);
    }
  }
}

function followsAttribute(expr: Expr): boolean {
  return expr.kind === "path" &&
    expr.steps.some((step, i) => step.axis === "following" && expr.steps[i - 1]?.axis === "attribute");
}

function isSafeOnPartialEngine(expr: Expr, screen: Screen): boolean {
  const isEquality = (test: Expr): boolean => {
    if (test.kind === "and" || test.kind === "or") return test.operands.every(isEquality);
    if (test.kind !== "compare" || test.operator !== "=" || test.right.kind !== "literal") return false;
    const name = asPlainAttribute(test.left);
    return name !== undefined && typeof test.right.value === "string" && !/^(?:x|y|width|height)$/.test(name) &&
      screen.elements.some((element) => name in element.attrs);
  };
  // `//X[2]` shows up here as a descendant-or-self step.
  const isSafe = ({ axis, test, predicates }: Step): boolean =>
    (axis === "child" || axis === "descendant") && (test === "*" || isName(test)) &&
    predicates.every((each) => isEquality(each) || (axis === "child" && each.kind === "literal" && isPositional(each)));
  return expr.kind === "path" && expr.from === "root" && expr.steps.every(isSafe);
}
