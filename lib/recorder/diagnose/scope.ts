// A find under an element, which a native driver runs on that element's subtree alone.
import { isInside, type UiElement } from "../../core/element.ts";
import type { Finding } from "../../locator/finding.ts";
import type { Screen } from "../../screen/screen.ts";
import { matchesOf } from "../capture.ts";
import { type Find, findOf, type Subject } from "../record.ts";
import { elementOf } from "./action.ts";
import type { RunCause } from "./cause.ts";

/** The element that was searched under. */
export function scopeOf(subject: Subject, screen: Screen): Promise<UiElement | undefined> {
  return elementOf({ ...subject, target: findOf(subject)?.within }, screen);
}

/** What a relative XPath would find from `scope` if it could see the whole screen. */
async function reachedFrom(scope: UiElement, { using, value }: Find, screen: Screen): Promise<UiElement[] | undefined> {
  if (using !== "xpath" || /^\s*[/(]/.test(value)) return undefined;
  // Counted from the end, since a driver may count a wrapper that no find returns.
  const place = (await matchesOf({ using, value: "//*" }, screen))?.toReversed().indexOf(scope) ?? -1;
  return place < 0 ? undefined : await matchesOf({ using, value: `(//*)[last() - ${place}]/${value}` }, screen);
}

/** Undefined when the locator misses wherever it is sought. `matches` are those on the whole screen. */
export async function whyScopedMiss(
  find: Find,
  scope: UiElement | undefined,
  matches: UiElement[],
  screen: Screen,
): Promise<RunCause | undefined> {
  const isInScope = (element: UiElement) => scope !== undefined && isInside(element, scope);
  const [reached] = scope && await reachedFrom(scope, find, screen) || [];
  if (reached) {
    const seesAll = screen.platform.locators.native === "css" || screen.setup.settings.limitXPathContextScope === false;
    return { kind: isInScope(reached) || seesAll ? "came_late" : "leaves_scope", element: reached };
  }
  if (matches.length === 0) return undefined;
  const inside = matches.find(isInScope);
  if (inside && find.using !== "xpath") return { kind: "came_late", element: inside };
  return { kind: "outside_scope", element: matches.length === 1 ? matches[0] : undefined };
}

/** A repair is proven on the whole screen. Under an element it is sure only if it lies there, and needs no path. */
export function confineRepair(finding: Finding, scope?: UiElement): void {
  const { repair } = finding;
  if (repair && !(scope && isInside(repair.element, scope) && repair.locator.using !== "xpath")) {
    finding.repair = undefined;
  }
}
