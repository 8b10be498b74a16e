// Reads the capabilities for a new session.
//
// Input: JSON as people save it, perhaps with comments, a wrapper or several entries. Output: an `alwaysMatch` object.
//
// 1. Parse the text, and fix stray spaces and letter case in its keys.
// 2. Remove wrappers such as `capabilities` and `firstMatch`, and choose one entry.
// 3. Add the `appium:` prefix and a default `newCommandTimeout`, and resolve a relative `app` path.
//
// For example, `{"phone": {"platformname": "iOS", "udid": "a"}}` gives `platformName` and `appium:udid`.
import { dirname, resolve } from "node:path";
import { parse, type ParseError, printParseErrorCode } from "jsonc-parser";
import type { Config } from "../../core/config.ts";
import { decodeText } from "../../core/decode.ts";
import { asArray, asObject, asText, isObject, type JsonObject } from "../../core/json.ts";
import { readFile } from "../files.ts";
import { SessionError } from "../problems.ts";

const STANDARD = new Set([
  "acceptInsecureCerts",
  "browserName",
  "browserVersion",
  "pageLoadStrategy",
  "platformName",
  "proxy",
  "setWindowRect",
  "strictFileInteractability",
  "timeouts",
  "unhandledPromptBehavior",
  "userAgent",
  "webSocketUrl",
]);
const COMMON = "automationName platformVersion deviceName udid app appPackage appActivity bundleId".split(" ");
const MAX_FILE_BYTES = 1 << 20;
const MAX_DEPTH = 50;
/**
 * The default `newCommandTimeout`. It leaves a person time to think, and still frees the device if this process is
 * killed before it deletes the session.
 */
const IDLE_SECONDS = 30 * 60;

/** Recognises two common JSON mistakes: single or curly quotes, and an unescaped backslash in a Windows path. */
function recognizeMistake(text: string, offset: number): "quotes" | "backslash" | undefined {
  if (/[“”‘’']/.test(text[offset] ?? "")) return "quotes";
  return /^"[^"\n]*\\[^"\\/bfnrt]/.test(text.slice(offset, offset + 500)) ? "backslash" : undefined;
}

function parseJson(text: string, file: string | undefined): unknown {
  if (text.trim() === "") throw new SessionError({ code: "caps_empty", file });
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true });
    value = normalizeKeys(value, file, 0);
  } catch (error) {
    if (error instanceof RangeError) throw new SessionError({ code: "caps_too_deep", file, limit: MAX_DEPTH });
    throw error;
  }
  // Quote an unquoted platformVersion: as a number, 17.10 would become 17.1.
  const quoted = text.replace(
    /(?<=[{,\s]"\s*(?:appium:\s*)?platformVersion\s*"\s*:\s*)\d+(\.\d+)?(?=[\s,}])/gi,
    '"$&"',
  );
  if (errors.length === 0) return quoted === text ? value : parseJson(quoted, file);
  const [{ error, offset }] = errors;
  const lines = text.slice(0, offset).split("\n");
  const place = { line: lines.length, column: lines.at(-1)!.length + 1 };
  // The text around the error is not shown, because it may be an access key.
  throw new SessionError({
    code: "caps_not_json",
    file,
    ...place,
    error: printParseErrorCode(error),
    mistake: recognizeMistake(text, offset),
  });
}

/** Removes stray spaces from a key, and fixes the letter case of a known capability. */
function normalizeKey(key: string): string {
  const [, prefix, name] = /^([^:]*:)?(.*)$/s.exec(key.replace(/^[\s\p{Cf}]+|[\s\p{Cf}]+$|\s+(?=:)|(?<=:)\s+/gu, ""))!;
  if (prefix && prefix.toLowerCase() !== "appium:") return prefix + name;
  const known = [...STANDARD, ...COMMON].find((each) => each.toLowerCase() === name.toLowerCase()) ?? name;
  return prefix ? `appium:${known}` : known;
}

/** Normalises the keys of capabilities and their wrappers. Keys inside a capability's value are left as they are. */
function normalizeKeys(value: unknown, file: string | undefined, depth: number, isValue = false): unknown {
  if (depth > MAX_DEPTH) throw new RangeError();
  if (Array.isArray(value)) return value.map((each) => normalizeKeys(each, file, depth + 1, isValue));
  if (!isObject(value)) return value;
  const isSet = Object.keys(value).some((key) => normalizeKey(key) === "platformName");
  const entries = new Map<string, unknown>();
  for (const [given, inner] of Object.entries(value)) {
    const key = isValue ? given : normalizeKey(given);
    const normalized = normalizeKeys(inner, file, depth + 1, isValue || (isSet && !/^(appium:)?options$/.test(key)));
    if (entries.has(key) && JSON.stringify(entries.get(key)) !== JSON.stringify(normalized)) {
      throw new SessionError({ code: "caps_twice", file, key });
    }
    entries.set(key, normalized);
  }
  return Object.fromEntries(entries);
}

