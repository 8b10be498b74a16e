// Writes the locator that takes a broken locator's place.
//
// Input: the element to find, and the tests that the broken locator made (text_tests.ts), with today's values.
// Output: a locator that finds that element alone and makes all of those tests, or undefined if there is none.
// 1. With no tests, take the element's best locator.
// 2. Try the user's own locator with the changed values edited.
// 3. Try each suggested locator that happens to make the same tests.
// 4. Add the tests to the element's best XPath.
//
// Example: `//android.widget.Button[@text="Pay"]` misses because the button is now a TextView with the id `pay`. The best
// locator, `id=pay`, would drop the test of "Pay". Step 2 gives `//android.widget.TextView[@text="Pay"]`.
import { ancestorsOf, isInside, type UiElement } from "../core/element.ts";
import type { Locator, Suggestion } from "../core/locator.ts";
import type { Screen } from "../screen/screen.ts";
import { matchOrNone } from "./match/match.ts";
import { bestLocator, suggest, suggestXPaths } from "./suggest/suggest.ts";
import { xpathLiteral } from "./syntax/quoting.ts";
import { isWebText, keepsTextTests, type TextTest } from "./text_tests.ts";
import { gradeLocator } from "./tier.ts";

/** Returns the XPath from the found element to the anchor that a test is about, such as `../..//*`. */
function pathToSource(source: UiElement, element: UiElement): string {
  const ancestors = [element, ...ancestorsOf(element)];
  const levels = ancestors.findIndex((each) => each === source || isInside(source, each));
  if (ancestors[levels] === source) return `ancestor::*`;
  return `${levels === 0 ? "." : Array(levels).fill("..").join("/")}//*`;
}

function toXPathPredicate(test: TextTest, element: UiElement, broken: Locator): string | undefined {
  const { kind, attr, value, comparison, source, isOwn } = test;
  if (kind === "unread") return isOwn && broken.using === "xpath" ? `[${value}]` : undefined;
  if (comparison === "pattern" || (kind === "state" && !isOwn)) return undefined;
  const subject = isWebText(attr) ? "normalize-space()" : `@${attr}`;
  const literal = xpathLiteral(value);
  // A CSS class is one word of the attribute.
  const condition = comparison === "part" || attr === "class"
    ? `contains(${subject}, ${literal})`
    : `${subject}=${literal}`;
  const predicate = attr === "#own-text" ? `[text()[${condition}]]` : `[${condition}]`;
  return source === element ? predicate : `[${pathToSource(source, element)}${predicate}]`;
}

async function addTestsToXPath(
  tests: TextTest[],
  element: UiElement,
  screen: Screen,
  broken: Locator,
): Promise<Locator[]> {
  const [base] = screen.scopes && screen.scopes.of(element).entrance ? [] : suggestXPaths(element, screen);
  if (!base) return [];
  const predicates: (string | undefined)[] = [];
  for (const test of tests) {
    if (!await keepsTextTests(base, [test], element, screen)) predicates.push(toXPathPredicate(test, element, broken));
  }
  if (predicates.includes(undefined)) return [];
  // XPath 1.0 allows no predicate after `..`.
  const path = base.value.endsWith("..") ? `(${base.value})` : base.value;
  return [{ using: "xpath", value: path + predicates.join("") }];
}

/** `edited` holds versions of the `broken` locator whose values have been brought up to date. */
export async function findReplacement(
  element: UiElement,
  screen: Screen,
  tests: TextTest[],
  broken: Locator,
  edited: Locator[],
): Promise<Suggestion | undefined> {
  // Nothing is proven unique on a source that is cut short.
  if (screen.incomplete) return undefined;
  // A locator that needs the test to enter a frame first cannot replace a locator on its own.
  const best = bestLocator(element, screen);
  if (!best || best.via) return undefined;
  if (tests.length === 0) return best;

  const prove = async (locators: (Locator | Suggestion)[]): Promise<Suggestion | undefined> => {
    for (const locator of locators) {
      const found = await matchOrNone(locator, screen);
      if (found.length !== 1 || found[0] !== element) continue;
      if (!await keepsTextTests(locator, tests, element, screen)) continue;
      if ("tier" in locator) return locator;
      return { ...locator, tier: await gradeLocator(locator, element, screen) ?? "text", reason: { risks: [] } };
    }
  };
  return await prove(edited) ?? await prove(suggest(element, screen)) ??
    await prove(await addTestsToXPath(tests, element, screen, broken));
}
