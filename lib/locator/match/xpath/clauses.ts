// Describes an XPath as steps and clauses for diagnosis, and proposes fixes for three common mistakes.
import type { Screen } from "../../../screen/screen.ts";
import { TAG } from "../lookup.ts";
import {
  type Clause,
  type ParsedQuery,
  type PathStep,
  requoted,
  type Span,
  TEXT,
  type ValueTest,
} from "../shared/parsed_query.ts";
import { childrenOf, type Expr, findLiteralAlternatives, isName, isPositional, listParts, type Step } from "./ast.ts";
import { resolveDialect } from "./dialect.ts";
import { parseXPath } from "./parse.ts";

type Rewrites = NonNullable<ParsedQuery["rewrites"]>;

const COMPARISONS: Record<string, ValueTest["comparison"]> = {
  "=": "equals",
  "contains": "part",
  "starts-with": "part",
  "ends-with": "part",
  "matches": "pattern",
};

export function parsed(query: string, screen: Screen): ParsedQuery {
  const spans = new Map<Expr, Span>();
  const expr = parseXPath(query, resolveDialect(query, screen), spans);
  const reader = new ClauseReader(query, spans);
  return {
    steps: reader.readSteps(expr),
    rewrites: [...fixRoot(expr, screen), ...reader.fixIndexes(expr), ...reader.fixAlternatives(expr)],
  };
}

/**
 * Adds or removes the first step of an absolute path. The page source's wrapper element is part of the path on some
 * drivers (`/hierarchy` on Android), and not on others (`/AppiumAUT` on iOS).
 */
function fixRoot(expr: Expr, { platform: { wrapper, locators } }: Screen): Rewrites {
  const first = expr.kind === "path" && expr.from === "root" ? expr.steps[0] : undefined;
  const needsWrapper = locators.xpath.root === "source";
  if (!first || !wrapper || (first.test === wrapper) === needsWrapper || (needsWrapper && first.axis !== "child")) {
    return [];
  }
  const edit = needsWrapper
    ? { at: first.at, end: first.at, text: `/${wrapper}` }
    : { at: first.at, end: first.end, text: "" };
  return [{ cause: { kind: "wrong_root" }, edits: [edit] }];
}

function evaluateLiteral(expr: Expr): string | undefined {
  if (expr.kind === "literal") return String(expr.value);
  const isJoined = expr.kind === "call" && expr.name === "concat" && expr.args.every(({ kind }) => kind === "literal");
  return isJoined ? expr.args.map(evaluateLiteral).join("") : undefined;
}

class ClauseReader {
  constructor(private readonly query: string, private readonly spans: Map<Expr, Span>) {}

