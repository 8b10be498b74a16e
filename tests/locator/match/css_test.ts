import { find } from "../../../lib/locator/match/css/find.ts";
import { assertionsFor, screenOf, WEB } from "./support.ts";

const { finds, invalid, unchecked } = assertionsFor(find, screenOf(WEB));

Deno.test("CSS matches tags, ids, classes and attributes", () => {
  finds("H1.big.Title", "h1");
  finds(".title", "");
  finds("#\\31 st", "h1");
  finds("[lang|=en], a[href$='.PDF' i]", "one a");
  finds('[type="CHECKBOX"]', "box");
  finds("[constructor]", "");
  finds("svg circle", "circle");
});

Deno.test("combinators give document order, without a template's content", () => {
  finds("li, h1", "h1 one two three");
  finds("body a", "a");
  finds("ul>a", "");
  finds("li + li", "two three");
  finds(".on~*", "three");
  finds("h1 ~ * > li > *", "a");
});

Deno.test("CSS matches structural and logical pseudo-classes", () => {
  finds("li:nth-child(odd)", "one three");
  finds("li:nth-child(-n + 2)", "one two");
  finds("li:nth-last-child(1):empty", "three");
  finds("body > ul:nth-of-type(1), a:only-child, :root", "html ul a");
  finds("li:not(.on, :first-child)", "three");
  finds(":is(h1, li) > :where(a, b)", "b a");
  finds("ul:has(a), li:has(> a)", "ul two");
  finds("ul:has(> a), li:has(ul a)", "");
  finds("li:has(+ .on), h1:has(~ ul a)", "h1 one");
});

Deno.test("a state pseudo-class is unchecked unless the source has that state", () => {
  finds("input:disabled", "box");
  finds("input:enabled", "free");
  unchecked("input:checked", "ticked");
  unchecked("a:hover", "Only the browser");
  unchecked("a::before", "pseudo-element");
  const live = `<html mcp:viewport="400,800"><input k="was" type="checkbox" checked="" mcp:checked="false"/>
    <input k="now" type="radio" mcp:checked="true"/></html>`;
  assertionsFor(find, screenOf(live)).finds(":checked", "now");
});

Deno.test("a selector that a browser rejects is invalid", () => {
  invalid("li:contains('One')", "At character 3: browsers have no `:contains`. CSS cannot test text");
  invalid("#1st", '[id="…"]');
  invalid("[k!=a]", ":not(");
  invalid("[tabindex=1]", "a value in quotes");
  invalid("[@k='a']", "no `@`");
  invalid("ul:has(li:has(a))", "inside :has()");
  for (
    const query of [
      "",
      "> li",
      "ul >",
      "a < li",
      "li,",
      "li:first",
      ":input",
      ":selected",
      "//li",
      "li:nth-child(x)",
      "[k]a",
    ]
  ) invalid(query);
  unchecked("li:is(:first, .on)", "ignores the bad part");
  unchecked("a[href='x'", "only some browsers");
});
