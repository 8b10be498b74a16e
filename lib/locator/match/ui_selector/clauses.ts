import type { Clause, ParsedQuery, PathStep } from "../shared/parsed_query.ts";
import { parseSelectors } from "./parse.ts";
import { type Criterion, methodFor, type Selector } from "./selector.ts";

const COMPARISONS = { "equals": "equals", "contains": "part", "starts with": "part", "matches": "pattern" } as const;

function clauseOf({ call, attr, value, comparison, at }: Criterion, query: string): Clause {
  const respell = (newAttr: string, newValue: string) => {
    const method = methodFor(newAttr, comparison);
    if (!method || newValue.endsWith("\\")) return undefined;
    const argument = query[at] === '"' ? `"${newValue.replaceAll('"', '\\"')}"` : newValue;
    return [{ ...call, text: `${query[call.at] === "." ? "." : ""}${method}(${argument})` }];
  };
  const always = query[call.at] === "." ? "" : "UiSelector()";
  return { ...call, always, test: { attr, value, comparison: COMPARISONS[comparison], respell } };
}

function stepsOf({ criteria, instance, instanceCall, related }: Selector, query: string): PathStep[] {
  const clauses = criteria.map((criterion) => clauseOf(criterion, query));
  if (instanceCall) {
    const renumber = (index: number) => ({ ...instanceCall, text: `.instance(${index})` });
    clauses.push({ ...instanceCall, always: "", place: { index: instance, first: 0, renumber } });
  }
  return [{ axis: "other", clauses }, ...related ? stepsOf(related.selector, query) : []];
}

export function parsed(query: string): ParsedQuery {
  return { steps: parseSelectors(query).flatMap((selector) => stepsOf(selector, query)) };
}
