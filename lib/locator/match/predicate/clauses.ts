// Describes an NSPredicate as clauses, for diagnosis.
import type { Screen } from "../../../screen/screen.ts";
import { type Clause, type Edit, requoted, type ValueTest } from "../shared/parsed_query.ts";
import { keyName } from "./keys.ts";
import type { Comparison, Predicate } from "./parse.ts";

function classifyComparison({ operator, right }: Comparison): ValueTest["comparison"] {
  const isPlainLike = operator === "LIKE" && right.kind === "constant" && !/[*?]/.test(String(right.value));
  if (operator === "==" || isPlainLike) return "equals";
  return operator === "BEGINSWITH" || operator === "ENDSWITH" || operator === "CONTAINS" ? "part" : "pattern";
}

function toValueTest(comparison: Comparison, query: string, screen: Screen, delimiter?: string): ValueTest | undefined {
  const { left, right, operator, end } = comparison;
  const constant = right.kind === "list" ? right.items[0] : right;
  if (left.kind !== "key" || constant?.kind !== "constant" || operator === "!=") return undefined;
  const attr = keyName(left.path, screen);
  const respell = (newAttr: string, value: string): Edit[] | undefined => {
    const isFlag = typeof constant.value !== "string" && /^(true|false)$/.test(value);
    const literal = isFlag ? String(Number(value === "true")) : requoted(value, query[right.at]);
    if (!literal || /[\\\n\r]/.test(value)) return undefined;
    const text = delimiter ? literal.replaceAll(delimiter, () => delimiter + delimiter) : literal;
    const key = { at: left.at, end: left.at + left.path.length, text: newAttr };
    return [{ at: right.at, end, text }, ...newAttr === attr ? [] : [key]];
  };
  return { attr, value: String(constant.value), comparison: classifyComparison(comparison), respell };
}

/** `delimiter` is the character that encloses the predicate in a class chain. */
export function listClauses(predicate: Predicate, query: string, screen: Screen, delimiter?: string): Clause[] {
  switch (predicate.kind) {
    case "constant":
      return [];
    case "not":
      return [{ at: predicate.at, end: predicate.end, always: "TRUEPREDICATE" }];
    case "comparison": {
      const test = toValueTest(predicate, query, screen, delimiter);
      return [{ at: predicate.left.at, end: predicate.end, always: "TRUEPREDICATE", test }];
    }
    default:
      return predicate.parts.flatMap((part) => listClauses(part, query, screen, delimiter));
  }
}
