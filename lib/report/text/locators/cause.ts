// The wording of each cause and note of a finding.
import type { Field } from "../../../core/element.ts";
import { LIMITS } from "../../../core/limits.ts";
import { oneLine, plural, quoteShort } from "../../../core/text.ts";
import type { Cause, Evidence, Note, XPathQuirk } from "../../../locator/cause.ts";
import { findMisspelledStrategy, shortName } from "../../../locator/syntax/clients.ts";
import { printLocator } from "../../../locator/syntax/target.ts";

/** A sentence for each code, or a function of the code's facts. */
type Wording<T extends { kind: string }> = { [K in T["kind"]]: string | ((facts: T & { kind: K }) => string) };

function word<T extends { kind: string }>(wording: Wording<T>, facts: T): string {
  const words = wording[facts.kind as T["kind"]] as string | ((facts: T) => string);
  return typeof words === "string" ? words : words(facts);
}

/** A web element's text is not an attribute, so its internal name `#text` is shown as `text`. */
const attrName = (attr: string) => attr.startsWith("#") ? "text" : attr;
const realValue = ({ attr, value }: Field) => `${attrName(attr)} is ${quoteShort(value)}`;
const differs = (how: string) => ({ real }: { real: Field }) => `${how} ${realValue(real)}`;
const detail = ({ detail }: { detail: string }) => detail;

const titled = (title?: string) => title === undefined ? "" : ` (${quoteShort(title, 60)})`;

const UNREADABLE_CODE = {
  "variable": "this code builds its locator at run time; give the value that the driver receives",
  "several": "this code holds several locators; give one at a time",
  "curly quotes": "this code has typographic quotes; use straight ones",
  "client query": "WebdriverIO turns this selector into a query of its own; give it as css= or xpath=",
  "no locator":
    "this looks like code, but holds no locator that can be read; write strategy=value, or text= before a label",
};

