// Compiles a parsed NSPredicate into a function that tests an element.
//
// `BETWEEN` and `IN` are rewritten as simpler comparisons, and `LIKE` as a regular expression. For example, `name IN
// {'a', 'b'}` becomes `name == 'a' OR name == 'b'`. Where the device's behaviour is not known, as when a string is
// compared with a number, the predicate is reported as unchecked.
import type { UiElement } from "../../../core/element.ts";
import type { Screen } from "../../../screen/screen.ts";
import type { Budget } from "../shared/budget.ts";
import { allOf, type Answer, anyOf, negate } from "../shared/answer.ts";
import { invalidAt, unchecked } from "../shared/problems.ts";
import { compileRegex, type TextTest } from "../shared/regex.ts";
import { type Key, resolveKey, type Scalar } from "./keys.ts";
import type { Comparison, Operand, Predicate } from "./parse.ts";

export type ElementTest = (element: UiElement) => Answer;

/** Reads one side of a comparison from an element. */
interface Reader {
  type: Key["type"] | "nil";
  read: Key["read"];
}

const ORDERINGS: Record<string, (a: number, b: number) => boolean> = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

const SEARCHES: Record<string, (text: string, part: string) => boolean> = {
  BEGINSWITH: (text, part) => text.startsWith(part),
  ENDSWITH: (text, part) => text.endsWith(part),
  CONTAINS: (text, part) => text.includes(part),
};

const NON_ASCII = /[^\0-~]/;

/** Turns parsed predicates into tests for the elements of one screen. */
export class PredicateCompiler {
  constructor(private readonly screen: Screen, private readonly budget: Budget) {}

  compile(predicate: Predicate): ElementTest {
    switch (predicate.kind) {
      case "constant":
        return () => predicate.value;
      case "not": {
        const test = this.compile(predicate.part);
        return (element) => negate(test(element));
      }
      case "and":
      case "or": {
        const tests = predicate.parts.map((part) => this.compile(part));
        const combine = predicate.kind === "and" ? allOf : anyOf;
        return (element) => {
          this.budget.spend(tests.length);
          return combine(tests, (test) => test(element));
        };
      }
      case "comparison":
        return this.#compileComparison(predicate);
    }
  }

  #compileComparison(comparison: Comparison): ElementTest {
    const { operator, left, right } = comparison;
    if (operator === "BETWEEN") {
      if (right.kind !== "list" || right.items.length !== 2) throw invalidAt(right.at, "BETWEEN takes {low, high}");
      const parts = right.items.map((bound, i) => ({ ...comparison, operator: i === 0 ? ">=" : "<=", right: bound }));
      return this.compile({ kind: "and", parts });
    }
    if (operator === "IN") {
      if (right.kind !== "list") return this.compile({ ...comparison, operator: "CONTAINS", left: right, right: left });
      // This reports an unknown key even if the list is empty.
      this.#compileOperand(left);
      return this.compile({
        kind: "or",
        parts: right.items.map((item) => ({ ...comparison, operator: "==", right: item })),
      });
    }
    const a = this.#compileOperand(left);
    const b = this.#compileOperand(right);
    const test = this.#compileOperator(comparison, a.type, b.type);
    return (element) => {
      this.budget.spend();
      return test(a.read(element), b.read(element));
    };
  }

  #compileOperand(operand: Operand): Reader {
    if (operand.kind === "key") return resolveKey(operand.path, operand.at, this.screen);
    if (operand.kind === "list") throw unchecked("The local engine takes a list only after IN or BETWEEN");
    const { value } = operand;
    return { type: value === null ? "nil" : typeof value === "string" ? "string" : "number", read: () => value };
  }

  #compileOperator(comparison: Comparison, ...types: Reader["type"][]): (a: Scalar, b: Scalar) => Answer {
    const { operator } = comparison;
    if (types.includes("string") && (types.includes("number") || types.includes("boolean"))) {
      throw unchecked(
        types.includes("boolean")
          ? "A boolean key is compared with a string, which is not expected to match. Write 1 or 0, without quotes"
          : "A string is compared with a number, and the device may not convert it. Quote values of text keys only",
      );
    }
    const fold = (text: string): string => applyOptions(this.budget.read(text), comparison);
    if (operator === "==" || operator === "!=") {
      const key = (value: Scalar): Scalar => typeof value === "string" ? fold(value) : value;
      return (a, b) => (key(a) === key(b)) === (operator === "==");
    }
    if (operator in ORDERINGS) {
      if (types.includes("string")) throw unchecked(`The local engine applies ${operator} to numbers only`);
      return (a, b) => a !== null && b !== null && ORDERINGS[operator](a as number, b as number);
    }
    if (types.some((type) => type !== "string")) {
      throw unchecked(`The local engine applies ${operator} to strings only`);
    }
    if (operator in SEARCHES) {
      return (a, b) => a !== null && b !== null && search(operator, fold(a as string), fold(b as string));
    }
    const matches = this.#compilePattern(comparison);
    return (a) => a !== null && matches(a as string);
  }

  #compilePattern({ operator, right, ignoreCase, ignoreDiacritics }: Comparison): TextTest {
    if (right.kind !== "constant") {
      throw unchecked(`The local engine evaluates ${operator} only with a literal pattern`);
    }
    const isGlob = operator === "LIKE";
    const source = ignoreDiacritics ? removeDiacritics(right.value as string) : right.value as string;
    const test = compileRegex(
      isGlob ? globToRegex(source) : source,
      { at: right.at, ignoreCase, dotAll: isGlob },
      this.budget,
    );
    if (!ignoreDiacritics) return test;
    if (isGlob) return (text) => test(removeDiacritics(text));
    const isPlain = !NON_ASCII.test(right.value as string);
    return (text) => isPlain && !NON_ASCII.test(text) ? test(text) : "The effect of [d] on MATCHES is not known";
  }
}

function search(operator: string, text: string, part: string): Answer {
  if (part === "") return `The device's answer to ${operator} with an empty string is not known`;
  const answer = SEARCHES[operator](text, part);
  if (!NON_ASCII.test(text + part) || answer === SEARCHES[operator](text.normalize(), part.normalize())) return answer;
  return "The answer depends on whether the device equates composed and decomposed accents. Add [d]";
}

/** Applies the options `[c]` (ignore case) and `[d]` (ignore diacritics) to a text. */
function applyOptions(text: string, { ignoreCase, ignoreDiacritics }: Comparison): string {
  if (ignoreDiacritics) text = removeDiacritics(text);
  // Converting to upper case makes ß equal to ss, and the two lower-case sigmas equal to each other.
  return ignoreCase ? text.toLowerCase().toUpperCase().normalize() : text;
}

function removeDiacritics(text: string): string {
  return text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").normalize();
}

function globToRegex(glob: string): string {
  return glob.replace(/\\[*?\\]|\*+|[?.+^$()[\]{}|\\]/g, (piece) => {
    if (piece.startsWith("*")) return ".*";
    return piece === "?" ? "." : piece.length === 2 ? piece : `\\${piece}`;
  });
}
