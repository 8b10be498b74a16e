// The name of each strategy in each Appium client. The table is used to print code, to read pasted code, and to audit
// a suite.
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
  /** Other names that are read but never printed, such as those of PageFactory annotations and older clients. */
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

/** Drops the class, the `find_element_by_`, the case and the separators: `By.CSS_SELECTOR` becomes `cssselector`. */
function normalizeName(name: string): string {
  return loose(name.slice(name.lastIndexOf(".") + 1)).replace(/^(find)?elements?by/, "");
}

const STRATEGIES = new Map<string, Using>(
  Object.entries(WIRE_NAMES).flatMap(([short, using]) =>
    [short, using, ...Object.values(CLIENT_NAMES[using] ?? {}).flat()].map((name) =>
      [normalizeName(name), using] as const
    )
  ),
);

/** Looks up a strategy by any client's name for it, such as `AppiumBy.ID`, `FindElementByName` or `accessibility_id`. */
export function strategyNamed(name: string): Using | undefined {
  return STRATEGIES.get(normalizeName(name));
}

/** True for a real strategy that only a device can run, such as `-image`. A page source cannot answer it. */
export function isDeviceStrategy(name: string): boolean {
  return /^((android)?(viewtag|datamatcher|viewmatcher)|(windows|ios)ui?automation|image|custom|flutter\w+)$/
    .test(normalizeName(name));
}

/** Every short word is close to a name as short as `id` or `css`, so names of up to this length allow no typo. */
const MAX_LENGTH_FOR_NO_TYPO = 4;
/** A longer name than this may have two typos. */
const MAX_LENGTH_FOR_ONE_TYPO = 8;

/** Finds the strategy that a misspelled name was meant for. For example, `xpth` gives `xpath`. */
export function findMisspelledStrategy(name: string): Using | undefined {
  const written = normalizeName(name);
  for (const [known, using] of STRATEGIES) {
    const maxTypos = known.length > MAX_LENGTH_FOR_ONE_TYPO ? 2 : 1;
    if (known.length > MAX_LENGTH_FOR_NO_TYPO && distance(known, written) <= maxTypos) return using;
  }
}

const SHORT_NAMES = new Map<Using, string>(Object.entries(WIRE_NAMES).map(([short, wire]) => [wire, short]));

/** The strategy's name in replies, such as `class_chain` for `-ios class chain`. */
export function shortName(using: Using): string {
  return SHORT_NAMES.get(using)!;
}