/** Strips the wrappers of a new-session request, a WebdriverIO config or an Appium Inspector export. */
function unwrap(value: unknown): unknown {
  if (!isObject(value) || "platformName" in value) return value;
  const { capabilities, desiredCapabilities, alwaysMatch, firstMatch } = value;
  const options = asArray(firstMatch).map((option) => ({ ...asObject(alwaysMatch), ...asObject(option) }));
  if (alwaysMatch || firstMatch) return options.length > 1 ? options : options[0] ?? asObject(alwaysMatch);
  const inner = capabilities ?? desiredCapabilities;
  return inner ? unwrap(inner) : value;
}

function platformNameOf(entry: unknown): string {
  const { platformName, browserName } = asObject(unwrap(entry));
  return asText(platformName ?? browserName);
}

function chooseEntry(
  document: unknown,
  file: string | undefined,
  wanted: string | undefined,
  isRequired: boolean,
): JsonObject {
  const top = unwrap(document);
  const named = Array.isArray(top)
    ? top.map((entry): [string, unknown] => [platformNameOf(entry), entry])
    : Object.entries(asObject(top)).filter(([key]) => !/^(\$|\/\/|_)/.test(key));
  const isSingle = platformNameOf(top) !== "" || !named.some(([, entry]) => platformNameOf(entry));
  const entries = isSingle ? [[platformNameOf(top), top] as const] : named.filter(([, entry]) => platformNameOf(entry));
  const is = (name: string) => name.toLowerCase() === wanted?.toLowerCase();
  const entry = !wanted || (isSingle && !isRequired)
    ? entries[0]
    : entries.find(([name]) => is(name)) ?? entries.find(([, each]) => is(platformNameOf(each)));
  if (!entry) {
    throw new SessionError({
      code: "caps_lack_entry",
      file,
      wanted: wanted!,
      names: entries.map(([name]) => name),
    });
  }
  if (platformNameOf(entry[1]) === "") throw new SessionError({ code: "caps_lack_platform", file });
  return asObject(unwrap(entry[1]));
}

/** The `alwaysMatch` object for a new session. If the server is local, a relative `app` is resolved from `folder`. */
export function parseCapabilities(
  text: string,
  file: string | undefined,
  { platform, isRequired = false, folder }: { platform?: string; isRequired?: boolean; folder?: string } = {},
): JsonObject {
  const chosen = Object.entries(chooseEntry(parseJson(text, file), file, platform, isRequired))
    .filter(([key]) => !/^(\$|\/\/)/.test(key));
  const prefixed = (key: string) => STANDARD.has(key) || key.includes(":") ? key : `appium:${key}`;
  const capabilities: JsonObject = Object.fromEntries([
    ["appium:newCommandTimeout", IDLE_SECONDS],
    ...chosen.map(([key, value]) => [prefixed(key), value]),
  ]);
  for (const group of [capabilities, asObject(capabilities["appium:options"])]) {
    for (const [key, path] of Object.entries(group)) {
      if (typeof path !== "string" || !/(^|:)app$|(Executable|Dir|Path|File)$/.test(key)) continue;
      if (/\p{Cc}/u.test(path)) throw new SessionError({ code: "caps_backslashes", file, key });
      if (folder && key.endsWith("app") && /^\.\.?[/\\]/.test(path)) {
        group[key] = resolve(folder, path.replaceAll("\\", "/"));
      }
    }
  }
  return capabilities;
}

/** The file is read for each new session, so editing it needs no restart. */
export async function loadCapabilities(config: Config, isLocal: boolean, requested?: string): Promise<JsonObject> {
  const choice = { platform: requested ?? config.platform, isRequired: requested !== undefined };
  if (config.capsJson) return parseCapabilities(config.capsJson, undefined, choice);
  const file = config.capsFile;
  const { text, clean } = decodeText(await readFile(file, "capabilities file", MAX_FILE_BYTES));
  // UTF-16 with no byte order mark would otherwise be reported as a JSON error on line 1.
  if (text.includes("\0")) throw new SessionError({ code: "caps_encoding", file });
  const capabilities = parseCapabilities(text, file, {
    ...choice,
    folder: isLocal ? dirname(file) : undefined,
  });
  if (!clean && JSON.stringify(capabilities).includes("\ufffd")) {
    throw new SessionError({ code: "caps_encoding", file });
  }
  return capabilities;
}
