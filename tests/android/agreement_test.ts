// Checks our locator engines against the real UiAutomator2 server. FUZZ_RUNS sets the number of queries on each screen.
import { needsAndroidServer } from "../support/appium.ts";
import { assert, assertEquals } from "../support/assert.ts";
import { needsCorpus } from "../support/corpus.ts";
import { compareSuggestions, compareVerdicts, corpusScreens } from "./agreement.ts";
import { SCREENS } from "./fixtures.ts";
import { startOracle } from "./oracle.ts";

const MAX_UNCHECKED_SHARE = 0.1;
const isLongRun = Deno.env.has("FUZZ_RUNS");
const seed = Number(Deno.env.get("FUZZ_SEED") ?? 1);

async function assertSuggestionsAgree(oracle, screens) {
  const { disagreements, ...counts } = await compareSuggestions(oracle, screens);
  if (isLongRun) console.log(counts);
  assertEquals(disagreements, []);
  assert(counts.suggestions > screens.length);
}

async function assertVerdictsAgree(oracle, screens, quickRuns) {
  const numRuns = Number(Deno.env.get("FUZZ_RUNS") ?? quickRuns);
  const { disagreements, unchecked, ...counts } = await compareVerdicts(oracle, screens, { numRuns, seed });
  if (isLongRun) console.log(counts);
  assertEquals(disagreements, []);
  assert(unchecked.length <= counts.queries * MAX_UNCHECKED_SHARE, `Too many are unchecked:\n${unchecked.join("\n")}`);
}

Deno.test("the real Android server agrees with us", needsAndroidServer, async (t) => {
  await using oracle = await startOracle();
  const invented = Object.entries(SCREENS);
  /** A quick run takes every nth screen. */
  const real = (n) => corpusScreens().filter((_, place) => isLongRun || (place + seed) % n === 0);

  await t.step("on each suggestion", () => assertSuggestionsAgree(oracle, invented));
  await t.step("on generated queries", () => assertVerdictsAgree(oracle, invented, 200));
  await t.step({
    name: "on each suggestion for real screens",
    ...needsCorpus,
    fn: () => assertSuggestionsAgree(oracle, real(3)),
  });
  await t.step({
    name: "on generated queries for real screens",
    ...needsCorpus,
    fn: () => assertVerdictsAgree(oracle, real(15), 50),
  });
});
