import { localId } from "../../core/naming.ts";
import { fold } from "../../core/text.ts";
import type { Cause, Mismatch } from "../cause.ts";
import type { Resemblance } from "./similar.ts";

function mismatchOf(wanted: string, { field: { attr, value }, score }: Resemblance): Mismatch {
  const [asked, actual] = [localId(wanted), localId(value)];
  const equalWithout = (pattern: RegExp) => asked.replace(pattern, "") === actual.replace(pattern, "");
  if (asked === actual) return wanted !== value && attr === "resource-id" ? "package" : "attribute";
  if (asked.toLowerCase() === actual.toLowerCase()) return "case";
  if (equalWithout(/[\s\p{Cf}]+/gu)) return "spacing";
  if (fold(asked) === fold(actual)) return "accents";
  if (equalWithout(/\d+/g)) return "number";
  if (score > 0.75 && Math.abs(asked.length - actual.length) <= 2) return "typo";
  return fold(value).includes(fold(wanted)) ? "part" : "value";
}

/** How a real value differs from the one that was asked for. */
export function mismatch(wanted: string, like: Resemblance): Cause {
  return { kind: `wrong_${mismatchOf(wanted, like)}`, wanted, real: like.field };
}
