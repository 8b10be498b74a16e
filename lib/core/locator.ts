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
}

export type Tier = "stable" | "text" | "position";

export interface Suggestion extends Locator {
  tier: Tier;
  /** Why it may break, or what it relies on. */
  reason: string;
}

export const SYNTAXES = ["python", "java", "webdriverio", "csharp", "ruby", "robot"] as const;
export type Syntax = (typeof SYNTAXES)[number];
