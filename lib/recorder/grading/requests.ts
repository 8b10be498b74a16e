// What a WebDriver request means to the recorder.
import { asArray, asObject, asText, type JsonObject } from "../../core/json.ts";
import { redactUrls } from "../../core/redact.ts";
import { oneLine } from "../../core/text.ts";
import { idIn } from "../../platform/requests.ts";
import { legacyError } from "../../webdriver/errors.ts";
import type { HttpReply } from "../proxy/relay.ts";
import { type Find, locatorOf, type RequestKind } from "../record.ts";

export interface TestRequest {
  kind: RequestKind;
  /** For the log; never holds what was typed. */
  verb: string;
  /** The element acted on, or searched under. */
  elementId?: string;
  find?: Find;
  /** For a find: the client may throw when there are several matches. */
  mayBeStrict?: boolean;
  /** Set for a request that can carry text into the app, whose errors may echo it in any form. */
  typed?: string[];
}

export interface DriverReply {
  /** The WebDriver error code. */
  error?: string;
  message?: string;
  /** Undefined for a reply too large to read. */
  value?: unknown;
}

export interface Route {
  base: string;
  sessionId?: string;
  /** What follows the session's id. */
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

/** What a suite sends between two tests that share a session. */
const TEARDOWN =
  /^(mobile: (terminate|remove|clear|kill)App|(windows|macos): (close|terminate)App|appium\/(app\/(close|reset)|device\/(terminate|remove)_app))$/;
const TYPING = /^(type|clear|press keys)|^mobile: (type|replaceElementValue|hideKeyboard)$/;
const SCROLLING = /^actions$|^touch\/|scroll|swipe|fling/i;
const RESTART = /(activate|launch|start)_?(app|activity)|deepLink|^open /i;
const VALUE = /^(get (text|selected|enabled|(attribute|property)\/.*)|execute script)$/;

export function isTeardown({ verb }: TestRequest): boolean {
  return TEARDOWN.test(verb);
}

/** A suite that never closes its app starts each test with one of these, as a test may also do in its middle. */
export function isRestart({ verb }: TestRequest): boolean {
  return RESTART.test(verb);
}

/** True for a request after which another screen may well show, unlike typing or scrolling. */
export function mayLeadElsewhere({ kind, verb }: TestRequest): boolean {
  return kind === "interaction"
    ? !TYPING.test(verb) && !SCROLLING.test(verb)
    : RESTART.test(verb) || verb.startsWith("switch to context");
}

/** The text or state that a test has read of an element, and may assert on. */
export function valueRead({ kind, verb, elementId }: TestRequest, { value }: DriverReply): string | undefined {
  if (kind !== "read" || elementId === undefined || !VALUE.test(verb)) return undefined;
  // A script's true or false is a client's own polling.
  return isText(value) || (typeof value === "boolean" && verb.startsWith("get")) ? String(value) : undefined;
}

export function routeOf(path: string): Route | undefined {
  const parts = /^(.*?)\/session(?:\/([^/]+)(?:\/(.*?))?)?\/?$/.exec(path);
  return parts ? { base: parts[1], sessionId: parts[2], rest: parts[3] ?? "" } : undefined;
}

const isText = (value: unknown): value is string => typeof value === "string";

function findOf(body: JsonObject): Find {
  const find = { using: asText(body.using), value: asText(body.value) };
  // The value of another strategy may be a whole image.
  return locatorOf(find) ? find : { using: oneLine(find.using, 40), value: oneLine(find.value, 120) };
}

function scriptOf({ script, args }: JsonObject): TestRequest {
  const [text, given] = [asText(script), asArray(args)];
  const options = asObject(given[0]);
  const typed = [...given, options.text, options.value, options.content].filter(isText);
  const elementId = isText(options.elementId) ? options.elementId : idIn(options);
  const [, family, name] = EXTENSION.exec(text) ?? [];
  if (name) {
    const kind = READING_EXTENSION.test(name) ? "read" : GESTURE_EXTENSION.test(name) ? "interaction" : "chore";
    return { kind, verb: `${family}: ${name}`, elementId, typed: kind === "read" ? [] : typed };
  }
  const isRead = READING_SCRIPT.test(text) && !ACTING_SCRIPT.test(text);
  return { kind: isRead ? "read" : "chore", verb: "execute script", elementId, typed: isRead ? [] : typed };
}

/** The text of each key source. Named keys, such as Enter, are private-use characters. */
function keysOf({ actions }: JsonObject): string[] {
  return asArray(actions).map(asObject).filter(({ type }) => type === "key").map((source) =>
    asArray(source.actions).map(asObject).filter(({ type }) => type === "keyDown").map(({ value }) => value).join("")
  );
}

/**
 * From version 10, WebdriverIO's `$` asks for all matches and throws if there are several. `$$` sends the same request,
 * so only what the test does next can tell the two apart. The client names itself "webdriver/VERSION".
 */
function hasStrictSelectors(userAgent: string): boolean {
  return Number(/^webdriver\/(\d+)/.exec(userAgent)?.[1]) >= 10;
}

export function testRequestOf(method: string, rest: string, body: JsonObject, userAgent = ""): TestRequest {
  if (method === "DELETE" && rest === "") return { kind: "quit", verb: "quit" };
  const [, elementId, name = rest] = /^(?:appium\/)?(?:element|shadow)\/([^/]+)\/(.+)$/.exec(rest) ?? [];
  const verb = oneLine(name, 60);
  if (method === "GET" || method === "HEAD") return { kind: "read", verb: `get ${verb || "session"}`, elementId };
  if (method !== "POST") return { kind: "chore", verb: `${method.toLowerCase()} ${verb}` };
  if (/^elements?$/.test(name)) {
    return { kind: "find", elementId, verb: "find", find: findOf(body), mayBeStrict: hasStrictSelectors(userAgent) };
  }
  if (/^execute/.test(rest)) return scriptOf(body);
  if (/^(value|replace_value|keys|alert[/_]text)$/.test(name)) {
    const typed = [body.text, Array.isArray(body.value) ? body.value.join("") : body.value].filter(isText);
    return { kind: "interaction", verb: /^alert/.test(name) ? "type into the alert" : "type", elementId, typed };
  }
  if (rest === "actions") {
    const typed = keysOf(body);
    return typed.length > 0 ? { kind: "interaction", verb: "press keys", typed } : { kind: "interaction", verb };
  }
  if (rest === "url") {
    // A query or a fragment may sign the user in.
    return { kind: "interaction", verb: `open ${oneLine(redactUrls(asText(body.url)).split(/[?#]/)[0], 200)}` };
  }
  if (elementId || INTERACTION.test(rest)) return { kind: "interaction", verb, elementId };
  if (rest === "context") return { kind: "chore", verb: `switch to context ${oneLine(asText(body.name), 60)}` };
  // An unknown route may carry anything, such as text for the clipboard.
  return { kind: READING_POST.test(rest) ? "read" : "chore", verb, typed: [] };
}

export function driverReplyOf(reply: HttpReply): DriverReply {
  const { value, status: legacy } = reply.json();
  if (reply.status < 300 && !legacy) return { value };
  const { error, message } = asObject(value);
  return {
    error: isText(error) ? oneLine(error, 60) : legacyError(legacy) ?? `HTTP ${reply.status}`,
    message: isText(message) ? message : undefined,
  };
}
