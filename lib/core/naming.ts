const WIDGET_ENDING =
  /[a-z](Button|Btn|Field|Input|View|Label|Screen|Cell|Row|Icon|Image|Switch|Tab|List|Item|Text|Container|Link|Bar)\d*$/;

/** Tells a developer's name (`login_button`, `test-Cart`) from a label that will be translated (`Add to cart`). */
export function looksLikeIdentifier(value: string): boolean {
  if (/^(test|qa|e2e)[-_]/i.test(value)) return true;
  if (!/^[A-Za-z][\w.:/-]*$/.test(value)) return false;
  return /^[a-z]{2}|_/.test(value) || WIDGET_ENDING.test(value);
}

/** An id without its Android package. */
export function localId(value: string): string {
  return value.replace(/^[\w.]+:id\//, "");
}

/** Why an id looks machine-made, if it does. */
export function generatedIdSign(id: string): string | undefined {
  const value = localId(id);
  if (/[\da-f]{8}-[\da-f]{4}-[\da-f]{4}-/i.test(value)) return "a UUID";
  if (/\d{5,}/.test(value)) return "a long number";
  if (/(?:^|[^a-z\d])(?=[a-f]*\d[a-f\d]*[a-f]\d)[\da-f]{7,}(?![a-z\d])/i.test(value)) return "a hash";
  if (/^(:r\w+:|«r\w+»|_r_\w+_|ember\d+|(mui|radix|react-select|headlessui|mat-\w+|cdk-\w+)-.*\d.*)$/.test(value)) {
    return "a framework's counter";
  }
  if (value !== id && /^(?!ok$|no$|go$|up$)([a-z][a-z\d_]?|[a-z]\d[a-z\d]|0_resource_name_obfuscated)$/.test(value)) {
    return "an obfuscated name";
  }
  return undefined;
}

/** True for an id such as `row_17`, which names a place in a list and not a thing. */
export function isNumberedId(id: string): boolean {
  return /^\d+$|(row|item|cell|index|pos|position)[-_.: ]?\d+\b/i.test(localId(id));
}

const CLOCK = /\b\d{1,2}[:：]\d{2}(?:[:：]\d{2})?(?:[.,]\d{1,3})?(?:\s?[ap]\.?m\b\.?)?/gi;

/** The text with its clock times and running timers blanked out. */
export function withoutClock(text: string): string {
  return text.replace(CLOCK, "\0");
}

const MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?";
const VOLATILE: [string, RegExp][] = [
  [
    "a date",
    new RegExp(`\\d{1,4}[-/.]\\d{1,2}[-/.]\\d{1,4}|\\d [ ]?${MONTH}|\\b${MONTH} \\d|\\d[年月日]|\\d \\w+ ago`, "i"),
  ],
  ["an amount", /\p{Sc}\s?\d|\d\s?(\p{Sc}|%|°|USD\b|EUR\b|GBP\b)|\d[.,]\d/u],
  ["a count", /\(\d+\)|: ?\d+$|^\d+ \p{L}|\d{3,}|^\d\d$/u],
];

/** What makes a text likely to differ on the next run, if anything. */
export function volatileSign(text: string): string | undefined {
  if (!/\d/.test(text)) return undefined;
  if (withoutClock(text) !== text) return "a time";
  return VOLATILE.find(([, pattern]) => pattern.test(text))?.[0];
}
