// The audit asks `checkLocator` about each single screen, so that `audit` and `check` always agree.
import { once } from "../../core/collections.ts";
import type { Locator } from "../../core/locator.ts";
import { checkLocator } from "../../locator/check.ts";
import type { Finding } from "../../locator/finding.ts";
import { printLocator } from "../../locator/syntax/target.ts";
import { RefRegistry, type View } from "../../screen/refs.ts";
import type { Screen } from "../../screen/screen.ts";
import type { NamedScreen } from "./screens.ts";

/** Giving every element a ref costs more than checking a locator, and a check rarely needs a ref. */
function createLazyView(screen: Screen): View {
  const view = once(() => new RefRegistry().view(screen));
  return {
    screen,
    readAt: { from: 0, to: 0 },
    refOf: (element) => view().refOf(element),
    elementOf: (ref) => view().elementOf(ref),
    wasIssued: (ref) => view().wasIssued(ref),
  };
}

export function checkOnScreen(locator: Locator, { screen }: NamedScreen, baseline?: NamedScreen): Promise<Finding> {
  return checkLocator(printLocator(locator), createLazyView(screen), baseline?.screen);
}
