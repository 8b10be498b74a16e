// What the names of types say, on any driver.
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

export function isImage({ role }: Facts): boolean {
  return /image|^img$|^svg$/i.test(role);
}

/** A progress indicator with no value says that something is loading. */
export function isSpinner({ role, fields }: Facts): boolean {
  return PROGRESS.test(role) && !fields.some(({ kind, value }) => kind === "value" && value.length > 1);
}

/** The role in a type as any driver writes it. */
export function roleOfType(type: string): string {
  return type.replace(/^XCUIElementType|^UIA?(?=[A-Z])|^.*\./, "");
}

/** True for the root of markup that was cut out of a web page. */
export function isPartOfAPage({ tag }: SourceNode): boolean {
  return /^(body|div|form|main|section|table|ul)$/.test(tag);
}
