// Which request does what on a driver, and the requests that several drivers share.
import type { UiElement } from "../core/element.ts";
import type { Point, Rect } from "../core/geometry.ts";
import { asObject } from "../core/json.ts";
import { nameMeant } from "../core/text.ts";
import type { DriverSetup } from "./locator_rules.ts";
import type { Logs } from "./logs.ts";
import { type Alternative, PlatformError } from "./problems.ts";

/** A WebDriver request below `/session/<id>`. */
export interface DriverRequest {
  method: "GET" | "POST";
  path: string;
  body?: unknown;
  /** Sent in its place when the driver refuses it in these words, having done nothing. */
  fallback?: { after: RegExp; request: DriverRequest };
}

export type Direction = "up" | "down" | "left" | "right";

/** An element that the driver has found for us. */
export interface Handle {
  id: string;
  centre: Point;
}

export const DEVICE_ACTIONS = [
  "press_key",
  "hide_keyboard",
  "accept_alert",
  "dismiss_alert",
  "open_url",
  "activate_app",
  "terminate_app",
  "rotate",
  "restart_app",
  "background_app",
  "set_clipboard",
  "get_clipboard",
  "set_location",
  "grant_permission",
] as const;
export type DeviceAction = (typeof DEVICE_ACTIONS)[number];

/** `appId` is the package or bundle id of the session's app. */
export type DeviceRequest = (value: string, setup: DriverSetup, appId?: string) => DriverRequest;

/** What a control takes: a share from 0 to 1, a number in its own units, or the text of one of its choices. */
export type ValueKind = "share" | "number" | "choice";

export type AlertAnswer = "accept_alert" | "dismiss_alert";

export interface AlertButtons {
  /** Gives their labels, where the source may lack the alert. */
  list?: DriverRequest;
  /** The one that usually dismisses comes first, and the one that usually accepts last. */
  labels(elements: UiElement[], listed: string[]): string[];
  press(label: string): DriverRequest;
}

export interface HideKey {
  key: UiElement;
  label: string;
  /** It is the return key, so the app may take it as submit. */
  submits: boolean;
}

export type Touch = "tap" | "double" | "long";

/** Each is a request, or what to do where the driver has none. */
export interface Gestures {
  touch: ((kind: Touch, at: Point) => DriverRequest) | Alternative;
  /** `direction` is the finger's. `elementId` is given under `scrollsByElement`, unless the element is partly covered. */
  swipe: ((direction: Direction, area: Rect, elementId?: string) => DriverRequest) | Alternative;
  /** Holds first, since a list lets a row move only after a long press. */
  drag: ((from: Point, to: Point) => DriverRequest) | Alternative;
  pinch: ((opens: boolean, area: Rect, elementId?: string) => DriverRequest) | Alternative;
}

export interface FrameRequests {
  /** Gives the place of each frame that leads to the current one; a negative place cannot be found again. */
  path: DriverRequest;
  /** Gives the element of the frame at a place. */
  at(place: number): DriverRequest;
}

