import { LocatorProblem } from "../../../core/errors.ts";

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
export function shown(piece: string): string {
  return `\`${piece.length > 40 ? `${piece.slice(0, 40)}…` : piece}\``;
}

export function unlessRefused<T>(compute: () => T): T | undefined {
  try {
    return compute();
  } catch (error) {
    if (error instanceof LocatorProblem) return undefined;
    throw error;
  }
}
