// Judges ids and texts by their spelling: did a developer choose this id, and will this text be the same next run?
const WIDGET_ENDING =
  /[a-z](Button|Btn|Field|Input|View|Label|Screen|Cell|Row|Icon|Image|Switch|Tab|List|Item|Text|Container|Link|Bar)\d*$/;

/** Tells a developer's name (`login_button`, `test-Cart`) from a label that will be translated (`Add to cart`). */
export function looksLikeIdentifier(value: string): boolean {
  if (/^(test|qa|e2e)[-_]/i.test(value)) return true;
  if (!/^[A-Za-z][\w.:/-]*$/.test(value)) return false;
  return /^[a-z]{2}|_/.test(value) || WIDGET_ENDING.test(value);
}

/** True for a test id such as `loginBtn` or `country-picker`, but not for `buttons` or `picker_title`. */
export function namesAControl(id: string): boolean {
  if (/\s/.test(id) && !looksLikeIdentifier(id)) return false;
  return /^(button|btn)[^a-z]|(button|btn|drop-?down|picker)\d*$/i.test(id.replace(/([a-z])([A-Z])/, "$1_$2"));
}

/** An id without its Android package. */
export function localId(value: string): string {
  return value.replace(/^[\w.]+:id\//, "");
}

export type GeneratedSign = "uuid" | "long number" | "hash" | "framework" | "obfuscated";

const FRAMEWORK_ID =
  /^(:r\w+:|«r\w+»|_r_\w+_|_Tt\w+|(ember|ext-gen|input-)\d+|(mui|radix|react-select|headlessui|mat-\w+|cdk-\w+)-.*\d.*)$/;

/** Returns the reason why an id looks generated, or undefined if it does not. */
export function generatedIdSign(id: string): GeneratedSign | undefined {
  const value = localId(id);
  if (/[\da-f]{8}-[\da-f]{4}-[\da-f]{4}-/i.test(value)) return "uuid";
  if (/\d{5,}/.test(value)) return "long number";
  if (/(?:^|[^a-z\d])(?=[a-f]*\d[a-f\d]*[a-f]\d)[\da-f]{7,}(?![a-z\d])/i.test(value)) return "hash";
  if (FRAMEWORK_ID.test(value)) return "framework";
  if (value !== id && /^([a-z]{1,2}\d|[a-z]\d[a-z\d]|0_resource_name_obfuscated|\(name removed\))$/.test(value)) {
    return "obfuscated";
  }
  return undefined;
}

/** True for an id such as `row_17`, which names a position in a list and not the item there. */
export function isNumberedId(id: string): boolean {
  const words = localId(id).replace(/([a-z])([A-Z])/g, "$1_$2");
  return /(^|[^a-z])(row|item|cell|index|pos|position)[-_.: ]?\d+(?![a-z\d])/i.test(words);
}

/** Matches a time of day or a timer, such as "9:41 AM", "1:02:59" or "30 s". */
export const CLOCK: RegExp =
  /\b\d{1,2}[:：]\d{2}(?:[:：]\d{2})?(?:[.,]\d{1,3})?(?:\s?[ap]\.?m\b\.?)?|\b\d{1,3} ?(?:s|secs?|seconds?)\b/gi;

/** The text with its clock times and running timers blanked out. */
export function withoutClock(text: string): string {
  return text.replace(CLOCK, "\0");
}

export type VolatileSign = "time" | "date" | "amount" | "count" | "number";

const MONTH =
  "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sept?(ember)?|oct(ober)?|nov(ember)?|dec(ember)?)\\b";
const VOLATILE: [VolatileSign, RegExp][] = [
  [
    "date",
    new RegExp(`\\d{1,4}[-/.]\\d{1,2}[-/.]\\d{1,4}|\\d ${MONTH}|\\b${MONTH}\\.? \\d|\\d[年月日]|\\d \\w+ ago`, "i"),
  ],
  ["amount", /\p{Sc}\s?\d|\d\s?(\p{Sc}|%|°|USD\b|EUR\b|GBP\b)|\d[.,]\d/u],
  [
    "count",
    /\(\d+\+?\)|[:•·|] ?\d+\+?$|(^|\n)\d+\+?\n|\n\d+\+?$|\n\D*\d ?\/ ?\d|(^|, |\n)\d+ \p{Ll}|\d of \d|^\d{2,}$|\d{3,}\p{L}/u,
  ],
  ["number", /\d{3,}/],
];

/** Returns what kind of data makes the text likely to differ in the next test run, or undefined if it has none. */
export function volatileSign(text: string): VolatileSign | undefined {
  if (!/\d/.test(text)) return undefined;
  if (withoutClock(text) !== text) return "time";
  return VOLATILE.find(([, pattern]) => pattern.test(text))?.[0];
}
