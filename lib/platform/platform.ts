import type { SourceNode, UiElement } from "../core/element.ts";
import type { JsonObject } from "../core/json.ts";
import type { ElementRules } from "./element_rules.ts";
import type { DriverSetup, LocatorRules } from "./locator_rules.ts";
import type { Hint } from "./problems.ts";
import type { DriverRequest, Requests } from "./requests.ts";

export interface Quirks {
  /** The driver has native and web contexts. */
  contexts?: boolean;
  /** `GET alert/text` works and tells of a dialog that the source may lack. */
  alerts?: boolean;
  /** An element has one handle, whoever finds it, and the latest find decides how that behaves. */
  findReplacesHandles?: boolean;
  /** The setting that limits each of the driver's waits for an idle screen. */
  idleSetting?: { name: string; defaultMs: number; ourMs: number };
  /** XPath can take minutes, so it is sent only when an action needs it. */
  slowXPath?: boolean;
  /** Source coordinates start at the root element, and element rectangles may not. */
  relativeGeometry?: boolean;
  /** The source lacks what fields hold, so it is read from the element. */
  contentNotInSource?: boolean;
  /** The source does not say which field has the focus, so the driver is asked. */
  focusNotInSource?: boolean;
  /** True for an element that may be ticked, though the source does not say. */
  tickNotInSource?(element: UiElement): boolean;
  /** The page may be one of an app's several contexts. */
  mayBeEmbedded?: boolean;
  /** Any read closes an open dialog, so `alert/text` is asked first. */
  readingDismissesDialogs?: boolean;
  /** False when the root of a page just tapped shows that no window can have opened. */
  mayHaveOpenedWindow?(root: UiElement): boolean;
  /** Finds ignore the implicit wait. */
  findsNeverWait?: boolean;
  /** A system alert can come and go with no trace in the source. */
  hidesSystemAlerts?: boolean;
  /** What the driver says in place of the source once the app has crashed. */
  crashMessage?: RegExp;
  /** The depth at which the driver stops reading the tree. */
  maxDepth?(setup: DriverSetup): number;
  /** Settings that shape the tree or the locators. */
  treeSettings?: string[];
}

/** How to tell that the app has gone. */
export interface Foreground {
  /** The apps that a source shows, the foremost first. */
  apps(elements: UiElement[]): string[];
  /** Gives Appium's number for the app's state. */
  state(appId: string): DriverRequest;
  /** What the system's own dialog says has become of an app. */
  trouble?(elements: UiElement[]): "app_crashed" | "app_frozen" | undefined;
}

/** All that differs between drivers: data and pure functions, run by the layers above. */
export interface Platform extends ElementRules {
  /** Never changes, since records keep it. */
  id: string;
  name: string;
  /** Drivers of one family take locators of one spelling, so a suite's locator for one may be for any. */
  family?: "android" | "apple" | "windows" | "web";
  /** In lower case. */
  automationNames: string[];
  /** For a session with no `automationName`, which a cloud or a Grid may leave out. */
  suits?(platformName: string, capabilities: JsonObject): boolean;
  /** True for a source in this driver's dialect. */
  wrote(root: SourceNode): boolean;
  /** True when a new session with these capabilities can end no other. */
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
