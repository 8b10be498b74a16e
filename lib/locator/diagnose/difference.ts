import type { UiElement } from "../../core/element.ts";
import { localId } from "../../core/naming.ts";
import { fold, quoteShort } from "../../core/text.ts";
import type { Resemblance } from "./similar.ts";

export interface Diagnosis {
  cause: string;
  closest: UiElement[];
}

export const MOST_CLOSEST = 3;

/** An attribute's name for a message; a web element's text is no attribute. */
export function attrName(attr: string): string {
  return attr.startsWith("#") ? "text" : attr;
}

/** How a real value differs from the one that was asked for. */
export function difference(wanted: string, { field: { attr, value }, score }: Resemblance): string {
  const real = `${attrName(attr)} is ${quoteShort(value)}`;
  const [asked, actual] = [localId(wanted), localId(value)];
  const equalWithout = (pattern: RegExp) => asked.replace(pattern, "") === actual.replace(pattern, "");
  if (wanted === value) return `wrong attribute: the ${real}`;
  if (asked === actual) return `${attr === "resource-id" ? "package prefix" : "wrong attribute"}: the ${real}`;
  if (asked.toLowerCase() === actual.toLowerCase()) return `case differs: the ${real}`;
  if (equalWithout(/[\s\p{Cf}]+/gu)) return `spacing differs: the ${real}`;
  if (fold(asked) === fold(actual)) return `case, accents or spacing differ: the ${real}`;
  if (equalWithout(/\d+/g)) return `another number: the nearest ${real}`;
  if (score > 0.75 && Math.abs(asked.length - actual.length) <= 2) return `typo: the ${real}`;
  if (!fold(value).includes(fold(wanted))) return `no such value; the nearest ${real}`;
  return `only part of the value${value.includes(wanted) ? "" : ", and the case differs"}: the ${real}`;
}
