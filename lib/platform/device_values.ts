// Parses and checks the values of device actions, before any request is sent.
import { PlatformError } from "./problems.ts";

const DEFAULT_BACKGROUND_SECONDS = 2;
const MAX_BACKGROUND_SECONDS = 20;
const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)$/;

/** Undefined unless the whole text is a plain number. */
export function parseDecimal(text: string): number | undefined {
  return DECIMAL.test(text.trim()) ? Number(text) : undefined;
}

export function parseSeconds(value: string): number {
  const seconds = value === "" ? DEFAULT_BACKGROUND_SECONDS : parseDecimal(value);
  if (seconds !== undefined && seconds > 0 && seconds <= MAX_BACKGROUND_SECONDS) return seconds;
  throw new PlatformError({ code: "bad_seconds", value, most: MAX_BACKGROUND_SECONDS });
}

export function parseLocation(value: string): { latitude: number; longitude: number } {
  const [latitude = NaN, longitude = NaN, ...more] = value.split(",").map(parseDecimal);
  if (Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && more.length === 0) return { latitude, longitude };
  throw new PlatformError({ code: "bad_location", value });
}

/** The drivers put a permission's name on a command line, so only a plain name is accepted. */
export function parsePermission(value: string): string {
  if (/^\w[\w.-]*$/.test(value.trim())) return value.trim();
  throw new PlatformError({ code: "bad_permission", value });
}

/** Reads `name=value`. The value is JSON if it parses as JSON, and otherwise a text: `true`, `70`, or `compose`. */
export function parseSetting(assignment: string): { name: string; value: unknown } {
  const [, name, text] = /^\s*([A-Za-z][\w.-]*)\s*=(.*)$/s.exec(assignment) ?? [];
  if (name === undefined) throw new PlatformError({ code: "bad_setting" });
  // A model that writes Python spells the booleans with a capital letter.
  if (/^(true|false)$/i.test(text.trim())) return { name, value: text.trim().toLowerCase() === "true" };
  try {
    return { name, value: JSON.parse(text) };
  } catch {
    return { name, value: text.trim() };
  }
}
