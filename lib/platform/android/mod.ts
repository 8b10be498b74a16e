import { closest, type Facts, type Region, type SourceNode } from "../../core/element.ts";
import { UserError } from "../../core/errors.ts";
import type { Rect } from "../../core/geometry.ts";
import { localId, looksLikeIdentifier } from "../../core/naming.ts";
import * as common from "../common.ts";
import type { Commands, DriverSetup, Platform } from "../platform.ts";

const { execute, fieldsOf, post } = common;

const FULL_ID = /^[a-zA-Z_][a-zA-Z0-9._]*:[^/]+\/\S+$/;
const EDITABLE = /EditText$|AutoCompleteTextView$|SearchAutoComplete$/;
const RANGE = /(SeekBar|ProgressBar|RatingBar|Slider)$/;
const KEYBOARD_PACKAGE = /\.inputmethod\b|honeyboard|swiftkey/;
const LAYOUT = /\.(View|ViewGroup|\w*Layout(Compat)?)$/;
const TOAST = "android.widget.Toast";
const BOILERPLATE_IDS = new Set([
  "content",
  "action_bar_root",
  "decor_content_parent",
  "action_bar_container",
  "statusBarBackground",
  "navigationBarBackground",
]);

function regionOf({ attrs, depth, tag }: SourceNode): Region | undefined {
  if (depth === 1 && KEYBOARD_PACKAGE.test(attrs.package ?? "")) return "keyboard";
  if (/^com\.android\.systemui:id\/status_bar(_container)?$/.test(attrs["resource-id"] ?? "")) return "status bar";
  if (tag === TOAST) return "toast";
  // The root of every AlertDialog, the system's and the support library's.
  if (attrs["resource-id"]?.endsWith(":id/parentPanel")) return "modal";
  if (tag.endsWith("WebView")) return "web view";
  return /(RecyclerView|ListView|GridView)$/.test(tag) ? "list" : undefined;
}

function describe(node: SourceNode): Facts {
  const { attrs, tag } = node;
  const is = (name: string) => attrs[name] === "true";
  const editable = EDITABLE.test(tag) || is("editable") || is("password");
  const showsHint = is("showing-hint") || attrs.text === attrs.hint;
  // An empty field shows its hint as its text, until something is typed.
  const text = showsHint && attrs.hint ? undefined : common.masked(attrs.text, is("password") && !showsHint);
  const description = attrs["content-desc"];
  return {
    role: tag.slice(tag.lastIndexOf(".") + 1),
    fields: fieldsOf(
      ["text", text, (editable && !showsHint) || RANGE.test(tag) ? "value" : "label"],
      [
        "content-desc",
        description,
        description && description !== attrs.text && looksLikeIdentifier(description) ? "id" : "label",
      ],
      ["hint", attrs.hint, "label"],
      ["error", attrs.error, "value"],
      ["resource-id", attrs["resource-id"], "id"],
    ),
    rect: tag === TOAST
      ? undefined
      : common.rectOfBounds(attrs.bounds) ?? common.rectOf(attrs.x, attrs.y, attrs.width, attrs.height),
    flaggedHidden: tag !== TOAST && (attrs.displayed === "false" || attrs.visible === "false"),
    actionable: editable || is("clickable") || is("checkable") || is("long-clickable") || tag.endsWith("SeekBar"),
    editable,
    enabled: attrs.enabled !== "false" || tag === TOAST,
    checked: is("checkable") || is("checked") ? is("checked") : undefined,
    selected: is("selected"),
    focused: is("focused"),
    scrollable: is("scrollable"),
    secretAttr: is("password") ? "text" : undefined,
    region: regionOf(node),
  };
}

/** The root's own size can leave out the system bars, so the windows count too. */
function viewport(root: SourceNode): Rect | undefined {
  let [width, height] = [Number(root.attrs.width) || 0, Number(root.attrs.height) || 0];
  for (const window of [root, ...root.children]) {
    const rect = common.rectOfBounds(window.attrs.bounds);
    if (rect) [width, height] = [Math.max(width, rect.x + rect.width), Math.max(height, rect.y + rect.height)];
  }
  return width > 0 && height > 0 ? { x: 0, y: 0, width, height } : undefined;
}

