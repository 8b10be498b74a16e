// Tests whether a failure's text quotes a locator, or a value that the test read.
import { localId } from "../../core/naming.ts";
import type { Failure } from "./attempt.ts";

/** The words that assertion libraries put just before the actual value, and how far back to look for them. */
const BEFORE_ACTUAL = /(but (was|found|got|is)|received|actual|in fact it was|got|^assert|: assert)\W{0,4}$/i;
const BEFORE_ACTUAL_CHARS = 30;

/** Clients escape the quotes in a locator in different ways, so texts are compared without their backslashes. */
const removeBackslashes = (text: string) => text.replaceAll("\\", "");

/** Returns each index at which `part` occurs in `text`, other than inside a longer word. */
export function findOccurrences(part: string, text: string): number[] {
  if (part.trim() === "" || !text.includes(part)) return [];
  return [...text.matchAll(new RegExp(`(?<!\\w)${RegExp.escape(part)}(?!\\w)`, "g"))].map(({ index }) => index);
}

function occursIn(text: string, part: string): boolean {
  return findOccurrences(removeBackslashes(part), removeBackslashes(text)).length > 0;
}

/** Says where the failure quotes a locator. `part` means only its text or short id, from which a helper may build it. */
export function findQuotedLocator(
  locator: string,
  { message, detail }: Failure,
): "message" | "detail" | "part" | undefined {
  if (occursIn(message, locator)) return "message";
  if (occursIn(detail, locator)) return "detail";
  const part = localId(/["']([^"']{2,})["'][^"']*$/.exec(locator)?.[1] ?? locator);
  return occursIn(message, part) || occursIn(detail, part) ? "part" : undefined;
}

/** Says how the failure's message quotes a value. `actual` means that it calls the value the actual one ("but was: 12"). */
export function findQuotedValue(value: string, failure: Failure): "actual" | "mentioned" | undefined {
  const message = removeBackslashes(failure.message);
  const indexes = findOccurrences(removeBackslashes(value), message);
  if (indexes.length === 0) return undefined;
  const isActual = indexes.some((at) => BEFORE_ACTUAL.test(message.slice(Math.max(0, at - BEFORE_ACTUAL_CHARS), at)));
  return isActual ? "actual" : "mentioned";
}

/** True when the failure reads like a find or a wait that failed, and not like an assertion on a value. */
export function isFindError({ message, detail }: Failure): boolean {
  return /no ?such ?element|time(d )?out|not be located|still not|did not (match|appear)/i.test(`${message} ${detail}`);
}
