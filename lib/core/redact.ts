const SECRET_KEY = /pass(word|wd|code|phrase)|secret|token|credential|authorization|cookie|key$/i;
const HIDDEN = "***";

/** Hides the `user:key@` of any URL, and the query parameters that sign one. */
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

export function redact(text: string, secrets: Iterable<string>): string {
  let result = text;
  // Hiding every "1" or "ok" would ruin the message and protect nothing.
  for (const secret of [...secrets].filter(({ length }) => length >= 3).sort((a, b) => b.length - a.length)) {
    for (const form of [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret.toWellFormed())]) {
      result = result.replaceAll(form, HIDDEN);
    }
  }
  return redactUrls(result);
}

/** Hides what free text, such as a log, labels as a credential. */
export function redactLabelled(text: string): string {
  return text.replace(/\b(Bearer|Basic) [\w.~+/=-]{8,}/g, `$1 ${HIDDEN}`).replace(
    /((?:pass(?:word|wd|code|phrase)|secret|token|api[_-]?key|cookie)\\?["']? ?[=:] ?)(\\?"[^"]*"|'[^']*'|[^\s,;&]+)/gi,
    `$1${HIDDEN}`,
  );
}
