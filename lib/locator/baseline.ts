// Compares what a locator finds now with what it found on a baseline, a screen on which it worked.
//
// A locator that misses gets one of three answers:
// - a repair, if its element is still there and the app's user would see no difference in it;
// - a text change, if its element is still there and says something else;
// - look-alikes, if we cannot be sure of its element.
//
// Example: `id=pay` found the button "Pay". If that button now has the id `checkout`, the answer is a repair. If it keeps
// an id and says "Pay $99", `//*[@text="Pay"]` gets a text change. If it is gone, "Pay later" is a look-alike.
import { findDialog } from "../compare/chrome.ts";
import { isOtherElement, matchElement } from "../compare/elements.ts";
import { findLookAlikes } from "../compare/look_alikes.ts";
import type { Match } from "../compare/pairing.ts";
import { isSameScreen } from "../compare/screens.ts";
import { compareShownText } from "../compare/shown_text.ts";
import { isSameText } from "../compare/texts.ts";
import type { UiElement } from "../core/element.ts";
import type { Locator, Suggestion } from "../core/locator.ts";
import { factsOf } from "../screen/control.ts";
import type { Screen } from "../screen/screen.ts";
import type { Cause } from "./cause.ts";
import { MAX_CLOSEST } from "./diagnose/similar.ts";
import type { Finding } from "./finding.ts";
import { repairList } from "./list_repair.ts";
import { resolveExecutedLocator } from "./match/match.ts";
import { keepsRelations } from "./relations.ts";
import { findReplacement } from "./replacement.ts";
import type { Search } from "./syntax/target.ts";
import { findTextTests, searchAsLocator, type TextTest } from "./text_tests.ts";
import { type ElementUpdate, updateLocator, updateTest } from "./update.ts";

/** `causes` says how the app's user would see the element differ. It is empty when there is no such difference. */
type Answer = Pick<Finding, "causes" | "repair" | "textChange">;

/** A repair would let a test that only looks for the control pass, though a user can no longer use the control. */
function findLostUse({ old, baseline, now, screen }: ElementUpdate): Cause | undefined {
  if (factsOf(baseline, old).enabled && !factsOf(screen, now).enabled) return { kind: "now_disabled" };
  return old.visible && now.flaggedHidden ? { kind: "now_hidden" } : undefined;
}

async function replace(
  broken: Locator,
  tests: TextTest[],
  updated: TextTest[],
  update: ElementUpdate,
): Promise<Suggestion | undefined> {
  const { now, screen } = update;
  const edited = await updateLocator(broken, tests, updated, update);
  // The user's own locator, with new values, still tests the same relations. Any other locator does not test them.
  const replacement = await findReplacement(now, screen, updated, broken, edited);
  const isEdited = edited.some(({ value }) => value === replacement?.value);
  return isEdited || await keepsRelations(broken, tests, update) ? replacement : undefined;
}

async function answerFor(written: Locator, { evidence }: Match, update: ElementUpdate): Promise<Answer> {
  const { old, baseline, now: element, screen } = update;
  const broken = resolveExecutedLocator(written, baseline);
  const tests = await findTextTests(broken, old, baseline);
  const updated = tests.flatMap((test) => updateTest(test, update) ?? []);
  const locator = updated.length === tests.length ? await replace(broken, tests, updated, update) : undefined;

  const shown = compareShownText(old, baseline, element, screen);
  // A test that finds a price by its id reads the price and checks it, so another number is for that test to judge.
  const isLeftToTest = shown?.isOnlyData && !tests.some(({ kind }) => kind === "text");
  const tested = locator && tests.map(({ value }, i) => ({ from: value, to: updated[i].value }))
    .find(({ from, to }) => !isSameText(from, to));
  const change = shown && !isLeftToTest ? { from: shown.from, to: shown.to } : tested;
  const lostUse = findLostUse(update);
  if (change) {
    const causes: Cause[] = [{ kind: "text_changed", ...change }, ...lostUse ? [lostUse] : []];
    return { causes, textChange: locator && { element, ...change, locator, evidence: { kind: evidence } } };
  }
  if (lostUse) return { causes: [lostUse] };
  return { causes: [], repair: locator && { element, locator, evidence: { kind: evidence } } };
}

