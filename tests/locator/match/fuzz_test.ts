import * as fc from "fast-check";
import { LocatorProblem } from "../../../lib/core/errors.ts";
import * as classChain from "../../../lib/locator/match/class_chain/find.ts";
import * as css from "../../../lib/locator/match/css/find.ts";
import * as predicate from "../../../lib/locator/match/predicate/find.ts";
import * as uiSelector from "../../../lib/locator/match/ui_selector/find.ts";
import * as xpath from "../../../lib/locator/match/xpath/find.ts";
import { assert, assertMatch, assertNotMatch } from "../../support/assert.ts";
import { runs } from "../../support/fuzz.ts";
import { ANDROID, IOS, MAC, screenOf, WEB } from "./support.ts";

const COMMON = [
  ..."()[]{}'\"\\`$*+?|.,;:/@=!<>-^#~& \n\0é😀",
  "\ud800",
  "0",
  "1",
  "99999999999999999999",
  "constructor",
  "__proto__",
];
const REGEX = String.raw`(?i) (?: (?= \Q \E \d \b \p{L} \u00e9 {2,} {999} [^ .*`;
const PREDICATE = `name label rect.x visible nil YES AND OR NOT IN BETWEEN LIKE MATCHES CONTAINS [cd] == ${REGEX}`;

const LANGUAGES = {
  XPath: {
    engine: xpath,
    sources: [ANDROID, IOS, MAC, WEB],
    words:
      `// .. :: and or div text() node() last() count( sum( name( matches( following:: preceding-sibling:: @text ${REGEX}`,
    seeds: [
      "(//*[@text='Add' or contains(@name, 'a')]/..)[last()]/*[2] | /*",
      "//*[matches(@text, '^(a|b)+[c-d]$', 'i')]/preceding-sibling::*[1][count(*) + 1 > @index]",
      "//*[substring(concat(@k, .), 1, 2) != translate(name(..), 'a', 'b')]//@*/..",
    ],
  },
  UiSelector: {
    engine: uiSelector,
    sources: [ANDROID],
    words: `UiSelector() .text( .textMatches( .instance( .fromParent( true ${REGEX}`,
    seeds: [
      'new UiSelector().textMatches("(A|b)+[a-d]*\\w").instance(0);new UiSelector().checked(true)',
      'new UiSelector().index(0).childSelector(new UiSelector().textContains("a"))',
    ],
  },
  predicate: {
    engine: predicate,
    sources: [IOS, MAC],
    words: PREDICATE,
    seeds: [
      "label MATCHES[c] '(a|b)+[c-d]*' OR NOT (value IN {'a', nil} AND enabled BETWEEN {0, 1})",
      "label LIKE[d] '*a?'",
    ],
  },
  "class chain": {
    engine: classChain,
    sources: [IOS, MAC],
    words: `**/ XCUIElementTypeCell [-1] ${PREDICATE}`,
    seeds: ["**/XCUIElementTypeCell[$label CONTAINS 'a'$][1]/*[`enabled == 1`][-1]"],
  },
  CSS: {
    engine: css,
    sources: [WEB],
    words: String.raw`li :not( :has( :is( :nth-child( 2n+1 :checked :root \31 \110000 i`,
    seeds: ["ul > li.on:nth-child(2n + 1) ~ #a, [k^='o' i]:not(a b):has(+ li:empty)", "input:disabled:is(*, [type=a])"],
  },
};

/** Small edits of a valid query get much further into a parser than random text does. */
function queries({ words, seeds }) {
  const piece = fc.constantFrom("", ...COMMON, ...words.split(" "));
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(4), piece), { maxLength: 3 });
  const edited = fc.tuple(fc.constantFrom(...seeds), fc.noBias(edits)).map(([seed, all]) =>
    all.reduce((text, [place, cut, added]) => {
      const at = place % (text.length + 1);
      return text.slice(0, at) + added + text.slice(at + cut);
    }, seed)
  );
  return fc.oneof(
    { weight: 4, arbitrary: edited },
    fc.array(piece).map((all) => all.join("")),
    fc.string({ unit: "binary" }),
  );
}

for (const [name, language] of Object.entries(LANGUAGES)) {
  Deno.test(`any ${name} gets elements, or a LocatorProblem that shows nothing of the screen`, () => {
    const { engine } = language;
    const screens = language.sources.map((source) => screenOf(source));
    const property = fc.property(queries(language), fc.nat(screens.length - 1), (query, which) => {
      const screen = screens[which];
      engine.quirksOf?.(query, screen);
      engine.firstFailingStep?.(query, screen);
      try {
        assert(engine.find(query, screen).every((element) => screen.elements.includes(element)));
      } catch (error) {
        if (!(error instanceof LocatorProblem)) throw error;
        if (error.kind === "invalid") assertMatch(error.message, /^At character \d+: /);
        assertNotMatch(error.message, /Bike|Crème|wifi|Notes|Hello/);
      }
    });
    fc.assert(property, runs(1500));
  });
}
