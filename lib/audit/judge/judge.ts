// Gives each locator of a suite one status, across all screens.
//
// Input: the suite's locators, the screens, and what a recorded run found and failed on. Output: a `Judgement` each.
//
// 1. A locator that is built at run time is `dynamic`. One that no driver accepts is `invalid`.
// 2. Collect its misses: the screens on which a test failed on it, or else the current versions of the baselines on
//    which it worked. Drop each miss that is no evidence about this locator. If a miss remains, it is `broken`.
// 3. If a miss was dropped as doubtful, and no test found the locator, it is `unverified`.
// 4. If it finds something on a current screen, it is `ok`, `ambiguous` or `fragile`. In place of `ok` it is
//    `unverified` when the run reached none of those screens.
//
// Example: a test taps `id=pay`, meets an error screen, and fails on `id=done`. `id=pay` was found, so it is `ok`.
// `id=done` worked on the receipt, and the error screen is not the receipt, so `id=done` is `unverified`.
import type { Cause } from "../../locator/cause.ts";
import { isInList } from "../../screen/rows.ts";
import type { SuiteLocator } from "../finds/find.ts";
import type { Suite } from "../read.ts";
import { readInBrowser } from "./browser_reading.ts";
import { checkOnScreen } from "./check.ts";
import { type Hits, isOfPlatform, Matcher } from "./hits.ts";
import type { Judgement, Status } from "./judgement.ts";
import {
  findsOtherElement,
  hasChangedText,
  isCoveredByFallback,
  judgeMisses,
  mayBeDueToData,
  type Miss,
} from "./misses.ts";
import { type Pairing, pairScreens } from "./pairing.ts";
import { isBaseline, keyOf, type NamedScreen, type Observed, type RecordedFailure } from "./screens.ts";
import { StrictSelectors } from "./strict_selectors.ts";
import { allowsSeveralMatches, judgeWorkingLocator } from "./working.ts";

function withStatus(of: SuiteLocator, status: Status, details: Partial<Judgement> = {}): Judgement {
  return { of, status, screens: [], causes: [], expectedMatches: [], ...details };
}

/** Judges the failures that have no screen to check the locator on, or that happened on the wrong screen. */
function judgeUncheckedFailures(of: SuiteLocator, failures: RecordedFailure[]): Judgement | undefined {
  if (failures.length === 0) return undefined;
  // With no screen, nothing says that the test was anywhere else than it meant to be.
  if (failures.some(({ screen, kind }) => !screen && kind === "not_found")) {
    return withStatus(of, "broken", { reason: { code: "failed" } });
  }
  const screens = failures.flatMap(({ screen }) => screen ?? []);
  return withStatus(of, "unverified", { reason: { code: "wrong_screen" }, screens });
}

export class Judge {
  readonly #matcher: Matcher;
  readonly #pairing: Pairing;
  readonly #strictSelectors: StrictSelectors;

  /** Nothing above the folder `root` is read. */
  constructor(suite: Suite, private readonly observed: Observed, root?: string) {
    this.#matcher = new Matcher(suite, observed.screens);
    this.#pairing = pairScreens(observed.screens);
    this.#strictSelectors = new StrictSelectors(suite, root);
  }

