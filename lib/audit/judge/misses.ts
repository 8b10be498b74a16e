// A miss is a current screen on which a locator should find its element and does not.
import { isSameWidget } from "../../compare/widget.ts";
import { isInControl, type UiElement } from "../../core/element.ts";
import type { Finding } from "../../locator/finding.ts";
import type { SuiteLocator } from "../finds/find.ts";
import type { ExpectedMatches } from "./expected_matches.ts";
import { type Hits, matchesOn } from "./hits.ts";
import type { Judgement, Reason } from "./judgement.ts";
import type { NamedScreen } from "./screens.ts";

export interface Miss {
  screen: NamedScreen;
  /** The older version of the screen, on which the locator worked. */
  baseline?: NamedScreen;
  finding: Finding;
  /** A recorded test failed here on this locator. Otherwise the miss is inferred from the two screens. */
  hasFailedTest: boolean;
}

/** The element that the locator was meant for, when that is certain. */
function intendedElementOf({ repair, textChange }: Finding): UiElement | undefined {
  return (repair ?? textChange)?.element;
}

/** A finding can have this cause with no `textChange`, when no locator can be written for the new text. */
export function hasChangedText({ causes }: Pick<Finding, "causes">): boolean {
  return causes[0]?.kind === "text_changed";
}

export function findsOtherElement({ notes }: Finding): boolean {
  return notes.some(({ kind }) => kind === "other_element");
}

/** True when another locator in the same list of fallbacks finds the element on that screen. */
export async function isCoveredByFallback(located: SuiteLocator, { screen, finding }: Miss): Promise<boolean> {
  const intended = intendedElementOf(finding);
  for (const { locator, isDynamic } of located.fallbacks) {
    const [match] = isDynamic || locator === located.locator ? [] : await matchesOn(locator, screen);
    if (match && (!intended || isSameWidget(match, intended))) return true;
  }
  return false;
}

/**
 * True when the data on the screen could explain the miss. With another cart, "Total: $39.98" says another price and
 * the row "Tent" is absent. No data explains a renamed id, or a button that says "Buy" in place of "Pay".
 */
export function mayBeDueToData({ finding: { repair, textChange } }: Miss): boolean {
  if (textChange) return !isInControl(textChange.element) || /\p{Nd}/u.test(textChange.from);
  return !repair;
}

/** `working` holds the screens on which the locator still works, and on which a replacement must work too. */
export function judgeMisses(of: SuiteLocator, misses: Miss[], working: Hits, clientThrows: boolean): Judgement {
  // A text change is shown before a repair, because it may be a bug in the app.
  const main = misses.find(({ finding }) => hasChangedText(finding)) ?? misses.find(({ finding }) => finding.repair) ??
    misses[0];
  const { causes, repair, textChange, corrected, verdict, matches } = main.finding;
  const isAmbiguous = misses.every(({ finding }) => finding.verdict === "ambiguous");
  const reason: Reason = isAmbiguous
    ? { code: "several", count: matches.length, clientThrows }
    : main.hasFailedTest
    ? { code: "failed" }
    : { code: verdict === "missing" ? "missed" : "other_element", baseline: main.baseline!.name };
  const screens = [...new Set([main.screen, ...misses.map(({ screen }) => screen)])];
  // A miss whose element is unknown gets an empty list. No replacement satisfies that, so nothing is patched.
  const intendedOn = (screen: NamedScreen): UiElement[] => {
    const { finding } = misses.find((miss) => miss.screen === screen && intendedElementOf(miss.finding)) ?? {};
    return finding ? finding.repair?.elements ?? [intendedElementOf(finding)!] : [];
  };
  const expectedMatches: ExpectedMatches = screens.map((screen) => [screen, intendedOn(screen)]);
  expectedMatches.push(...[...working].filter(([screen]) => !screens.includes(screen)));
  const status = isAmbiguous ? "ambiguous" : "broken";
  return { of, status, screens, reason, causes, repair, textChange, corrected, expectedMatches };
}
