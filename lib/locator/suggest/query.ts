import type { Match } from "../match/lookup.ts";

export interface QueryStep extends Match {
  /** `later` selects every following sibling that matches, and `next` selects only the nearest of them. */
  axis: "descendant" | "child" | "parent" | "next" | "later";
  /** The element must have a descendant that matches this. */
  has?: Match;
  /** The element's next sibling must match this. */
  before?: Match;
  /** One of the element's following siblings must match this. */
  until?: Match;
  /** The 1-based index among the matching children of one parent, or among the matching following siblings. */
  position?: number;
}

/** A locator that is not yet in any language. Uniqueness is checked in this form; `print.ts` does all the quoting. */
export interface Query {
  steps: QueryStep[];
  /** The 1-based index among all matches. */
  nth?: number;
}