/** What is in front of the app says best why the screen is another one. Any other cause is then beside the point. */
function blameOtherScreen(causes: Cause[]): Cause[] {
  return [...causes.filter(({ kind }) => kind === "other_app" || kind === "dialog"), { kind: "other_screen" }];
}

function isShownByBaseline(cause: Cause["kind"], baseline: Screen): boolean {
  if (cause === "dialog") return findDialog(baseline) !== undefined;
  const region = cause === "web_view" ? "web view" : cause === "frame" ? "frame" : undefined;
  return region !== undefined && baseline.elements.some((element) => element.region === region);
}

/** With a baseline, a repair that was guessed from the locator's spelling alone no longer counts. */
function withoutGuesses(finding: Finding): Finding {
  return { ...finding, repair: undefined, corrected: undefined };
}

/** `found` is what the locator finds on the baseline. */
export async function compareWithBaseline(
  finding: Finding & { target: Search },
  found: UiElement[],
  baseline: Screen,
  screen: Screen,
): Promise<Finding> {
  const { target, verdict, matches, notes } = finding;
  if (found.length > 1 && verdict === "missing") {
    const repair = await repairList(searchAsLocator(target), found, baseline, screen);
    if (repair) return { ...withoutGuesses(finding), causes: [{ kind: "changed" }], repair, closest: [repair.element] };
  }
  if (found.length !== 1) {
    // A repair that was guessed from the spelling finds one element, and the locator was meant for several.
    const repair = found.length === 0 ? finding.repair : undefined;
    return verdict === "unique"
      ? finding
      : { ...finding, repair, notes: [...notes, { kind: "no_guide", count: found.length }] };
  }
  const [old] = found;
  const lookAlikes = () => findLookAlikes(old, baseline, screen, MAX_CLOSEST);
  if (verdict === "missing" && !isSameScreen(baseline, screen)) {
    // Whatever resembles the element on another screen is another element.
    const closest = finding.closest.length > 0 ? finding.closest : lookAlikes();
    return { ...withoutGuesses(finding), causes: blameOtherScreen(finding.causes), closest };
  }

  const match = matchElement(old, baseline, screen);
  if (verdict === "unique" && !isOtherElement(old, baseline, matches[0], screen)) return finding;
  const allNotes = verdict === "unique" ? [...notes, { kind: "other_element" as const }] : notes;
  if (!match) {
    const alike = lookAlikes();
    const closest = alike.length > 0 || verdict !== "missing" ? alike : finding.closest;
    const corrected = closest[0] === finding.closest[0] ? finding.corrected : undefined;
    const note = { kind: closest.length === 0 ? "no_match" as const : "unsure_match" as const };
    // The locator worked on a screen that had the same dialog, web view or frame, so that is not in its way.
    const causes = finding.causes.filter(({ kind }) => !isShownByBaseline(kind, baseline));
    return { ...withoutGuesses(finding), causes, corrected, closest, notes: [...allNotes, note] };
  }

  const now = match.element;
  const answer = await answerFor(searchAsLocator(target), match, { old, baseline, now, screen });
  const hasNoReplacement = answer.causes.length === 0 && !answer.repair;
  // With a repair, the locator was right and the app has changed. With none, the locator's own diagnosis stands.
  const ownCauses: Cause[] = answer.repair && verdict === "missing" ? [{ kind: "changed" }] : finding.causes;
  return {
    ...withoutGuesses(finding),
    ...answer,
    causes: answer.causes.length > 0 ? answer.causes : ownCauses,
    corrected: answer.repair && now === finding.closest[0] ? finding.corrected : undefined,
    closest: [now],
    notes: hasNoReplacement ? [...allNotes, { kind: "no_replacement" }] : allNotes,
  };
}
