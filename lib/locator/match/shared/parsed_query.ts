// Describes a query as steps and clauses, in the same form for every language. Diagnosis uses this to find the clause
// that fails, and to edit the query's text.
//
// For example, `//Button[@text="Save"][2]` is one step with three clauses: the type `Button`, the test of `text`, and
// the index 2.
import type { Cause } from "../../cause.ts";

/** A range of the query's text, as offsets. `end` is exclusive. */
export interface Span {
  at: number;
  end: number;
}

/** Replaces a range of the query with `text`. */
export interface Edit extends Span {
  text: string;
}

/** A comparison of an attribute with a literal. `attr` is `TAG` for a type, and `TEXT` for a web element's text. */
export interface ValueTest {
  attr: string;
  value: string;
  comparison: "equals" | "part" | "pattern";
  /** Returns the edits that make this test use another attribute or value, or undefined if the language cannot. */
  respell(attr: string, value: string): Edit[] | undefined;
}

export interface IndexTest {
  /** The index as it is written. Undefined for a computed position, such as `last()`. */
  index?: number;
  /** The index of the first match: 0 in a UiSelector, and 1 elsewhere. */
  first: 0 | 1;
  renumber?(index: number): Edit;
}

/**
 * One condition of a step: a value test or an index. Any other condition, such as `not(@checked)`, has neither `test`
 * nor `place`, and diagnosis can only find out whether it fails.
 */
export interface Clause extends Span {
  /** The text that replaces the clause to make every element pass, such as `true()`. */
  always: string;
  test?: ValueTest;
  place?: IndexTest;
  /** True if the clause tests another element than the one that its step selects, as in `[.//X]`. */
  isNested?: boolean;
}

export interface PathStep {
  axis: "child" | "descendant" | "other";
  clauses: Clause[];
  /** The edit that makes a child step search at any depth: `A/B` becomes `A//B`. */
  deepen?: Edit;
  /** The edit that makes a child step search the previous step's siblings: `A/B` becomes `A/../B`. */
  toSibling?: Edit;
}

export interface ParsedQuery {
  steps: PathStep[];
  /** Fixes for common mistakes in this language, such as `//X[2]` where `(//X)[2]` was meant. */
  rewrites?: { cause: Cause; edits: Edit[] }[];
}

export const TEXT = "#text";

/** Applies the edits to the query. They must not overlap. */
export function applyEdits(query: string, edits: Edit[]): string {
  return edits.toSorted((a, b) => b.at - a.at)
    .reduce((text, edit) => text.slice(0, edit.at) + edit.text + text.slice(edit.end), query);
}

/**
 * Quotes a value, with the same kind of quote as the literal `written` if possible. Returns undefined if the value
 * contains both kinds.
 */
export function requoted(value: string, written: string): string | undefined {
  const quote = (written.startsWith("'") ? ["'", '"'] : ['"', "'"]).find((each) => !value.includes(each));
  return quote && quote + value + quote;
}
