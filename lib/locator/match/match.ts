import type { UiElement } from "../../core/element.ts";
import { LocatorProblem } from "../../core/errors.ts";
import type { Locator, Using } from "../../core/locator.ts";
import type { Strategy } from "../../platform/locator_rules.ts";
import type { Screen } from "../../screen/screen.ts";
import { CodedProblem, type Note } from "../cause.ts";
import { lookupOf, TAG } from "./lookup.ts";
import { type Clause, quotedValues } from "./shared/clause.ts";
import { unlessRefused } from "./shared/problems.ts";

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
    throw new CodedProblem("unchecked", { kind: "excluded_attribute", attr });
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
    const known = Object.keys(locators.strategies) as Using[];
    throw new CodedProblem("invalid", { kind: "unsupported_strategy", using, platform: name, known });
  }
  if (value === "") throw new CodedProblem("invalid", { kind: "empty_value" });
  switch (strategy.kind) {
    case "equals":
      return findEqual(strategy, value, screen);
    case "test":
      return screen.elements.filter((element) => strategy.matches(element, value));
    case "device":
      throw new CodedProblem("unchecked", { kind: "driver_only", using });
    default:
      return (await LANGUAGES[strategy.kind]()).find(value, screen);
  }
}

/** What a driver does with this locator that its author would not expect. */
export async function cautionsAbout({ using, value }: Locator, screen: Screen): Promise<Note[]> {
  const strategy = screen.platform.locators.strategies[using];
  if (strategy?.kind === "xpath") return (await LANGUAGES.xpath()).quirksOf(value, screen);
  const lookedFor = strategy?.kind === "equals" && strategy.standIn?.(value);
  return lookedFor ? [{ kind: "unknown_type", lookedFor }] : [];
}

/** The tests of a query, in the order written. */
export async function clausesOf({ using, value }: Locator, screen: Screen): Promise<Clause[]> {
  const language = using === "css selector" ? "css" : screen.platform.locators.strategies[using]?.kind ?? "";
  if (!(language in LANGUAGES)) return quotedValues(value);
  const { clauses } = await LANGUAGES[language as keyof typeof LANGUAGES]();
  return unlessRefused(() => clauses(value, screen)) ?? quotedValues(value);
}

/** For a side search, where a locator that has no local answer simply finds nothing. */
export function orNoMatches(error: unknown): UiElement[] {
  if (error instanceof LocatorProblem) return [];
  throw error;
}
