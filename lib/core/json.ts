export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value if it is an object, else an empty one: for fields of a reply that may have any shape. */
export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function asArray(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** A string, number or boolean as text. Anything else is empty: `String` would print `[object Object]`, or throw. */
export function asText(value: unknown): string {
  return typeof value === "object" || value === undefined ? "" : String(value);
}
