import type { SourceNode, UiElement } from "../core/element.ts";
import type { JsonObject } from "../core/json.ts";
import type { ElementRules } from "./element_rules.ts";
import type { DriverSetup, LocatorRules } from "./locator_rules.ts";
import type { Hint } from "./problems.ts";
import type { DriverRequest, Requests } from "./requests.ts";

/** Ways in which a driver departs from plain WebDriver, or goes beyond it. */
export interface Quirks {
  /** The driver has native and web contexts. */
  contexts?: boolean;
  /** `GET alert/text` works, and reports a dialog that may be missing from the source. */
  alerts?: boolean;
  /** The driver gives every client the same id for an element, and the latest find decides how that id behaves. */
  findReplacesHandles?: boolean;
  /** The setting that limits each of the driver's waits for an idle screen. */
  idleSetting?: { name: string; defaultMs: number; ourMs: number };
  /** XPath can take minutes, so it is sent only when an action needs it. */
  slowXPath?: boolean;
  /** Coordinates in the source count from the root element, while `GET element/rect` may use another origin. */
  relativeGeometry?: boolean;
  /** The source lacks the content of input fields, so the driver is asked for it. */
  contentNotInSource?: boolean;
  /** The source does not say which field has the focus, so the driver is asked. */
  focusNotInSource?: boolean;
  /** True for an element that may have a checked state which the source does not show. */
  tickNotInSource?(element: UiElement): boolean;
  /** The page may be one of an app's several contexts. */
  mayBeEmbedded?: boolean;
  /** Any read closes an open dialog, so `alert/text` is asked first. */
  readingDismissesDialogs?: boolean;
  /** Takes the page's root after a tap. False when the root shows that the tap cannot have opened a window. */
  mayHaveOpenedWindow?(root: UiElement): boolean;
  /** Finds ignore the implicit wait. */
  findsNeverWait?: boolean;
  /** A system alert does not appear in the app's page source. */
  hidesSystemAlerts?: boolean;
  /** The error that the driver returns for the page source once the app has crashed. */
  crashMessage?: RegExp;
  /** The depth at which the driver stops reading the tree. */
  maxDepth?(setup: DriverSetup): number;
  /** Settings that shape the tree or the locators. */
  treeSettings?: string[];
}

/** How to tell that the app has left the foreground. */
export interface Foreground {
  /** The apps that a source shows, the foremost first. */
  apps(elements: UiElement[]): string[];
  /** The request that returns Appium's numeric app state. */
  state(appId: string): DriverRequest;
  /** Recognises the system's dialog for an app that has crashed or is not responding. */
  trouble?(elements: UiElement[]): "app_crashed" | "app_frozen" | undefined;
}

/** Everything that differs between drivers, as data and pure functions. The layers above send the requests. */
export interface Platform extends ElementRules {
  /** Record folders store this id, so it must never change. */
  id: string;
  name: string;
  /** Drivers of one family accept the same locators, so a locator in a suite may be meant for any of them. */
  family?: "android" | "apple" | "windows" | "web";
  /** The values of the `automationName` capability that select this driver, in lower case. */
  automationNames: string[];
  /** Recognises a session that has no `automationName`, which a device cloud or a Grid may leave out. */
  suits?(platformName: string, capabilities: JsonObject): boolean;
  /** True for a source in this driver's dialect. */
  wrote(root: SourceNode): boolean;
  /** True when a new session with these capabilities uses no device, and so cannot end another session. */
  needsNoDevice?(capabilities: JsonObject): boolean;
  /** True when the session's tree is the whole desktop, which makes reads very slow. */
  isWholeDesktop?(capabilities: JsonObject): boolean;
  /** The platform of its web contexts, where that is not a plain browser. */
  webView?: Platform;
  foreground?: Foreground;
  locators: LocatorRules;
  requests: Requests;
  quirks: Quirks;
  hints: Partial<Record<"miss" | "alert" | "deadTap" | "deadBack" | "typing" | "capture", Hint>>;
}
