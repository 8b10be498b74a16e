// How the XCUITest driver rewrites a locator, and how WebDriverAgent then resolves it.
import { selectClassChain } from "../locators/class_chain.ts";
import { compilePredicate } from "../locators/predicate.ts";
import { selectXPath } from "../locators/xpath.ts";
import { descendants, selfAndDescendants, withAttribute } from "../tree.ts";

const PREFIX = "XCUIElementType";
const ENDS_IN_VIEW = ["ScrollView", "CollectionView", "TextView", "WebView"];
const SCROLLABLE = ["ScrollView", "Table", "CollectionView", "WebView"].map((name) => PREFIX + name);

/** Converts a UIAutomation class name to XCTest's: TableView becomes XCUIElementTypeTable. */
function toElementType(name) {
  const losesView = !ENDS_IN_VIEW.includes(name) && name.indexOf("View") === name.length - "View".length;
  return PREFIX + (losesView ? name.replace("View", "") : name);
}

function matchXPath(query, root, scope) {
  if (/\/\/\*\[@scrollable\s*=\s*(['"])true\1\]/.test(query)) {
    return descendants(root).filter(({ tag }) => SCROLLABLE.includes(tag));
  }
  const rewritten = query.replace(/(?<=^|\/)UIA([^[/]+)/g, (_, name) => toElementType(name)).replaceAll(
    `${PREFIX}Any`,
    "*",
  );
  const exposes = (name) =>
    name !== "bundleId" && name !== "processId" && (query.includes(`@${name}`) || query.includes("@*"));
  return selectXPath(root, rewritten, { scope: scope ?? root, exposes });
}

/** Throws on a malformed locator. */
export function lookUp({ using, value, root, scope }) {
  const pool = selfAndDescendants(scope ?? root);
  if (using === "xpath") return matchXPath(value, root, scope);
  if (using === "-ios predicate string") return pool.filter(compilePredicate(value));
  if (using === "-ios class chain") return selectClassChain(scope ?? root, value);
  if (using !== "class name") return withAttribute(pool, "name", value);
  const name = value.replace(/^UIA/, "");
  return withAttribute(pool, "type", name.startsWith(PREFIX) ? name : toElementType(name));
}
