// Describes a CSS selector as steps and clauses, for diagnosis.
import { CSS_NAME, cssTest } from "../../syntax/quoting.ts";
import { TAG } from "../lookup.ts";
import type { Clause, ParsedQuery, PathStep } from "../shared/parsed_query.ts";
import { type Compound, parseSelectorList, type Part } from "./parse.ts";

function printSelector(attr: string, operator: string, value: string): string | undefined {
  if (attr === TAG) return value;
  if (!CSS_NAME.test(attr) || /\p{Cc}/u.test(value)) return undefined;
  return attr === "class" && operator === "~=" && CSS_NAME.test(value) ? `.${value}` : cssTest(attr, operator, value);
}

function toClause({ at, end, attr, operator = "=", value, isPlace }: Part): Clause {
  const clause = { at, end, always: attr === TAG ? "*" : ":is(*)", place: isPlace ? { first: 1 as const } : undefined };
  if (attr === undefined || value === undefined) return clause;
  const comparison = /^~?=/.test(operator) ? "equals" : "part";
  const respell = (newAttr: string, newValue: string) => {
    const isOtherAttribute = newAttr !== attr && comparison === "equals";
    const text = printSelector(newAttr, isOtherAttribute ? (newAttr === "class" ? "~=" : "=") : operator, newValue);
    return text ? [{ at, end, text }] : undefined;
  };
  return { ...clause, test: { attr, value, comparison, respell } };
}

function toPathStep({ combinator, parts }: Compound, query: string): PathStep {
  const clauses = parts.map(toClause);
  if (combinator !== ">") return { axis: combinator === " " ? "descendant" : "other", clauses };
  const at = query.lastIndexOf(">", parts[0].at);
  return { axis: "child", clauses, deepen: { at, end: parts[0].at, text: query[at - 1] === " " ? "" : " " } };
}

export function parsed(query: string): ParsedQuery {
  return { steps: parseSelectorList(query).flat().map((compound) => toPathStep(compound, query)) };
}
