// Reads a WebDriver request and its reply into the facts that a trace keeps.
import { asArray, asObject, asText, type JsonObject } from "../../core/json.ts";
import { redactUrlPaths } from "../../core/redact.ts";
import { oneLine } from "../../core/text.ts";
import { idIn } from "../../platform/requests.ts";
import { legacyError } from "../../webdriver/errors.ts";
import { readCloudScript } from "./cloud.ts";
import type { CommandEvent } from "./events.ts";
import { type Find, locatorOf } from "./subject.ts";

/** A request as the test sent it. Its secrets are not masked yet. */
export interface TestRequest
  extends Pick<CommandEvent, "kind" | "verb" | "element" | "isList" | "mayBeStrict" | "implicitMs" | "cloud"> {
  find?: Find;
  /** The texts that the request may carry into the app. A driver's error may echo them in any form. */
  typed?: string[];
}

export interface DriverReply {
  /** The WebDriver error code. */
  error?: string;
  message?: string;
  /** Undefined for a reply that is too large to read. */
  value?: unknown;
}

/** The parts of a path such as `/wd/hub/session/42/element`. */
export interface Route {
  base: string;
  sessionId?: string;
  /** The path after the session's id. */
  rest: string;
}

const READING_POST = /^(timeouts|(se\/)?log|appium\/(settings|events|log_event|device\/(app_state|app_installed)))\b/;
const INTERACTION = /^(actions|url|back|forward|refresh|keys|touch\/.*|alert\/.*)$/;
const EXTENSION = /^\s*(mobile|windows|macos):\s*(\w{1,60})\s*$/;
const READING_EXTENSION = /^(get|is|query|list)[A-Z]|Info$|^source$|[sS]creenshots?$/;
const GESTURE_EXTENSION = /gesture|tap|click|swipe|scroll|drag|type|key(s|code)?$|ElementValue|deepLink/i;
/** The scripts with which Selenium and WebdriverIO poll an element or a page. */
const READING_SCRIPT =
  /\b(is(Element)?(Displayed|Clickable|Stable)|checkVisibility|getComputedStyle|getAttribute|readyState|isConnected)\b/;
