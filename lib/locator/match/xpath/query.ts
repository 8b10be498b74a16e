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
  readonly #text: string;
  readonly #dialectName: string;

  constructor(text: string, dialect: Dialect) {
    this.expr = parseXPath(text, dialect);
    this.parts = listParts(this.expr);
    this.steps = this.parts.flatMap((part) => part.kind === "path" ? part.steps : []);
    this.#text = text;
    this.#dialectName = dialect.name;
  }

  /** A setting that changes a driver's dialect, such as `enforceXPath1`, also changes the dialect's name. */
  isParsedFrom(text: string, dialect: Dialect): boolean {
    return text === this.#text && dialect.name === this.#dialectName;
  }
}

/**
 * The last query that was parsed for each driver. An audit runs one XPath on all its screens in a row, and parsing it
 * again for each screen would make that about four times as slow. Results are the same without this cache.
 */
const lastParsed = new WeakMap<XPathDialect, XPathQuery>();

export function parseOrReuse(text: string, dialect: Dialect, screen: Screen): XPathQuery {
  const rules = screen.platform.locators.xpath;
  const last = lastParsed.get(rules);
  if (last?.isParsedFrom(text, dialect)) return last;
  const query = new XPathQuery(text, dialect);
  lastParsed.set(rules, query);
  return query;
}
