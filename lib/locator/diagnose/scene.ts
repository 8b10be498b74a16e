// Is this the right screen? What may keep an element out of the source, whatever the locator.
import { labelOf, type UiElement } from "../../core/element.ts";
import { localId } from "../../core/naming.ts";
import { isObviousControl } from "../../platform/roles.ts";
import { subtreeLabels } from "../../screen/rows.ts";
import { isUnread, perScreen, type Screen, subtreeOf } from "../../screen/screen.ts";
import type { Cause, MergedChildren } from "../cause.ts";

export function packageOf(id: string): string | undefined {
  const value = id.trim();
  return localId(value) === value ? undefined : value.slice(0, value.indexOf(":"));
}

/** A package that differs may be another build of the app, unless it is the system's, or the session's app is the first. */
export function isAnotherApp(wanted: string, real: string | undefined, { platform, setup }: Screen): boolean {
  return real !== undefined &&
    (wanted === setup.appPackage || [wanted, real].some((app) => platform.isSystemApp?.(app)));
}

const sceneOf = perScreen((screen) => {
  const shown = screen.elements.filter(({ visible }) => visible);
  const [top] = screen.elements;
  // A driver that lists only the active window gives a dialog as a top element that floats.
  const floats = !screen.platform.listsOffscreen && top?.rect !== undefined && top.rect.x > 0 && top.rect.y > 0;
  return {
    front: screen.platform.appOf?.(screen.elements),
    apps: new Set(screen.elements.map((element) => element.attrs.package)),
    dialog: shown.findLast(({ region }) => region === "modal") ??
      (floats && top.parent && top.children.length > 0 ? top : undefined),
    webView: shown.find(({ region }) => region === "web view"),
    frame: shown.find(isUnread),
    list: shown.find(({ scrollable, region }) => scrollable && region !== "web view"),
  };
});

/** What stands between a find and the app's own screen. `values` are those that the locator asks for. */
export function obstacle(values: string[], screen: Screen): Cause[] {
  const { front, apps, dialog, webView, frame } = sceneOf(screen);
  const { isSystemApp } = screen.platform;
  const title = dialog &&
    subtreeOf(screen, dialog).map(labelOf).find(Boolean);
  const expected = values.map(packageOf).find((app) => app && !isSystemApp?.(app)) ?? screen.setup.appPackage;
  if (front && expected && (!apps.has(expected) || (dialog && isSystemApp?.(front)))) {
    return [{ kind: "other_app", front, expected: expected === front ? undefined : expected, title }];
  }
  if (dialog) return [{ kind: "dialog", title }];
  if (webView) return [{ kind: "web_view" }];
  return frame ? [{ kind: "frame", id: frame.fields.find(({ kind }) => kind === "id")?.value }] : [];
}

export function mayNeedScroll(screen: Screen): Cause[] {
  return sceneOf(screen).list ? [{ kind: "needs_scroll" }] : [];
}

/** Toolkits join children's labels with a line break or a comma, or, on a row of no particular type, with a space. */
function joins(element: UiElement, label: string, part: string): boolean {
  const at = label.indexOf(part);
  if (at < 0 || label.trim() === part.trim()) return false;
  const [before, after] = [label.slice(0, at), label.slice(at + part.length)];
  if (/(^|\n|, )$/.test(before) && /^($|\n|, )/.test(after)) return element.actionable || label.includes("\n");
  const startsLabel = (text: string) => /^[\p{Lu}\p{N}\p{Sc}]/u.test(text);
  return element.actionable && !isObviousControl(element) && startsLabel(part) && /(^| )$/.test(before) &&
    (after === "" || (after[0] === " " && startsLabel(after.slice(1))));
}

/** A row that is one element, with its children's labels joined into its own, and `value` among them. */
export function mergedRow(value: string, screen: Screen): MergedChildren | undefined {
  const labels = subtreeLabels(screen);
  for (const element of value.trim() ? screen.elements : []) {
    const real = element.fields.find((field) => field.kind === "label" && joins(element, field.value, value));
    if (real && element.visible && element.children.every(({ node }) => labels[node] === undefined)) {
      return { kind: "merged_children", real, isTitle: real.value.startsWith(value), row: element };
    }
  }
}
