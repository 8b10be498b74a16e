import type { Screen } from "../../../screen/screen.ts";
import { type Expr, isName, partsOf, type Step, stepsOf, typeOf } from "./ast.ts";
import type { Dialect } from "./dialect.ts";
import { documentOf } from "./document.ts";

/** Where this driver departs from what the query's author probably expects. */
export function remarksOn(expr: Expr, screen: Screen, dialect: Dialect): string[] {
  const parts = partsOf(expr);
  return [
    ...new Set([
      ...parts.map((part) => aboutRoot(part, screen, dialect)),
      ...parts.map((part) => aboutOperation(part, dialect)),
      ...stepsOf(expr).map((step) => aboutStep(step, screen, dialect)),
    ]),
  ].filter((remark) => remark !== undefined);
}

function aboutRoot(expr: Expr, screen: Screen, dialect: Dialect): string | undefined {
  if (expr.kind !== "path" || expr.from !== "root" || expr.steps.length === 0) return undefined;
  const [{ axis, test }] = expr.steps;
  const { root } = screen.platform.locators.xpath;
  const top = documentOf(screen).nodes[1]?.name;
  if (root === "below" && test === top) return `Paths start below ${top} on this driver, so leave that step out.`;
  if (dialect.isPartial && axis === "descendant" && test === top) {
    return `On ${dialect.name}, //${top} skips the top element; /${top} selects it.`;
  }
  if (root === "source" && axis === "child" && isName(test) && top === screen.platform.wrapper && test !== top) {
    return `An absolute path starts with /${top} on this driver.`;
  }
}

function aboutOperation(expr: Expr, dialect: Dialect): string | undefined {
  if (expr.kind === "call" && !dialect.version2 && dialect.extensions?.includes(expr.name)) {
    return `${expr.name}() needs WebDriverAgent 13.2 or later; older ones report the XPath as not found.`;
  }
  if (expr.kind !== "compare") return undefined;
  const types = [typeOf(expr.left), typeOf(expr.right)];
  if (types.includes("nodes") && types.includes("boolean")) {
    return dialect.isMeasured
      ? `${dialect.name} compares an attribute's value with true() or false(), where XPath 1.0 tests that it exists; 'true' in quotes works in both.`
      : "Comparing with true() or false() tests that the attribute exists, not its value; put the value in quotes.";
  }
  if (dialect.isMeasured && /[<>]/.test(expr.operator) && !types.includes("number")) {
    return `${dialect.name}'s ${expr.operator} compares these as strings, so "9" comes after "10"; use number() or an unquoted number.`;
  }
}

function aboutStep({ axis, test, positional }: Step, screen: Screen, dialect: Dialect): string | undefined {
  if (test === screen.platform.wrapper && screen.platform.locators.xpath.root !== "source") {
    return `${test} is in the page source but not in the tree that XPath searches, so leave that step out.`;
  }
  if (dialect.isMeasured && positional && axis.startsWith("preceding")) {
    return `${dialect.name} counts ${axis}:: in document order, so [1] is the farthest; (…/${axis}::X)[last()] is the nearest on every engine.`;
  }
  if (dialect.isMeasured && (axis === "following" || axis === "preceding")) {
    return `${axis}:: fails on UiAutomator2 servers before 10.2.1, unless enforceXPath1 is set.`;
  }
  if (axis === "attribute" && isName(test) && !dialect.hasAttribute(test)) {
    return test === "bundleId" || test === "processId"
      ? `@${test} is in the page source but not in the tree that XPath searches.`
      : `This driver provides only the attributes that are spelled with @, so write @${test}.`;
  }
  if (test === "text()" && !dialect.html) {
    return "A native screen has no text nodes, so test an attribute in place of text().";
  }
  if (dialect.html && axis !== "attribute" && /^(?:svg|path|circle|rect|g|use|line|polygon|math)$/.test(test)) {
    return `A browser matches SVG and MathML elements only as *[local-name()="${test}"].`;
  }
}
