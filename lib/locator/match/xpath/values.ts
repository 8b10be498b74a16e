import type { Budget } from "../shared/budget.ts";
import { invalidAt, unchecked } from "../shared/problems.ts";
import type { Arithmetic, Comparison } from "./ast.ts";
import type { Dialect } from "./dialect.ts";
import type { XNode } from "./document.ts";

export type Scalar = string | number | boolean;
/** Node sets are in document order, without duplicates. */
export type Value = Scalar | XNode[];

const DECIMAL = /^[ \t\r\n]*-?(?:\d+(?:\.\d*)?|\.\d+)([eE][+-]?\d+)?[ \t\r\n]*$/;
const MIRRORED: Record<Comparison, Comparison> = { "=": "=", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<=" };

export function isTrue(value: Value): boolean {
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

/** XPath's conversions and operators. Most differences between XPath 1.0 and 2.0 engines are handled here. */
export class Values {
  constructor(private readonly dialect: Dialect, private readonly budget: Budget) {}

  string(value: Value, at: number): string {
    if (typeof value === "number") return formatNumber(value);
    if (!Array.isArray(value)) return this.budget.read(String(value));
    return this.budget.read(this.single(value, at)?.value ?? "");
  }

  number(value: Value, at: number): number {
    if (typeof value === "number" || typeof value === "boolean") return Number(value);
    const text = this.string(value, at);
    const match = DECIMAL.exec(text);
    if (this.dialect.version2 && /^\s*(?:\+[\d.]+|-?INF|NaN)\s*$/.test(text)) {
      throw this.createVersionProblem("Such a number");
    }
    return match && (this.dialect.exponents || !match[1]) ? Number(text) : NaN;
  }

  /** Returns the node that a function uses from a node set. XPath 1.0 takes the first, and 2.0 allows only one. */
  single(nodes: XNode[], at: number): XNode | undefined {
    if (nodes.length > 1 && this.dialect.version2) {
      throw this.#createTypeError(
        at,
        "a function is given several nodes, where XPath 1.0 would use the first",
        "Move the test into the step, as in a[contains(@text, 'x')]",
      );
    }
    return nodes[0];
  }

  arithmetic(operator: Arithmetic, left: Value, right: Value, at: number): number {
    const a = this.operand(left, at);
    const b = this.operand(right, at);
    if (operator === "+") return a + b;
    if (operator === "-") return a - b;
    if (operator === "*") return a * b;
    if (b === 0 && this.dialect.version2) throw this.createVersionProblem("Division by zero");
    return operator === "div" ? a / b : a % b;
  }

  /** Converts an operand of arithmetic to a number. XPath 2.0 accepts only a number or a numeric attribute. */
  operand(value: Value, at: number): number {
    const number = this.number(value, at);
    if (!this.dialect.version2 || typeof value === "number" || (Array.isArray(value) && !isNaN(number))) return number;
    throw this.createVersionProblem("Arithmetic on something that is not a number");
  }

  compare(operator: Comparison, left: Value, right: Value, at: number): boolean {
    if (Array.isArray(left)) {
      if (Array.isArray(right)) return this.#compareSets(operator, left, right, at);
      if (typeof right === "boolean" && !this.dialect.isMeasured) {
        if (this.dialect.version2) throw this.createVersionProblem("Comparing an attribute with true() or false()");
        return this.compare(operator, left.length > 0, right, at);
      }
      return left.some((node) => this.compareNode(operator, node.value, right, at));
    }
    if (Array.isArray(right)) return this.compare(MIRRORED[operator], right, left, at);
    if (this.dialect.version2) {
      if (typeof left !== typeof right) {
        throw this.createVersionProblem(`Comparing a ${typeof left} with a ${typeof right}`);
      }
      if (typeof left === "string") return this.compareNode(operator, left, right, at);
    }
    if (operator === "=" || operator === "!=") {
      if (typeof left === "boolean" || typeof right === "boolean") {
        return applyComparison(operator, isTrue(left), isTrue(right));
      }
      if (typeof left === "string" && typeof right === "string") return applyComparison(operator, left, right);
    }
    return applyComparison(operator, this.number(left, at), this.number(right, at));
  }

  /** Compares one node's string value. */
  compareNode(operator: Comparison, text: string, other: Scalar, at: number): boolean {
    this.budget.spend();
    if (typeof other === "boolean") {
      if (!/^(?:true|false|1|0)$/.test(text)) throw this.createVersionProblem("Comparing text with true() or false()");
      return applyComparison(operator, text === "true" || text === "1", other);
    }
    if (typeof other === "string") {
      if (operator === "=" || operator === "!=" || this.dialect.isMeasured) {
        return applyComparison(operator, text, other);
      }
      if (this.dialect.version2) throw this.createVersionProblem(`${operator} between strings`);
    }
    const number = this.number(text, at);
    if (isNaN(number) && this.dialect.version2) {
      throw this.#createTypeError(
        at,
        "a number is compared with an attribute that is not numeric on some element",
        "Put the number in quotes, or use number(@attribute)",
      );
    }
    return applyComparison(operator, number, this.number(other, at));
  }

  createVersionProblem(what: string): Error {
    return unchecked(`${what} differs between XPath 1.0 and the 2.0 engine of ${this.dialect.name}`);
  }

  #compareSets(operator: Comparison, left: XNode[], right: XNode[], at: number): boolean {
    if (operator === "=" && left.length > 1 && right.length > 1) {
      const values = new Set(right.map((node) => this.budget.read(node.value)));
      return left.some((node) => values.has(this.budget.read(node.value)));
    }
    return left.some((a) => right.some((b) => this.compareNode(operator, this.budget.read(a.value), b.value, at)));
  }

  #createTypeError(at: number, what: string, fix: string): Error {
    return this.dialect.isMeasured
      ? invalidAt(at, `${this.dialect.name}'s XPath 2.0 engine fails on this screen because ${what}. ${fix}`)
      : unchecked(`The XPath 2.0 engine of ${this.dialect.name} may fail because ${what}. ${fix}`);
  }
}

function applyComparison<T extends Scalar>(operator: Comparison, a: T, b: T): boolean {
  switch (operator) {
    case "=":
      return a === b;
    case "!=":
      return a !== b;
    case "<":
      return a < b;
    case "<=":
      return a <= b;
    case ">":
      return a > b;
    case ">=":
      return a >= b;
  }
}

function formatNumber(number: number): string {
  const text = String(number);
  // Engines agree only on short decimals. They differ in where they round and where they switch to an exponent.
  if (Number.isFinite(number) && !/^-?(?!0\.0{4})\d{1,6}(?:\.\d{1,8})?$/.test(text)) {
    throw unchecked("XPath engines differ on how they write a long number as a string. Put the number in quotes");
  }
  return text;
}
