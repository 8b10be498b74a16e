// Tells a screen that has settled from one that is still on its way.
import { findBaselineElement } from "../../compare/elements.ts";
import { screenSimilarity } from "../../compare/screens.ts";
import { selfOrAncestor, type UiElement } from "../../core/element.ts";
import { isSpinner } from "../../platform/roles.ts";
import type { Screen } from "../../screen/screen.ts";

/** These come and go whatever the app is doing. */
const SYSTEM_REGIONS: Set<UiElement["region"]> = new Set(["keyboard", "status bar", "scroll bar", "toast"]);

/** A text that is equal for two reads of a screen at rest. It leaves out numbers, such as a timer's, and typed text. */
export function describeLayout({ elements }: Screen): string {
  const own = elements.filter((element) => !selfOrAncestor(element, ({ region }) => SYSTEM_REGIONS.has(region)));
  return JSON.stringify(own.map(({ depth, tag, fields, editable, enabled, visible }) => {
    const names = fields.filter(({ kind }) => kind === "id" || !editable);
    return [depth, tag, enabled, visible, names.map(({ value }) => value.replace(/\d+/g, "0"))];
  }));
}

function countSpinners({ elements }: Screen): number {
  return elements.filter((element) => element.visible && isSpinner(element)).length;
}

export function isLoading(screen: Screen, baseline: Screen): boolean {
  return countSpinners(screen) > countSpinners(baseline);
}

/**
 * True when the screen is more like the one on which the test last tapped than the one to which that tap should lead,
 * and already had the element then. Two pages of a form may be alike enough to count as one screen, and each may have
 * its own Continue button.
 */
export function isStillOnPreviousScreen(
  element: UiElement,
  screen: Screen,
  baseline: Screen,
  previous: Screen,
): boolean {
  return screenSimilarity(previous, screen) > screenSimilarity(baseline, screen) &&
    findBaselineElement(element, previous, screen) !== undefined;
}