const ACTING_SCRIPT = /\.(click|submit|dispatchEvent)\(/;
const READS_VALUE = /^(get (text|selected|enabled|(attribute|property)\/.*)|execute script)$/;
const KEYCODE_0 = 7;
const KEYCODE_A = 29;
const META_SHIFT_ON = 1;

const isText = (value: unknown): value is string => typeof value === "string";

export function parseRoute(path: string): Route | undefined {
  const parts = /^(.*?)\/session(?:\/([^/]+)(?:\/(.*?))?)?\/?$/.exec(path);
  return parts ? { base: parts[1], sessionId: parts[2], rest: parts[3] ?? "" } : undefined;
}

function readFind(body: JsonObject): Find {
  const find = { using: asText(body.using), value: asText(body.value) };
  // The value of an unknown strategy may be a whole image, so it is shortened.
  return locatorOf(find) ? find : { using: oneLine(find.using, 40), value: oneLine(find.value, 120) };
}

/** The digit or letter of an Android key code, with which a test may type a PIN or a password. */
function readKeyCode({ keycode, metastate }: JsonObject): string | undefined {
  if (typeof keycode !== "number") return undefined;
  if (keycode >= KEYCODE_0 && keycode < KEYCODE_0 + 10) return String(keycode - KEYCODE_0);
  if (keycode < KEYCODE_A || keycode >= KEYCODE_A + 26) return undefined;
  return String.fromCharCode((Number(metastate) & META_SHIFT_ON ? 65 : 97) + keycode - KEYCODE_A);
}

function readKeyPress(verb: string, options: JsonObject): TestRequest {
  const key = readKeyCode(options);
  return key === undefined ? { kind: "interaction", verb } : { kind: "interaction", verb: "press keys", typed: [key] };
}

function readScript({ script, args }: JsonObject): TestRequest {
  const text = asText(script);
  const cloud = readCloudScript(text);
  if (cloud) return { kind: "read", verb: "report to the device cloud", cloud };
  const given = asArray(args);
  const options = asObject(given[0]);
  const typed = [...given, options.text, options.value, options.content].filter(isText);
  const element = isText(options.elementId) ? options.elementId : idIn(options);
  const [, family, name] = EXTENSION.exec(text) ?? [];
  if (name === "pressKey") return readKeyPress(`${family}: ${name}`, options);
  if (name) {
    const kind = READING_EXTENSION.test(name) ? "read" : GESTURE_EXTENSION.test(name) ? "interaction" : "chore";
    return { kind, verb: `${family}: ${name}`, element, typed: kind === "read" ? undefined : typed };
  }
  const isRead = READING_SCRIPT.test(text) && !ACTING_SCRIPT.test(text);
  return { kind: isRead ? "read" : "chore", verb: "execute script", element, typed: isRead ? undefined : typed };
}

/** The text of each key source in an `actions` request. Named keys, such as Enter, are private-use characters. */
function readKeys({ actions }: JsonObject): string[] {
  return asArray(actions).map(asObject).filter(({ type }) => type === "key").map((source) =>
    asArray(source.actions).map(asObject).filter(({ type }) => type === "keyDown").map(({ value }) => value).join("")
  );
}

/** Reads the W3C form `{implicit}`, and the two forms of the JSON Wire Protocol that older clients send. */
function readImplicitWait(rest: string, { implicit, type, ms }: JsonObject): number | undefined {
  const given = type === "implicit" || rest.endsWith("implicit_wait") ? ms : implicit;
  return typeof given === "number" && given >= 0 ? given : undefined;
}

/**
 * From version 10, WebdriverIO's `$` asks for all matches and throws if there are several. `$$` sends the same request,
 * so only what the test does next can tell the two apart. The client names itself "webdriver/VERSION".
 */
function hasStrictSelectors(userAgent: string): boolean {
  return Number(/^webdriver\/(\d+)/.exec(userAgent)?.[1]) >= 10;
}

/** `rest` is the path after the session's id, such as `element/7/click`. */
export function readRequest(method: string, rest: string, body: JsonObject, userAgent = ""): TestRequest {
  if (method === "DELETE" && rest === "") return { kind: "quit", verb: "quit" };
  const [, element, name = rest] = /^(?:appium\/)?(?:element|shadow)\/([^/]+)\/(.+)$/.exec(rest) ?? [];
  const verb = oneLine(name, 60);
  if (method === "GET" || method === "HEAD") return { kind: "read", verb: `get ${verb || "session"}`, element };
  if (method !== "POST") return { kind: "chore", verb: `${method.toLowerCase()} ${verb}` };
  if (name === "element" || name === "elements") {
    const isList = name === "elements" || undefined;
    const mayBeStrict = hasStrictSelectors(userAgent) || undefined;
    return { kind: "find", verb: "find", element, find: readFind(body), isList, mayBeStrict };
  }
  if (rest.startsWith("execute")) return readScript(body);
  if (rest.startsWith("timeouts")) return { kind: "read", verb, implicitMs: readImplicitWait(rest, body) };
  if (/^(value|replace_value|keys|alert[/_]text)$/.test(name)) {
    const typed = [body.text, Array.isArray(body.value) ? body.value.join("") : body.value].filter(isText);
    return { kind: "interaction", verb: name.startsWith("alert") ? "type into the alert" : "type", element, typed };
  }
  if (rest === "actions") {
    const typed = readKeys(body);
    return typed.length > 0 ? { kind: "interaction", verb: "press keys", typed } : { kind: "interaction", verb };
  }
  if (rest === "appium/device/press_keycode") return readKeyPress(verb, body);
  if (rest === "url") {
    // The query and the fragment are dropped, since either may sign the user in.
    return { kind: "interaction", verb: `open ${oneLine(redactUrlPaths(asText(body.url)).split(/[?#]/)[0], 200)}` };
  }
  if (element || INTERACTION.test(rest)) return { kind: "interaction", verb, element };
  if (rest === "context") return { kind: "chore", verb: `switch to context ${oneLine(asText(body.name), 60)}` };
  // An unknown route may carry anything, such as text for the clipboard.
  return { kind: READING_POST.test(rest) ? "read" : "chore", verb, typed: [] };
}

export function readReply(status: number, { value, status: legacyStatus }: JsonObject): DriverReply {
  if (status < 300 && !legacyStatus) return { value };
  const { error, message } = asObject(value);
  return {
    error: isText(error) ? oneLine(error, 60) : legacyError(legacyStatus) ?? `HTTP ${status}`,
    message: isText(message) ? message : undefined,
  };
}

/** What a reply says about the request's element: a value that the test may assert on, or a state that it polls. */
export function readAnswer(
  { kind, verb, element }: TestRequest,
  { value }: DriverReply,
): Pick<CommandEvent, "value" | "state"> {
  if (kind !== "read" || element === undefined) return {};
  if (typeof value !== "boolean") return isText(value) && READS_VALUE.test(verb) ? { value } : {};
  return verb !== "execute script" && READS_VALUE.test(verb) ? { value: String(value) } : { state: value };
}
