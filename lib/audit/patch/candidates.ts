// Lists the locators that may replace a judged locator in the patch.
//
// The audit proposes one replacement, but the code may be unable to send it, for example when a helper fixes the
// strategy. So the patch needs others to fall back on, and each must be as safe as the proposed one.
//
// Input: a judgement with a repair, a text change or a better locator. Output: the candidates, the best first.
// Steps:
// 1. Gather: the old locator with a value swapped, the proposed locator, and the element's other locators.
// 2. Keep those that find the right elements on every screen that the old locator serves.
// 3. Keep those that make the old locator's tests of text and state (required_tests.ts), and have its meaning
//    (meaning.ts).
// 4. Keep those that are durable enough, and sort them by durability.
// Example: after `pay` is renamed, `//*[@resource-id="pay" and @text="Pay"]` gets the candidate
// `//*[@resource-id="checkout" and @text="Pay"]`. It does not get `id=checkout`, which no longer checks the text.
import { uniqueBy } from "../../core/collections.ts";
import type { UiElement } from "../../core/element.ts";
import { byTier, isMoreDurable, type Locator, type Tier } from "../../core/locator.ts";
import { localId } from "../../core/naming.ts";
import { suggest, suggestXPaths } from "../../locator/suggest/suggest.ts";
import { xpathLiteral } from "../../locator/syntax/quoting.ts";
import { keepsTextTests, type TextTest } from "../../locator/text_tests.ts";
import { gradeLocator } from "../../locator/tier.ts";
import { attrOf, type Screen } from "../../screen/screen.ts";
import { findFailingScreen } from "../judge/expected_matches.ts";
import { findQuotedValues, matchesOn } from "../judge/hits.ts";
import type { Judgement } from "../judge/judgement.ts";
import { findVolatileValue } from "../judge/volatile.ts";
import { type Conditions, readConditions } from "./conditions.ts";
import { hasSameMeaning } from "./meaning.ts";
import { listRequiredTests } from "./required_tests.ts";
import { countRowsAgain } from "./rows.ts";

interface Candidate {
  locator: Locator;
  /** `edited` is the old locator with a small change, and `counted` asks for the same row of a list by a new path. */
  origin: "edited" | "counted" | "suggested";
}

/** The locator that is to be replaced, and the element that it is meant to find on the first of its screens. */
interface Subject {
  oldLocator: Locator;
  old: Conditions;
  /** The tests of text and of state that every replacement must make. */
  tests: TextTest[];
  element: UiElement;
  screen: Screen;
}

export interface Candidates {
  candidates: Locator[];
  /** True when some locator finds the right elements, but was refused because the test would check something else. */
  hasOtherMeaning: boolean;
}

/** Keeps the old locator's form, and puts one of the element's ids or labels in place of one of its values. */
function swapValues({ of: { locator: { using, value }, ownLiteral } }: Judgement, { fields }: UiElement): Locator[] {
  const oldValues = new Set([
    value,
    ...findQuotedValues(value),
    ...ownLiteral.kind === "text" && ownLiteral.value ? [ownLiteral.value] : [],
  ]);
  return [...oldValues].flatMap((old) =>
    fields.filter(({ kind }) => kind !== "value")
      .flatMap((field) => localId(old) === old ? [localId(field.value), field.value] : [field.value])
      .map((text) => ({ using, value: value.replaceAll(old, () => text) }))
  );
}

/** Returns the XPath predicate for a test of the element itself. Other tests give an empty string. */
function toPredicate(
  { kind, attr, value, comparison, source, isOwn }: TextTest,
  old: Locator,
  element: UiElement,
): string {
  if (source !== element || !isOwn) return "";
  if (kind === "unread") return old.using === "xpath" ? `[${value}]` : "";
  if (!(attr in element.attrs) || comparison === "pattern") return "";
  return comparison === "part" ? `[contains(@${attr}, ${xpathLiteral(value)})]` : `[@${attr}=${xpathLiteral(value)}]`;
}

/** Adds to an XPath the required tests that it does not make yet, such as `[@enabled="true"]`. */
async function addTests(xpath: Locator, { oldLocator, tests, element, screen }: Subject): Promise<Locator> {
  let { value } = xpath;
  for (const test of tests) {
    if (!await keepsTextTests(xpath, [test], element, screen)) value += toPredicate(test, oldLocator, element);
  }
  return { using: "xpath", value };
}

