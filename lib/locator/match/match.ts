// Runs a locator on a page source, and returns the elements that the driver would find.
//
// 1. If the locator goes through frames or shadow roots, enter each of them in turn.
// 2. If the driver would run another locator in its place, use that one (`resolveExecutedLocator`).
// 3. Look up a plain value, such as an id, in the screen's index. Give a query to the engine for its language.
//
// For example, on Android `id=save` is completed to `com.shop:id/save` and looked up, while `//*[@text="Save"]` goes to
// `xpath/find.ts`. If the source cannot give the answer, a `LocatorProblem` says why.
import { once } from "../../core/collections.ts";
import type { UiElement } from "../../core/element.ts";
import { LocatorProblem } from "../../core/errors.ts";
import { type Locator, type Using, WIRE_NAMES } from "../../core/locator.ts";
import type { Strategy } from "../../platform/locator_rules.ts";
import type { Scope, Scopes, Screen } from "../../screen/screen.ts";
import { CodedProblem, type Note } from "../cause.ts";
import { lookupOf, TAG } from "./lookup.ts";
import type { ParsedQuery } from "./shared/parsed_query.ts";
import { unlessRefused } from "./shared/problems.ts";

/**
 * The engine for each query language, loaded on first use. The module is kept, because a second `import()` takes longer
 * than running a simple query.
 */
export const LANGUAGES = {
  "xpath": once(() => import("./xpath/find.ts")),
  "uiselector": once(() => import("./ui_selector/find.ts")),
  "predicate": once(() => import("./predicate/find.ts")),
  "class chain": once(() => import("./class_chain/find.ts")),
  "css": once(() => import("./css/find.ts")),
};

function findEqual(strategy: Strategy & { kind: "equals" }, value: string, screen: Screen): UiElement[] {
  const { attr = TAG, alsoAttrs = [], expand, skips, innermostFirst } = strategy;
  if (screen.platform.locators.excludedAttrs?.(screen.setup).includes(attr)) {
    throw new CodedProblem("unchecked", { kind: "excluded_attribute", attr });
  }
  const having = (each: string) => [attr, ...alsoAttrs].flatMap((name) => lookupOf(screen).having(name, each));
  return [...new Set((expand?.(value, screen.setup) ?? [value]).flatMap(having))]
    .filter((element) => !skips?.(element))
    .sort((a, b) => innermostFirst ? a.lastNode - b.lastNode || b.node - a.node : a.node - b.node);
}

/** Runs the locator inside one frame or shadow root. The results are elements of the whole screen. */
export async function matchInScope({ using, value }: Locator, scope: Scope): Promise<UiElement[]> {
  return (await matchLocator({ using, value }, scope.screen())).map(scope.outer);
}

/** Enters each frame or shadow root in `locator.via`, starting from `scope`, and runs the locator in the last. */
async function matchInside(locator: Locator, scope: Scope, scopes: Scopes): Promise<UiElement[]> {
  const [next, ...via] = locator.via ?? [];
  const { using } = next ?? locator;
  if (scope.entrance?.into === "shadow" && using !== WIRE_NAMES.css) {
    const known = [WIRE_NAMES.css];
    throw new CodedProblem("invalid", { kind: "unsupported_strategy", using, platform: "A shadow root", known });
  }
  const found = await matchInScope(next ?? locator, scope);
  if (!next) return found;
  const inside: UiElement[] = [];
  for (const element of found) {
    const inner = scopes.behind(element, next.into);
    if (inner) inside.push(...await matchInside({ ...locator, via }, inner, scopes));
    // A test enters only the first frame that matches, so stop if the element is not in that frame. Matches in later
    // frames are added only to show that the locator is ambiguous.
    if (inside.length === 0) break;
  }
  return inside;
}

/**
 * Returns the elements that the driver would find, in the driver's order. Throws a `LocatorProblem` if the locator is
 * invalid or too costly, or if the page source cannot give the answer.
 */
export async function matchLocator(locator: Locator, screen: Screen): Promise<UiElement[]> {
  if (screen.scopes) return await matchInside(locator, screen.scopes.all[0], screen.scopes);
  if (locator.via?.length) return [];
  const { using, value } = resolveExecutedLocator(locator, screen);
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

/** Returns a note for each way in which the driver treats this locator differently than its author would expect. */
export async function findDriverQuirks({ using, value }: Locator, screen: Screen): Promise<Note[]> {
  const strategy = screen.platform.locators.strategies[using];
  const executed = resolveExecutedLocator({ using, value }, screen);
  if (strategy?.kind === "xpath" && executed.using !== using) {
    return [{
      kind: "xpath_quirk",
      quirk: "replaced",
      about: executed.value,
      dialect: screen.platform.locators.xpath.name,
    }];
  }
  if (strategy?.kind === "xpath") return (await LANGUAGES.xpath()).quirksOf(value, screen);
  const lookedFor = strategy?.kind === "equals" && strategy.standIn?.(value);
  return lookedFor ? [{ kind: "unknown_type", lookedFor }] : [];
}

/**
 * Splits a query into steps and clauses. Returns undefined for a strategy that takes a plain value, such as `id`, and
 * for a query that does not parse.
 */
export async function parseQuery({ using, value }: Locator, screen: Screen): Promise<ParsedQuery | undefined> {
  const kind = screen.platform.locators.strategies[using]?.kind;
  if (!kind || kind === "equals" || kind === "test" || kind === "device") return undefined;
  const { parsed } = await LANGUAGES[kind]();
  return unlessRefused(() => parsed(value, screen));
}

/**
 * Returns the locator that the driver really runs. For example, UiAutomator2 turns a CSS selector into a UiSelector.
 * Most locators are returned as they are.
 */
export function resolveExecutedLocator(locator: Locator, { platform, setup }: Screen): Locator {
  const strategy = platform.locators.strategies[locator.using];
  return strategy && "sameAs" in strategy && strategy.sameAs?.(locator.value, setup) || locator;
}

/** A `catch` handler that treats a locator that cannot be checked on the page source as one that finds nothing. */
export function orNoMatches(error: unknown): UiElement[] {
  if (error instanceof LocatorProblem) return [];
  throw error;
}

export function matchOrNone(locator: Locator, screen: Screen): Promise<UiElement[]> {
  return matchLocator(locator, screen).catch(orNoMatches);
}
