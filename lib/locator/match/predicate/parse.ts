// A recursive-descent parser for NSPredicate format strings. NOT binds most tightly, then AND, then OR.
import { quotePiece, unchecked } from "../shared/problems.ts";
import type { Scanner } from "../shared/scanner.ts";
import type { Scalar } from "./keys.ts";

export type Operand =
  | { kind: "key"; path: string; at: number }
  | { kind: "constant"; value: Scalar; at: number }
  | { kind: "list"; items: Operand[]; at: number };

export interface Comparison {
  kind: "comparison";
  /** In upper case. An operator with two spellings gets the usual one: `=` becomes `==`, and `<>` becomes `!=`. */
  operator: string;
  ignoreCase: boolean;
  ignoreDiacritics: boolean;
  left: Operand;
  right: Operand;
  end: number;
}

export type Predicate =
  | Comparison
  | { kind: "and" | "or"; parts: Predicate[] }
  | { kind: "not"; part: Predicate; at: number; end: number }
  | { kind: "constant"; value: boolean };

const OPERATOR = /==|=<|=>|=|!=|<>|<=|>=|<|>|(?:BEGINSWITH|ENDSWITH|CONTAINS|LIKE|MATCHES|IN|BETWEEN)\b/iy;
const SPELLINGS: Record<string, string> = { "=": "==", "<>": "!=", "=<": "<=", "=>": ">=" };
const CONSTANTS: Record<string, Scalar> = { TRUE: 1, YES: 1, FALSE: 0, NO: 0, NIL: null, NULL: null };
const ESCAPES: Record<string, string> = { "\\": "\\", '"': '"', "'": "'", "n": "\n", "t": "\t", "r": "\r" };
const UNSUPPORTED_OPERAND = /(?:ANY|ALL|SOME|NONE|SELF)\b|[a-z_][\w:]*\s*\(|[$#(]|0[xob]/iy;

const MISTAKES: [found: RegExp, advice: string][] = [
  [/STARTS_?WITH\b/iy, "the operator is BEGINSWITH"],
  [/(?:EQUALS?|IS)\b/iy, "the operator is =="],
  [/NOT\b/iy, "NOT goes before the comparison, as in NOT (name CONTAINS 'x')"],
];

/** Reads an NSPredicate format string to the end of the input. */
export function parsePredicate(input: Scanner): Predicate {
  const predicate = parseOr(input);
  if (!input.atEnd()) throw input.expected("AND, OR or the end");
  return predicate;
}

function parseOr(input: Scanner): Predicate {
  return parseJoined(input, "or", /OR\b|\|\|/iy, () => parseJoined(input, "and", /AND\b|&&/iy, () => parseTerm(input)));
}

function parseJoined(input: Scanner, kind: "and" | "or", separator: RegExp, part: () => Predicate): Predicate {
  const parts = [part()];
  while (input.take(separator)) parts.push(part());
  return parts.length === 1 ? parts[0] : { kind, parts };
}

function parseTerm(input: Scanner): Predicate {
  const at = input.locate(input.start());
  if (input.take(/NOT\b|!/iy)) {
    return { kind: "not", part: input.nested(() => parseTerm(input)), at, end: input.locate(input.lastEnd()) };
  }
  const constant = input.take(/(?:TRUE|FALSE)PREDICATE\b/iy);
  if (constant) return { kind: "constant", value: /^t/i.test(constant) };
  if (input.peek(/\(\s*[\w.]+\s*\)\s*[^\s)]/y) && !input.peek(/\(\s*\w+PREDICATE/iy)) {
    throw unchecked("The local engine lacks parentheses around an operand");
  }
  if (!input.take("(")) return parseComparison(input);
  const inner = input.nested(() => parseOr(input));
  input.expect(")");
  return inner;
}

function parseComparison(input: Scanner): Comparison {
  const left = parseOperand(input);
  const written = input.take(OPERATOR)?.toUpperCase();
  if (!written) {
    const mistake = MISTAKES.find(([found]) => input.peek(found));
    throw mistake ? input.invalid(mistake[1]) : input.expected("an operator such as == or CONTAINS");
  }
  const options = input.take(/\[[cdnl]+\]/iy)?.toLowerCase() ?? "";
  if (/[nl]/.test(options)) throw unchecked("The local engine knows only the options [c] and [d]");
  if (input.peek("[")) throw input.invalid("the options are [c], [d] and [cd], and a list is written {'a', 'b'}");
  return {
    kind: "comparison",
    operator: SPELLINGS[written] ?? written,
    ignoreCase: options.includes("c"),
    ignoreDiacritics: options.includes("d"),
    left,
    right: parseOperand(input),
    end: input.locate(input.lastEnd()),
  };
}

function parseOperand(input: Scanner): Operand {
  const result = parseBareOperand(input);
  if (input.peek(/[-+*/]|\[\s*(?:\d|FIRST|LAST|SIZE)|\./iy)) {
    throw unchecked("The local engine lacks arithmetic, indexing and collection operators in predicates");
  }
  return result;
}

function parseBareOperand(input: Scanner): Operand {
  const at = input.start();
  const offsetInQuery = input.locate(at);
  if (input.peek(/["']/y)) return { kind: "constant", value: parseString(input), at: offsetInQuery };
  if (input.take("{")) return { kind: "list", items: input.nested(() => parseListItems(input)), at: offsetInQuery };
  const unsupported = input.peek(UNSUPPORTED_OPERAND);
  if (unsupported) throw unchecked(`The local engine lacks ${quotePiece(unsupported)} in predicates`);
  const number = input.take(/-?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy);
  if (number) return { kind: "constant", value: Number(number), at: offsetInQuery };
  if (input.peek("@")) throw input.invalid("a predicate key has no `@`");
  if (input.peek("%")) throw input.invalid("a locator has no format arguments. Write the value in quotes");
  const word = input.take(/[a-z_]\w*(?:\.[a-z_]\w*)*/iy);
  if (!word) throw input.expected("a key, a quoted string or a number");
  const upper = word.toUpperCase();
  return upper in CONSTANTS
    ? { kind: "constant", value: CONSTANTS[upper], at: offsetInQuery }
    : { kind: "key", path: word, at: offsetInQuery };
}

function parseListItems(input: Scanner): Operand[] {
  const found: Operand[] = [];
  if (input.take("}")) return found;
  do found.push(parseOperand(input)); while (input.take(","));
  input.expect("}");
  return found;
}

function parseString(input: Scanner): string {
  const quoted = input.take(/"(?:\\[^]|[^"\\])*"|'(?:\\[^]|[^'\\])*'/y);
  if (!quoted) throw input.invalid(`this string has no closing ${input.text[input.at]}`);
  return quoted.slice(1, -1).replace(/\\([^])/gu, (escape, character: string) => {
    if (character in ESCAPES) return ESCAPES[character];
    throw unchecked(`How the device reads ${quotePiece(escape)} in a string is not known. For a backslash, write two`);
  });
}
