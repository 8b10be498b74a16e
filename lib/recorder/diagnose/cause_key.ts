// Decides which failures have the same cause.
import { findKey, findOf, stepKey } from "../trace/subject.ts";
import { type Explanation, kindOf } from "./explain.ts";

export function buildCauseKey(explanation: Explanation): string {
  const find = findOf(explanation.record.subject);
  return kindOf(explanation) + (find ? findKey(find) : stepKey(explanation.record.subject));
}