const CAUSES: Wording<Cause> = {
  unreadable_code: ({ why }) => UNREADABLE_CODE[why],
  unknown_strategy: ({ name }) => {
    const meant = findMisspelledStrategy(name);
    const advice = meant
      ? `write ${shortName(meant)}`
      : "write one such as accessibility_id, id or xpath, or text= before a label";
    return `there is no strategy ${quoteShort(name)}; ${advice}`;
  },
  device_strategy: ({ name }) => `only a driver can resolve ${quoteShort(name)}; run it in the test`,

  ref_unknown: "no element has had this ref",
  empty: "The target is empty",
  empty_value: "the value is empty",
  too_long: `The locator is longer than the limit of ${LIMITS.locatorChars} characters`,
  scrolls: "This UiScrollable would scroll the screen, so what it finds cannot be told from here. " +
    "Scroll until the element is in view, then check again",
  or_in_argument: "`'a' or 'b'` inside a call is the boolean true, not a choice of texts; write one call for each text",
  syntax: detail,
  beyond_source: detail,
  too_costly: detail,
  driver_refused: ({ detail }) => `The driver answered ${detail}`,
  unsupported_strategy: ({ using, platform, known }) =>
    `wrong strategy: ${platform} has no ${shortName(using)}, only ${known.map(shortName).join(", ")}`,
  driver_only: ({ using }) => `only the driver knows how it resolves ${shortName(using)}`,
  excluded_attribute: ({ attr }) => `the session's pageSourceExcludedAttributes setting hides ${attr}`,

  wrong_package: differs("package prefix: the"),
  wrong_case: differs("case differs: the"),
  wrong_spacing: differs("spacing differs: the"),
  wrong_accents: differs("accents or punctuation differ: the"),
  wrong_number: differs("another number: the nearest"),
  typo: differs("typo, or another word: the nearest"),
  partial_value: differs("only part of the value: the"),
  similar_value: differs("no such value; the nearest"),
  driver_differs: differs("the driver does not find it by this strategy, though in the source the"),
  wrong_attribute: ({ asked, real }) => {
    const tested = asked?.startsWith("#") ? "the element's text()" : asked && oneLine(asked, 60);
    return `wrong attribute: ${tested ? `it tests ${tested}, but ` : ""}${real.attr.startsWith("#") ? "the " : "@"}${
      realValue(real)
    }`;
  },
  unknown_attribute: ({ attr }) => `no element here has @${oneLine(attr, 60)}`,
  wrong_strategy({ using, looksAt = "the type", isIn, isAnother }) {
    const scope = `${shortName(using)} looks at ${looksAt}`;
    // A value that only resembles the one asked for does not show that the strategy is the mistake.
    if (isAnother && isIn) return `${scope}, not at ${attrName(isIn)}`;
    return `wrong strategy: ${scope}, but this value is ${isIn ? `in ${attrName(isIn)}` : "the type"}`;
  },
  wrong_language: ({ using, meant }) =>
    using === meant
      ? "the value repeats its strategy's prefix"
      : `wrong strategy: the value is ${meant ? `written for ${shortName(meant)}` : "a plain text"}, but given as ${
        shortName(using)
      }`,
  bare_id: ({ lookedFor }) =>
    `bare id: the driver puts the app's package before it${lookedFor ? ` and looks for ${quoteShort(lookedFor)}` : ""}`,
  wrong_type_name: ({ wanted, real }) => `the type ${oneLine(wanted, 80)} is written ${oneLine(real, 80)} here`,
  wrong_type: ({ wanted, real }) =>
    `wrong type: what the rest of it finds is ${real ? `${oneLine(real, 80)}, ` : ""}not ${oneLine(wanted, 80)}`,
  wrong_flag: ({ attr, wanted, real }) =>
    `this driver writes ${oneLine(attr, 60)} as ${quoteShort(real)}, not ${quoteShort(wanted)}`,
  index_zero: "XPath positions start at 1, so [0] never matches",
  index_per_parent: ({ index }) =>
    `[${index}] counts among one parent's children; in parentheses, (//…)[${index}] counts across the screen`,
  index_too_high: ({ index, first, count }) =>
    `the index is ${index}${first === 0 ? " (counted from 0)" : ""}, but there ${count === 1 ? "is" : "are"} only ${
      plural(count, "match", "matches")
    }`,
  wrong_root: "the path does not start where this driver's tree does",
  above_root: ({ steps }) =>
    `the path starts above this session's root element, as a path from the desktop does; drop its first ${
      steps === 1 ? "step" : `${steps} steps`
    }`,
  missing_at: ({ attr }) => `without an @, ${oneLine(attr, 60)} names a child element; write @${oneLine(attr, 60)}`,
  wrong_keyword_case: ({ written, real }) => `case differs: ${written} must be written ${real}`,
  not_a_child: "a step asks for a direct child, but the element lies deeper, or beside",
  failing_clause: ({ clause, rest, real }) => {
    const without = rest > 0 ? `: without it, the locator finds ${plural(rest, "element")}` : " on every element";
    return `the clause ${oneLine(clause, 160)} fails${without}${
      real === undefined ? "" : `, whose value there is ${quoteShort(real)}`
    }`;
  },
  failing_step: ({ step, reached }) =>
    `the step ${oneLine(step, 160)} matches nothing (the path before it finds ${plural(reached, "element")})`,
  path_changed: ({ steps, edits }) =>
    `the layout differs from this path: the nearest real one differs in ${edits} of its ${steps} steps`,
  placeholder: ({ placeholder }) => `the value still holds the placeholder ${oneLine(placeholder, 60)}; fill it in`,
  css_as_text: "it was searched for as text; write css= before a selector",

  ref_gone: "this ref is not on the screen: its element is gone or changed, or cannot be told from its duplicates",
  absent: ({ value }) => `nothing on this screen is ${value === undefined ? "close" : `like ${quoteShort(value)}`}`,
  absent_type: ({ type }) => `no element here has the type ${oneLine(type, 80)}`,
  changed: "the app has changed since the baseline",
  text_changed: ({ from, to }) => `the element said ${quoteShort(from)}, and now says ${quoteShort(to)}`,
  now_disabled: "the element was enabled on the baseline, and is now disabled",
  now_hidden: "the element was visible on the baseline, and is now hidden",
  other_screen: "this is another screen than the baseline, so the app may have gone somewhere else",
  no_structure: "no element has this type or structure",
  toast: "it is a toast, which only XPath can find",
  hidden: "hidden element: only XPath can find it",
  other_app: ({ front, expected, title }) =>
    `another app or a system dialog is in front${titled(title)}: the screen belongs to ${oneLine(front, 80)}${
      expected ? `, not ${oneLine(expected, 80)}` : ""
    }`,
  dialog: ({ title }) => `a dialog is in front${titled(title)}, and what is behind it may be out of reach`,
  web_view: "it may be inside the web view, which needs a switch to its context",
  frame: ({ id, inside }) =>
    inside === "frame"
      ? `it matches inside a frame${titled(id)}, which a find does not enter until the test switches to it`
      : inside === "shadow"
      ? `it matches inside the shadow root of a component${titled(id)}, which only a CSS find from that root enters`
      : `it may be inside a frame or shadow root${
        titled(id)
      }, which a find does not enter until the test switches to it`,
  needs_scroll: "it may be out of view in a list that scrolls",
  merged_children: ({ real, isTitle }) =>
    `a row has merged its children into one element, whose ${realValue(real)}. ${
      isTitle
        ? "Match the start of that label"
        : "No locator can reach the child until the app stops marking the row as accessible, or merging its semantics"
    }`,
};

