// A request that we sent, in terms that a test can repeat: each element id gives way to a durable locator.
import { asArray, asObject, asText, isObject } from "../../core/json.ts";
import type { Locator, Suggestion } from "../../core/locator.ts";
import { bestLocator } from "../../locator/suggest/suggest.ts";
import { type DriverRequest, ELEMENT_KEY } from "../../platform/requests.ts";
import type { Device } from "../../session/device.ts";

/** Stands in a script's arguments for an element, or for its id. */
export class Found {
  constructor(readonly locator: Locator, readonly as: "element" | "id") {}
}

/** Stands for a text that must not be shown. They are numbered from 1. */
export class Secret {
  constructor(readonly number: number) {}
}

export type Text = string | Secret;

export type Command =
  | { code: "click" | "clear"; on: Suggestion }
  | { code: "keys"; on: Suggestion; text: Text; isPassword?: boolean }
  | { code: "script"; script: string; args: unknown[] }
  | { code: "actions"; actions: unknown[] }
  | { code: "open" | "prompt" | "context"; text: Text }
  | { code: "rotate"; orientation: string }
  | { code: "window"; index: number }
  | { code: "back" | "accept" | "dismiss" }
  /** No line can repeat it. */
  | { code: "unwritten" };

const ON_AN_ELEMENT = /^element\/([^/]+)\/(click|clear|value)$/;
const PLAIN = new Map([["back", "back"], ["alert/accept", "accept"], ["alert/dismiss", "dismiss"]] as const);

/** A copy of a JSON value, with `change` applied to each string. */
export function mapStrings(value: unknown, change: (text: string, key: string) => unknown, key = ""): unknown {
  if (typeof value === "string") return change(value, key);
  if (Array.isArray(value)) return value.map((each) => mapStrings(each, change));
  if (!isObject(value) || value instanceof Found) return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, mapStrings(each, change, name)]));
}

export function commandOf({ found }: Device, request: DriverRequest): Command {
  const { path } = request;
  const body = asObject(request.body);
  const locatorOf = (id: string) => found.has(id) ? bestLocator(...found.get(id)!) : undefined;
  const withLocators = (value: unknown) =>
    asArray(mapStrings(value, (text, key) => {
      const locator = key === "elementId" || key === ELEMENT_KEY ? locatorOf(text) : undefined;
      return locator ? new Found(locator, "id") : text;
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
      return reference instanceof Found ? new Found(reference.locator, "element") : arg;
    });
    return { code: "script", script: asText(body.script), args };
  }
  if (path === "actions") return { code: "actions", actions: withLocators(body.actions) };
  if (path === "url") return { code: "open", text: asText(body.url) };
  if (path === "alert/text") return { code: "prompt", text: asText(body.text) };
  if (path === "orientation") return { code: "rotate", orientation: asText(body.orientation) };
  return { code: PLAIN.get(path as "back") ?? "unwritten" };
}
