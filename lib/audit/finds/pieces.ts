// A string as the list of pieces that the code builds it from. `APP + ":id/pay"` has two pieces, "shop" and ":id/pay".
// Each piece remembers its literal, so that a patch can change the right one.
import type { Expr } from "../code/model.ts";
import { areCompatible, type Resolved, startAt } from "./resolved.ts";

export interface Piece extends Resolved {
  /** Undefined for a value that is known only at run time. */
  text?: string;
  /** True when `text` is not the whole value of its literal, as on either side of a `%s`. A patch cannot change it. */
  isPartOfLiteral?: boolean;
  /** True when the value is unknown because it is too large to work out. */
  isTooLarge?: boolean;
}

/** The strings that an expression may be. There are several when the code branches. */
export type Strings = Piece[][];

/** Joining two values that each have several alternatives multiplies them, so only this many are kept. */
const MAX_STRINGS = 64;
const MAX_PIECES = 500;
const MAX_LENGTH = 100_000;

/** Thrown when a string is too large to work out, as when each of 40 constants doubles the one before. */
export class TooLarge extends Error {}

export const textOf = (pieces: Piece[]): string => pieces.map(({ text }) => text ?? "").join("");
export const isFixed = (pieces: Piece[]): boolean => pieces.every(({ text }) => text !== undefined);

/** A piece whose value is known only at run time. `expr` is the code that makes it so. */
export const unknownPiece = (expr: Expr): Piece => startAt(expr);

/** A piece of the same literal with another text. */
export function withText(piece: Piece, text: string): Piece {
  return text === piece.text ? piece : { ...piece, text, isPartOfLiteral: true };
}

/** Returns the pieces, or throws TooLarge when they are more or longer than any real locator. */
export function checkSize(pieces: Piece[]): Piece[] {
  const length = pieces.reduce((sum, { text }) => sum + (text?.length ?? 0), 0);
  if (pieces.length > MAX_PIECES || length > MAX_LENGTH) throw new TooLarge();
  return pieces;
}

/**
 * Concatenates one alternative of each part, in every way that a run can.
 * When `x` is "a" or "b", `x + x` is "aa" or "bb", and never "ab".
 */
export function concatenate(parts: Strings[]): Strings {
  let strings: Strings = [[]];
  for (const tails of parts) {
    const heads = strings;
    strings = heads.values().flatMap((head) =>
      tails.values().filter((tail) => areCompatible(head, tail)).map((tail) => checkSize([...head, ...tail]))
    ).take(MAX_STRINGS).toArray();
  }
  return strings;
}

/** Replaces each match of `pattern` with what `fill` returns for it. A match does not span two pieces. */
export function replaceMatches(pieces: Piece[], pattern: RegExp, fill: (match: RegExpExecArray) => Strings): Strings {
  const parts: Strings[] = [];
  for (const piece of pieces) {
    const { text } = piece;
    let from = 0;
    for (const match of text?.matchAll(pattern) ?? []) {
      parts.push([[{ ...piece, text: text!.slice(from, match.index), isPartOfLiteral: true }]], fill(match));
      from = match.index + match[0].length;
      if (parts.length > MAX_PIECES) throw new TooLarge();
    }
    parts.push([[text === undefined ? piece : withText(piece, text.slice(from))]]);
  }
  return concatenate(parts);
}
