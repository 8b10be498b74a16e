// How XPath and CSS write a value.

export function xpathLiteral(value: string): string {
  if (!value.includes('"')) return `"${value}"`;
  if (!value.includes("'")) return `'${value}'`;
  return `concat(${value.split(/("+)/).filter(Boolean).map(xpathLiteral).join(", ")})`;
}

export const CSS_NAME = /^[A-Za-z_][\w-]*$/;

export function cssTest(attr: string, operator: string, value: string): string {
  if (attr === "id" && operator === "=" && CSS_NAME.test(value)) return `#${value}`;
  const escaped = value.replace(/["\\]/g, "\\$&").replace(
    /\p{Cc}/gu,
    (found) => `\\${found.charCodeAt(0).toString(16)} `,
  );
  return `[${attr}${operator}"${escaped}"]`;
}