  readSteps(expr: Expr): PathStep[] {
    if (expr.kind === "union") {
      return [{ axis: "other", clauses: expr.operands.flatMap((operand) => this.#readNestedClauses(operand)) }];
    }
    if (expr.kind === "filter") {
      const steps = this.readSteps(expr.base);
      const last = steps.at(-1);
      last?.clauses.push(...expr.predicates.flatMap((predicate) => this.#readClauses(predicate)));
      // In `(//X)[2]` the index counts all matches, so the step's axis does not say where the element is.
      if (last) last.axis = "other";
      return steps;
    }
    if (expr.kind !== "path") return [];
    const written = expr.steps.filter(({ at, end, axis }) => end > at && axis !== "attribute");
    const selecting = written.filter(({ axis, predicates }) => axis !== "self" || predicates.length > 0);
    return [
      ...typeof expr.from === "string" ? [] : this.readSteps(expr.from),
      ...selecting.map((step) => this.#readStep(step)),
    ];
  }

  /** Rewrites `//X[2]`, which counts among one parent's children, as `(//X)[2]`, which counts all matches. */
  fixIndexes(expr: Expr): Rewrites {
    return (expr.kind === "path" ? expr.steps : []).flatMap(({ at, predicates }) => {
      const index = predicates.at(-1);
      if (index?.kind !== "literal" || typeof index.value !== "number" || !this.query.startsWith("//", at)) return [];
      const bracket = this.query.lastIndexOf("[", index.at);
      const edits = [{ at: 0, end: 0, text: "(" }, { at: bracket, end: bracket, text: ")" }];
      return [{ cause: { kind: "index_per_parent", index: index.value }, edits }];
    });
  }

  /** Rewrites `contains(@a, 'x' or 'y')` as `(contains(@a, 'x') or contains(@a, 'y'))`. */
  fixAlternatives(expr: Expr): Rewrites {
    const edits = listParts(expr).flatMap((call) => {
      const alternatives = findLiteralAlternatives(call);
      if (!alternatives || call.kind !== "call") return [];
      const calls = alternatives.operands.map((each) =>
        `${call.name}(${this.#sourceOf(call.args[0])}, ${this.#sourceOf(each)})`
      );
      return [{ ...this.spans.get(call)!, text: `(${calls.join(` ${alternatives.kind} `)})` }];
    });
    return edits.length > 0 ? [{ cause: { kind: "or_in_argument" }, edits }] : [];
  }

  #sourceOf(expr: Expr): string {
    const { at, end } = this.spans.get(expr)!;
    return this.query.slice(at, end);
  }

  #readStep({ axis, test, testAt, at, predicates }: Step): PathStep {
    const span = { at: testAt, end: testAt + test.length };
    const respell = (_: string, text: string) => [{ ...span, text }];
    const type: Clause = { ...span, always: "*", test: { attr: TAG, value: test, comparison: "equals", respell } };
    // `following-sibling::X[1]` means "the next X". It depends on the previous step, so it is not treated as an index.
    const isNext = (each: Expr) => axis === "following-sibling" && each.kind === "literal" && each.value === 1;
    const clauses = predicates.filter((each) => !isNext(each)).flatMap((predicate) => this.#readClauses(predicate));
    if (isName(test)) clauses.unshift(type);
    if (axis !== "child" && axis !== "descendant") return { axis: "other", clauses };
    if (axis === "descendant" || this.query.startsWith("//", at)) return { axis: "descendant", clauses };
    const before = (text: string) => ({ at, end: at, text });
    if (this.query[at] !== "/") return { axis, clauses, deepen: before(".//") };
    return { axis, clauses, deepen: before("/"), toSibling: at > 0 ? before("/..") : undefined };
  }

  #readNestedClauses(expr: Expr): Clause[] {
    return this.readSteps(expr).flatMap(({ clauses }) => clauses).map((clause) => ({ ...clause, isNested: true }));
  }

  #readClauses(expr: Expr): Clause[] {
    if (expr.kind === "and" || expr.kind === "or") {
      return expr.operands.flatMap((operand) => this.#readClauses(operand));
    }
    const clause = { ...this.spans.get(expr)!, always: "true()" };
    if (isPositional(expr)) {
      const renumber = (index: number) => ({ ...this.spans.get(expr)!, text: String(index) });
      const place = expr.kind === "literal" ? { index: Number(expr.value), renumber } : {};
      return [{ ...clause, place: { first: 1, ...place } }];
    }
    const nested = this.#readNestedClauses(expr);
    return nested.length > 0 ? nested : [{ ...clause, ...this.#readValueTest(expr) }];
  }

  #readValueTest(expr: Expr): Partial<Clause> {
    const comparison = COMPARISONS[expr.kind === "compare" ? expr.operator : expr.kind === "call" ? expr.name : ""];
    const sides = childrenOf(expr);
    const literal = sides.find((side) => evaluateLiteral(side) !== undefined);
    let subject = sides.find((side) => side !== literal);
    if (!comparison || !literal || !subject) return {};
    let isTransformed = false;
    for (; subject.kind === "call" && subject.args.length > 0; subject = subject.args[0]) {
      isTransformed ||= !/^(normalize-space|string)$/.test(subject.name);
    }
    const last = subject.kind === "path" ? subject.steps.at(-1) : undefined;
    const isText = last
      ? last.test === "text()" || last.axis === "self"
      : subject.kind === "call" && subject.name === "normalize-space";
    const attr = last?.axis === "attribute" ? last.test : isText ? TEXT : undefined;
    if (!attr) return {};
    const isNested = subject.kind === "path" && subject.steps.length > 1;
    const subjectSpan = this.spans.get(subject)!;
    const literalSpan = this.spans.get(literal)!;
    const respell = (newAttr: string, value: string) => {
      const text = requoted(value, this.#sourceOf(literal));
      if (!text || (isNested && newAttr !== attr)) return undefined;
      const isForText = newAttr.startsWith("#");
      const isSame = newAttr === attr || (isForText && attr === TEXT);
      // We show a page's text with its white space collapsed, so `text()` or `.` must become `normalize-space()`.
      const needsSubject = !isSame || (isForText && value === evaluateLiteral(literal));
      const newSubject = { ...subjectSpan, text: isForText ? "normalize-space()" : `@${newAttr}` };
      return [{ ...literalSpan, text }, ...needsSubject ? [newSubject] : []];
    };
    return {
      isNested,
      test: { attr, value: evaluateLiteral(literal)!, comparison: isTransformed ? "pattern" : comparison, respell },
    };
  }
}
