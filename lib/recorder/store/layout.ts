// The names in a record folder. No two runs write the same name with different contents, so folders merge by copying,
// and nothing is ever removed unless its name is one of these.

export const RUNS = "runs";
export const MEMORY = "memory";

export const NAMES = {
  run: /^\d{8}T\d{9}Z-[\da-f]{6}$/,
  record: /^\d{4,}\.json$/,
  sessionLog: /^session-\d{4,}\.json$/,
  source: /^\d{4,}\.xml$/,
  screenshot: /^\d{4,}\.(png|jpg)$/,
  app: /^[a-z\d.-]+-[\da-f]{8}$/,
  keptScreen: /^[\da-f]{16}\.\d{8}T\d{9}Z-[\da-f]{6}\.json$/,
  keptSource: /^[\da-f]{16}\.xml$/,
  /** Left behind only by a kill. */
  unfinished: /^\.mcp-appium-[\da-f]{12}\.tmp$/,
} as const;

const randomHex = (bytes: number) => hexOf(crypto.getRandomValues(new Uint8Array(bytes)));

function hexOf(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function hashOf(text: string, digits: number): Promise<string> {
  return hexOf(new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)))).slice(0, digits);
}

/** Ids sort by time. */
export function runIdStart(date: number): string {
  return new Date(date).toISOString().replace(/[-:.]/g, "");
}

export function newRunId(date: number): string {
  return `${runIdStart(date)}-${randomHex(3)}`;
}

export function unfinishedName(): string {
  return `.mcp-appium-${randomHex(6)}.tmp`;
}

export function numbered(number: number): string {
  return String(number).padStart(4, "0");
}

export function imageEnding(bytes: Uint8Array): string {
  return bytes[0] === 0xff && bytes[1] === 0xd8 ? ".jpg" : ".png";
}

/** FNV-1a, which needs no waiting. */
function checksumOf(text: string): string {
  const sum = new TextEncoder().encode(text).reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5);
  return (sum >>> 0).toString(16).padStart(8, "0");
}

/** Readable, safe on every file system, and different for apps whose names differ only in what is dropped. */
export function appFolderName(platform: string, app: string): string {
  const readable = `${platform}-${app}`.toLowerCase().replace(/[^a-z\d.]+/g, "-").slice(0, 60);
  return `${readable}-${checksumOf(`${platform}\n${app}`)}`;
}
