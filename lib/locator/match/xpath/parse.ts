// A recursive-descent parser for XPath 1.0. XPath 2.0 syntax is recognised but not parsed: it is reported as invalid if
// the driver has XPath 1.0, and as unchecked if the driver has 2.0.
import type { Span } from "../shared/parsed_query.ts";
import { quotePiece, unchecked } from "../shared/problems.ts";
import { Scanner } from "../shared/scanner.ts";
import {
  type Arithmetic,
  AXES,
  type Axis,
  type Comparison,
  type Expr,
  inferType,
  internName,
  isPositional,
  type Step,
} from "./ast.ts";
import type { Dialect } from "./dialect.ts";
import { checkCall } from "./signatures.ts";

const NAME_CHAR = String.raw`[\p{L}\p{M}\p{N}_.·-]`;
const LOCAL_NAME = String.raw`[\p{L}_]${NAME_CHAR}*`;
const NAME = new RegExp(`${LOCAL_NAME}(?::(?:${LOCAL_NAME}|\\*))?`, "uy");
const AXIS = new RegExp(`${LOCAL_NAME}(?=\\s*::)`, "uy");
const FUNCTION = new RegExp(`${LOCAL_NAME}(?::${LOCAL_NAME})?(?=\\s*\\()`, "uy");
const NODE_TYPE = /(?:node|text|comment|processing-instruction)(?=\s*\()/y;
const STEP_START = /[\p{L}_*@.]/uy;
const NUMBER = /\d+(?:\.\d*)?|\.\d+/y;

const keywordPattern = (list: string): RegExp => new RegExp(`(?:${list})(?!${NAME_CHAR})`, "uy");
const OR = keywordPattern("or");
const AND = keywordPattern("and");
/** The binary operators, from the lowest precedence to the highest. */
const BINARY_LEVELS: [kind: "compare" | "arithmetic", operator: RegExp][] = [
  ["compare", /!=|=/y],
  ["compare", /<=|>=|<(?!<)|>(?!>)/y],
  ["arithmetic", /[+-]/y],
  ["arithmetic", new RegExp(`\\*|${keywordPattern("div|mod").source}`, "uy")],
];

const VERSION_2_OPERATOR = keywordPattern(
  "eq|ne|lt|le|gt|ge|is|to|idiv|union|intersect|except|instance|treat|cast|castable",
);
const VERSION_2_START =
  /(?:for|some|every)(?=\s*\$)|(?:if|element|attribute|document-node|schema-element|schema-attribute)(?=\s*\()|\(:|\(\s*\)|\+|\*:(?!:)/y;

const MISTAKES: [found: RegExp, advice: string][] = [
  [/&&|AND\b/y, "write `and`, in lower case"],
  [/OR\b/y, "write `or`, in lower case"],
  [/\$/y, "`$` cannot be part of a tag. Write `.` in its place, or test @class"],
];

/** Parses a query. The offsets of each operand are added to `spans`. */
export function parseXPath(query: string, dialect: Dialect, spans = new Map<Expr, Span>()): Expr {
  return new Parser(new Scanner(query), dialect, spans).query();
}

/** Most methods are named after the grammar rule that they read. */
class Parser {
  constructor(
    private readonly input: Scanner,
    private readonly dialect: Dialect,
    private readonly spans: Map<Expr, Span>,
  ) {}

  query(): Expr {
    const expr = this.expression();
    if (!this.input.atEnd()) throw this.unexpected("an operator or the end");
    if (inferType(expr) !== "nodes") {
      throw this.input.invalid(`the expression gives a ${inferType(expr)}, not elements. Put the test in //*[…]`, 0);
    }
    return expr;
  }

  private expression(): Expr {
    return this.input.nested(() => this.list("or", OR, () => this.list("and", AND, () => this.binary(0))));
  }

  private list(kind: "and" | "or" | "union", separator: RegExp | string, operand: () => Expr): Expr {
    const at = this.input.start();
    const operands: Expr[] = [];
    do {
      const start = this.input.start();
      operands.push(operand());
      this.spans.set(operands.at(-1)!, { at: start, end: this.input.lastEnd() });
    } while (this.input.take(separator));
    if (operands.length === 1) return operands[0];
    if (kind === "union") operands.forEach((each) => this.requireNodes(each, "`|` joins paths. Use `or` for tests"));
    return { kind, operands, at };
  }

  private binary(level: number): Expr {
    return level === BINARY_LEVELS.length ? this.unary() : this.continueBinary(level, this.binary(level + 1));
  }

  /** Reads the rest of `a + b + c`. Each operator makes the tree deeper, so each counts towards the nesting limit. */
  private continueBinary(level: number, left: Expr): Expr {
    const [kind, pattern] = BINARY_LEVELS[level];
    const at = this.input.start();
    if (this.input.peek("==")) throw this.input.invalid("XPath compares with a single `=`");
    const operator = this.input.take(pattern);
    if (!operator) return left;
    const right = this.binary(level + 1);
    const joined: Expr = kind === "compare"
      ? { kind, operator: operator as Comparison, left, right, at }
      : { kind, operator: operator as Arithmetic, left, right, at };
    return this.input.nested(() => this.continueBinary(level, joined));
  }

  private unary(): Expr {
    const at = this.input.start();
    if (!this.input.take("-")) return this.list("union", "|", () => this.path());
    const right = this.input.nested(() => this.unary());
    return { kind: "arithmetic", operator: "*", left: { kind: "literal", value: -1, at }, right, at };
  }

  private path(): Expr {
    const { input } = this;
    const at = input.start();
    this.refuseVersion2(VERSION_2_START);
    if (input.peek("/")) {
      if (!input.take(/\/(?!\s*[\p{L}_*@./(])/uy)) return { kind: "path", from: "root", steps: this.steps([]), at };
      return { kind: "path", from: "root", steps: [], at };
    }
    const primary = this.primary();
    if (!primary) return { kind: "path", from: "context", steps: this.steps([this.step(at)]), at };
    const baseEnd = input.at;
    if (input.peek(/[[/]/y)) this.requireNodes(primary, "only a path can be followed by `[` or `/`");
    const predicates = this.predicates();
    const from: Expr = predicates.length > 0
      ? { kind: "filter", base: primary, predicates, at, baseEnd, end: input.at }
      : primary;
    return input.peek("/") ? { kind: "path", from, steps: this.steps([]), at } : from;
  }

  private steps(steps: Step[]): Step[] {
    while (this.input.peek("/")) {
      const at = this.input.at;
      const isDeep = this.input.take(/\/\/?/y) === "//";
      const step = this.step(at);
      if (isDeep && step.axis === "child" && !step.positional) {
        // Without a position, `//X` selects the same nodes as `descendant::X`, which takes one pass.
        steps.push({ ...step, axis: "descendant" });
      } else {
        if (isDeep) {
          steps.push({
            axis: "descendant-or-self",
            test: "node()",
            testAt: at,
            predicates: [],
            positional: false,
            at,
            end: at,
          });
        }
        steps.push(step);
      }
    }
    return steps;
  }

  private step(at: number): Step {
    const { input } = this;
    this.refuseVersion2(VERSION_2_START);
    this.refuseVersion2(/\(/y, "A parenthesis as a step");
    if (!input.peek(STEP_START)) throw input.expected("a tag, `*` or an attribute");
    const dots = input.take(/\.\.?/y);
    if (dots) this.requireVersion2ForPredicate(dots);
    const axis = dots ? (dots === "." ? "self" : "parent") : this.axis();
    const testAt = input.start();
    const test = dots ? "node()" : internName(this.nodeTest());
    const predicates = this.predicates();
    return { axis, test, testAt, predicates, positional: predicates.some(isPositional), at, end: input.at };
  }

  private requireVersion2ForPredicate(dots: string): void {
    if (this.dialect.version2 || !this.input.peek("[")) return;
    throw this.input.invalid(
      `XPath 1.0 allows no predicate after \`${dots}\`. Use ${dots === "." ? "self" : "parent"}::*[…]`,
    );
  }

  private axis(): Axis {
    if (this.input.take("@")) return "attribute";
    const at = this.input.at;
    const name = this.input.take(AXIS);
    if (!name) return "child";
    this.input.expect("::");
    if (name === "namespace") throw unchecked("The local engine lacks the namespace axis");
    const axis = AXES.find((known) => known === name);
    if (!axis) throw this.input.invalid(`${quotePiece(name)} is not an axis. The axes are ${AXES.join(", ")}`, at);
    return axis;
  }

  private nodeTest(): string {
    const { input } = this;
    this.refuseVersion2(VERSION_2_START);
    const type = input.take(NODE_TYPE);
    if (type) {
      input.expect("(");
      if (type === "processing-instruction" && input.peek(/["']/y)) this.string();
      input.expect(")");
      return `${type}()`;
    }
    this.refuseVersion2(FUNCTION, "A function as a step");
    const name = input.take("*") ?? input.take(NAME);
    if (!name) throw input.expected("a name or `*`");
    if (name.includes(":")) {
      throw unchecked(`The local engine lacks namespaces, so it cannot judge ${quotePiece(name)}`);
    }
    return name;
  }

  private predicates(): Expr[] {
    const predicates: Expr[] = [];
    while (this.input.take("[")) {
      predicates.push(this.expression());
      this.close("]");
    }
    return predicates;
  }

  private primary(): Expr | undefined {
    const { input } = this;
    const at = input.at;
    if (input.peek("$")) throw input.invalid("a locator has no variables. Write the value in quotes");
    if (input.peek(/["']/y)) return { kind: "literal", value: this.string(), at };
    const number = input.take(NUMBER);
    if (number) {
      const exponent = this.dialect.exponents ? input.takeHere(/[eE][+-]?\d+/y) : undefined;
      return { kind: "literal", value: Number(number + (exponent ?? "")), at };
    }
    if (input.take("(")) {
      const inner = this.expression();
      this.close(")");
      return inner;
    }
    const name = input.peek(NODE_TYPE) ? undefined : input.take(FUNCTION);
    return name ? checkCall(name, this.arguments(), at, this.dialect) : undefined;
  }

  private arguments(): Expr[] {
    const args: Expr[] = [];
    this.input.expect("(");
    if (this.input.take(")")) return args;
    do args.push(this.expression()); while (this.input.take(","));
    this.close(")");
    return args;
  }

  private string(): string {
    const { input } = this;
    let value = "";
    const quote = input.text[input.at];
    while (true) {
      const piece = input.takeHere(/"[^"]*"|'[^']*'/y);
      if (!piece) throw input.invalid(`this string has no closing ${quote}`);
      value += piece.slice(1, -1);
      if (input.text[input.at] !== quote) break;
      if (!this.dialect.isMeasured) {
        throw this.createVersion2Problem("A doubled quote", ". Use the other quote, or concat()");
      }
      value += quote;
    }
    if (value.endsWith("\\") && /^(?!and|or)\p{L}/u.test(input.text.slice(input.at))) {
      throw input.invalid("XPath has no backslash escapes. Use the other quote, or concat()", input.at - 2);
    }
    return value;
  }

  private close(bracket: string): void {
    if (!this.input.take(bracket)) throw this.unexpected(quotePiece(bracket));
  }

  private unexpected(wanted: string): Error {
    const operator = this.input.peek(VERSION_2_OPERATOR) ?? this.input.peek(/,|<<|>>|\(:/y);
    if (operator) return this.createVersion2Problem(quotePiece(operator));
    const mistake = MISTAKES.find(([found]) => this.input.peek(found));
    return mistake ? this.input.invalid(mistake[1]) : this.input.expected(wanted);
  }

  private requireNodes(expr: Expr, why: string): void {
    if (inferType(expr) !== "nodes") throw this.input.invalid(why, expr.at);
  }

  private refuseVersion2(pattern: RegExp, what?: string): void {
    const found = this.input.peek(pattern);
    if (found) throw this.createVersion2Problem(what ?? quotePiece(found));
  }

  private createVersion2Problem(what: string, fix = ""): Error {
    return this.dialect.version2
      ? unchecked(`${what} is XPath 2.0 syntax that the local engine lacks${fix}`)
      : this.input.invalid(`${what} is XPath 2.0 syntax, and ${this.dialect.name} has XPath 1.0${fix}`);
  }
}
