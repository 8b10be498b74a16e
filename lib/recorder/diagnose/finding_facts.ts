// What a finding about a failed locator proves about whose fault the failure is.
import { matchElement } from "../../compare/elements.ts";
import type { Cause } from "../../locator/cause.ts";
import type { Finding } from "../../locator/finding.ts";
import type { Screen } from "../../screen/screen.ts";

/** Mistakes in how a locator is written. A near spelling is not among them, since the app may have changed its text. */
const MISTAKES: Cause["kind"][] = [
  "wrong_strategy",
  "wrong_language",
  "wrong_attribute",
  "wrong_type_name",
  "wrong_keyword_case",
  "missing_at",
  "index_zero",
  "bare_id",
];

/** True when the locator is invalid, or when the very value that it asks for is on the screen and it asks wrongly. */
export function isLocatorMistaken({ verdict, causes, corrected }: Finding): boolean {
  return verdict === "invalid" ||
    (corrected !== undefined && causes.length > 0 && causes.every(({ kind }) => MISTAKES.includes(kind)));
}

/**
 * True when nothing on the screen can be the baseline's element. A new look-alike may be that element under another
 * name, but a look-alike that the baseline has too, such as "Pay later" beside "Pay", cannot.
 */
export function isElementGone({ notes, closest }: Finding, screen: Screen, baseline: Screen): boolean {
  return notes.some(({ kind }) => kind === "no_match" || kind === "unsure_match") &&
    closest.every((element) => matchElement(element, screen, baseline) !== undefined);
}
