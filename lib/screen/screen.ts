import { cached } from "../core/collections.ts";
import type { Field, UiElement } from "../core/element.ts";
import type { Rect } from "../core/geometry.ts";
import type { Entrance, Using } from "../core/locator.ts";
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
  /** Set for a web page with frames or shadow roots, whose elements are then arranged as they are drawn. */
  scopes?: Scopes;
}

/** What one find can see: a page, a frame's page or a shadow root. */
export interface Scope {
  /** The frame or host in the whole screen. The top page has none. */
  entrance?: { element: UiElement; into: Entrance["into"] };
  /** Its own elements, as its markup arranges them. */
  screen(): Screen;
  /** An element of the whole screen as one of this scope's, and the other way. */
  inner(element: UiElement): UiElement;
  outer(element: UiElement): UiElement;
}

export interface Scopes {
  /** The top page comes first. */
  all: Scope[];
  of(element: UiElement): Scope;
  behind(element: UiElement, into: Entrance["into"]): Scope | undefined;
}

/** True for an element in a frame or shadow root, which a plain find does not see. */
export function isEnclosed({ scopes }: Screen, element: UiElement): boolean {
  return scopes?.of(element).entrance !== undefined;
}

/** True for a frame or shadow root whose content the source lacks. */
export function isUnread({ region, live }: UiElement): boolean {
  return region === "frame" && !live?.entered;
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

const VIEWS = Symbol("views");
let viewCount = 0;

/**
 * What has been computed of a screen. It lies on the screen, where a copy does not take it along. In a WeakMap it
 * would outlive the collector's quick passes, and make each of them twice as long.
 */
function viewsOf(screen: Screen & { [VIEWS]?: unknown[] }): unknown[] {
  return screen[VIEWS] ?? Object.defineProperty(screen, VIEWS, { value: [] })[VIEWS]!;
}

/** Wraps a costly view of a screen so that it is computed once. */
export function perScreen<T>(compute: (screen: Screen) => T): (screen: Screen) => T {
  const place = viewCount++;
  return (screen) => {
    const views = viewsOf(screen);
    if (!(place in views)) views[place] = compute(screen);
    return views[place] as T;
  };
}

/** The same, for what is worked out about one element. */
export function perElement<T>(compute: (element: UiElement, screen: Screen) => T): typeof compute {
  const knownOn = perScreen(() => new Map<UiElement, T>());
  return (element, screen) => cached(knownOn(screen), element, () => compute(element, screen));
}
