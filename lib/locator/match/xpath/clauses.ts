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
import { alternativesIn, childrenOf, type Expr, isName, isPositional, listParts, type Step } from "./ast.ts";
import { dialectFor } from "./dialect.ts";
import { parseXPath } from "./parse.ts";

const COMPARISONS: Record<string, ValueTest["comparison"]> = {
  "=": "equals",
  "contains": "part",
  "starts-with": "part",
  "ends-with": "part",
  "matches": "pattern",
};

export function parsed(query: string, screen: Screen): ParsedQuery {
  const spans = new Map<Expr, Span>();
  const expr = parseXPath(query, dialectFor(query, screen), spans);
  const reader = new Reader(query, spans);
  return {
    steps: reader.steps(expr),
    rewrites: [...otherRoots(expr, screen), ...reader.indexesOverAll(expr), ...reader.spelledOutAlternatives(expr)],
  };
}

/** The source's wrapper is a step of an absolute path on some drivers, and not on others. */
function otherRoots(expr: Expr, { platform: { wrapper, locators } }: Screen): NonNullable<ParsedQuery["rewrites"]> {
  const first = expr.kind === "path" && expr.from === "root" ? expr.steps[0] : undefined;
  const isWanted = locators.xpath.root === "source";
  if (!first || !wrapper || (first.test === wrapper) === isWanted || (isWanted && first.axis !== "child")) return [];
  const edit = isWanted
    ? { at: first.at, end: first.at, text: `/${wrapper}` }
    : { at: first.at, end: first.end, text: "" };
  return [{ cause: { kind: "wrong_root" }, edits: [edit] }];
}

function literalOf(expr: Expr): string | undefined {
  if (expr.kind === "literal") return String(expr.value);
  const isJoined = expr.kind === "call" && expr.name === "concat" && expr.args.every(({ kind }) => kind === "literal");
  return isJoined ? expr.args.map(literalOf).join("") : undefined;
}

class Reader {
  constructor(private readonly query: string, private readonly spans: Map<Expr, Span>) {}

  steps(expr: Expr): PathStep[] {
    if (expr.kind === "union") {
      return [{ axis: "other", clauses: expr.operands.flatMap((operand) => this.#nested(operand)) }];
    }
    if (expr.kind === "filter") {
      const steps = this.steps(expr.base);
      const last = steps.at(-1);
      last?.clauses.push(...expr.predicates.flatMap((predicate) => this.#clauses(predicate)));
      // The index counts all matches, so the steps no longer say where the element is.
      if (last) last.axis = "other";
      return steps;
    }
    if (expr.kind !== "path") return [];
    const written = expr.steps.filter(({ at, end, axis }) => end > at && axis !== "attribute");
    const own = written.filter(({ axis, predicates }) => axis !== "self" || predicates.length > 0);
    return [...typeof expr.from === "string" ? [] : this.steps(expr.from), ...own.map((step) => this.#step(step))];
  }

  /** `//X[2]` counts among one parent's children, where `(//X)[2]` counts all. */
  indexesOverAll(expr: Expr): NonNullable<ParsedQuery["rewrites"]> {
    return (expr.kind === "path" ? expr.steps : []).flatMap(({ at, predicates }) => {
      const index = predicates.at(-1);
      if (index?.kind !== "literal" || typeof index.value !== "number" || !this.query.startsWith("//", at)) return [];
      const bracket = this.query.lastIndexOf("[", index.at);
      const edits = [{ at: 0, end: 0, text: "(" }, { at: bracket, end: bracket, text: ")" }];
      return [{ cause: { kind: "index_per_parent", index: index.value }, edits }];
    });
  }

  /** `contains(@a, 'x' or 'y')` needs a call for each. */
  spelledOutAlternatives(expr: Expr): NonNullable<ParsedQuery["rewrites"]> {
    const edits = listParts(expr).flatMap((call) => {
      const alternatives = alternativesIn(call);
      if (!alternatives || call.kind !== "call") return [];
      const calls = alternatives.operands.map((each) =>
        `${call.name}(${this.#text(call.args[0])}, ${this.#text(each)})`
      );
      return [{ ...this.spans.get(call)!, text: `(${calls.join(` ${alternatives.kind} `)})` }];
    });
    return edits.length > 0 ? [{ cause: { kind: "or_in_argument" }, edits }] : [];
  }

  #text(expr: Expr): string {
    const { at, end } = this.spans.get(expr)!;
    return this.query.slice(at, end);
  }

  #step({ axis, test, testAt, at, predicates }: Step): PathStep {
    const span = { at: testAt, end: testAt + test.length };
    const respell = (_: string, text: string) => [{ ...span, text }];
    const type: Clause = { ...span, always: "*", test: { attr: TAG, value: test, comparison: "equals", respell } };
    // "The next sibling of this type" rests on its anchor, not on a count.
    const isNext = (each: Expr) => axis === "following-sibling" && each.kind === "literal" && each.value === 1;
    const clauses = predicates.filter((each) => !isNext(each)).flatMap((predicate) => this.#clauses(predicate));
    if (isName(test)) clauses.unshift(type);
    if (axis !== "child" && axis !== "descendant") return { axis: "other", clauses };
    if (axis === "descendant" || this.query.startsWith("//", at)) return { axis: "descendant", clauses };
    const before = (text: string) => ({ at, end: at, text });
    if (this.query[at] !== "/") return { axis, clauses, deepen: before(".//") };
    return { axis, clauses, deepen: before("/"), toSibling: at > 0 ? before("/..") : undefined };
  }

  #nested(expr: Expr): Clause[] {
    return this.steps(expr).flatMap(({ clauses }) => clauses).map((clause) => ({ ...clause, isNested: true }));
  }

  #clauses(expr: Expr): Clause[] {
    if (expr.kind === "and" || expr.kind === "or") return expr.operands.flatMap((operand) => this.#clauses(operand));
    const clause = { ...this.spans.get(expr)!, always: "true()" };
    if (isPositional(expr)) {
      const renumber = (index: number) => ({ ...this.spans.get(expr)!, text: String(index) });
      const place = expr.kind === "literal" ? { index: Number(expr.value), renumber } : {};
      return [{ ...clause, place: { first: 1, ...place } }];
    }
    const nested = this.#nested(expr);
    return nested.length > 0 ? nested : [{ ...clause, ...this.#valueTest(expr) }];
  }

  #valueTest(expr: Expr): Partial<Clause> {
    const comparison = COMPARISONS[expr.kind === "compare" ? expr.operator : expr.kind === "call" ? expr.name : ""];
    const sides = childrenOf(expr);
    const literal = sides.find((side) => literalOf(side) !== undefined);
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
    const [subjectSpan, literalSpan] = [this.spans.get(subject)!, this.spans.get(literal)!];
    const respell = (newAttr: string, value: string) => {
      const text = requoted(value, this.#text(literal));
      if (!text || (isNested && newAttr !== attr)) return undefined;
      const isForText = newAttr.startsWith("#");
      const isSame = newAttr === attr || (isForText && attr === TEXT);
      // A page's text is shown with its spaces squeezed, which a bare `text()` or `.` does not do.
      const needsSubject = !isSame || (isForText && value === literalOf(literal));
      const newSubject = { ...subjectSpan, text: isForText ? "normalize-space()" : `@${newAttr}` };
      return [{ ...literalSpan, text }, ...needsSubject ? [newSubject] : []];
    };
    return {
      isNested,
      test: { attr, value: literalOf(literal)!, comparison: isTransformed ? "pattern" : comparison, respell },
    };
  }
}
