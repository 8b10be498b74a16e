// The names in a record folder. No two runs write the same name with different contents, so folders can be merged by
// copying. A file is removed only if its name is one of these.

export const RUNS = "runs";
/** The folder of the baselines. It holds its own copy of each page source, so that CI can cache this folder alone. */
export const BASELINES = "memory";
export const RUN_FILE = "run.jsonl";
/** The JUnit results that `run --junit` stored with its run. */
export const RESULTS_FILE = "results.json";

const RUN_ID = String.raw`\d{8}T\d{9}Z-[\da-f]{6}`;

export const NAMES = {
  run: new RegExp(`^${RUN_ID}$`),
  session: /^session-\d{4,}\.jsonl$/,
  source: /^[\da-f]{16}\.xml$/,
  screenshot: /^[\da-f]{16}\.(png|jpg)$/,
  app: /^[a-z\d.-]+-[\da-f]{8}$/,
  baseline: new RegExp(String.raw`^[\da-f]{16}\.${RUN_ID}\.json$`),
  stepNotes: new RegExp(String.raw`^steps\.${RUN_ID}\.json$`),
  /** A file that was being written when the recorder was killed. */
  unfinished: /^\.mcp-appium-[\da-f]{12}\.tmp$/,
} as const;

/** The files of a run in format 1. */
export const FORMAT_1_NAMES = {
  record: /^\d{4,}\.json$/,
  session: /^session-\d{4,}\.json$/,
  source: /^\d{4,}\.xml$/,
  screenshot: /^\d{4,}\.(png|jpg)$/,
} as const;

const randomHex = (bytes: number) => crypto.getRandomValues(new Uint8Array(bytes)).toHex();

/** Names a page source or a screenshot by its content, so that the same screen is stored once. */
export async function nameByHash(content: Uint8Array, ending: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", content as Uint8Array<ArrayBuffer>);
  return new Uint8Array(digest, 0, 8).toHex() + ending;
}

/** Run ids start with the time, so they sort from old to new. */
export function newRunId(date: number): string {
  return `${new Date(date).toISOString().replace(/[-:.]/g, "")}-${randomHex(3)}`;
}

/** The time at which a run started, read from its id. */
export function parseRunStart(id: string): number {
  return Date.parse(id.replace(/^(....)(..)(..)T(..)(..)(..)(...)Z.*/, "$1-$2-$3T$4:$5:$6.$7Z")) || 0;
}

export function unfinishedName(): string {
  return `.mcp-appium-${randomHex(6)}.tmp`;
}

export function sessionFileName(number: string): string {
  return `session-${number}.jsonl`;
}

export function imageEnding(bytes: Uint8Array): string {
  return bytes[0] === 0xff && bytes[1] === 0xd8 ? ".jpg" : ".png";
}

/** FNV-1a. Unlike the runtime's hashes, it needs no `await`. */
function computeChecksum(text: string): string {
  const sum = new TextEncoder().encode(text).reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5);
  return (sum >>> 0).toString(16).padStart(8, "0");
}

/**
 * A name that is readable and safe on every file system. The checksum tells apart two apps whose names differ only in
 * characters that are dropped.
 */
export function appFolderName(platform: string, app: string): string {
  const readable = `${platform}-${app}`.toLowerCase().replace(/[^a-z\d.]+/g, "-").slice(0, 60);
  return `${readable}-${computeChecksum(`${platform}\n${app}`)}`;
}
