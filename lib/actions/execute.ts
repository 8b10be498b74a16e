// Sends any script to the driver: a `mobile:` command, or JavaScript on a web page.
import { Buffer } from "node:buffer";
import { MASK } from "../core/element.ts";
import { isObject } from "../core/json.ts";
import { execute } from "../platform/requests.ts";
import type { Device } from "../session/device.ts";
import type { Attempt } from "../session/history/attempt.ts";
import { observe } from "./observe.ts";
import { redactDeviceText } from "./redact.ts";
import { ActionError } from "./results.ts";
import { sendOnce } from "./send.ts";
import { readIfPossible, type UncomparedResult, waitUntilReadable } from "./unreadable.ts";

export interface ExecuteResult extends UncomparedResult {
  attempt: Attempt;
  /** What the script returned, as JSON with its secrets masked. */
  returned: string;
  mayNotShow: true;
}

/** Many scripts only return a value, so the wait for a change on the screen is shorter than after a tap. */
const QUIET_MS = 500;
const CREDENTIAL_NAME = /pass(word|wd|code|phrase)|secret|token|authorization|cookie|(api|access)[_-]?key/i;
const BASE64 = /^[A-Za-z\d+/]+={0,2}$/;
/** A longer base64 text is a file or a video, and is not decoded. */
const MAX_DECODED_CHARS = 100_000;

/** A JSON array is the list of arguments. Any other JSON value, such as a `mobile:` command's object, is the only one. */
function parseScriptArguments(json?: string): unknown[] {
  if (json === undefined) return [];
  try {
    const parsed = JSON.parse(json);
    return Array.isArray(parsed) ? parsed : [parsed];
  } catch {
    // The parser's message is left out, because it quotes the text, which may hold a password.
    throw new ActionError({ code: "args_not_json" });
  }
}

/** The texts in a JSON value that stand under a name such as `password`. */
function findCredentials(value: unknown, name = ""): string[] {
  if (typeof value === "string") return CREDENTIAL_NAME.test(name) ? [value] : [];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => findCredentials(inner, key));
}

/** Writes a value as JSON. Texts are masked before JSON escapes them, so a password with a quote in it is found too. */
function toMaskedJson(device: Device, value: unknown): string {
  const { passwords } = device;
  function maskText(text: string): string {
    // The clipboard's text and a pulled file come back as base64.
    const decoded = text.length <= MAX_DECODED_CHARS && BASE64.test(text) ? Buffer.from(text, "base64").toString() : "";
    if (passwords.isPassword(text) || passwords.mask(decoded) !== decoded) return MASK;
    return redactDeviceText(device, text);
  }
  return JSON.stringify(value ?? null, (key, each) => {
    if (isObject(each)) return Object.fromEntries(Object.entries(each).map(([name, inner]) => [maskText(name), inner]));
    if (typeof each !== "string" && typeof each !== "number") return each;
    if (CREDENTIAL_NAME.test(key)) return MASK;
    const masked = maskText(String(each));
    return masked === String(each) ? each : masked;
  });
}

/** A script can change anything about a session, so it is never sent to a test's session. */
export async function executeScript(device: Device, script: string, json?: string): Promise<ExecuteResult> {
  const { session } = device;
  if (session.access !== "owned") throw new ActionError({ code: "session_not_ours", action: "execute" });
  const args = parseScriptArguments(json);
  for (const credential of findCredentials(args)) {
    device.passwords.add(credential);
    // The driver's error message may quote the arguments.
    session.server.secrets.add(credential);
  }
  const before = await readIfPossible(device);
  const attempt: Attempt = { action: "execute", script: redactDeviceText(device, script) };
  // A request that is marked as sensitive is kept out of Appium's log.
  const sensitive = [...device.passwords].find((password) =>
    script.includes(password) || JSON.stringify(args).includes(JSON.stringify(password).slice(1, -1))
  );
  const value = await sendOnce(device, execute(script, ...args), attempt, { sensitive });
  const result = before
    ? { effect: await observe(device, before, { quietMs: QUIET_MS }) }
    : await waitUntilReadable(device);
  return { ...result, attempt, returned: toMaskedJson(device, value), mayNotShow: true };
}
