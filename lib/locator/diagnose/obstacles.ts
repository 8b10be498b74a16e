// Finds what on the screen may keep an element out of the page source, whatever the locator: another app, a dialog, a
// web view, a frame, a list that scrolls, or a row that has merged its children.
import { findDialog } from "../../compare/chrome.ts";
import { prepareText } from "../../compare/texts.ts";
import { fieldOf, labelOf, type UiElement } from "../../core/element.ts";
import { areaOf } from "../../core/geometry.ts";
import { localId } from "../../core/naming.ts";
import { isObviousControl } from "../../platform/roles.ts";
import { subtreeLabels } from "../../screen/rows.ts";
import { isUnread, perScreen, type Screen, subtreeOf } from "../../screen/screen.ts";
import type { Cause, MergedChildren } from "../cause.ts";

/** A frame that takes this share of the window is likely to hold the page's content, and not an advert or a tracker. */
const MIN_FRAME_SHARE = 0.25;
/** So is the frame of a page that has no more controls of its own than this. */
const MAX_CONTROLS_BESIDE_FRAME = 10;

/** Returns `com.shop` for `com.shop:id/pay`, and undefined for an id without a package. */
export function packageOf(id: string): string | undefined {
  const value = id.trim();
  return localId(value) === value ? undefined : value.slice(0, value.indexOf(":"));
}

/**
 * Two packages that differ may be two builds of one app, such as `com.shop` and `com.shop.beta`. They are two apps if
 * one is the system's, or if `wanted` is the session's own app and the element belongs to another.
 */
export function isAnotherApp(wanted: string, real: string | undefined, { platform, setup }: Screen): boolean {
  return real !== undefined &&
    (wanted === setup.appPackage || [wanted, real].some((app) => platform.isSystemApp?.(app)));
}

/** Says why the driver leaves an element of the page source out of every search but XPath. */
export function explainSkipped({ region }: UiElement): Cause {
  return { kind: region === "toast" ? "toast" : "hidden" };
}

const sceneOf = perScreen((screen) => {
  const shown = screen.elements.filter(({ visible }) => visible);
  return {
    frontApp: screen.platform.appOf?.(screen.elements),
    apps: new Set(screen.elements.map((element) => element.attrs.package)),
    dialog: findDialog(screen),
    webView: shown.find(({ region }) => region === "web view"),
    frames: shown.filter(isUnread),
    controlCount: shown.filter(({ actionable }) => actionable).length,
    list: shown.find(({ scrollable, region }) => scrollable && region !== "web view"),
  };
});

/** Returns a frame whose content we have not read, if anything suggests that the element is inside it. */
function findLikelyFrame(values: string[], screen: Screen): UiElement | undefined {
  const { frames, controlCount } = sceneOf(screen);
  const wanted = new Set(values.flatMap((value) => [...prepareText(value).stems]));
  const isNamedAlike = ({ fields }: UiElement) =>
    fields.some(({ value }) => !prepareText(value).stems.isDisjointFrom(wanted));
  const isLarge = ({ rect }: UiElement) =>
    rect && screen.viewport && areaOf(rect) >= areaOf(screen.viewport) * MIN_FRAME_SHARE;
  return frames.find(isNamedAlike) ?? frames.find(isLarge) ??
    (controlCount <= MAX_CONTROLS_BESIDE_FRAME ? frames[0] : undefined);
}

/** Returns what stands between a find and the app's own screen. `values` are the ids and texts that the locator asks for. */
export function findObstacles(values: string[], screen: Screen): Cause[] {
  const { frontApp: front, apps, dialog, webView } = sceneOf(screen);
  const { isSystemApp } = screen.platform;
  const title = dialog && subtreeOf(screen, dialog).map(labelOf).find(Boolean);
  const packages = values.map(packageOf);
  const expected = packages.find((app) => app && !isSystemApp?.(app)) ?? screen.setup.appPackage;
  if (front && expected && !packages.includes(front) && (!apps.has(expected) || (dialog && isSystemApp?.(front)))) {
    return [{ kind: "other_app", front, expected: expected === front ? undefined : expected, title }];
  }
  if (dialog) return [{ kind: "dialog", title }];
  if (webView) return [{ kind: "web_view" }];
  const frame = findLikelyFrame(values, screen);
  return frame ? [{ kind: "frame", id: fieldOf(frame, "id")?.value }] : [];
}

export function mayNeedScroll(screen: Screen): Cause[] {
  return sceneOf(screen).list ? [{ kind: "needs_scroll" }] : [];
}

/**
 * Returns true when `label` looks like several children's labels joined, with `part` as one of them. Toolkits join them
 * with a line break or a comma, or with a space on a row that has no particular type.
 */
function isJoinedFrom(element: UiElement, label: string, part: string): boolean {
  const at = label.indexOf(part);
  if (at < 0 || label.trim() === part.trim()) return false;
  const before = label.slice(0, at);
  const after = label.slice(at + part.length);
  if (/(^|\n|, )$/.test(before) && /^($|\n|, )/.test(after)) return element.actionable || label.includes("\n");
  const startsLabel = (text: string) => /^[\p{Lu}\p{N}\p{Sc}]/u.test(text);
  return element.actionable && !isObviousControl(element) && startsLabel(part) && /(^| )$/.test(before) &&
    (after === "" || (after[0] === " " && startsLabel(after.slice(1))));
}

/** Finds a row that is one element with its children's labels joined into its own, such as "Wi-Fi, On" for "Wi-Fi". */
export function findMergedRow(value: string, screen: Screen): MergedChildren | undefined {
  const labels = subtreeLabels(screen);
  for (const element of value.trim() ? screen.elements : []) {
    const real = element.fields.find((field) => field.kind === "label" && isJoinedFrom(element, field.value, value));
    if (real && element.visible && element.children.every(({ node }) => labels[node] === undefined)) {
      return { kind: "merged_children", real, isTitle: real.value.startsWith(value), row: element };
    }
  }
}
