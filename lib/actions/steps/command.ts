// Turns a request that we sent into a command that a test can repeat, by replacing element ids with locators.
import { asArray, asObject, asText, isObject } from "../../core/json.ts";
import type { Suggestion } from "../../core/locator.ts";
import { bestLocator } from "../../locator/suggest/suggest.ts";
import { type DriverRequest, ELEMENT_KEY } from "../../platform/requests.ts";
import type { Device } from "../../session/device.ts";
import { type Command, ElementPlaceholder } from "../../session/history/command.ts";

const ON_AN_ELEMENT = /^element\/([^/]+)\/(click|clear|value)$/;
const COMMANDS_BY_PATH = new Map<string, "back" | "accept" | "dismiss">([
  ["back", "back"],
  ["alert/accept", "accept"],
  ["alert/dismiss", "dismiss"],
]);

/** A copy of a JSON value, with `change` applied to each string. */
export function mapStrings(value: unknown, change: (text: string, key: string) => unknown, key = ""): unknown {
  if (typeof value === "string") return change(value, key);
  if (Array.isArray(value)) return value.map((each) => mapStrings(each, change));
  if (!isObject(value) || value instanceof ElementPlaceholder) return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, mapStrings(each, change, name)]));
}

/** `chosen` has the locator to use for an element id, where that is not the best one that we would suggest. */
export function toCommand({ found }: Device, request: DriverRequest, chosen: Map<string, Suggestion>): Command {
  const { path } = request;
  const body = asObject(request.body);
  const locatorOf = (id: string) => chosen.get(id) ?? (found.has(id) ? bestLocator(...found.get(id)!) : undefined);
  const withLocators = (value: unknown) =>
    asArray(mapStrings(value, (text, key) => {
      const locator = key === "elementId" || key === ELEMENT_KEY ? locatorOf(text) : undefined;
      return locator ? new ElementPlaceholder(locator, "id") : text;
    }));
  const [, id, route] = ON_AN_ELEMENT.exec(path) ?? [];
  const on = id && locatorOf(decodeURIComponent(id));
  if (on && route !== "value") return { code: route as "click" | "clear", on };
  if (on) {
    return {
      code: "keys",
      on,
      text: asText(body.text),
      isPassword: found.get(decodeURIComponent(id))![0].secretAttr !== undefined,
    };
  }
  if (path === "execute/sync") {
    const args = withLocators(body.args).map((arg) => {
      const reference = asObject(arg)[ELEMENT_KEY];
      return reference instanceof ElementPlaceholder ? new ElementPlaceholder(reference.locator, "element") : arg;
    });
    return { code: "script", script: asText(body.script), args };
  }
  if (path === "actions") return { code: "actions", actions: withLocators(body.actions) };
  if (path === "url") return { code: "open", text: asText(body.url) };
  // No client can name the button in this request, and a plain accept may press another button.
  if (path === "alert/accept" && "buttonLabel" in body) return { code: "unwritten" };
  if (path === "alert/text") return { code: "prompt", text: asText(body.text) };
  if (path === "orientation") return { code: "rotate", orientation: asText(body.orientation) };
  if (path === "appium/settings") {
    const [[name, value]] = Object.entries(asObject(body.settings));
    return { code: "setting", name, value };
  }
  return { code: COMMANDS_BY_PATH.get(path) ?? "unwritten" };
}
