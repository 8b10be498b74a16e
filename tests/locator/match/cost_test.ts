import { find as classChain } from "../../../lib/locator/match/class_chain/find.ts";
import { find as css } from "../../../lib/locator/match/css/find.ts";
import { find as predicate } from "../../../lib/locator/match/predicate/find.ts";
import { find as uiSelector } from "../../../lib/locator/match/ui_selector/find.ts";
import { find as xpath } from "../../../lib/locator/match/xpath/find.ts";
import { assertEquals } from "../../support/assert.ts";
import { ANDROID, assertionsFor, hierarchy, IOS, screenOf, view, WEB, xcui } from "./support.ts";

const android = screenOf(ANDROID);
const ios = screenOf(IOS);
const ROWS = 30_000;
const list = screenOf(`<list>${'<row x="1"/>'.repeat(ROWS)}<end k="end"/></list>`);

Deno.test("a pattern that would hang the device is refused in every language", () => {
  for (
    const pattern of ["(a+)+b", "(a|aa)*b", "(.*a){20}", "([a-z]+ ?)*!", "((a|a)b?)+c", "(?=a)(a*)*b", ".*a".repeat(12)]
  ) {
    assertionsFor(uiSelector, android).costly(`new UiSelector().textMatches("${pattern}")`, "hang the device");
    assertionsFor(xpath, android).costly(`//*[matches(@text, '${pattern}')]`, "hang the device");
    assertionsFor(predicate, ios).costly(`name MATCHES '${pattern}'`, "hang the device");
    assertionsFor(classChain, ios).costly(`**/*[\`name MATCHES '${pattern}'\`]`, "hang the device");
  }
  assertionsFor(predicate, ios).costly(`name LIKE '${"*a".repeat(30)}'`, "hang the device");
});

Deno.test("a pattern that would hang the device is also refused in a query that is unchecked for another reason", () => {
  assertionsFor(predicate, ios).costly("hittable == 1 AND name MATCHES '(a+)+b'");
  assertionsFor(uiSelector, android).costly('new UiSelector().index(-1).textMatches("(a+)+b")');
  assertionsFor(xpath, android).costly("//*[exists(@a) or matches(@text, '(a+)+b')]");
});

Deno.test("harmless repeats are not refused", () => {
  for (const pattern of ["([0-9]+,)*[0-9]+", "(10|11)+", "([0-9]{2})+", "(1|0)*0", "(.*)?10"]) {
    assertionsFor(uiSelector, android).finds(`new UiSelector().textMatches("${pattern}")`, "ten");
  }
});

Deno.test("a large pattern on a long text is refused", () => {
  const long = assertionsFor(
    uiSelector,
    screenOf(hierarchy(view("long", "TextView", `text="${"a".repeat(500_000)}"`))),
  );
  long.costly('new UiSelector().textMatches(".*a.{900}b")', "too large");
  long.finds('new UiSelector().textMatches("a*")', "long");
});

Deno.test("a pattern that would take seconds to compile is refused", () => {
  const { costly } = assertionsFor(uiSelector, android);
  costly(`new UiSelector().textMatches("${"a{1000}".repeat(1_300)}")`, "counted repeats");
  costly(`new UiSelector().textMatches("(${"a".repeat(9_000)}){1000}")`, "counted repeats");
  costly(`new UiSelector().textMatches("(?i)[${"B-\u{1e900}".repeat(2_000)}]")`, "non-ASCII ranges");
});

Deno.test("an XPath with three nested searches is refused, and so is one that runs out of time", () => {
  assertionsFor(xpath, list).costly("//*[count(//*[count(//*) > 1]) > 1]", "nests 3 searches");
  assertionsFor(xpath, list).costly(
    "//*[count(following-sibling::*[count(preceding-sibling::*) > 1]) > 1]",
    "took more than",
  );
});

Deno.test("deep nesting is refused before the stack overflows", () => {
  const nest = (open, core, close) => {
    const times = Math.floor(9_900 / (open + close).length);
    return open.repeat(times) + core + close.repeat(times);
  };
  for (const query of [nest("(", "//a", ")"), nest("a[", "a", "]"), nest("-", "1", ""), nest("1+", "1", "")]) {
    assertionsFor(xpath, ios).costly(query, "levels deep");
  }
  for (const query of [nest("(", "name == 'a'", ")"), nest("!", "name == 'a'", ""), `name IN ${nest("{", "", "}")}`]) {
    assertionsFor(predicate, ios).costly(query, "levels deep");
    assertionsFor(classChain, ios).costly(`*[\`${query}\`]`, "levels deep");
  }
  assertionsFor(predicate, ios).costly(`name MATCHES '${nest("(", "a", ")")}'`, "groups");
  assertionsFor(uiSelector, android).costly(nest("UiSelector().childSelector(", "UiSelector()", ")"), "levels deep");
  assertionsFor(css, screenOf(WEB)).costly(nest(":not(", "a", ")"), "levels deep");
});

Deno.test("long flat queries are answered", () => {
  assertionsFor(xpath, ios).finds(`//*[${"@a or ".repeat(1_500)}@value]`, "switch");
  assertionsFor(xpath, ios).finds(`//*[${"./".repeat(4_500)}@value]`, "switch");
  assertionsFor(predicate, ios).finds(`${"name=='' OR ".repeat(800)}value=='1'`, "switch");
  assertionsFor(css, screenOf(WEB)).finds(`${"* ".repeat(4_500)}a`, "");
});

// Quadratic work on these screens would run out of time, so an answer shows that the work is linear.
Deno.test("sibling queries on a long list are answered", () => {
  const counts = {
    "//row/following-sibling::row[1]": ROWS - 1,
    "//row/following-sibling::end[1]": 1,
    "//row/following-sibling::*[last()]": 1,
    "//row/preceding-sibling::row[2]": ROWS - 2,
    "//row/following::* | //row/preceding::*": ROWS + 1,
    "//row/following::row[2] | //row/preceding::*[1]": ROWS,
    "//row[preceding::end]": 0,
    "//row[following-sibling::end]": ROWS,
    "//row[preceding-sibling::*/@x = '2']": 0,
    "//row[../end][count(../*) > 5]": ROWS,
  };
  for (const [query, count] of Object.entries(counts)) assertEquals(xpath(query, list).length, count, query);
  const page = screenOf(`<html><body>${"<p></p>".repeat(ROWS)}</body></html>`);
  assertEquals(css("h1 ~ p, p:has(~ h1), p:nth-last-of-type(2n)", page).length, ROWS / 2);
});

Deno.test("the deepest screen is answered", () => {
  const deep = (wrap, core) => Array.from({ length: 990 }).reduce(wrap, core);
  const page = screenOf(`<html>${deep((inner) => `<div>${inner}</div>`, '<a k="a">x</a>')}</html>`);
  assertionsFor(css, page).finds(`p ${"div ".repeat(50)}a, div:has(div div div p)`, "");
  assertionsFor(xpath, page).finds("//div[.='x']//div//div[.//a]//a[ancestor::html]", "a");
  const app = xcui(
    "app",
    "Application",
    "",
    deep((inner) => xcui("o", "Other", "", inner), xcui("b", "Button", 'name="b"')),
  );
  assertionsFor(classChain, screenOf(app)).finds("**/*/**/*[$name == 'b'$]/**/XCUIElementTypeButton", "b");
});
