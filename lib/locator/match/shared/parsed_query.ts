// A query in the same terms for every language, with the edits that diagnosis tries on its text.
import type { Cause } from "../../cause.ts";

/** Offsets into the query. */
export interface Span {
  at: number;
  end: number;
}

export interface Edit extends Span {
  text: string;
}

/** A test of an attribute against a literal. A type is a test of `TAG`, and a web element's text one of `TEXT`. */
export interface ValueTest {
  attr: string;
  value: string;
  comparison: "equals" | "part" | "pattern";
  /** The same test of another attribute or value. Undefined when the language cannot say that. */
  respell(attr: string, value: string): Edit[] | undefined;
}

export interface IndexTest {
  /** As written. Undefined for a place such as `last()`. */
  index?: number;
  /** The number of the first match. */
  first: 0 | 1;
  renumber?(index: number): Edit;
}

/** One test or index. With neither `test` nor `place`, we can only tell whether it fails. */
export interface Clause extends Span {
  /** What to write in its place so that every element passes. */
  always: string;
  test?: ValueTest;
  place?: IndexTest;
  /** It tests another element than its step's, as in `[.//X]`. */
  isNested?: boolean;
}

export interface PathStep {
  axis: "child" | "descendant" | "other";
  clauses: Clause[];
  /** Makes a child step search at any depth. */
  deepen?: Edit;
  /** Makes a child step search beside the step before it. */
  toSibling?: Edit;
}

export interface ParsedQuery {
  steps: PathStep[];
  /** What the author may have meant by a form that means something else in this language. */
  rewrites?: { cause: Cause; edits: Edit[] }[];
}

export const TEXT = "#text";

/** The edits must not overlap. */
export function edited(query: string, edits: Edit[]): string {
  return edits.toSorted((a, b) => b.at - a.at)
    .reduce((text, edit) => text.slice(0, edit.at) + edit.text + text.slice(edit.end), query);
}

/** In the author's own quotes where they can hold it. Undefined when neither kind can. */
export function requoted(value: string, written: string): string | undefined {
  const quote = (written.startsWith("'") ? ["'", '"'] : ['"', "'"]).find((each) => !value.includes(each));
  return quote && quote + value + quote;
}
