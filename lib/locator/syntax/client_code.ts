// Prints a locator as one line of code for each Appium client. When that code runs, the client must send exactly the
// locator's strategy and value.
import { asBraced, asCodePoint, asUnits, type Escape, NAMED_ESCAPES } from "../../core/escapes.ts";
import type { Entrance, Locator, Syntax, Using } from "../../core/locator.ts";
import { CLIENT_NAMES } from "./clients.ts";
import { IMAGE_FILE } from "./shapes.ts";

/**
 * The clients that cannot send half of a surrogate pair, such as an emoji that the app cut short. The Java client sends
 * a question mark in its place, and the other two fail. Each value is the start of the comment that is printed instead.
 */
const CANNOT_SEND_HALF_A_PAIR: Partial<Record<Syntax, string>> = {
  java: "// The Java client",
  ruby: "# Ruby",
  robot: "# AppiumLibrary",
};

/**
 * Returns an expression that finds the element, or for Robot Framework the locator argument of a keyword. The
 * expression enters shadow roots itself. It does not enter frames: run the statements of `frameCode` before it.
 */
export function toClientCode({ using, value, via = [] }: Locator, syntax: Syntax): string {
  const [first, ...inner] = [...via.slice(via.findLastIndex(({ into }) => into === "frame") + 1), { using, value }];
  if (!canReach(via, syntax)) return "# AppiumLibrary cannot enter a shadow root: use Execute Script";
  return findCode(first, syntax) + inner.map((step) => shadowFindCode(step, syntax)).join("");
}

/** False when the client cannot follow these steps. AppiumLibrary can enter frames, but not shadow roots. */
export function canReach(via: Entrance[], syntax: Syntax): boolean {
  return syntax !== "robot" || via.every(({ into }) => into === "frame");
}

const SHADOW_ROOTS: Partial<Record<Syntax, string>> = {
  python: ".shadow_root",
  java: ".getShadowRoot()",
  csharp: ".GetShadowRoot()",
  ruby: ".shadow_root",
};

/** Returns the code that follows a shadow host's expression, and finds the locator in that host's shadow root. */
function shadowFindCode(locator: Locator, syntax: Syntax): string {
  if (syntax === "webdriverio") return `.shadow$(${javaScriptLiteral(locator.value)})`;
  return SHADOW_ROOTS[syntax] + findCode(locator, syntax).replace(/^driver/, "");
}

function findCode(locator: Locator, syntax: Syntax): string {
  const { using, value } = locator;
  const { python, java, csharp, ruby, robot } = CLIENT_NAMES[using];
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
const UNSAFE_TO_COPY =
  /\p{C}|(?! )\p{Z}|\p{Default_Ignorable_Code_Point}|[\u0300-\u036f]|[\ufffc\ufffd\u{10000}-\u{10ffff}]/gu;

function escapeValue(value: string, escape: Escape): string {
  return value.replaceAll("\\", "\\\\").replace(
    UNSAFE_TO_COPY,
    (character) => NAMED_ESCAPES[character] ?? escape(character),
  );
}

function quoteValue(value: string, quote: string, escape: Escape): string {
  // Rendered Markdown merges a run of spaces, so every space after the first is escaped.
  const body = escapeValue(value, escape).replaceAll(quote, `\\${quote}`).replace(/(?<= ) /g, asUnits);
  return quote + body + quote;
}

function chooseQuote(value: string): string {
  return value.includes('"') && !value.includes("'") ? "'" : '"';
}

function rubyCode(finder: string, value: string): string {
  // Ruby's single quotes interpolate nothing, so they are preferred. They cannot hold escapes such as `\n`.
  const isPlain = !value.includes("'") && quoteValue(value, '"', asBraced) === `"${value.replaceAll('"', '\\"')}"`;
  return `driver.find_element(:${finder}, ${isPlain ? `'${value}'` : stringCode(value, "ruby")})`;
}

const WEBDRIVERIO_PREFIXES: Partial<Record<Using, string>> = {
  "accessibility id": "~",
  "id": "id=",
  "-android uiautomator": "android=",
  "link text": "=",
  "partial link text": "*=",
};

/**
 * Returns the string to give to `$()`, or undefined when no string can hold the locator. WebdriverIO guesses the
 * strategy from the string, so a short form such as `~pay` is used only where the guess is certain to be right.
 */
export function webdriverioSelector({ using, value }: Locator): string | undefined {
  const prefix = WEBDRIVERIO_PREFIXES[using] ?? "";
  if (!IMAGE_FILE.test(prefix + value)) {
    if (prefix) return prefix + value;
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

/** Matches the space that AppiumLibrary trims from a value with Python's `str.strip`. */
// deno-lint-ignore no-control-regex
const OUTER_SPACE = /^[\p{White_Space}\x1c-\x1f]|[\p{White_Space}\x1c-\x1f]$/u;

function robotCode(prefix: string | undefined, { using, value }: Locator): string {
  if (!prefix) return `# AppiumLibrary has no ${using} strategy: use an XPath locator`;
  if (OUTER_SPACE.test(value)) return "# AppiumLibrary trims the space around this value: use an XPath locator";
  // The prefix is always printed, because AppiumLibrary takes whatever precedes the first "=" for a strategy.
  return `${prefix}=${robotCell(value)}`;
}

/** Escapes a text so that Robot Framework reads it as one argument of a keyword. */
export function robotCell(text: string): string {
  return escapeValue(text, asCodePoint)
    .replace(/[$@&%*]\{/g, "\\$&")
    // Two spaces end a cell, and older versions drop a space that follows \n.
    .replace(/(?<=^| |\\n) | $/g, "\\x20");
}

/** Prints a text as a string literal of the client's language. */
export function stringCode(text: string, syntax: Exclude<Syntax, "robot">): string {
  if (syntax === "java" || syntax === "csharp") return quoteValue(text, '"', asUnits);
  if (syntax === "ruby") return quoteValue(text, '"', asBraced).replace(/#(?=[{$@])/g, "\\#");
  return quoteValue(text, chooseQuote(text), syntax === "python" ? asCodePoint : asBraced);
}
