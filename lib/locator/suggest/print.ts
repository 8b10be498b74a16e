// Writes a `Query` as a locator. It tries the driver's plain strategies first, then its native query language, and last
// XPath. Each printer returns undefined if its language cannot express the query with exactly the same meaning.
//
// For example, on Android `text=Save` becomes `new UiSelector().text("Save")`. A text with a backslash cannot be
// written in a UiSelector, so it becomes an XPath.
import type { UiElement } from "../../core/element.ts";
import { type Locator, type Using, WIRE_NAMES } from "../../core/locator.ts";
import { perScreen, type Screen } from "../../screen/screen.ts";
import { CSS_CLASS, lookupOf, type Match } from "../match/lookup.ts";
import { CSS_NAME, cssTest, xpathLiteral } from "../syntax/quoting.ts";
import type { Query, QueryStep } from "./query.ts";

/** Turns a step into a predicate on the context node: `Button[@a="b"]` becomes `[self::Button[@a="b"]]`. */
function asFilter(test: string): string {
  return test.startsWith("*") ? test.slice(1) : `[self::${test}]`;
}

function printXPathStep(step: Match & Partial<QueryStep>, screen: Screen): string {
  const { computed, isForeign } = screen.platform.locators;
  const tests = step.where.map(([attr, value]) =>
    attr === CSS_CLASS
      ? `contains(concat(" ", normalize-space(@class), " "), ${xpathLiteral(` ${value} `)})`
      : computed?.[attr]?.xpath(xpathLiteral(value)) ?? `@${attr}=${xpathLiteral(value)}`
  );
  const { part } = step;
  if (part) tests.push(`${part.isStart ? "starts-with" : "contains"}(@${part.attr}, ${xpathLiteral(part.text)})`);
  let name = step.tag ?? "*";
  if (step.tag && (!/^[A-Za-z_][\w.-]*$/.test(name) || (isForeign && hasForeignTag(screen, name)))) {
    name = `*[${isForeign ? "local-name" : "name"}()=${xpathLiteral(name)}]`;
  }
  return name + (tests.length > 0 ? `[${tests.join(" and ")}]` : "") +
    (step.has ? `[.//${printXPathStep(step.has, screen)}]` : "") +
    (step.before ? `[following-sibling::*[1]${asFilter(printXPathStep(step.before, screen))}]` : "") +
    (step.until ? `[following-sibling::${printXPathStep(step.until, screen)}]` : "") +
    (step.position ? `[${step.position}]` : "");
}

/** True if an SVG or MathML element has this tag. A plain XPath name test does not match such an element. */
function hasForeignTag(screen: Screen, tag: string): boolean {
  return lookupOf(screen).someMatch({ tag, where: [] }, "is foreign", screen.platform.locators.isForeign!);
}

export function asXPath({ steps, nth }: Query, screen: Screen): Locator | undefined {
  const path = steps.map((step) => {
    if (step.axis === "parent") return "/..";
    const test = printXPathStep(step, screen);
    return {
      descendant: `//${test}`,
      child: `/${test}`,
      later: `/following-sibling::${test}`,
      next: `/following-sibling::${test}[1]`,
    }[step.axis];
  }).join("");
  if (screen.platform.locators.xpathHazard?.test(path)) return undefined;
  return { using: "xpath", value: nth ? `(${path})[${nth}]` : path };
}

const UI_METHODS: Record<string, string> = {
  "text": "text",
  "content-desc": "description",
  "resource-id": "resourceId",
};

function asUiSelector({ steps: [step, ...more], nth }: Query, element: UiElement, screen: Screen): Locator | undefined {
  if (more.length > 0 || step.has || step.axis !== "descendant" || (step.tag && !element.attrs.class)) return undefined;
  // `instance()` counts the device's live nodes by class. So every match must be a live node, and of the same class.
  const matches = nth ? lookupOf(screen).all(step) : [];
  const differs = (other: UiElement) =>
    screen.platform.locators.onlyXPathSees!(other, "text") ||
    (step.tag !== undefined && other.attrs.class !== matches[0].attrs.class);
  if (nth && lookupOf(screen).someMatch(step, "is not counted by instance()", differs)) return undefined;
  const calls: [string | undefined, string][] = step.where.map(([attr, value]) => [UI_METHODS[attr], value]);
  if (step.tag) calls.unshift(["className", element.attrs.class]);
  const { part } = step;
  if (part) calls.push([UI_METHODS[part.attr]?.concat(part.isStart ? "StartsWith" : "Contains"), part.text]);
  // UiSelector's only escape is \", so a backslash cannot be written safely.
  if (calls.some(([method, value]) => !method || value.includes("\\"))) return undefined;
  const chain = calls.map(([method, value]) => `.${method}("${value.replaceAll('"', '\\"')}")`).join("");
  return { using: WIRE_NAMES.uiautomator, value: `new UiSelector()${chain}${nth ? `.instance(${nth - 1})` : ""}` };
}

