import type { Field, UiElement } from "../core/element.ts";
import type { Rect } from "../core/geometry.ts";
import type { Using } from "../core/locator.ts";
import type { Passwords } from "../core/passwords.ts";
import type { DriverSetup } from "../platform/locator_rules.ts";
import type { Platform } from "../platform/platform.ts";
import type { ScreenNotice } from "./problems.ts";

/** One read of a page source. Never changed once parsed. */
export interface Screen {
  platform: Platform;
  setup: DriverSetup;
  /** Every element of the source, wrapper included, indexed by `node`. */
  all: UiElement[];
  /** What a find can return: `all` without the wrapper. */
  elements: UiElement[];
  viewport?: Rect;
  notices: ScreenNotice[];
  /** The source broke off inside the app's elements, so nothing can be proven unique. */
  incomplete: boolean;
  /** The tree ends at the driver's depth limit, so deeper elements may exist. */
  mayBeCut: boolean;
  /** The document's text, unmasked. */
  source: string;
  passwords?: Passwords;
}

export function descendantsOf(screen: Screen, element: UiElement): UiElement[] {
  return screen.all.slice(element.node + 1, element.lastNode + 1);
}

/** The attribute that a plain strategy compares on this screen's platform. */
export function attrOf({ platform }: Screen, using: Using): string | undefined {
  const strategy = platform.locators.strategies[using];
  return strategy?.kind === "equals" ? strategy.attr : undefined;
}

/** Wraps a costly view of a screen so that it is computed once. */
export function perScreen<T>(compute: (screen: Screen) => T): (screen: Screen) => T {
  const cache = new WeakMap<Screen, T>();
  return (screen) => {
    if (!cache.has(screen)) cache.set(screen, compute(screen));
    return cache.get(screen)!;
  };
}

/** The key and value under which the tree shows a field. */
export function displayed({ platform, setup }: Screen, { attr, value }: Field): [key: string, value: string] {
  return platform.display?.(attr, value, setup.appPackage) ?? [attr, value];
}

/** The same, for what is worked out about one element. */
export function perElement<T>(compute: (element: UiElement, screen: Screen) => T): typeof compute {
  const cache = new WeakMap<UiElement, T>();
  return (element, screen) => {
    if (!cache.has(element)) cache.set(element, compute(element, screen));
    return cache.get(element)!;
  };
}
