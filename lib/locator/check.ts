import { type Call, mapPaced } from "../core/call.ts";
import type { UiElement } from "../core/element.ts";
import { LocatorProblem, UserError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import type { Locator } from "../core/locator.ts";
import { plural } from "../core/text.ts";
import type { View } from "../screen/refs.ts";
import type { Screen } from "../screen/screen.ts";
import { counterparts } from "./diagnose/counterpart.ts";
import { diagnose, diagnoseText, misspelt } from "./diagnose/diagnose.ts";
import { MOST_CLOSEST } from "./diagnose/difference.ts";
import { LANGUAGES, matchLocator, orNoMatches } from "./match/match.ts";
import { findPair, innermost, searchText, type TextMatch } from "./match/search.ts";
import { parseTarget, type Target } from "./syntax/target.ts";

export type Verdict = "unique" | "ambiguous" | "missing" | "invalid" | "unchecked";

export interface Finding {
  /** As it was given. */
  input: string;
  target?: Target;
  verdict: Verdict;
  matches: UiElement[];
  /** The driver's own count, when it was asked; `matches` then holds those that we could place. */
  count?: number;
  cause?: string;
  closest: UiElement[];
  notes: string[];
  /** Set when our engine cannot judge the locator and a driver safely could. */
  askDriver?: Locator;
}

export interface CheckOptions {
  /** A screen on which the locator worked. */
  baseline?: Screen;
  /** Above `whole`, also accepts what a tool's target may be and a test's locator may not: any pair from the tree. */
  fit?: TextMatch;
  /** Skip the diagnosis, while polling. */
  quick?: boolean;
}

type Sought = Exclude<Target, { kind: "ref" }>;

const GONE = "this ref is not on the screen: its element is gone or changed, or cannot be told from its twins";

export function verdictOf(count: number): Verdict {
  return count === 0 ? "missing" : count === 1 ? "unique" : "ambiguous";
}

async function find(target: Sought, screen: Screen, fit: TextMatch = "whole"): Promise<UiElement[]> {
  const { pair } = target;
  if (target.kind === "text") {
    const paired = pair && (pair.isCut || pair.key.toLowerCase() !== "text") ? findPair(pair, screen) : [];
    return paired.length > 0 ? innermost(paired) : searchText(target.text, screen, fit);
  }
  // The tree prints `id=x` and `name="x"` on platforms whose drivers have no such strategy.
  const strategy = screen.platform.locators.strategies[target.locator.using];
  const mayBePair = pair && fit !== "whole" && (!strategy || strategy.kind === "device" || pair.isCut);
  const paired = mayBePair ? findPair(pair, screen) : [];
  return paired.length > 0 ? paired : await matchLocator(target.locator, screen);
}

/** What a driver does with this locator that its author would not expect. */
async function cautions({ using, value }: Locator, screen: Screen): Promise<string[]> {
  const strategy = screen.platform.locators.strategies[using];
  if (strategy?.kind === "xpath") return (await LANGUAGES.xpath()).remarks(value, screen);
  return strategy?.kind === "equals" ? [strategy.caution?.(value) ?? []].flat() : [];
}

async function explain(finding: Finding, screen: Screen, { baseline }: CheckOptions): Promise<void> {
  const { target, verdict } = finding;
  if (!target || target.kind === "ref") return;
  if (target.kind === "locator" && verdict !== "invalid") finding.notes.push(...await cautions(target.locator, screen));
  if (finding.askDriver) finding.closest = misspelt(finding.askDriver, screen);
  if (verdict === "missing" || verdict === "invalid") {
    const { cause, closest } = target.kind === "locator"
      ? await diagnose(target.locator, screen, verdict === "missing")
      : diagnoseText(target, screen);
    [finding.cause, finding.closest] = [finding.cause ?? cause, closest];
  }
  if (baseline && verdict !== "unchecked") await compareWithBaseline(finding, target, screen, baseline);
}

async function compareWithBaseline(finding: Finding, target: Sought, screen: Screen, baseline: Screen): Promise<void> {
  const { verdict } = finding;
  const before = await find(target, baseline).catch(orNoMatches);
  if (before.length !== 1) {
    if (verdict !== "unique") {
      finding.notes.push(`On the baseline it finds ${plural(before.length, "element")}, so that is no guide.`);
    }
    return;
  }
  const now = counterparts(before[0], baseline, screen, MOST_CLOSEST);
  if (verdict === "unique" && (now.length === 0 || now.includes(finding.matches[0]))) return;
  if (now.length > 0) finding.closest = now;
  finding.notes.push(
    now.length === 0
      ? "The element that it found on the baseline has no counterpart here."
      : verdict === "unique"
      ? "It finds a different element than on the baseline; the closest is that one's counterpart."
      : "The closest is the counterpart of what it found on the baseline.",
  );
}

/** What one target or locator finds on the screen, and if that is not one element, why. */
export async function check(input: string, view: View, options: CheckOptions = {}): Promise<Finding> {
  const finding: Finding = { input, verdict: "missing", matches: [], closest: [], notes: [] };
  try {
    const target = finding.target = parseTarget(input);
    if (target.kind === "ref") {
      if (!view.wasIssued(target.ref)) throw new LocatorProblem("invalid", "no element has had this ref");
      const element = view.elementOf(target.ref);
      [finding.matches, finding.cause] = element ? [[element], undefined] : [[], GONE];
    } else finding.matches = await find(target, view.screen, options.fit);
    finding.verdict = verdictOf(finding.matches.length);
  } catch (error) {
    if (!(error instanceof LocatorProblem || error instanceof UserError)) throw error;
    const kind = error instanceof LocatorProblem ? error.kind : "invalid";
    [finding.verdict, finding.cause] = [kind === "invalid" ? "invalid" : "unchecked", error.message];
    if (kind === "unchecked" && finding.target?.kind === "locator") finding.askDriver = finding.target.locator;
  }
  if (!options.quick) await explain(finding, view.screen, options);
  return finding;
}

/** A page object's locators against one screen, in the order given. */
export async function checkAll(
  inputs: string[],
  view: View,
  baseline?: Screen,
  call?: Call,
): Promise<Finding[]> {
  if (inputs.length > LIMITS.locatorsPerCall) {
    throw new UserError(
      `${inputs.length} locators are more than the limit of ${LIMITS.locatorsPerCall} a call`,
      "check them in several batches",
    );
  }
  return await mapPaced(inputs, async (input) => {
    const finding = await check(input, view, { baseline });
    if (finding.target && finding.target.kind !== "locator" && finding.verdict === "unique") {
      finding.notes.push("This is no driver locator; a test needs the one shown.");
    }
    return finding;
  }, call);
}

/** What a test's locator finds on the screen, and if that is not one element, why. */
export function checkLocator(input: string, view: View, baseline?: Screen): Promise<Finding> {
  return check(input, view, { baseline });
}
