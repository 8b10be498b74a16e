// The words for each cause and note of a finding.
import type { Field } from "../../core/element.ts";
import { LIMITS } from "../../core/limits.ts";
import { escapeUnseen, headOf, oneLine, plural, quoteShort } from "../../core/text.ts";
import type { Cause, Note, XPathQuirk } from "../../locator/cause.ts";
import { shortName } from "../../locator/syntax/target.ts";

/** A sentence for each code, or a function of the code's facts. */
type Wording<T extends { kind: string }> = { [K in T["kind"]]: string | ((facts: T & { kind: K }) => string) };

function word<T extends { kind: string }>(wording: Wording<T>, facts: T): string {
  const words = wording[facts.kind as T["kind"]] as string | ((facts: T) => string);
  return typeof words === "string" ? words : words(facts);
}

/** A web element's text is no attribute. */
const attrName = (attr: string) => attr.startsWith("#") ? "text" : attr;
const realValue = ({ attr, value }: Field) => `${attrName(attr)} is ${quoteShort(value)}`;
const differs = (how: string) => ({ real }: { real: Field }) => `${how} ${realValue(real)}`;
const detail = ({ detail }: { detail: string }) => detail;

const CAUSES: Wording<Cause> = {
  ref_gone: "this ref is not on the screen: its element is gone or changed, or cannot be told from its twins",
  ref_unknown: "no element has had this ref",
  empty: "The target is empty",
  empty_value: "the value is empty",
  too_long: `The locator is longer than the limit of ${LIMITS.locatorChars} characters`,
  scrolls: "A UiScrollable scrolls the screen while it searches, so it is never evaluated. " +
    "Use the scroll tool with `until`, then check the inner UiSelector",
  absent: ({ value }) => `nothing on this screen is ${value === undefined ? "close" : `like ${quoteShort(value)}`}`,
  no_structure: "no element has this type or structure",
  css_as_text: "it was searched for as text; write css= before a selector",
  hidden: "hidden element: only XPath can find it",
  flag_case: "case differs: this driver writes True and False",
  syntax: detail,
  beyond_source: detail,
  too_costly: detail,
  driver_refused: ({ detail }) => `The driver answered ${detail}`,
  unsupported_strategy: ({ using, platform, known }) =>
    `wrong strategy: ${platform} has no ${shortName(using)}, only ${known.map(shortName).join(", ")}`,
  driver_only: ({ using }) => `only the driver knows how it resolves ${shortName(using)}`,
  excluded_attribute: ({ attr }) => `the session's pageSourceExcludedAttributes setting hides ${attr}`,
  unknown_attribute: ({ attr }) => `no element here has @${oneLine(attr, 60)}`,
  wrong_attribute: differs("wrong attribute: the"),
  wrong_package: differs("package prefix: the"),
  wrong_case: differs("case differs: the"),
  wrong_spacing: differs("spacing differs: the"),
  wrong_accents: differs("case, accents or spacing differ: the"),
  wrong_number: differs("another number: the nearest"),
  wrong_typo: differs("typo: the"),
  wrong_value: differs("no such value; the nearest"),
  wrong_part: ({ wanted, real }) =>
    `only part of the value${real.value.includes(wanted) ? "" : ", and the case differs"}: the ${realValue(real)}`,
  wrong_strategy: ({ using, looksAt = "the type", isIn }) => {
    const wrong = `wrong strategy: ${shortName(using)} looks at ${looksAt}`;
    return isIn ? `${wrong}, but this value is in ${isIn}` : `also the ${wrong}`;
  },
  bare_id: ({ lookedFor }) =>
    `bare id: the driver puts the app's package before it${lookedFor ? ` and looks for ${quoteShort(lookedFor)}` : ""}`,
  partial_type: ({ using, attr = "type", real }) =>
    `${shortName(using)} compares the whole ${attr}, which is ${quoteShort(real)}`,
  type_as_class: ({ using, attr }) => `wrong strategy: ${shortName(using)} looks at ${attr}, and tag_name at the type`,
  type_name: ({ wanted, real }) => `the type ${oneLine(wanted, 80)} is written ${oneLine(real, 80)} here`,
  index_too_high: ({ index, count }) =>
    `the index is ${index}, but there ${count === 1 ? "is" : "are"} only ${plural(count, "match", "matches")}`,
  failing_step: ({ step, reached }) =>
    `the step ${escapeUnseen(headOf(step, 160))} matches nothing (the path before it finds ${
      plural(reached, "element")
    })`,
  elsewhere: ({ real, holder: { visible, role } }) =>
    `${quoteShort(real.value)} is the ${attrName(real.attr)} of ${visible ? "a" : "a hidden"} ${escapeUnseen(role)}`,
};

export function wordCauses(causes: Cause[]): string {
  const words = causes.map((cause) => word(CAUSES, cause)).join("; ");
  return causes[0]?.kind === "elsewhere"
    ? `${words}, but the locator asks for another attribute, type or place`
    : words;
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
  no_text_nodes: () => "A native screen has no text nodes, so test an attribute in place of text().",
  foreign_tag: (tag) => `A browser matches SVG and MathML elements only as *[local-name()="${tag}"].`,
};

const NOTES: Wording<Note> = {
  not_a_locator: "This is no driver locator; a test needs the one shown.",
  counterpart: "The closest is the counterpart of what it found on the baseline.",
  no_counterpart: "The element that it found on the baseline has no counterpart here.",
  other_element: "It finds a different element than on the baseline; the closest is that one's counterpart.",
  no_guide: ({ count }) => `On the baseline it finds ${plural(count, "element")}, so that is no guide.`,
  unknown_type: ({ lookedFor }) => `XCTest has no such type, so the driver looks for ${lookedFor}.`,
  xpath_quirk: ({ quirk, about, dialect }) => XPATH_QUIRKS[quirk](about, dialect),
  judged_by_driver: ({ because }) => `Judged by the driver (${wordCauses(because)}).`,
  not_sent: ({ why, waitMs }) => {
    const wait = waitMs === undefined ? "unknown" : `${waitMs / 1000} s`;
    const reasons = {
      large_screen: "on a screen this large, a broad find could evict the test's elements",
      implicit_wait: `a miss would hold up the test for its implicit wait (${wait})`,
      out_of_time: "the earlier ones used up the time allowed",
      slow_xpath: "its XPath can take minutes",
    };
    return `Not sent to the driver: ${reasons[why]}.`;
  },
};

export function wordNotes(notes: Note[]): string[] {
  return [...new Set(notes.map((note) => word(NOTES, note)))];
}
