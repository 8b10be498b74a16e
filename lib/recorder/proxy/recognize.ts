// Tells WebDriver's requests from the other requests that a suite sends through the recorder in forward mode.
//
// A path is no evidence, since an app may have its own `POST /session` and `/api/session/42`. A request is WebDriver if:
// - it asks for a new session with capabilities in one of the forms that the protocol defines;
// - it names a session that such a request has created (sessions.ts knows these); or
// - a WebDriver client library sends it, and it is one of the protocol's commands. The session then began earlier.
import { asObject, isObject, type JsonObject } from "../../core/json.ts";
import { hasPageOrigin, type Outbound } from "./gate.ts";
import { headerOf } from "./wire.ts";

/** How the Appium and Selenium clients and WebdriverIO name themselves, such as "appium/6.0.9 (selenium/4.51 …)". */
const CLIENT_LIBRARY = /^(appium|selenium|webdriver)\//i;
/** How an Appium server names itself to UiAutomator2, WebDriverAgent and chromedriver. */
const APPIUM_SERVER = "appium";
const COMMAND = /^(elements?|source|screenshot|execute|actions|timeouts|contexts?|window|alert|url|appium)(\/|$)/;

function isFromClientLibrary(request: Outbound): boolean {
  return CLIENT_LIBRARY.test(headerOf(request, "user-agent") ?? "");
}

/** False for a web page's requests, and for those between the parts of an Appium server or a Grid that the suite runs. */
export function mayBeFromTest(request: Outbound): boolean {
  const isBetweenServers = headerOf(request, "user-agent") === APPIUM_SERVER || request.path.includes("/se/grid/");
  return !isBetweenServers && !hasPageOrigin(request);
}

export function asksForSession(request: Outbound, { capabilities, desiredCapabilities }: JsonObject): boolean {
  const { alwaysMatch, firstMatch } = asObject(capabilities);
  return isObject(alwaysMatch) || Array.isArray(firstMatch) || isObject(desiredCapabilities) ||
    (isObject(capabilities) && isFromClientLibrary(request));
}

/** `rest` is the path after the session's id. */
export function isClientCommand(request: Outbound, rest: string): boolean {
  return isFromClientLibrary(request) && COMMAND.test(rest);
}
