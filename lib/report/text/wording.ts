import type { Coded } from "../../core/errors.ts";

/** A reply before it is fitted to the caps. */
export interface Reply {
  /** Repeated on every page. */
  head?: string[];
  /** An entry may hold several lines, which stay on one page where they fit. */
  lines: string[];
  /** The most entries on one page. */
  perPage?: number;
  /** `lines` holds one text that may be cut anywhere, and whose pages join up exactly. */
  isVerbatim?: boolean;
  next?: string;
  image?: { bytes: Uint8Array; mimeType: string };
}

/** What went wrong, and what to do next. */
export type Message = [text: string, next: string];

/** The words for each code of a kind. `say` words a problem that lies inside another. */
export type Wordings<Kind extends Coded, Words> = {
  [Code in Kind["code"]]: Words | ((facts: Kind & { code: Code }, say: (problem: Coded) => Message) => Words);
};

export function word<Kind extends Coded, Words>(
  table: Wordings<Kind, Words>,
  facts: Kind,
  say?: (problem: Coded) => Message,
): Words {
  const words = table[facts.code as Kind["code"]];
  return typeof words === "function" ? words(facts, say) : words as Words;
}
