// The interface through which a platform supplies the request for each action, and the requests that drivers share.
import type { UiElement } from "../core/element.ts";
import type { Point, Rect } from "../core/geometry.ts";
import { asObject } from "../core/json.ts";
import { buildFunctionKeys } from "./keys.ts";
import type { DriverSetup } from "./locator_rules.ts";
import type { Logs } from "./logs.ts";
import { type Alternative, PlatformError } from "./problems.ts";

/** A WebDriver request below `/session/<id>`. */
export interface DriverRequest {
  method: "GET" | "POST";
  path: string;
  body?: unknown;
  /** A request to send instead when the driver's error matches `after`. That error must mean that nothing was done. */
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
  "set_setting",
] as const;
export type DeviceAction = (typeof DEVICE_ACTIONS)[number];

/** The actions for which a platform supplies a single request. */
export type PlainDeviceAction = Exclude<DeviceAction, "restart_app" | "set_setting" | "grant_permission">;

export type DeviceRequest = (value: string, setup: DriverSetup) => DriverRequest;

/**
 * What a control accepts as its value: a share from 0 to 1, a number in its own units, or the text of one of its
 * options.
 */
export type ValueKind = "share" | "number" | "choice";

export type AlertAnswer = "accept_alert" | "dismiss_alert";

export interface AlertButtons {
  /** The request that returns the buttons' labels, for a driver whose source may lack the alert. */
  list?: DriverRequest;
  /** Orders the labels: the button that usually dismisses comes first, and the one that usually accepts comes last. */
  labels(elements: UiElement[], listed: string[]): string[];
  press(label: string): DriverRequest;
  /** Returns a page source of every window, for a driver whose own source may lack the alert. */
  wholeScreen?: DriverRequest;
  /** Finds a button that can be tapped in place of `press`, where no client library can send `press`. */
  findButton?(elements: UiElement[], label: string): UiElement | undefined;
}

/** How to grant one permission, which the user may have given an everyday name. */
export interface PermissionRequests {
  /** Returns the permissions that the app asks for. */
  listRequested?: DriverRequest;
  /** The system's names for the permission. With `requested`, only the names that the app asks for. */
  chooseNames(requested?: string[]): string[];
  grant(names: string[]): DriverRequest;
  /** `findMissing` returns those of `names` that are not granted, or undefined if the reply does not say. */
  readBack?: { request: DriverRequest; findMissing(reply: unknown, names: string[]): string[] | undefined };
  /** The driver's error messages that mean that something is lacking, each with what is needed. */
  needs?: [RegExp, PermissionNeed][];
}

export type PermissionNeed = "simulator" | "applesimutils";

/** A second route to the clipboard, which takes and returns plain text and not base64. */
export interface RealDeviceClipboard {
  read: DriverRequest;
  write(text: string): DriverRequest;
  /** The error with which a simulator refuses this route. */
  isSimulator: RegExp;
}

export interface HideKey {
  key: UiElement;
  label: string;
  /** True when the key is the return key, so pressing it may also submit the form. */
  submits: boolean;
}

export type Touch = "tap" | "double" | "long";

/** Each gesture is a function that builds its request, or the advice to give when the driver has no such request. */
export interface Gestures {
  touch: ((kind: Touch, at: Point) => DriverRequest) | Alternative;
  /**
   * The finger moves in `direction`. `elementId` is passed if `scrollsByElement` is set and nothing covers the element.
   */
  swipe: ((direction: Direction, area: Rect, elementId?: string) => DriverRequest) | Alternative;
  /** Presses and holds before it moves, since a list lets a row be dragged only after a long press. */
  drag: ((from: Point, to: Point) => DriverRequest) | Alternative;
  pinch: ((opens: boolean, area: Rect, elementId?: string) => DriverRequest) | Alternative;
}

export interface FrameRequests {
  /** Returns the index of each frame from the top page to the current one. A negative index cannot be found again. */
  path: DriverRequest;
  /** Returns the element of the frame with this index. */
  at(place: number): DriverRequest;
}

export interface SliderFacts {
  value?: number;
  min: number;
  max: number;
  isReadOnly: boolean;
  /** The keys that move the slider by one step. Absent if it takes no keys. */
  keys?: { less: string; more: string };
  /** True when the element is the whole track, so a click along it sets the value. False when it is only the handle. */
  isTrack: boolean;
}

