import { distance } from "fastest-levenshtein";
import type { Field } from "../../core/element.ts";
import { localId } from "../../core/naming.ts";
import { fold } from "../../core/text.ts";
import type { Cause, Mismatch } from "../cause.ts";
import { withoutSpacing } from "./words.ts";

const MAX_TYPO_EDITS = 2;

function mismatchOf(wanted: string, real: string): Mismatch {
  if (wanted.trim() === real.trim()) return "wrong_spacing";
  const [asked, actual] = [localId(wanted.trim()), localId(real)];
  const isEqualAfter = (change: (text: string) => string) => change(asked) === change(actual);
  if (asked === actual) return "wrong_package";
  if (isEqualAfter((text) => text.toLowerCase())) return "wrong_case";
  if (isEqualAfter((text) => withoutSpacing(text).toLowerCase())) return "wrong_spacing";
  if (isEqualAfter(fold)) return "wrong_accents";
  if (isEqualAfter((text) => text.replace(/\d+/g, "0"))) return "wrong_number";
  const isPart = fold(actual).includes(fold(asked));
  if (isPart && actual.length > asked.length + 1) return "partial_value";
  return distance(fold(asked), fold(actual)) <= MAX_TYPO_EDITS ? "typo" : "similar_value";
}

/** How a real value, or the `part` of it that is meant, differs from the one asked for. None when they are the same. */
export function mismatch(wanted: string, real: Field, part = real.value): Cause[] {
  return wanted === part ? [] : [{ kind: mismatchOf(wanted, part), real }];
}
