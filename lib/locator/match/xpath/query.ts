import type { XPathDialect } from "../../../platform/locator_rules.ts";
import type { Screen } from "../../../screen/screen.ts";
import { type Expr, listParts, type Step } from "./ast.ts";
import type { Dialect } from "./dialect.ts";
import { parseXPath } from "./parse.ts";

/** An XPath, parsed for one dialect. It holds nothing about a screen, so it can be run on any number of screens. */
export class XPathQuery {
  readonly expr: Expr;
  /** `expr` and every expression inside it, outermost first. */
  readonly parts: readonly Expr[];
  /** The steps of every path in the query, including the paths in predicates. */
  readonly steps: readonly Step[];

  constructor(text: string, dialect: Dialect) {
    this.expr = parseXPath(text, dialect);
    this.parts = listParts(this.expr);
    this.steps = this.parts.flatMap((part) => part.kind === "path" ? part.steps : []);
  }
}

/**
 * The last query that was parsed for each driver. An audit runs one XPath on all its screens in a row, and parsing it
 * again for each screen would make that about four times as slow. Results are the same without this cache.
 */
const lastParsed = new WeakMap<XPathDialect, { text: string; overrides: string; query: XPathQuery }>();

export function parseOrReuse(text: string, dialect: Dialect, { platform, setup }: Screen): XPathQuery {
  const rules = platform.locators.xpath;
  // A setting such as `enforceXPath1` changes which queries are valid, so what it overrides is part of the key.
  const overrides = JSON.stringify(rules.underSettings?.(setup.settings) ?? {});
  const last = lastParsed.get(rules);
  if (last?.text === text && last.overrides === overrides) return last.query;
  const query = new XPathQuery(text, dialect);
  lastParsed.set(rules, { text, overrides, query });
  return query;
}