  async judge(of: SuiteLocator): Promise<Judgement> {
    if (of.isDynamic) return withStatus(of, "dynamic");
    const inBrowser = readInBrowser(of);
    if (inBrowser && (await this.#matcher.findHits(inBrowser)).size > 0) return { ...await this.judge(inBrowser), of };
    const { problem, isPositional } = await this.#matcher.traitsOf(of);
    const hits = await this.#matcher.findHits(of);
    const wasFound = this.observed.found.has(keyOf(of.locator));
    if (hits.size === 0 && problem?.isRefusal && !wasFound) return await this.#judgeInvalid(of, problem.cause);

    const working = new Map([...hits].filter(([screen]) => this.#isCurrent(screen)));
    const clientThrows = this.#strictSelectors.throwsOnSeveralMatches(of);
    const failures = this.#failuresOf(of, clientThrows);
    const failedTests = await this.#checkFailures(of, failures, hits);
    const allMisses = failedTests.length > 0 ? failedTests : await this.#inferMisses(of, hits, isPositional);
    const isCovered = await Promise.all(allMisses.map((miss) => isCoveredByFallback(of, miss)));
    const misses = allMisses.filter(({ finding }, i) =>
      !isCovered[i] && !(finding.verdict === "ambiguous" && allowsSeveralMatches(of))
    );
    const evidence = misses.filter((miss) => isEvidence(miss, wasFound, isPositional));
    const hasLedAstray = this.observed.astray.has(keyOf(of.locator));
    if (evidence.length > 0) return { ...judgeMisses(of, evidence, working, clientThrows), hasLedAstray };

    if (!wasFound && failedTests.length === 0) {
      const judgement = judgeUncheckedFailures(of, failures.filter(({ screen }) => !screen || !hits.has(screen)));
      if (judgement) return judgement;
    }
    const isVerified = wasFound || working.keys().some(({ isUnreached }) => !isUnreached);
    if (!isVerified && misses.length > 0) {
      const { finding } = misses[0];
      const screens = misses.map(({ screen }) => screen);
      const causes = hasChangedText(finding) ? finding.causes : [];
      return withStatus(of, "unverified", { reason: { code: "other_state" }, screens, causes });
    }
    if (working.size > 0) {
      const judgement = await judgeWorkingLocator(of, working, { isPositional, clientThrows, wasFound });
      if (isVerified || judgement.status !== "ok") return judgement;
      return { ...judgement, status: "unverified", reason: { code: "not_reached" } };
    }

    // From here on, the locator finds nothing on any current screen, and nothing shows that it should.
    if (isCovered.includes(true)) return withStatus(of, "unseen", { reason: { code: "fallback" } });
    if (isPositional) return withStatus(of, "fragile", { reason: { code: "positional" } });
    if (wasFound) return withStatus(of, "ok");
    // A stored baseline may show its screen in a state that the run did not reach.
    const screens = [...hits.keys()].filter(({ kind }) => kind === "stored");
    if (screens.length > 0) return withStatus(of, "unverified", { reason: { code: "not_reached" }, screens });
    return withStatus(of, "unseen", { causes: problem ? [problem.cause] : [] });
  }

  #isCurrent(screen: NamedScreen): boolean {
    return screen.kind !== "baseline" && !this.#pairing.outdated.has(screen);
  }

  /** The recorded failures of the locator, on its own platform. */
  #failuresOf({ locator, platform }: SuiteLocator, clientThrows: boolean): RecordedFailure[] {
    const failures = this.observed.failures.get(keyOf(locator)) ?? [];
    return failures.filter(({ screen }) => !screen || isOfPlatform(screen.screen, platform))
      .filter(({ kind }) => kind !== "several_matches" || clientThrows);
  }

  /** Turns into misses the recorded failures that happened on the screen that the locator is for. */
  async #checkFailures({ locator }: SuiteLocator, failures: RecordedFailure[], hits: Hits): Promise<Miss[]> {
    const baselines = [...hits.keys()].filter(isBaseline);
    const misses: Miss[] = [];
    for (const { screen, kind } of failures) {
      if (!screen || kind === "wrong_screen") continue;
      // The captured screen may differ from what the find saw. If it shows the element, the element came late.
      const count = hits.get(screen)?.length ?? 0;
      if (kind === "not_found" ? count > 0 : count < 2) continue;
      const baseline = baselines.find((each) => this.#pairing.currentVersions.get(each)?.includes(screen)) ??
        baselines.find(({ name }) => screen.workedOn?.has(name));
      // The locator has worked, but only on other screens than this one.
      if (kind === "not_found" && !baseline && baselines.length > 0) continue;
      misses.push({ screen, baseline, finding: await checkOnScreen(locator, screen, baseline), hasFailedTest: true });
    }
    return misses;
  }

  /** Finds the baselines on which the locator worked, and on whose current version it finds nothing or another element. */
  async #inferMisses({ locator }: SuiteLocator, hits: Hits, isPositional: boolean): Promise<Miss[]> {
    // A path that names nothing fits many screens, so nothing says which of several baselines it is meant for.
    const isScreenUnknown = isPositional && [...hits.keys()].filter(isBaseline).length > 1;
    const misses: Miss[] = [];
    for (const [baseline, oldMatches] of hits) {
      const versions = this.#pairing.currentVersions.get(baseline) ?? [];
      const screen = versions.find((version) => hits.has(version)) ?? versions[0];
      if (!screen) continue;
      // A position in a list, such as "the first row", is meant to find whichever row is there today.
      const isListPosition = isPositional && isInList(oldMatches[0]);
      if (hits.has(screen) && (oldMatches.length > 1 || isScreenUnknown || isListPosition)) continue;
      const finding = await checkOnScreen(locator, screen, baseline);
      const isMiss = finding.verdict === "missing" || findsOtherElement(finding) || finding.repair ||
        finding.textChange;
      if (isMiss) misses.push({ screen, baseline, finding, hasFailedTest: false });
    }
    return misses;
  }

  /** An invalid locator gets a repair when a current screen leaves no doubt about the element that it was meant for. */
  async #judgeInvalid(of: SuiteLocator, cause: Cause): Promise<Judgement> {
    const invalid = withStatus(of, "invalid", { causes: [cause] });
    for (const screen of this.#matcher.findScreensWithItsValues(of).filter((each) => this.#isCurrent(each))) {
      const { causes, repair, corrected } = await checkOnScreen(of.locator, screen);
      if (!repair) continue;
      if (!invalid.repair) Object.assign(invalid, { causes, repair, corrected });
      invalid.screens.push(screen);
      invalid.expectedMatches.push([screen, [repair.element]]);
    }
    return invalid;
  }
}

/** True when the miss shows that this locator is wrong. `wasFound` says that it found an element in the recorded run. */
function isEvidence(miss: Miss, wasFound: boolean, isPositional: boolean): boolean {
  if (miss.hasFailedTest) return true;
  const isFromAnotherFailure = miss.screen.kind === "failure";
  if (!wasFound) return !(isFromAnotherFailure && mayBeDueToData(miss));
  // The locator passed. A saved or live screen may be newer than the run, so a certain change there still counts.
  if (!isFromAnotherFailure) return miss.finding.repair !== undefined;
  // It may have passed on the wrong element. A position, though, may have been right at the moment the test used it.
  return miss.finding.repair !== undefined && findsOtherElement(miss.finding) && !isPositional;
}