export function wordCauses(causes: Cause[]): string {
  return [...new Set(causes.map((cause) => word(CAUSES, cause)))].join("; ");
}

const EVIDENCE: Wording<Evidence> = {
  tolerated: "it can mean no other element",
  translated: "the screen is the baseline translated, and this element has the same place",
  same_id: "it has the id that the baseline's element had",
  same_label: "it has the label that the baseline's element had",
  same_link: "it leads to the address that the baseline's element led to",
  same_contents: "it holds the elements that the baseline's element held",
  same_neighbours: "it is the only such element beside the same neighbours",
  same_position: "it has the baseline element's type, position and size",
  reworded: "it has a similar label, beside the same neighbours",
};

export function wordEvidence(evidence: Evidence): string {
  return word(EVIDENCE, evidence);
}

const XPATH_QUIRKS: Record<XPathQuirk, (about: string, dialect: string) => string> = {
  below_top: (top) => `Paths start below ${top} on this driver, so leave that step out.`,
  skips_top: (top, dialect) => `On ${dialect}, //${top} skips the top element; /${top} selects it.`,
  needs_top: (top) => `An absolute path starts with /${top} on this driver.`,
  new_function: (name) => `${name}() needs WebDriverAgent 13.2 or later; older ones report the XPath as not found.`,
  boolean_by_value: (_, dialect) =>
    `${dialect} compares an attribute's value with true() or false(), where XPath 1.0 tests that it exists; 'true' in quotes works in both.`,
  boolean_by_presence: () =>
    "Comparing with true() or false() tests that the attribute exists, not its value; put the value in quotes.",
  string_order: (operator, dialect) =>
    `${dialect}'s ${operator} compares these as strings, so "9" comes after "10"; use number() or an unquoted number.`,
  wrapper: (tag) => `${tag} is in the page source but not in the tree that XPath searches, so leave that step out.`,
  reversed_axis: (axis, dialect) =>
    `${dialect} counts ${axis}:: in document order, so [1] is the farthest; (…/${axis}::X)[last()] is the nearest on every engine.`,
  new_axis: (axis) => `${axis}:: fails on UiAutomator2 servers before 10.2.1, unless enforceXPath1 is set.`,
  unsearched_attribute: (attr) => `@${attr} is in the page source but not in the tree that XPath searches.`,
  unspelled_attribute: (attr) => `This driver provides only the attributes that are spelled with @, so write @${attr}.`,
  bare_text: (word) => `A text alone beside \`${word}\` is always true, so repeat the whole test for each text.`,
  no_text_nodes: () => "A native screen has no text nodes, so test an attribute in place of text().",
  replaced: (query) => `The driver discards an XPath that tests @scrollable="true" on //*, and runs ${query} instead.`,
  not_elements: (kind) => `This selects ${kind} nodes, and the driver returns only elements; move that step into […].`,
  foreign_tag: (tag) => `A browser matches SVG and MathML elements only as *[local-name()="${tag}"].`,
};

const NOTES: Wording<Note> = {
  not_a_locator: "This is no driver locator, so a test cannot use it.",
  cut_short: "The source is cut short, so this verdict is unproven.",
  read_as: ({ locator }) => `Read as its client sends it: ${printLocator(locator)}`,
  unsure_match: "The look-alikes resemble the element that it found on the baseline, but none is surely that element.",
  no_match: "No element here resembles the one that it found on the baseline.",
  no_replacement:
    "The element is still here, but no locator finds it alone and also tests all that this locator tests.",
  other_element: "It finds a different element than on the baseline.",
  no_guide: ({ count }) =>
    `On the baseline it finds ${plural(count, "element")}, so the baseline does not show which element is meant.`,
  unknown_type: ({ lookedFor }) => `XCTest has no such type, so the driver looks for ${lookedFor}.`,
  xpath_quirk: ({ quirk, about, dialect }) => XPATH_QUIRKS[quirk](about, dialect),
  judged_by_driver: ({ because }) => `Judged by the driver (${wordCauses(because)}).`,
  not_sent: ({ why, waitMs }) => {
    const wait = waitMs === undefined ? "unknown" : `${waitMs / 1000} s`;
    const reasons = {
      large_screen: "on a screen this large, a broad find could evict the test's elements",
      implicit_wait: `a miss would hold up the test for its implicit wait (${wait})`,
      out_of_time: "the earlier ones used up the time allowed",
      spoils_handles: "finding it would change the element handles that the test holds",
      slow_xpath: "its XPath can take minutes",
    };
    return `Not sent to the driver: ${reasons[why]}.`;
  },
};

export function wordNotes(notes: Note[]): string[] {
  return [...new Set(notes.map((note) => word(NOTES, note)))];
}