/** Writes an NSPredicate. Undefined if a value needs a backslash escape, which some driver versions may not support. */
function printPredicate({ where, part }: Match, type?: string): string | undefined {
  const terms = where.map(([attr, value]) => [attr, "==", value]);
  if (type) terms.unshift(["type", "==", type]);
  if (part) terms.push([part.attr, part.isStart ? "BEGINSWITH" : "CONTAINS", part.text]);
  if (terms.some(([, , value]) => /[\\\n\r]/.test(value) || (value.includes('"') && value.includes("'")))) {
    return undefined;
  }
  return terms.map(([attr, operator, value]) => {
    if (attr === "visible" || attr === "accessible") return `${attr} == ${Number(value === "true")}`;
    return `${attr} ${operator} ${value.includes('"') ? `'${value}'` : `"${value}"`}`;
  }).join(" AND ");
}

function matchesAtSeveralDepths(match: Match, screen: Screen): boolean {
  const lookup = lookupOf(screen);
  const [first] = lookup.all(match);
  return lookup.someMatch(match, "is at another depth", ({ depth }) => depth !== first.depth);
}

function asClassChain({ steps, nth }: Query, element: UiElement, screen: Screen): Locator | undefined {
  const hasTypeKey = "type" in screen.platform.locators.predicate!.types && "type" in element.attrs;
  const [first] = steps;
  if (first.axis !== "descendant") return undefined;
  if (steps.length === 1 && !nth && !first.has && (hasTypeKey || !first.tag)) {
    const value = printPredicate(first, first.tag);
    return value ? { using: WIRE_NAMES.predicate, value } : undefined;
  }
  // A class chain never matches the application element, so the index would be off by one if the query does.
  if (nth && lookupOf(screen).passes(screen.elements[0], first)) return undefined;
  // XCTest may count matches at different depths in another order than the source's.
  if (nth && matchesAtSeveralDepths(steps.at(-1)!, screen)) return undefined;
  const parts: string[] = [];
  for (const step of steps) {
    if ((step.axis !== "descendant" && step.axis !== "child") || step.position || (step.has?.tag && !hasTypeKey)) {
      return undefined;
    }
    const own = printPredicate(step);
    const inner = step.has ? printPredicate(step.has, step.has.tag) : "";
    if (own === undefined || inner === undefined) return undefined;
    parts.push(
      (step.axis === "descendant" ? "**/" : "") + (step.tag ?? "*") + (own && `[\`${own.replaceAll("`", "``")}\`]`) +
        (inner && `[$${inner.replaceAll("$", () => "$$")}$]`),
    );
  }
  return { using: WIRE_NAMES.class_chain, value: parts.join("/") + (nth ? `[${nth}]` : "") };
}

function asCss({ steps, nth }: Query): Locator | undefined {
  const isExpressible = ({ axis, has, position, where, tag }: QueryStep) =>
    (axis === "descendant" || axis === "child") && !has && !position && CSS_NAME.test(tag ?? "any") &&
    where.every(([attr, value]) => CSS_NAME.test(attr === CSS_CLASS ? value : attr));
  if (nth || steps[0].axis !== "descendant" || !steps.every(isExpressible)) return undefined;
  const parts = steps.map(({ axis, tag = "", where, part }) =>
    (axis === "child" ? "> " : "") + (
      tag + where.map(([attr, value]) => attr === CSS_CLASS ? `.${value}` : cssTest(attr, "=", value)).join("") +
        (part ? cssTest(part.attr, part.isStart ? "^=" : "*=", part.text) : "") ||
      "*"
    )
  );
  return { using: WIRE_NAMES.css, value: parts.join(" ") };
}

/** Uses a plain strategy such as `id`, if the driver's search for that value would find no other element. */
function asStrategy({ steps: [step, ...more], nth }: Query, element: UiElement, screen: Screen): Locator | undefined {
  if (more.length > 0 || nth || step.tag || step.has || step.part || step.where.length !== 1) return undefined;
  const [[attr, value]] = step.where;
  for (const [using, strategy] of Object.entries(screen.platform.locators.strategies)) {
    if (strategy.kind !== "equals" || strategy.attr !== attr || strategy.skips?.(element)) continue;
    const isShared = (name: string) => lookupOf(screen).having(name, value).some((other) => other !== element);
    if (strategy.alsoAttrs?.some(isShared)) continue;
    const sent = strategy.spell?.(value, screen.setup) ?? value;
    const [sought, ...others] = strategy.expand?.(sent, screen.setup) ?? [sent];
    if (sought === value && others.every((other) => lookupOf(screen).having(attr, other).length === 0)) {
      return { using: using as Using, value: sent };
    }
  }
  return undefined;
}

const NATIVE_PRINTERS = { "uiselector": asUiSelector, "class chain": asClassChain, "css": asCss };
const isNativeSafe = perScreen(({ mayBeCut, platform, all, setup }) =>
  !mayBeCut && (platform.locators.nativeIsSafe?.(all[0], setup) ?? true)
);

/** Writes the query in the fastest language that has the same meaning: a plain strategy, the native one, or XPath. */
export function printQuery(query: Query, element: UiElement, screen: Screen): Locator | undefined {
  const { native, onlyXPathSees } = screen.platform.locators;
  const { where, part, before } = query.steps.at(-1)!;
  if (
    before || ["", ...where.map(([attr]) => attr), part?.attr ?? ""].some((attr) => onlyXPathSees?.(element, attr))
  ) {
    return asXPath(query, screen);
  }
  return asStrategy(query, element, screen) ??
    (native && isNativeSafe(screen) ? NATIVE_PRINTERS[native](query, element, screen) : undefined) ??
    asXPath(query, screen);
}
