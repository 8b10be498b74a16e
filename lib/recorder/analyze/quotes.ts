// Tests whether a failure's text quotes a locator, or a value that the test read.
import { localId } from "../../core/naming.ts";
import { hasLostSession } from "../trace/commands.ts";
import type { Failure } from "./attempt.ts";

/** The words that assertion libraries put just before the actual value, and how far back to look for them. */
const BEFORE_ACTUAL = /(but (was|found|got|is)|received|actual|in fact it was|got|^assert|: assert)\W{0,4}$/i;
const BEFORE_ACTUAL_CHARS = 30;
/** How the clients say that a find or a wait has failed. */
const FIND_ERROR =
  /no ?such ?element|time(d )?out|not be located|still not|did not (match|appear)|(n't|not) found|should have contained/i;
const SESSION_ERROR =
  /session ?not ?created|invalid ?session ?id|session is either terminated|failed to create (a )?session/i;
const WORD = /[\p{L}\p{N}_]+/gu;

/** Clients escape the quotes in a locator in different ways, so texts are compared without their backslashes. */
const removeBackslashes = (text: string) => text.replaceAll("\\", "");

/** Returns each index at which `part` occurs in `text`, other than inside a longer word. */
export function findOccurrences(part: string, text: string): number[] {
  if (part.trim() === "") return [];
  const indexes: number[] = [];
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) {
    if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + part.length))) indexes.push(at);
  }
  return indexes;
}

function occursIn(text: string, part: string): boolean {
  return findOccurrences(removeBackslashes(part), removeBackslashes(text)).length > 0;
}

/** The text or short id from which a helper may have built a locator, such as `pay` for `com.shop:id/pay`. */
export function partOfLocator(locator: string): string {
  return localId(/["']([^"']{2,})["'][^"']*$/.exec(locator)?.[1] ?? locator);
}

/** Says where the failure quotes a locator. `part` means that it quotes only `partOfLocator`. */
export function findQuotedLocator(
  locator: string,
  { message, detail }: Failure,
): "message" | "detail" | "part" | undefined {
  if (occursIn(message, locator)) return "message";
  if (occursIn(detail, locator)) return "detail";
  const part = partOfLocator(locator);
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
  // A stack is no evidence: it may pass through a function that is called `withTimeout`. Its first line is the error.
  return FIND_ERROR.test(message || detail.split("\n", 1)[0]);
}

/** True when the failure says that its session could not be started, or that the session or its driver has gone. */
export function isSessionError({ message }: Failure): boolean {
  return SESSION_ERROR.test(message) || hasLostSession({ error: "unknown error", message });
}

/**
 * Returns a function that lists the `texts` that a failure's text quotes, longest first. Each text is filed under its
 * rarest word, so that a failure is compared with a few texts and not with all.
 */
export function indexQuotable(texts: Iterable<string>): (failureText: string) => string[] {
  const wordsOf = (text: string) => removeBackslashes(text).match(WORD) ?? [];
  const entries = [...texts].map((text) => ({ text, words: wordsOf(text) })).filter(({ words }) => words.length > 0);
  const counts = new Map<string, number>();
  for (const { words } of entries) for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  const byWord = Map.groupBy(
    entries,
    ({ words }) => words.reduce((rarest, word) => counts.get(word)! < counts.get(rarest)! ? word : rarest),
  );
  return (failureText) =>
    [...new Set(wordsOf(failureText))].flatMap((word) => byWord.get(word) ?? []).map(({ text }) => text)
      .filter((text) => occursIn(failureText, text)).sort((a, b) => b.length - a.length);
}