export interface Requests {
  /** Gives a fuller source than `GET source`. */
  fullSource?: DriverRequest;
  /** Present where the driver enters frames and shadow roots, and has windows. */
  frames?: FrameRequests;
  /** Sets a control that takes no keys, such as a date. The reply has `shown`, or else `refused` with its facts. */
  pick?(element: UiElement, elementId: string, text: string): DriverRequest | undefined;
  /** The route below an element that gives its content, where that is not `text`. */
  contentRoute?(element: UiElement): string | undefined;
  /** Where back is a tap on a button, a function gives that button if it is safe to take for one. */
  back: DriverRequest | Alternative | ((elements: UiElement[]) => UiElement | undefined);
  /** Where hiding the keyboard is a tap on a key. */
  hideKey?(elements: UiElement[], keyboard: Rect): HideKey | undefined;
  alertButtons?: AlertButtons;
  /** The request of `press_key` is a route below the element that is to get the key. */
  keysNeedElement?: boolean;
  /** Gestures take points on the desktop, while the source's start at the window. */
  usesDesktopPoints?: boolean;
  /** For an element that needs more than the standard click. */
  click?(element: UiElement, elementId: string): DriverRequest | undefined;
  doubleTap(handle: Handle): DriverRequest;
  longTap(handle: Handle): DriverRequest;
  /** `direction` is where the content to reveal lies. `elementId` is given under `scrollsByElement`, unless the list is partly covered. */
  scroll(direction: Direction, area: Rect, elementId?: string): DriverRequest;
  scrollsByElement?: boolean;
  gestures: Gestures;
  logs: Logs | Alternative;
  /** For a control that send keys sets, and does not type into. */
  valueKind?(element: UiElement): ValueKind | { instead: Alternative } | undefined;
  /** True for a field whose text counts only after Enter. */
  needsEnter?(element: UiElement): boolean;
  submit(elementId: string): DriverRequest;
  /** Send keys clears the field first. */
  typingReplaces?: boolean;
  /** Send keys sets the text directly: the field takes no focus, and may or may not keep what it held. */
  typesWithoutKeys?: boolean;
  /** Roles that take a value but cannot be emptied. */
  neverCleared?: RegExp;
  /** Rewrites text that the driver would read as key names, or throws when it cannot be sent. */
  escapeKeys?(text: string): string;
  /** A restart is `terminate_app` and then `activate_app`. The clipboard's text comes back as base64. */
  device: Record<Exclude<DeviceAction, "restart_app">, DeviceRequest | Alternative>;
}

export function post(path: string, body: unknown = {}): DriverRequest {
  return { method: "POST", path, body };
}

export function execute(script: string, ...args: unknown[]): DriverRequest {
  return post("execute/sync", { script, args });
}

export const ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf";

const SHADOW_KEY = "shadow-6066-11e4-a52e-4f735466cecf";

/** The id in a reference to an element or a shadow root. Old servers use the key `ELEMENT`. */
export function idIn(reference: unknown): string | undefined {
  return [ELEMENT_KEY, SHADOW_KEY, "ELEMENT"].map((key) => asObject(reference)[key]).find((id) =>
    typeof id === "string"
  );
}

export function referenceTo(id: string): Record<string, string> {
  return { [ELEMENT_KEY]: id };
}

export function elementPath(id: string, action: string): string {
  return `element/${encodeURIComponent(id)}/${action}`;
}

/** WebDriver's code point for the Enter key. */
export const ENTER = "\ue007";

export const WEBDRIVER_KEYS: Record<string, string> = {
  enter: ENTER,
  tab: "\ue004",
  escape: "\ue00c",
  backspace: "\ue003",
  delete: "\ue017",
  space: "\ue00d",
  page_up: "\ue00e",
  page_down: "\ue00f",
  end: "\ue010",
  home: "\ue011",
  left: "\ue012",
  up: "\ue013",
  right: "\ue014",
  down: "\ue015",
};

export function click(elementId: string): DriverRequest {
  return post(elementPath(elementId, "click"));
}

export function sendKeys(elementId: string, text: string): DriverRequest {
  return post(elementPath(elementId, "value"), { text, value: [...text] });
}

export function sendEnter(elementId: string): DriverRequest {
  return sendKeys(elementId, ENTER);
}

/** Looks a key up by name, ignoring case, spaces and underscores. */
export function keyNamed<T>(keys: Record<string, T>, name: string): T {
  const known = nameMeant(name, Object.keys(keys));
  if (known) return keys[known];
  throw new PlatformError({ code: "unknown_key", key: name, keys: Object.keys(keys) });
}

export function rotate(value: string): DriverRequest {
  const orientation = value.toUpperCase();
  if (orientation === "PORTRAIT" || orientation === "LANDSCAPE") return post("orientation", { orientation });
  throw new PlatformError({ code: "unknown_orientation", value });
}

export const ALERT_REQUESTS = {
  accept_alert: (): DriverRequest => post("alert/accept"),
  dismiss_alert: (): DriverRequest => post("alert/dismiss"),
};

/** For a driver that has none of a phone's own controls. */
export function noPhoneControls(
  instead: Alternative,
): Record<"background_app" | "set_clipboard" | "get_clipboard" | "set_location" | "grant_permission", Alternative> {
  return {
    background_app: instead,
    set_clipboard: instead,
    get_clipboard: instead,
    set_location: instead,
    grant_permission: instead,
  };
}
