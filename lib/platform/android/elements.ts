import type { Facts, Region, SourceNode, UiElement } from "../../core/element.ts";
import type { Rect } from "../../core/geometry.ts";
import { localId, looksLikeIdentifier } from "../../core/naming.ts";
import { fieldsOf, masked, rectOf, rectOfBounds } from "../attributes.ts";
import type { ElementRules } from "../element_rules.ts";
import { CONTROLS, isControl } from "./controls.ts";

export const FULL_ID = /^[a-zA-Z_][a-zA-Z0-9._]*:[^/]+\/\S+$/;
const EDITABLE = /EditText$|AutoCompleteTextView$|SearchAutoComplete$/;
export const RANGE = /(SeekBar|ProgressBar|RatingBar|Slider)$/;
const KEYBOARD_PACKAGE = /\.inputmethod\b|honeyboard|swiftkey/;
const SYSTEM_APP = /^(android$|com\.android\.)|\.(permissioncontroller|packageinstaller|gms)$/;
/** The home screens that phones ship with. Any other app with "launcher" in its name may be the app under test. */
const VENDOR_LAUNCHER =
  /^(com\.(google|sec|samsung|huawei|hihonor|miui|mi|oppo|realme|bbk|vivo|motorola|lge|sonymobile|asus)|net\.oneplus)\..*(launcher\d?|home)$/;
const LAYOUT = /\.(View|ViewGroup|\w*Layout(Compat)?)$/;
export const TOAST = "android.widget.Toast";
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
  // `parentPanel` is the root of every AlertDialog, both the system's and the support library's.
  if (attrs["resource-id"]?.endsWith(":id/parentPanel")) return "modal";
  if (tag.endsWith("WebView")) return "web view";
  return /(RecyclerView|ListView|GridView)$/.test(tag) ? "list" : undefined;
}

function describe(node: SourceNode): Facts {
  const { attrs, tag } = node;
  const is = (name: string) => attrs[name] === "true";
  const editable = EDITABLE.test(tag) || is("editable") || is("password");
  const showsHint = "showing-hint" in attrs ? is("showing-hint") : attrs.text === attrs.hint;
  // An empty field shows its hint as its text, until something is typed.
  const text = showsHint && attrs.hint ? undefined : masked(attrs.text, is("password") && !showsHint);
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
    rect: tag === TOAST ? undefined : rectOfBounds(attrs.bounds) ?? rectOf(attrs.x, attrs.y, attrs.width, attrs.height),
    flaggedHidden: tag !== TOAST && (attrs.displayed === "false" || attrs.visible === "false"),
    actionable: editable || isControl(node),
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

/** A closed drawer is not in the source. An open drawer is the narrower child of its layout, and lies over the page. */
function isDrawer({ parent, rect, children }: UiElement): boolean {
  if (!parent?.tag.endsWith("DrawerLayout") || !parent.rect || !rect || children.length === 0) return false;
  const { width, height } = parent.rect;
  return rect.width < width && rect.height > height / 2 &&
    parent.children.some((page) => page.rect?.width === width && page.children.length > 0);
}

/** The keyboard, toasts and the system's bars do not block the app's window, so they are not counted as windows. */
function windowsOf({ children }: UiElement): UiElement[] {
  return children.filter(({ region, attrs }) =>
    region !== "keyboard" && region !== "toast" && attrs.package !== "com.android.systemui"
  );
}

/** The root's own size can leave out the system bars, so the windows count too. */
function viewport(root: SourceNode): Rect | undefined {
  let [width, height] = [Number(root.attrs.width) || 0, Number(root.attrs.height) || 0];
  for (const window of [root, ...root.children]) {
    const rect = rectOfBounds(window.attrs.bounds);
    if (rect) [width, height] = [Math.max(width, rect.x + rect.width), Math.max(height, rect.y + rect.height)];
  }
  return width > 0 && height > 0 ? { x: 0, y: 0, width, height } : undefined;
}

/** An adb dump gives every element the tag `node`, whereas the driver names each element after its class. */
function liveTag({ tag, attrs }: SourceNode): string {
  if (tag !== "node") return tag;
  const name = (attrs.class ?? "").trim().replace(/[$@#&.]+/g, ".").replace(/^\.|\.$/g, "");
  return name.replace(/[^\p{L}\p{N}._-]|^[\d-]/gu, "_") || "android.view.View";
}

/** Returns the package that owns most of the screen, since system bars and the launcher can be in the source too. */
function appOf(elements: SourceNode[]): string | undefined {
  const owned = elements.filter(({ attrs }) => attrs.package);
  return [...Map.groupBy(owned, ({ attrs }) => attrs.package)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

export const ELEMENTS: ElementRules = {
  legend: (appPackage) =>
    `desc is content-desc; id=x is resource-id ${appPackage ?? "PACKAGE"}:id/x; texts and layouts show no type`,
  wrapper: "hierarchy",
  liveTag,
  describe,
  controls: CONTROLS,
  isDrawer,
  windowsOf,
  viewport,
  listsOffscreen: false,
  pixelsPerUnit: 1,
  display(attr, value, appPackage) {
    if (attr === "content-desc") return ["desc", value];
    if (attr !== "resource-id" || !FULL_ID.test(value)) return [attr, value];
    return ["id", value.startsWith(`${appPackage}:id/`) ? localId(value) : value];
  },
  plainRoles: /^(TextView|View|ViewGroup|\w*Layout(Compat)?)$/,
  // An id without a package is a test tag, which someone set on purpose, so its element is not scaffolding.
  isScaffolding: ({ tag, attrs, children }) =>
    !attrs["content-desc"] && (children.length > 0 || LAYOUT.test(tag)) && FULL_ID.test(attrs["resource-id"] ?? ""),
  isBoilerplateId: (value) => BOILERPLATE_IDS.has(localId(value)),
  appOf,
  isSystemApp: (app) => SYSTEM_APP.test(app) || VENDOR_LAUNCHER.test(app),
  remarkAttr: "error",
};
