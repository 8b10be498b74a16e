import type { Facts, SourceNode, UiElement } from "../core/element.ts";
import type { Point, Rect } from "../core/geometry.ts";
import type { Locator, Using } from "../core/locator.ts";

/** What a live session tells about how its driver resolves locators. Empty for a saved screen. */
export interface DriverSetup {
  appPackage?: string;
  settings: Record<string, unknown>;
}

export interface XPathDialect {
  /**
   * The top of the document that queries see. `source`: the source's root, wrapper included. `element`: the first
   * real element, the wrapper stripped. `below`: absolute paths start under that element, which never matches.
   */
  root: "source" | "element" | "below";
  /** Where a relative path starts. */
  context: "document" | "element";
  /** The engine on the device, which decides where its answers leave XPath 1.0. */
  engine: "uiautomator2" | "xcuitest" | "mac2" | "novawindows" | "browser" | "standard";
}

export type Strategy =
  /** Equality on one attribute, or on the tag when `attr` is absent. */
  | {
    kind: "equals";
    attr?: string;
    /** The values that the driver really looks for. */
    expand?(value: string, setup: DriverSetup): string[];
    /** A warning for a value that the driver does not take at its word. */
    caution?(value: string): string | undefined;
    /** Elements that this strategy never returns. */
    skips?(element: SourceNode): boolean;
    /** A matching descendant is listed before its matching ancestor. */
    innermostFirst?: boolean;
  }
  | { kind: "xpath" | "uiselector" | "predicate" | "class chain" | "css" }
  | { kind: "test"; matches(element: SourceNode, value: string): boolean }
  /** The driver knows it; our engine does not. */
  | { kind: "device" };

export interface LocatorRules {
  strategies: Partial<Record<Using, Strategy>>;
  xpath: XPathDialect;
  /** The language to offer ahead of XPath. */
  native?: "uiselector" | "class chain" | "css";
  /** False when a setting or the screen's shape makes the native language see other elements than the source has. */
  nativeIsSafe?(root: SourceNode, setup: DriverSetup): boolean;
  /** Text that makes the driver rewrite or misread an XPath. */
  xpathHazard?: RegExp;
  /** Attributes that tell look-alikes apart without naming them. */
  qualifiers: string[];
  /** True when only XPath sees this attribute as the source shows it. */
  onlyXPathSees?(element: SourceNode, attr: string): boolean;
  /** Values that are no attribute, such as a web element's text, and the XPath test for each. */
  computed?: Record<string, { values(element: SourceNode): string[]; xpath(literal: string): string }>;
  /** True for an element that XPath cannot name by its plain tag, such as SVG inside HTML. */
  isForeign?(element: SourceNode): boolean;
  /** A fast way to this very element that holds for one run only: used to act, never suggested. */
  transient?(element: SourceNode): Locator | undefined;
  /** The line that gives an element a test id. */
  testIdAdvice: string;
}

/** A WebDriver request below `/session/<id>`. */
export interface Command {
  method: "GET" | "POST";
  path: string;
  body?: unknown;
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
] as const;
export type DeviceAction = (typeof DEVICE_ACTIONS)[number];

/** A string in place of a command says what to use instead on this platform. */
export interface Commands {
  back: Command | string;
  /** Where back is a tap on a button: that button, if it is safe to take for one. */
  backButton?(elements: UiElement[]): UiElement | undefined;
  doubleTap(handle: Handle): Command;
  longTap(handle: Handle): Command;
  /** `direction` is where the content to reveal lies. `elementId` is given when `scrollsByElement` is set. */
  scroll(direction: Direction, area: Rect, elementId?: string): Command;
  scrollsByElement?: boolean;
  submit(elementId: string): Command;
  /** Send keys clears the field first. */
  typingReplaces?: boolean;
  /** Send keys sets the text directly: the field takes no focus, and appending re-enters what the field shows. */
  typesWithoutKeys?: boolean;
  /** Roles that take a value but cannot be emptied. */
  neverCleared?: RegExp;
  /** Rewrites text that the driver would read as key names, or throws when it cannot be sent. */
  escapeKeys?(text: string): string;
  device: Record<DeviceAction, ((value: string, setup: DriverSetup) => Command) | string>;
}

export interface Quirks {
  /** The driver has native and web contexts. */
  contexts?: boolean;
  /** `GET alert/text` works and tells of a dialog that the source may lack. */
  alerts?: boolean;
  /** A find-all replaces the owner's cached handles with ones that cannot be refreshed. */
  findAllSpoilsCache?: boolean;
  /** XPath can take minutes, so it is sent only when an action needs it. */
  slowXPath?: boolean;
  /** Source coordinates start at the root element, and element rectangles may not. */
  relativeGeometry?: boolean;
  /** The source may lack field contents and ticks: they are read from the element. */
  stateNotInSource?: boolean;
  /** Any read closes an open dialog, so `alert/text` is asked first. */
  readingDismissesDialogs?: boolean;
  /** Finds ignore the implicit wait. */
  findsNeverWait?: boolean;
  /** A system alert can come and go with no trace in the source. */
  hidesSystemAlerts?: boolean;
  /** The depth at which the driver stops, unless `snapshotMaxDepth` says otherwise. */
  maxDepth?: number;
  /** Settings that shape the tree or the locators. */
  treeSettings?: string[];
  missHint?: string;
  alertHint?: string;
  deadTapHint?: string;
  deadBackHint?: string;
  typingHint?: string;
  captureHint?: string;
}

/** All that differs between drivers: data and pure functions, run by the layers above. */
export interface Platform {
  name: string;
  /** Tells the model which attribute each key of the tree is. */
  legend(appPackage?: string): string;
  /** A key that the driver fills with the label when the app sets nothing, so the tree does not repeat it. */
  impliedByLabel?: string;
  /** The root that drivers wrap around the real elements. */
  wrapper?: string;
  /** The tag that the live driver would give this node. */
  liveTag?(node: SourceNode): string;
  describe(node: SourceNode): Facts;
  /** The visible area, in source coordinates. */
  viewport(root: SourceNode): Rect | undefined;
  /** The driver reports elements that lie past the viewport's far edges. */
  listsOffscreen: boolean;
  /** Screenshot pixels to one unit of the source, where that is fixed. */
  pixelsPerUnit?: number;
  /** A script that returns a fuller source than `GET source`. */
  snapshot?: Command;
  /** The package that completes short ids on a saved screen. */
  appOf?(elements: SourceNode[]): string | undefined;
  /** How the tree writes an attribute, such as `desc` for `content-desc`. */
  display?(attr: string, value: string, appPackage?: string): [key: string, value: string];
  /** Types that say nothing which the rest of the line does not, so the tree leaves them out. */
  plainRoles?: RegExp;
  /** True for a layout that has an id only because its toolkit gives nearly every layout one. */
  isScaffolding?(element: SourceNode): boolean;
  /** True for an id that the system sets on every screen and that says nothing about the app. */
  isBoilerplateId?(value: string): boolean;
  locators: LocatorRules;
  commands: Commands;
  quirks: Quirks;
}
