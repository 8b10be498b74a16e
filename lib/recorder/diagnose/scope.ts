// Explains a failed find under an element. A native driver runs such a find on that element's subtree alone.
import { isInside, type UiElement } from "../../core/element.ts";
import type { Finding } from "../../locator/finding.ts";
import type { Screen } from "../../screen/screen.ts";
import { matchFind } from "../capture/capture.ts";
import { type Find, findOf, type Subject } from "../trace/subject.ts";
import { findRequestElement } from "./action.ts";
import type { RunCause } from "./cause.ts";

/** Finds the element that the test searched under. */
export function findScope(subject: Subject, screen: Screen): Promise<UiElement | undefined> {
  return findRequestElement({ ...subject, target: findOf(subject)?.within }, screen);
}

/** What a relative XPath would find from `scope` if it could see the whole screen. */
async function matchRelativePath(
  scope: UiElement,
  { using, value }: Find,
  screen: Screen,
): Promise<UiElement[] | undefined> {
  if (using !== "xpath" || /^\s*[/(]/.test(value)) return undefined;
  // The scope's position is counted from the end, since a driver may count a wrapper at the top that no find returns.
  const place = (await matchFind({ using, value: "//*" }, screen))?.toReversed().indexOf(scope) ?? -1;
  return place < 0 ? undefined : await matchFind({ using, value: `(//*)[last() - ${place}]/${value}` }, screen);
}

/** `matches` are the locator's matches on the whole screen. Returns undefined when the scope is not the problem. */
export async function diagnoseScopedFind(
  find: Find,
  scope: UiElement | undefined,
  matches: UiElement[],
  screen: Screen,
): Promise<RunCause | undefined> {
  const isInScope = (element: UiElement) => scope !== undefined && isInside(element, scope);
  const [reached] = scope && await matchRelativePath(scope, find, screen) || [];
  if (reached) {
    const seesAll = screen.platform.locators.native === "css" || screen.setup.settings.limitXPathContextScope === false;
    return { kind: isInScope(reached) || seesAll ? "came_late" : "leaves_scope", element: reached };
  }
  if (matches.length === 0) return undefined;
  const inside = matches.find(isInScope);
  if (inside && find.using !== "xpath") return { kind: "came_late", element: inside };
  return { kind: "outside_scope", element: matches.length === 1 ? matches[0] : undefined };
}

/**
 * A replacement locator is proven on the whole screen. It also works in a find under `scope` only if its element is
 * inside `scope` and it is no XPath. This returns the finding without a replacement that would not work there.
 */
export function limitToScope(finding: Finding, scope?: UiElement): Finding {
  const isTextChange = finding.causes[0]?.kind === "text_changed";
  const answer = finding.repair ?? finding.textChange;
  if (!answer && !isTextChange) return finding;
  const isInScope = scope !== undefined &&
    (finding.repair?.elements ?? [finding.closest[0]]).some((element) => isInside(element, scope));
  if (isInScope && answer?.locator.using !== "xpath") return finding;
  // A text that changed elsewhere on the screen does not explain this failure.
  const causes: Finding["causes"] = isTextChange && !isInScope ? [{ kind: "absent" }] : finding.causes;
  return { ...finding, causes, repair: undefined, textChange: undefined };
}
