import type { UiElement } from "../../core/element.ts";
import { LocatorProblem } from "../../core/errors.ts";
import type { Locator, Using } from "../../core/locator.ts";
import type { Strategy } from "../../platform/locator_rules.ts";
import type { Screen } from "../../screen/screen.ts";
import { shortName } from "../syntax/target.ts";
import { lookupOf, TAG } from "./lookup.ts";

/** Loaded on first use: most sessions never need most of them. */
export const LANGUAGES = {
  "xpath": () => import("./xpath/find.ts"),
  "uiselector": () => import("./ui_selector/find.ts"),
  "predicate": () => import("./predicate/find.ts"),
  "class chain": () => import("./class_chain/find.ts"),
  "css": () => import("./css/find.ts"),
};

function findEqual(strategy: Strategy & { kind: "equals" }, value: string, screen: Screen): UiElement[] {
  const { attr = TAG, expand, skips, innermostFirst } = strategy;
  if (screen.platform.locators.excludedAttrs?.(screen.setup).includes(attr)) {
    throw new LocatorProblem("unchecked", `the session's pageSourceExcludedAttributes setting hides ${attr}`);
  }
  return (expand?.(value, screen.setup) ?? [value]).flatMap((each) => lookupOf(screen).having(attr, each))
    .filter((element) => !skips?.(element))
    .sort((a, b) => innermostFirst ? a.lastNode - b.lastNode || b.node - a.node : a.node - b.node);
}

/** What the driver would find, in its order. Throws a LocatorProblem when the source alone cannot tell. */
export async function matchLocator({ using, value }: Locator, screen: Screen): Promise<UiElement[]> {
  const { name, locators } = screen.platform;
  const strategy = locators.strategies[using];
  if (!strategy) {
    const known = (Object.keys(locators.strategies) as Using[]).map(shortName).join(", ");
    throw new LocatorProblem("invalid", `wrong strategy: ${name} has no ${shortName(using)}, only ${known}`);
  }
  if (value === "") throw new LocatorProblem("invalid", "the value is empty");
  switch (strategy.kind) {
    case "equals":
      return findEqual(strategy, value, screen);
    case "test":
      return screen.elements.filter((element) => strategy.matches(element, value));
    case "device":
      throw new LocatorProblem("unchecked", `only the driver knows how it resolves ${shortName(using)}`);
    default:
      return (await LANGUAGES[strategy.kind]()).find(value, screen);
  }
}

/** For a side search, where a locator that has no local answer simply finds nothing. */
export function orNoMatches(error: unknown): UiElement[] {
  if (error instanceof LocatorProblem) return [];
  throw error;
}