/** Controls that a web page builds from plain elements, and that are set as a person would set them. */
export interface CustomControls {
  /** A `list` is a select that opens to show its options. */
  kindOf(element: UiElement): "slider" | "list" | undefined;
  /** `parts` are the nodes of the slider's control. */
  readSlider(slider: UiElement, parts: UiElement[]): SliderFacts;
  /** Returns the offset from the element's centre to a fraction of its length, or null if something covers that point. */
  findOnTrack(elementId: string, fraction: number): DriverRequest;
  clickAt(elementId: string, offset: Point): DriverRequest;
}

export interface Requests {
  /** Returns a page source with more state than `GET source` has. */
  fullSource?: DriverRequest;
  /** Set for a driver that can enter frames and shadow roots, and switch windows. */
  frames?: FrameRequests;
  /**
   * Sets a control that cannot be typed into, such as a date input. The reply has `shown`, or `refused` with details.
   */
  pick?(element: UiElement, elementId: string, text: string): DriverRequest | undefined;
  customControls?: CustomControls;
  /** The element endpoint that returns a field's content, where that is not `text`. */
  contentRoute?(element: UiElement): string | undefined;
  /**
   * On a platform where going back is a tap, this is a function that returns the back button if it can be sure of it.
   */
  back: DriverRequest | Alternative | ((elements: UiElement[]) => UiElement | undefined);
  /** On a platform where hiding the keyboard is a tap, finds the key to tap. */
  hideKey?(elements: UiElement[], keyboard: Rect): HideKey | undefined;
  alertButtons?: AlertButtons;
  realDeviceClipboard?: RealDeviceClipboard;
  /** True when the path of the `press_key` request is relative to the element that receives the key. */
  keysNeedElement?: boolean;
  /** True when gestures take desktop coordinates, while the source's coordinates count from the window. */
  usesDesktopPoints?: boolean;
  /** Returns a request for an element that the standard click does not work on. */
  click?(element: UiElement, elementId: string): DriverRequest | undefined;
  doubleTap(handle: Handle): DriverRequest;
  longTap(handle: Handle): DriverRequest;
  /**
   * Reveals the content that lies in `direction`. `elementId` is passed if `scrollsByElement` is set and nothing covers
   * the list.
   */
  scroll(direction: Direction, area: Rect, elementId?: string): DriverRequest;
  scrollsByElement?: boolean;
  gestures: Gestures;
  logs: Logs | Alternative;
  /** For a control such as a slider, whose value Send Keys sets directly: the kind of value that it accepts. */
  valueKind?(element: UiElement): ValueKind | { instead: Alternative } | undefined;
  /** True for a field that applies its text only after Enter. */
  needsEnter?(element: UiElement): boolean;
  submit(elementId: string): DriverRequest;
  /** True when Send Keys clears the field first. */
  typingReplaces?: boolean;
  /**
   * True when Send Keys sets the text directly. The field does not get the focus, and may or may not keep its old text.
   */
  typesWithoutKeys?: boolean;
  /** The keys that delete this many characters, where an app may refill a field that was cleared. */
  eraseKeys?(count: number): string;
  /** Roles that take a value but cannot be emptied. */
  neverCleared?: RegExp;
  /** Rewrites text that the driver would read as key names, or throws when it cannot be sent. */
  escapeKeys?(text: string): string;
  /** A restart is `terminate_app` and then `activate_app`. The clipboard's text comes back as base64. */
  device: Record<PlainDeviceAction, DeviceRequest | Alternative> & {
    grant_permission: ((name: string, appId?: string) => PermissionRequests) | Alternative;
  };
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
  insert: "\ue016",
  ...buildFunctionKeys((number) => String.fromCharCode(0xe030 + number)),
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

/** Presses and releases one of `WEBDRIVER_KEYS`, with the standard actions endpoint. */
export function pressByActions(value: string): DriverRequest {
  const actions = [{ type: "keyDown", value }, { type: "keyUp", value }];
  return post("actions", { actions: [{ type: "key", id: "mcp-keyboard", actions }] });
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
