// The three reasons that an engine gives for not answering. An `invalid` query would be rejected by the driver. An
// `unchecked` query cannot be answered from the page source, and may be sent to the driver. A `costly` query would
// stall or scroll the device, and is never sent.
import { LocatorProblem } from "../../../core/errors.ts";

const MAX_QUOTED_CHARS = 40;

/** `at` is a 0-based offset into the query; people count characters from 1. */
export function invalidAt(at: number, why: string): LocatorProblem {
  return new LocatorProblem("invalid", `At character ${at + 1}: ${why}`);
}

export function unchecked(why: string): LocatorProblem {
  return new LocatorProblem("unchecked", why);
}

export function costly(why: string): LocatorProblem {
  return new LocatorProblem("costly", why);
}

/** Quotes a piece of the query for a message, cut so that the message stays short. */
export function quotePiece(piece: string): string {
  return `\`${piece.length > MAX_QUOTED_CHARS ? `${piece.slice(0, MAX_QUOTED_CHARS)}…` : piece}\``;
}

/** Returns the result of `compute`, or undefined if it throws a `LocatorProblem`. */
export function unlessRefused<T>(compute: () => T): T | undefined {
  try {
    return compute();
  } catch (error) {
    if (error instanceof LocatorProblem) return undefined;
    throw error;
  }
}
