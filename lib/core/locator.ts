import type { GeneratedSign, VolatileSign } from "./naming.ts";

/** Each strategy's short name, as we print it, and its WebDriver wire name. */
export const WIRE_NAMES = {
  accessibility_id: "accessibility id",
  id: "id",
  name: "name",
  class_name: "class name",
  tag_name: "tag name",
  xpath: "xpath",
  uiautomator: "-android uiautomator",
  predicate: "-ios predicate string",
  class_chain: "-ios class chain",
  css: "css selector",
  link_text: "link text",
  partial_link_text: "partial link text",
} as const;

export type Using = (typeof WIRE_NAMES)[keyof typeof WIRE_NAMES];

/** Exactly what is sent to the driver. */
export interface Locator {
  using: Using;
  value: string;
  /** On a web page, the frames and shadow roots to enter first, the outermost first. */
  via?: Entrance[];
}

/** One step into a frame or shadow root: the locator of the frame or host, and which of the two to enter. */
export interface Entrance {
  using: Using;
  value: string;
  into: "frame" | "shadow";
}

/** Why an id does not look like one that a developer chose. */
export type IdSign = GeneratedSign | "system" | "symbol" | "handle" | "counter";

/** How likely a locator is to survive changes to the app, the most durable first. */
export const TIERS = ["stable", "text", "position"] as const;
export type Tier = (typeof TIERS)[number];

export const byTier = (a: { tier: Tier }, b: { tier: Tier }): number => TIERS.indexOf(a.tier) - TIERS.indexOf(b.tier);
export const isMoreDurable = (a: Tier, b: Tier): boolean => TIERS.indexOf(a) < TIERS.indexOf(b);

/** How a locator gets from another element, its anchor, to the element that it selects. */
export type Relation =
  | "inside"
  | "contains"
  | "in row"
  | "counted in row"
  | "counted from"
  | "follows"
  | "precedes"
  | "in section";
/** What a locator relies on beyond the element's own values. `anchor` is the id or label of another element. */
export type Basis = { code: "static start" | "static part" | "short id" } | { code: Relation; anchor: string };

/** Why a locator may break. */
export type Risk =
  | { code: "label" | "spoken label" | "word as id" | "icon glyph" | "content" | "numbered id" | "one row" }
  | { code: "own value" | "own state" | "placeholder" | "nesting" | "caption order" | "section order" | "position" }
  | { code: "css class" | "address" }
  | { code: "generated id"; sign: IdSign }
  | { code: "volatile text"; sign: VolatileSign }
  | { code: "lone in scope" | "lone of type"; role: string };

export interface Suggestion extends Locator {
  tier: Tier;
  reason: { basis?: Basis; risks: Risk[] };
}

export const SYNTAXES = ["python", "java", "webdriverio", "csharp", "ruby", "robot"] as const;
export type Syntax = (typeof SYNTAXES)[number];
