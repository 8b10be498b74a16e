// A locator may be used on several screens, so its replacement must find the same elements on each of them.
import { isSameWidget } from "../../compare/widget.ts";
import type { UiElement } from "../../core/element.ts";
import type { Locator } from "../../core/locator.ts";
import { matchesOn } from "./hits.ts";
import type { NamedScreen } from "./screens.ts";

/** Screens, each with the elements that a replacement must find there. No locator satisfies an empty list. */
export type ExpectedMatches = [NamedScreen, UiElement[]][];

/** Returns the first screen on which the locator does not find exactly the expected elements. */
export async function findFailingScreen(
  locator: Locator,
  expectedMatches: ExpectedMatches,
): Promise<NamedScreen | undefined> {
  for (const [screen, expected] of expectedMatches) {
    const found = await matchesOn(locator, screen);
    const isSame = found.length === expected.length && found.every((each, i) => isSameWidget(each, expected[i]));
    if (!isSame || found.length === 0) return screen;
  }
}
