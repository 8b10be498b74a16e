// The values that device actions take, checked before anything is sent.
import { PlatformError } from "./problems.ts";

const BACKGROUND_SECONDS = { usual: 2, most: 20 };
const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)$/;

/** Undefined unless the whole text is a plain number. */
export function numberIn(text: string): number | undefined {
  return DECIMAL.test(text.trim()) ? Number(text) : undefined;
}

export function secondsIn(value: string): number {
  const { usual, most } = BACKGROUND_SECONDS;
  const seconds = value === "" ? usual : numberIn(value);
  if (seconds !== undefined && seconds > 0 && seconds <= most) return seconds;
  throw new PlatformError({ code: "bad_seconds", value, most });
}

export function locationIn(value: string): { latitude: number; longitude: number } {
  const [latitude = NaN, longitude = NaN, ...more] = value.split(",").map(numberIn);
  if (Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && more.length === 0) return { latitude, longitude };
  throw new PlatformError({ code: "bad_location", value });
}

/** The drivers hand it to a command line. */
export function permissionIn(value: string): string {
  if (/^\w[\w.-]*$/.test(value.trim())) return value.trim();
  throw new PlatformError({ code: "bad_permission", value });
}