async function gatherCandidates(judgement: Judgement, subject: Subject): Promise<Candidate[]> {
  const { repair, textChange, better, corrected } = judgement;
  const { old, element, screen } = subject;
  const withTests = (xpaths: Locator[]) => Promise.all(xpaths.map((xpath) => addTests(xpath, subject)));
  const proposed = repair?.locator ?? textChange?.locator;
  const from = (origin: Candidate["origin"], locators: Locator[]) =>
    locators.map(({ using, value }) => ({ locator: { using, value }, origin }));
  const candidates = [
    ...from("edited", proposed ? [...swapValues(judgement, element), ...corrected ? [corrected] : []] : []),
    ...from("suggested", [proposed ?? better!, ...suggest(element, screen)]),
    ...from("suggested", await withTests(suggestXPaths(element, screen))),
    ...from("counted", proposed ? await withTests(countRowsAgain(old.steps, element, screen)) : []),
  ];
  return uniqueBy(candidates, ({ locator: { using, value } }) => `${using}=${value}`);
}

/** A query that was written for the whole screen may fail in `row.find_element(…)`, where the search starts at `row`. */
function worksUnderAnElement({ locator: { using }, origin }: Candidate, old: Locator, screen: Screen): boolean {
  return (origin === "edited" && using === old.using) || attrOf(screen, using) !== undefined;
}

type DurabilityCheck = (tier: Tier, locator: Locator, found: UiElement) => boolean;

/** Makes the check of a candidate's durability. A broken locator and a working one have different standards. */
async function makeDurabilityCheck(judgement: Judgement, { old, element, screen }: Subject): Promise<DurabilityCheck> {
  const { of, status, repair, textChange } = judgement;
  const proposed = repair?.locator ?? textChange?.locator;
  if (proposed) {
    // A position is taken only if the old locator had one, or if the element has nothing better.
    const allowsPosition = old.indexes.length > 0 || proposed.tier === "position";
    return (tier) => tier !== "position" || allowsPosition;
  }
  const oldTier = status === "fragile" ? "position" : await gradeLocator(of.locator, element, screen) ?? "position";
  return (tier, locator, found) => isMoreDurable(tier, oldTier) && !findVolatileValue(locator, found);
}

export async function listCandidates(judgement: Judgement): Promise<Candidates> {
  const { of: { locator: oldLocator, finds }, status, repair, textChange, corrected, expectedMatches } = judgement;
  const [firstScreen, [element]] = expectedMatches[0];
  const { screen } = firstScreen;
  // A locator that the driver refuses cannot be parsed. Its corrected form tells what it was meant to test.
  const meant = status === "invalid" && corrected || oldLocator;
  const old = await readConditions(meant, screen);
  const tests = await listRequiredTests(judgement, old, element, screen);
  const subject: Subject = { oldLocator, old, tests, element, screen };
  const newTexts = textChange ? tests.map(({ value }) => value) : [];
  const isOptional = !repair && !textChange;
  const isScoped = finds.some(({ use }) => use?.isScoped);
  const isListFind = finds.some(({ use }) => use?.isMany);
  const isDurableEnough = await makeDurabilityCheck(judgement, subject);

  const accepted: { locator: Locator; tier: Tier }[] = [];
  let hasOtherMeaning = false;
  for (const candidate of await gatherCandidates(judgement, subject)) {
    const { locator, origin } = candidate;
    if (isScoped && !worksUnderAnElement(candidate, oldLocator, screen)) continue;
    if (await findFailingScreen(locator, expectedMatches)) continue;
    const replacement = await readConditions(locator, screen);
    const countsSameRow = origin === "counted";
    const swap = { old, replacement, element, screen, isOptional, isListFind, newTexts, countsSameRow };
    if (!await keepsTextTests(locator, tests, element, screen) || !hasSameMeaning(swap)) {
      hasOtherMeaning = true;
      continue;
    }
    const [found] = await matchesOn(locator, firstScreen);
    const tier = await gradeLocator(locator, found, screen) ?? "position";
    if (isDurableEnough(tier, locator, found)) accepted.push({ locator, tier });
  }
  // Of equally durable repairs, one that keeps the strategy makes the smallest diff.
  const changesStrategy = (locator: Locator) => Number(!isOptional && locator.using !== oldLocator.using);
  accepted.sort((a, b) => byTier(a, b) || changesStrategy(a.locator) - changesStrategy(b.locator));
  return { candidates: accepted.map(({ locator }) => locator), hasOtherMeaning };
}
