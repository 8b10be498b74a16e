// Hides credentials in URLs, capabilities, error messages and logs.
import { findSecretsByShape, findTokensInPath } from "./secret_shapes.ts";

const SECRET_KEY = /pass(word|wd|code|phrase)|secret|token|credential|authorization|cookie|key$/i;
const HIDDEN = "***";
/** Hiding every "1" or "ok" would make a message unreadable, and would protect nothing. */
const MIN_SECRET_LENGTH = 3;

const CREDENTIAL_LABEL =
  "(?:pass(?:word|wd|code|phrase)|pwd|secret|token|(?:api|access|secret|private)[_-]?key|cookie)";
/** These words also occur in ordinary messages, such as "pin: not found", so only a number after them is hidden. */
const NUMBER_LABEL =
  "(?:(?<![a-z])(?:pin|otp|cvv|cvc|ssn)|(?:card|account)[_-]?number|(?:pin|otp|sms|verification|security)[_-]?code)";
/** What stands between a label and its value in JSON, a query, a Ruby hash or an assertion. */
const ASSIGNMENT = String.raw`\\?["']? {0,4}(?:={1,3}>?|!==?|:) {0,4}`;
const VALUE = String.raw`(?:\\?"[^"]*"|'[^']*'|[^\s,;&]+)`;

/** In each pattern, the first group is the label, which stays, and the rest is the secret. */
const LABELLED_SECRETS = [
  /\b((?:Bearer|Basic) )[\w.~+/=-]{8,}/g,
  /\b(bearer )(?=[\w.~+/=-]{0,100}\d)[\w.~+/=-]{8,}/gi,
  /(authorization\\?["']? ?[=:] ?\\?["']?(?:bearer|basic|token|api-?key) )[\w.~+/=-]{8,}/gi,
  new RegExp(`(${CREDENTIAL_LABEL}${ASSIGNMENT})${VALUE}`, "gi"),
  new RegExp(String.raw`(${NUMBER_LABEL}${ASSIGNMENT}\\?["']?)\d{3,}(?:[ -]\d{2,}){0,4}`, "gi"),
  new RegExp(String.raw`(<[\w:-]{0,40}${CREDENTIAL_LABEL}>)[^<]{1,2000}(?=</)`, "gi"),
  new RegExp(String.raw`((?<!\S)--[\w-]{0,40}${CREDENTIAL_LABEL} )(?!-)${VALUE}`, "gi"),
];

/** Hides the `user:key@` of any URL, and the value of any query parameter that looks like a key, token or signature. */
export function redactUrls(text: string): string {
  return text.replace(/(:\/\/)[^\s/]{1,2000}@/g, `$1${HIDDEN}@`)
    .replace(/([?&][\w-]{0,40}(?:key|token|secret|sig|signature|password|credential)=)[^\s&"']+/gi, `$1${HIDDEN}`);
}

/** The values of a capabilities object, at any depth, whose keys mark them as credentials. */
export function secretsIn(value: unknown, isSecret = false): string[] {
  if (typeof value === "string") return isSecret ? [value] : [];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => secretsIn(inner, isSecret || SECRET_KEY.test(key)));
}

/** Hides each secret in its plain, JSON-escaped and URL-encoded forms, and the credentials in any URL. */
export function redact(text: string, secrets: Iterable<string>): string {
  let result = text;
  const longestFirst = [...secrets].filter(({ length }) => length >= MIN_SECRET_LENGTH)
    .sort((a, b) => b.length - a.length);
  for (const secret of longestFirst) {
    for (const form of [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret.toWellFormed())]) {
      result = result.replaceAll(form, HIDDEN);
    }
  }
  return redactUrls(result);
}

/** Hides the values that a log or other free text labels as credentials, as in `password=…` or `Bearer …`. */
export function redactLabelled(text: string): string {
  return LABELLED_SECRETS.reduce((masked, pattern) => masked.replace(pattern, `$1${HIDDEN}`), text);
}

/** Like `redactUrls`, but also hides a key or token in a URL's path. That may hide a harmless id too. */
export function redactUrlPaths(text: string): string {
  if (!text.includes("://")) return text;
  return redactUrls(text).replace(/(:\/\/[^\s/"'<>]{0,300})(\/[^\s?#"'<>]{1,4000})/g, (_, host, path: string) => {
    const tokens = findTokensInPath(path);
    return host + path.split("/").map((segment) => tokens.includes(segment) ? HIDDEN : segment).join("/");
  });
}

/** Hides every secret that can be recognised in free text, such as a test's message or a line of a log. */
export function redactSecrets(text: string): string {
  return redactLabelled(redactUrlPaths(redact(text, findSecretsByShape(text))));
}
