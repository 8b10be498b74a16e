// Constant folding: works out the strings that an expression may be, without running the code.
//
// Input: an expression, and the calls through which its function was entered.
// Output: each possible string as a list of pieces. A value that only a run can tell is a piece with no text.
// Steps: resolve the expression to its values; then fold the parts of each join, and the operands of each string call.
// Example: with `APP = "shop"`, `f"{APP}:id/{name}"` is "shop", ":id/" and an unknown piece for `name`.
import { REPLACEMENT_CHARACTER } from "../../core/decode.ts";
import { type Collection, type Expr, sourceOf, type Text, writtenAs } from "../code/model.ts";
import type { Flow } from "./flow.ts";
import { isTrim } from "./library_calls.ts";
import { concatenate, type Piece, type Strings, TooLarge, unknownPiece, withText } from "./pieces.ts";
import type { Resolved } from "./resolved.ts";
import { foldCall } from "./string_calls.ts";

/** How deeply joins and string calls may nest. */
const MAX_DEPTH = 20;
/** How many operands are folded for one expression, and how many values they may have in all. */
const MAX_OPERANDS = 1000;
const MAX_VALUES = 50_000;

const isNumber = ({ expr, text }: Piece) => expr.kind === "text" && expr.isNumber === true && text !== undefined;

/** True for a literal with bytes that are not UTF-8. Its value depends on an encoding that we do not know. */
const isUndecoded = (literal: Text) =>
  sourceOf(literal).hasUnknownEncoding && writtenAs(literal).includes(REPLACEMENT_CHARACTER);

/** `+` adds until it meets a string: `1 + 2 + "a"` is "3a". */
function addLeadingNumbers(pieces: Piece[]): Piece[] {
  const firstString = pieces.findIndex((piece) => !isNumber(piece));
  const numbers = firstString < 0 ? pieces : pieces.slice(0, firstString);
  if (numbers.length < 2) return pieces;
  const sum = numbers.reduce((total, { text }) => total + Number(text), 0);
  return [withText(numbers[0], String(sum)), ...pieces.slice(numbers.length)];
}

/** Removes the white space at both ends of a string. */
function trim(pieces: Piece[]): Piece[] {
  const isKept = ({ text }: Piece) => text?.trim() !== "";
  const first = pieces.findIndex(isKept);
  const last = pieces.findLastIndex(isKept);
  return pieces.map((piece, i) => {
    if (piece.text === undefined) return piece;
    const text = i <= first ? piece.text.trimStart() : piece.text;
    return withText(piece, i >= last ? text.trimEnd() : text);
  });
}

class StringFolder {
  /** Every value that has been folded so far. */
  readonly visited = new Set<Expr>();
  #operands = 0;
  #values = 0;

  constructor(private readonly flow: Flow) {}

  fold(from: Resolved, depth: number): Strings {
    const values = this.flow.reach(from);
    this.#operands++;
    this.#values += values.length;
    if (this.#operands > MAX_OPERANDS || this.#values > MAX_VALUES) throw new TooLarge();
    return values.flatMap((value) => {
      const strings = this.#foldValue(value, depth);
      return value.via.slice(from.via.length).some(isTrim) ? strings.map(trim) : strings;
    });
  }

  #foldValue(value: Resolved, depth: number): Strings {
    const { expr, via } = value;
    this.visited.add(expr);
    if (expr.kind === "text") {
      const piece = { ...value, text: expr.value };
      return [isUndecoded(expr) ? [piece, unknownPiece({ ...expr, kind: "unknown" })] : [piece]];
    }
    if (depth > MAX_DEPTH || via.includes(expr)) return [[value]];
    const fold = (operand: Expr) => this.fold({ ...value, expr: operand, via: [...via, expr] }, depth + 1);
    const strings = expr.kind === "join" ? foldJoin(expr, fold) : expr.kind === "call" ? foldCall(expr, fold) : [];
    return strings?.length ? strings : [[value]];
  }
}

function foldJoin({ items, operator }: Collection, fold: (operand: Expr) => Strings): Strings {
  if (items.length === 0) return [];
  const strings = concatenate(items.map(fold));
  return operator === "+" ? strings.map(addLeadingNumbers) : strings;
}

export function foldStrings(from: Resolved, flow: Flow): Strings {
  const folder = new StringFolder(flow);
  try {
    return folder.fold(from, 0);
  } catch (error) {
    // The path lists the parts, so that they are not read as locators of their own.
    if (error instanceof TooLarge) return [[{ ...from, via: [...folder.visited], isTooLarge: true }]];
    throw error;
  }
}
