// Describes a UiSelector as steps and clauses, for diagnosis.
import type { Clause, ParsedQuery, PathStep } from "../shared/parsed_query.ts";
import { parseSelectors } from "./parse.ts";
import { type Criterion, findMethodName, type Selector } from "./selector.ts";

const COMPARISONS = { "equals": "equals", "contains": "part", "starts with": "part", "matches": "pattern" } as const;

function toClause({ call, attr, value, comparison, at }: Criterion, query: string): Clause {
  const respell = (newAttr: string, newValue: string) => {
    const method = findMethodName(newAttr, comparison);
    if (!method || newValue.endsWith("\\")) return undefined;
    const argument = query[at] === '"' ? `"${newValue.replaceAll('"', '\\"')}"` : newValue;
    return [{ ...call, text: `${query[call.at] === "." ? "." : ""}${method}(${argument})` }];
  };
  const always = query[call.at] === "." ? "" : "UiSelector()";
  return { ...call, always, test: { attr, value, comparison: COMPARISONS[comparison], respell } };
}

function toPathSteps({ criteria, instance, instanceCall, related }: Selector, query: string): PathStep[] {
  const clauses = criteria.map((criterion) => toClause(criterion, query));
  if (instanceCall) {
    const renumber = (index: number) => ({ ...instanceCall, text: `.instance(${index})` });
    clauses.push({ ...instanceCall, always: "", place: { index: instance, first: 0, renumber } });
  }
  return [{ axis: "other", clauses }, ...related ? toPathSteps(related.selector, query) : []];
}

export function parsed(query: string): ParsedQuery {
  return { steps: parseSelectors(query).flatMap((selector) => toPathSteps(selector, query)) };
}
