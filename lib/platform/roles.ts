// Classifies elements by the names of their types, on any driver.
import type { Facts, SourceNode } from "../core/element.ts";

const OBVIOUS_CONTROL =
  /button|edit|field|switch|check|radio|link|cell|item|slider|seek|spinner|combo|input|select|textarea|^a$|^key$/i;
const PROGRESS = /ActivityIndicator|ProgressRing|ProgressBar/;

/** True when the role alone tells a reader that the element can be used. */
export function isObviousControl({ role }: Facts): boolean {
  return OBVIOUS_CONTROL.test(role);
}

export function isButton({ role }: Pick<Facts, "role">): boolean {
  return /button|link|^a$|^tab$/i.test(role);
}

export function isToggle({ role, checked }: Facts): boolean {
  return checked !== undefined && /switch|toggle/i.test(role);
}

export function setsANumber({ role }: Pick<Facts, "role">): boolean {
  return /stepper|slider|seekbar|range/i.test(role);
}

export function isImage({ role }: Facts): boolean {
  return /image|^img$|^svg$/i.test(role);
}

/** A progress indicator with no value says that something is loading. */
export function isSpinner({ role, fields }: Facts): boolean {
  return PROGRESS.test(role) && !fields.some(({ kind, value }) => kind === "value" && value.length > 1);
}

/** Strips a driver's prefix from a type: `XCUIElementTypeButton` and `android.widget.Button` both give `Button`. */
export function roleOfType(type: string): string {
  return type.replace(/^XCUIElementType|^UIA?(?=[A-Z])|^.*\./, "");
}

/** True for the root of markup that was cut out of a web page. */
export function isPartOfAPage({ tag }: SourceNode): boolean {
  return /^(body|div|form|main|section|table|ul)$/.test(tag);
}

/** Returns true for a tab bar, a toolbar or a page's navigation, which many screens of an app share. */
export function isBar({ role, attrs }: Facts & SourceNode): boolean {
  return /(Tab|Tool|Navigation|Action|App|Menu|Title)Bar$|Tab(Widget|Layout)$|BottomNavigation/i.test(role) ||
    /^(nav|header|footer)$/.test(role) || /^(navigation|banner|contentinfo|tablist)$/.test(attrs.role ?? "");
}

/** Returns the text of a web page's `<title>`. */
export function findPageTitle(nodes: SourceNode[]): string | undefined {
  const title = nodes.find(({ tag, parent }) => tag === "title" && parent?.tag === "head");
  return title?.content?.filter((part) => typeof part === "string").join("").trim() || undefined;
}
