// What each Appium client calls each strategy. Printing code, reading pasted code and auditing a suite share it.
import { distance } from "fastest-levenshtein";
import { type Using, WIRE_NAMES } from "../../core/locator.ts";
import { loose } from "../../core/text.ts";

export interface ClientNames {
  python: string;
  java: string;
  csharp: string;
  ruby: string;
  /** Absent where AppiumLibrary lacks the strategy. */
  robot?: string;
  /** Read and never printed: page-factory annotations, older clients, WebdriverIO's prefixes. */
  others?: string[];
}

// Java's and C#'s plain `By` turns id, name and class name into CSS, which native drivers refuse or misread.
export const CLIENT_NAMES: Record<Using, ClientNames> = {
  "accessibility id": {
    python: "ACCESSIBILITY_ID",
    java: "AppiumBy.accessibilityId",
    csharp: "MobileBy.AccessibilityId",
    ruby: "accessibility_id",
    robot: "accessibility_id",
    others: ["accessibility"],
  },
  "id": { python: "ID", java: "AppiumBy.id", csharp: "MobileBy.Id", ruby: "id", robot: "id", others: ["identifier"] },
  "name": { python: "NAME", java: "AppiumBy.name", csharp: "MobileBy.Name", ruby: "name", robot: "name" },
  "class name": {
    python: "CLASS_NAME",
    java: "AppiumBy.className",
    csharp: "MobileBy.ClassName",
    ruby: "class_name",
    robot: "class",
  },
  "tag name": { python: "TAG_NAME", java: "By.tagName", csharp: "MobileBy.TagName", ruby: "tag_name" },
  "xpath": { python: "XPATH", java: "By.xpath", csharp: "By.XPath", ruby: "xpath", robot: "xpath" },
  "-android uiautomator": {
    python: "ANDROID_UIAUTOMATOR",
    java: "AppiumBy.androidUIAutomator",
    csharp: "MobileBy.AndroidUIAutomator",
    ruby: "uiautomator",
    robot: "android",
  },
  "-ios predicate string": {
    python: "IOS_PREDICATE",
    java: "AppiumBy.iOSNsPredicateString",
    csharp: "MobileBy.IosNSPredicate",
    ruby: "predicate",
    robot: "predicate",
    others: ["nsp"],
  },
  "-ios class chain": {
    python: "IOS_CLASS_CHAIN",
    java: "AppiumBy.iOSClassChain",
    csharp: "MobileBy.IosClassChain",
    ruby: "class_chain",
    robot: "chain",
  },
  "css selector": {
    python: "CSS_SELECTOR",
    java: "By.cssSelector",
    csharp: "By.CssSelector",
    ruby: "css",
    robot: "css",
  },
  "link text": { python: "LINK_TEXT", java: "By.linkText", csharp: "By.LinkText", ruby: "link_text" },
  "partial link text": {
    python: "PARTIAL_LINK_TEXT",
    java: "By.partialLinkText",
    csharp: "By.PartialLinkText",
    ruby: "partial_link_text",
  },
};

/** A name without its class, its `find_element_by_`, its case and its separators. */
function bare(name: string): string {
  return loose(name.slice(name.lastIndexOf(".") + 1)).replace(/^(find)?elements?by/, "");
}

const STRATEGIES = new Map<string, Using>(
  Object.entries(WIRE_NAMES).flatMap(([short, using]) =>
    [short, using, ...Object.values(CLIENT_NAMES[using] ?? {}).flat()].map((name) => [bare(name), using] as const)
  ),
);

/** The strategy that any client's name stands for: `AppiumBy.ID`, `FindElementByName`, `accessibility_id`… */
export function strategyNamed(name: string): Using | undefined {
  return STRATEGIES.get(bare(name));
}

/** True for a strategy that some driver or plugin has, and that no page source can answer. */
export function isDeviceStrategy(name: string): boolean {
  return /^((android)?(viewtag|datamatcher|viewmatcher)|(windows|ios)ui?automation|image|custom|flutter\w+)$/
    .test(bare(name));
}

/** The strategy that a name is a misspelling of. Short names are left out: any short word is close to them. */
export function strategyLike(name: string): Using | undefined {
  const written = bare(name);
  return [...STRATEGIES].find(([known]) => known.length > 4 && distance(known, written) <= (known.length > 8 ? 2 : 1))
    ?.[1];
}

const SHORT_NAMES = new Map<Using, string>(Object.entries(WIRE_NAMES).map(([short, wire]) => [wire, short]));

/** The name that we print. */
export function shortName(using: Using): string {
  return SHORT_NAMES.get(using)!;
}
