// Quotes a value for use in an XPath or a CSS selector.

/** XPath 1.0 has no escapes, so a value with both kinds of quote is joined from parts with `concat()`. */
export function xpathLiteral(value: string): string {
  if (!value.includes('"')) return `"${value}"`;
  if (!value.includes("'")) return `'${value}'`;
  return `concat(${value.split(/("+)/).filter(Boolean).map(xpathLiteral).join(", ")})`;
}

/** Matches a name that needs no escape in CSS. */
export const CSS_NAME = /^[A-Za-z_][\w-]*$/;

/** Prints a test of one attribute, such as `[name^="row"]`, or `#pay` for a plain id. */
export function cssTest(attr: string, operator: string, value: string): string {
  if (attr === "id" && operator === "=" && CSS_NAME.test(value)) return `#${value}`;
  const escaped = value.replace(/["\\]/g, "\\$&").replace(
    /\p{Cc}/gu,
    (found) => `\\${found.charCodeAt(0).toString(16)} `,
  );
  return `[${attr}${operator}"${escaped}"]`;
}
