// A locator as one line of code for each Appium client. What the client sends must equal the locator exactly.
import { asBraced, asCodePoint, asUnits, type Escape, NAMED_ESCAPES } from "../../core/escapes.ts";
import type { Entrance, Locator, Syntax, Using } from "../../core/locator.ts";
import { CLIENT_NAMES } from "./clients.ts";

const CANNOT_SEND_HALF_A_PAIR: Partial<Record<Syntax, string>> = {
  java: "// The Java client",
  ruby: "# Ruby",
  robot: "# AppiumLibrary",
};

/**
 * An expression that finds the element; for Robot Framework, the locator argument of any keyword. It goes through
 * shadow roots by itself, and is run after the frame switches of `frameCode`.
 */
export function toClientCode({ using, value, via = [] }: Locator, syntax: Syntax): string {
  const [first, ...inner] = [...via.slice(via.findLastIndex(({ into }) => into === "frame") + 1), { using, value }];
  if (!canReach(via, syntax)) return "# AppiumLibrary cannot enter a shadow root: use Execute Script";
  return findCode(first, syntax) + inner.map((step) => shadowFindCode(step, syntax)).join("");
}

export function canReach(via: Entrance[], syntax: Syntax): boolean {
  return syntax !== "robot" || via.every(({ into }) => into === "frame");
}

const SHADOW_ROOTS: Partial<Record<Syntax, string>> = {
  python: ".shadow_root",
  java: ".getShadowRoot()",
  csharp: ".GetShadowRoot()",
  ruby: ".shadow_root",
};

/** Continues an expression for a host. */
function shadowFindCode(locator: Locator, syntax: Syntax): string {
  if (syntax === "webdriverio") return `.shadow$(${javaScriptLiteral(locator.value)})`;
  return SHADOW_ROOTS[syntax] + findCode(locator, syntax).replace(/^driver/, "");
}

function findCode(locator: Locator, syntax: Syntax): string {
  const { using, value } = locator;
  const { python, java, csharp, ruby, robot } = CLIENT_NAMES[using];
  // Half of an emoji: Java's client sends a question mark for it, and the other two fail.
  const comment = CANNOT_SEND_HALF_A_PAIR[syntax];
  if (comment && /\p{Surrogate}/u.test(value)) {
    return `${comment} cannot send half of a surrogate pair: use another locator`;
  }
  switch (syntax) {
    case "python":
      return `driver.find_element(AppiumBy.${python}, ${stringCode(value, syntax)})`;
    case "java":
      return `driver.findElement(${java}(${stringCode(value, syntax)}))`;
    case "csharp":
      return `driver.FindElement(${csharp}(${stringCode(value, syntax)}))`;
    case "webdriverio":
      return webdriverioCode(locator);
    case "ruby":
      return rubyCode(ruby, value);
    case "robot":
      return robotCode(robot, locator);
  }
}

// Characters that do not survive being read and copied: controls, bidi and zero-width marks, icon-font glyphs, odd
// spaces, loose accents (which get recomposed), and emoji with the rest of the astral planes.
const FRAGILE =
  /\p{C}|(?! )\p{Z}|\p{Default_Ignorable_Code_Point}|[\u0300-\u036f]|[\ufffc\ufffd\u{10000}-\u{10ffff}]/gu;

function escaped(value: string, escape: Escape): string {
  return value.replaceAll("\\", "\\\\").replace(FRAGILE, (character) => NAMED_ESCAPES[character] ?? escape(character));
}

function quoted(value: string, quote: string, escape: Escape): string {
  // Rendered Markdown merges a run of spaces, so only the first is left bare.
  const body = escaped(value, escape).replaceAll(quote, `\\${quote}`).replace(/(?<= ) /g, asUnits);
  return quote + body + quote;
}

function handiestQuote(value: string): string {
  return value.includes('"') && !value.includes("'") ? "'" : '"';
}

function rubyCode(finder: string, value: string): string {
  // Single quotes interpolate nothing, but have no escapes to speak of.
  const isPlain = !value.includes("'") && quoted(value, '"', asBraced) === `"${value.replaceAll('"', '\\"')}"`;
  return `driver.find_element(:${finder}, ${isPlain ? `'${value}'` : stringCode(value, "ruby")})`;
}

const WEBDRIVERIO_PREFIXES: Partial<Record<Using, string>> = {
  "accessibility id": "~",
  "id": "id=",
  "-android uiautomator": "android=",
  "link text": "=",
  "partial link text": "*=",
};

/** WebdriverIO guesses the strategy from the string, so the short forms serve only where it cannot guess wrong. */
export function webdriverioSelector({ using, value }: Locator): string | undefined {
  const looksLikeImageFile = /\.(jpe?g|gif|png|bmp|svg)$/i.test(value);
  if (!looksLikeImageFile) {
    if (using in WEBDRIVERIO_PREFIXES) return WEBDRIVERIO_PREFIXES[using] + value;
    if (using === "xpath" && /^(\/|\(|\.\/)/.test(value)) return value;
    if (using === "css selector" && /^([#.][\w-]+|\[data-[\w-]+="[\w -]+"\])$/.test(value)) return value;
  }
  // The explicit form silently drops everything from the first line break on.
  return /^.+$/.test(value) ? `${using}:${value}` : undefined;
}

const javaScriptLiteral = (text: string): string => stringCode(text, "webdriverio");

function webdriverioCode(locator: Locator): string {
  const selector = webdriverioSelector(locator);
  if (selector !== undefined) return `driver.$(${javaScriptLiteral(selector)})`;
  return `driver.$(await driver.findElement(${javaScriptLiteral(locator.using)}, ${javaScriptLiteral(locator.value)}))`;
}

/** What Python's `str.strip` removes. */
// deno-lint-ignore no-control-regex
const OUTER_SPACE = /^[\p{White_Space}\x1c-\x1f]|[\p{White_Space}\x1c-\x1f]$/u;

function robotCode(prefix: string | undefined, { using, value }: Locator): string {
  if (!prefix) return `# AppiumLibrary has no ${using} strategy: use an XPath locator`;
  if (OUTER_SPACE.test(value)) return "# AppiumLibrary trims the space around this value: use an XPath locator";
  // Always prefixed: AppiumLibrary takes whatever precedes the first "=" for a strategy.
  return `${prefix}=${robotCell(value)}`;
}

/** Any text as one argument of a keyword. */
export function robotCell(text: string): string {
  return escaped(text, asCodePoint)
    .replace(/[$@&%*]\{/g, "\\$&")
    // Two spaces end a cell, and older versions drop a space that follows \n.
    .replace(/(?<=^| |\\n) | $/g, "\\x20");
}

/** Any text as a string literal. */
export function stringCode(text: string, syntax: Exclude<Syntax, "robot">): string {
  if (syntax === "java" || syntax === "csharp") return quoted(text, '"', asUnits);
  if (syntax === "ruby") return quoted(text, '"', asBraced).replace(/#(?=[{$@])/g, "\\#");
  return quoted(text, handiestQuote(text), syntax === "python" ? asCodePoint : asBraced);
}
