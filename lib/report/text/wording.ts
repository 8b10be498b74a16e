import type { Coded } from "../../core/errors.ts";

/** A reply before it is split into pages. */
export interface Reply {
  /** Lines that are repeated at the top of every page. */
  head?: string[];
  /** An entry may hold several lines, which stay on one page where they fit. */
  lines: string[];
  /** The maximum number of entries on one page. */
  perPage?: number;
  /** True when `lines` holds one text that may be split anywhere, and whose pages must join up exactly. */
  isVerbatim?: boolean;
  /** The suggested next step. */
  next?: string;
  image?: { bytes: Uint8Array; mimeType: string };
}

/** What went wrong, and what to do next. */
export type Message = [text: string, next: string];

/**
 * A table with the text for each code, or a function that writes it. `say` writes a nested problem, such as a cause.
 */
export type Wordings<Kind extends Coded, Words> = {
  [Code in Kind["code"]]: Words | ((facts: Kind & { code: Code }, say: (problem: Coded) => Message) => Words);
};

/** Looks up the code of `facts` in the table, and returns its text. */
export function word<Kind extends Coded, Words>(
  table: Wordings<Kind, Words>,
  facts: Kind,
  say?: (problem: Coded) => Message,
): Words {
  const words = table[facts.code as Kind["code"]];
  return typeof words === "function" ? words(facts, say) : words as Words;
}