/** An adb dump calls every element `node`; the driver names it after its class. */
function liveTag({ tag, attrs }: SourceNode): string {
  if (tag !== "node") return tag;
  const name = (attrs.class ?? "").trim().replace(/[$@#&.]+/g, ".").replace(/^\.|\.$/g, "");
  return name.replace(/[^\p{L}\p{N}._-]|^[\d-]/gu, "_") || "android.view.View";
}

/** The package that owns most of the screen, since system bars and the launcher can be in the source too. */
function appOf(elements: SourceNode[]): string | undefined {
  const owned = elements.filter(({ attrs }) => attrs.package);
  return [...Map.groupBy(owned, ({ attrs }) => attrs.package)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

function completeId(value: string, { appPackage, settings }: DriverSetup): string[] {
  if (FULL_ID.test(value) || settings.disableIdLocatorAutocompletion === true) return [value];
  const completed = appPackage ? [`${appPackage}:id/${value}`] : [];
  return settings.mapTestTagToResourceId === true ? [value, ...completed] : completed;
}

/** Strategies other than XPath walk the live nodes, which have neither toasts nor hidden branches. */
function isNotLive(element: SourceNode): boolean {
  return element.tag === TOAST || closest(element, ({ attrs }) => attrs.displayed === "false") !== undefined;
}

const LIVE_SEARCH = { skips: isNotLive, innermostFirst: true };

function onlyXPathSees(element: SourceNode, attr: string): boolean {
  if (isNotLive(element) || (attr === "text" && RANGE.test(element.tag))) return true;
  // The source writes "?" for a character that XML forbids. One that ends a sentence is taken to be real.
  return /^\?|\?\?|\?[^\s"')]/.test(element.attrs[attr] ?? "");
}

const KEYS = {
  back: 4,
  home: 3,
  enter: 66,
  tab: 61,
  backspace: 67,
  escape: 111,
  menu: 82,
  search: 84,
  app_switch: 187,
  up: 19,
  down: 20,
  left: 21,
  right: 22,
  volume_up: 24,
  volume_down: 25,
};

const commands: Commands = {
  back: post("back"),
  doubleTap: ({ id }) => execute("mobile: doubleClickGesture", { elementId: id }),
  longTap: ({ id }) => execute("mobile: longClickGesture", { elementId: id, duration: common.LONG_TAP_MS }),
  // The margin keeps the gesture clear of the screen's edges, where the system takes it for its own.
  scroll: (direction, { x, y, width, height }) =>
    execute("mobile: scrollGesture", {
      left: Math.round(x + width * 0.1),
      top: Math.round(y + height * 0.1),
      width: Math.round(width * 0.8),
      height: Math.round(height * 0.8),
      direction,
      percent: 0.8,
    }),
  submit: () => execute("mobile: pressKey", { keycode: KEYS.enter }),
  typesWithoutKeys: true,
  escapeKeys(text) {
    if (!text.endsWith("\\n")) return text;
    throw new UserError(
      "Android's driver takes a final backslash and n for the Enter key",
      "drop those two characters, and pass submit: true to press Enter",
    );
  },
  device: {
    ...common.ALERT_COMMANDS,
    press_key: (key) =>
      execute("mobile: pressKey", { keycode: /^\d+$/.test(key) ? Number(key) : common.keyNamed(KEYS, key) }),
    hide_keyboard: () => execute("mobile: hideKeyboard", {}),
    open_url: (url, { appPackage }) => execute("mobile: deepLink", { url, package: appPackage }),
    activate_app: (appId) => execute("mobile: activateApp", { appId }),
    terminate_app: (appId) => execute("mobile: terminateApp", { appId }),
    rotate: common.rotate,
  },
};

export const android: Platform = {
  name: "Android",
  legend: (appPackage) =>
    `desc is content-desc; id=x is resource-id ${appPackage ?? "PACKAGE"}:id/x; texts and layouts show no type`,
  wrapper: "hierarchy",
  liveTag,
  describe,
  viewport,
  listsOffscreen: false,
  pixelsPerUnit: 1,
  display(attr, value, appPackage) {
    if (attr === "content-desc") return ["desc", value];
    if (attr !== "resource-id" || !FULL_ID.test(value)) return [attr, value];
    return ["id", value.startsWith(`${appPackage}:id/`) ? localId(value) : value];
  },
  plainRoles: /^(TextView|View|ViewGroup|\w*Layout(Compat)?)$/,
  // A bare id is a test tag, which someone set on purpose.
  isScaffolding: ({ tag, attrs, children }) =>
    !attrs["content-desc"] && (children.length > 0 || LAYOUT.test(tag)) && FULL_ID.test(attrs["resource-id"] ?? ""),
  isBoilerplateId: (value) => BOILERPLATE_IDS.has(localId(value)),
  appOf,
  locators: {
    strategies: {
      "accessibility id": { kind: "equals", attr: "content-desc", ...LIVE_SEARCH },
      "id": { kind: "equals", attr: "resource-id", expand: completeId, ...LIVE_SEARCH },
      "class name": {
        kind: "equals",
        attr: "class",
        expand: (value) => [value.startsWith(".") ? `android.widget${value}` : value],
        ...LIVE_SEARCH,
      },
      "xpath": { kind: "xpath" },
      "-android uiautomator": { kind: "uiselector" },
      "css selector": { kind: "device" },
    },
    xpath: { root: "source", context: "document", engine: "uiautomator2" },
    native: "uiselector",
    // UiSelector searches the active window only, and does not see mapped test tags.
    nativeIsSafe: (root, { settings }) =>
      root.children.filter(({ tag }) => tag !== TOAST).length === 1 && settings.mapTestTagToResourceId !== true,
    xpathHazard: /\*\[@(scrollable|firstVisible)=/,
    qualifiers: ["clickable", "scrollable", "password"],
    onlyXPathSees,
    testIdAdvice: 'android:id="@+id/NAME" (Views), Modifier.testTag("NAME") with testTagsAsResourceId (Compose), ' +
      'testID="NAME" (React Native) or Semantics(identifier: "NAME") (Flutter)',
  },
  commands,
  quirks: {
    contexts: true,
    alerts: true,
    findAllSpoilsCache: true,
    maxDepth: 70,
    treeSettings: [
      "allowInvisibleElements",
      "enableMultiWindows",
      "snapshotMaxDepth",
      "ignoreUnimportantViews",
      "normalizeTagNames",
      "disableIdLocatorAutocompletion",
      "enforceXPath1",
      "mapTestTagToResourceId",
    ],
    missHint: "Android lists only what is on screen, and a popup window only if the test sets enableMultiWindows.",
    deadBackHint: "Back may only have closed the keyboard.",
    captureHint: "The app probably sets FLAG_SECURE on this screen, so another try gives the same.",
  },
};

export const espresso: Platform = {
  ...android,
  name: "Android (Espresso)",
  // Views on other screens of a pager or list can be in the tree.
  listsOffscreen: true,
  locators: {
    ...android.locators,
    strategies: {
      "accessibility id": { kind: "equals", attr: "content-desc" },
      "id": {
        kind: "equals",
        attr: "resource-id",
        expand: (value, setup) => completeId(value, { ...setup, settings: {} }),
      },
      "class name": { kind: "equals", attr: "class" },
      "xpath": { kind: "xpath" },
    },
    xpath: { root: "source", context: "document", engine: "standard" },
    native: undefined,
  },
  commands: {
    ...commands,
    doubleTap: ({ centre }) => common.pointerDoubleTap("touch", centre),
    longTap: ({ centre }) => common.pointerLongTap("touch", centre),
    scroll: common.touchScroll,
  },
  quirks: { ...android.quirks, findAllSpoilsCache: false, treeSettings: ["driver"], missHint: undefined },
};
