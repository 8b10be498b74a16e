import { cached } from "../core/collections.ts";
import { type Field, isOffScreen, type UiElement } from "../core/element.ts";
import type { Rect } from "../core/geometry.ts";
import type { Entrance, Using } from "../core/locator.ts";
import type { Passwords } from "../core/passwords.ts";
import type { DriverSetup } from "../platform/locator_rules.ts";
import type { Platform } from "../platform/platform.ts";
import type { ScreenNotice } from "./problems.ts";

/** One parsed page source. Its elements are not changed after parsing. */
export interface Screen {
  platform: Platform;
  setup: DriverSetup;
  /** Every element of the source, wrapper included, indexed by `node`. */
  all: UiElement[];
  /** The elements that a find can return: `all` without the driver's wrapper. */
  elements: UiElement[];
  viewport?: Rect;
  notices: ScreenNotice[];
  /** The source is truncated inside the app's elements, so no locator can be proven unique. */
  incomplete: boolean;
  /** The tree ends at the driver's depth limit, so deeper elements may exist. */
  mayBeCut: boolean;
  /** The document's text, unmasked. */
  source: string;
  passwords?: Passwords;
  /** Set for a web page with frames or shadow roots, whose elements are then arranged as they are drawn. */
  scopes?: Scopes;
}

/** The part of a web page that one find searches: the top page, a frame's page or a shadow root. */
export interface Scope {
  /** The frame or shadow host that contains this scope, as an element of the whole screen. The top page has none. */
  entrance?: { element: UiElement; into: Entrance["into"] };
  /** The scope as a screen of its own, with its elements arranged as in the markup. */
  screen(): Screen;
  /** Maps an element of the whole screen to its copy in this scope. */
  inner(element: UiElement): UiElement;
  /** Maps an element of this scope back to the whole screen. */
  outer(element: UiElement): UiElement;
}

export interface Scopes {
  /** The top page comes first. */
  all: Scope[];
  /** The scope that contains the element. */
  of(element: UiElement): Scope;
  /** The scope that is entered through this frame or shadow host. */
  behind(element: UiElement, into: Entrance["into"]): Scope | undefined;
}

/** True for an element in a frame or shadow root, which a plain find does not see. */
export function isEnclosed({ scopes }: Screen, element: UiElement): boolean {
  return scopes?.of(element).entrance !== undefined;
}

/** True for a frame or shadow host whose content is missing from the source. */
export function isUnread({ region, live }: UiElement): boolean {
  return region === "frame" && !live?.entered;
}

/** True for an element beyond the edge of the screen or, on a web page, of the box that scrolls it. */
export function isScrolledOut(element: UiElement): boolean {
  const { live, isBehindPage } = element;
  return isOffScreen(element) || (live?.clipped !== undefined && !live.hidden && !isBehindPage);
}

export function descendantsOf(screen: Screen, element: UiElement): UiElement[] {
  return screen.all.slice(element.node + 1, element.lastNode + 1);
}

/** The element, then its descendants. */
export function subtreeOf(screen: Screen, element: UiElement): UiElement[] {
  return screen.all.slice(element.node, element.lastNode + 1);
}

/** The attribute that a plain strategy compares on this screen's platform. */
export function attrOf({ platform }: Screen, using: Using): string | undefined {
  const strategy = platform.locators.strategies[using];
  return strategy?.kind === "equals" ? strategy.attr : undefined;
}

/** The key and value under which the tree shows a field. */
export function displayed({ platform, setup }: Screen, { attr, value }: Field): [key: string, value: string] {
  return platform.display?.(attr, value, setup.appPackage) ?? [attr, value];
}

const CACHE = Symbol("cache");
type Cache = Map<unknown, unknown>;

/**
 * The results that have been computed for a screen, keyed by the function that computed each. The cache is a
 * non-enumerable property, so `{ ...screen }` starts with an empty one. A WeakMap would keep the results alive through
 * minor garbage collections, which doubles the length of each.
 */
function cacheOf(screen: Screen & { [CACHE]?: Cache }): Cache {
  return screen[CACHE] ?? Object.defineProperty(screen, CACHE, { value: new Map() })[CACHE]!;
}

/** Wraps a costly function of a screen, so that it runs once for each screen. */
export function perScreen<T>(compute: (screen: Screen) => T): (screen: Screen) => T {
  return (screen) => {
    const cache = cacheOf(screen);
    const known = cache.get(compute);
    if (known !== undefined || cache.has(compute)) return known as T;
    const result = compute(screen);
    cache.set(compute, result);
    return result;
  };
}

/** Wraps a costly function of an element, so that it runs once for each element of a screen. */
export function perElement<T>(compute: (element: UiElement, screen: Screen) => T): typeof compute {
  const resultsOf = perScreen(() => new Map<UiElement, T>());
  return (element, screen) => cached(resultsOf(screen), element, () => compute(element, screen));
}
