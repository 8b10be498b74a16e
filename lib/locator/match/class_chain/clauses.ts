// Describes a class chain as steps and clauses, for diagnosis.
import type { Screen } from "../../../screen/screen.ts";
import { TAG } from "../lookup.ts";
import { listClauses } from "../predicate/clauses.ts";
import type { Clause, ParsedQuery, PathStep } from "../shared/parsed_query.ts";
import { type Link, parseClassChain } from "./parse.ts";

function toPathStep({ deep, type, typeAt, filters, index, indexSpan }: Link, query: string, screen: Screen): PathStep {
  const clauses = filters.flatMap(({ predicate, onDescendant }) =>
    listClauses(predicate, query, screen, onDescendant ? "$" : "`").map((each): Clause => ({
      ...each,
      isNested: onDescendant,
    }))
  );
  if (type) {
    const span = { at: typeAt, end: typeAt + type.length };
    const respell = (_: string, text: string) => [{ ...span, text }];
    clauses.unshift({ ...span, always: "*", test: { attr: TAG, value: type, comparison: "equals", respell } });
  }
  if (indexSpan) clauses.push({ ...indexSpan, always: "", place: { index, first: 1 } });
  return deep
    ? { axis: "descendant", clauses }
    : { axis: "child", clauses, deepen: { at: typeAt, end: typeAt, text: "**/" } };
}

export function parsed(query: string, screen: Screen): ParsedQuery {
  return { steps: parseClassChain(query).map((link) => toPathStep(link, query, screen)) };
}
