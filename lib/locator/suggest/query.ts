import type { Match } from "../match/lookup.ts";

export interface QueryStep extends Match {
  /** `later` is every following sibling that matches, and `next` the nearest of them. */
  axis: "descendant" | "child" | "parent" | "next" | "later";
  /** A descendant that the element must hold. */
  has?: Match;
  /** What the very next sibling must be. */
  before?: Match;
  /** A sibling that must come somewhere after it. */
  until?: Match;
  /** 1-based place among the matching children of one parent, or the matching later siblings. */
  position?: number;
}

/** A locator as data. It is proven in this form, then quoted once for the language that prints it. */
export interface Query {
  steps: QueryStep[];
  /** 1-based place among all matches. */
  nth?: number;
}
