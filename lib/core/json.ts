export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Returns the value if it is an object, and else an empty object. Use it for a reply that may have any shape. */
export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function asArray(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/**
 * Converts a string, number or boolean to text. Anything else gives "", where `String` gives `[object Object]` or
 * throws.
 */
export function asText(value: unknown): string {
  return typeof value === "object" || value === undefined ? "" : String(value);
}
