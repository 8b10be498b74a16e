// One status for a locator, across all screens. What it says of any one screen is `checkLocator`'s finding.
import { once } from "../../core/collections.ts";
import { isMoreDurable, type Locator, type Suggestion, type Tier } from "../../core/locator.ts";
import type { Cause } from "../../locator/cause.ts";
import { checkLocator } from "../../locator/check.ts";
import { isSameThing } from "../../locator/diagnose/sure.ts";
import type { Finding } from "../../locator/finding.ts";
import { bestLocator, suggest } from "../../locator/suggest/suggest.ts";
import { printLocator } from "../../locator/syntax/target.ts";
import { RefBook, type View } from "../../screen/refs.ts";
import type { Screen } from "../../screen/screen.ts";
import type { SuiteLocator } from "../finds/find.ts";
import type { Suite } from "../read.ts";
import { type Duties, failedDuty } from "./duties.ts";
import { type Hits, isOfPlatform, Matcher, matchesOn } from "./hits.ts";
import type { Judgement, Reason } from "./judgement.ts";
import { type Pairing, pairScreens } from "./pairing.ts";
import { isBaseline, keyOf, type NamedScreen, type Observed } from "./screens.ts";
import { volatileValue } from "./volatile.ts";

/** A screen on which a locator should work, and the finding there. */
interface Miss {
  present: NamedScreen;
  baseline?: NamedScreen;
  finding: Finding;
}

/** Numbering a screen's elements costs more than checking a locator, which needs no ref. */
function lazyView(screen: Screen): View {
  const numbered = once(() => new RefBook().view(screen));
  return {
    screen,
    readAt: { from: 0, to: 0 },
    refOf: (element) => numbered().refOf(element),
    elementOf: (ref) => numbered().elementOf(ref),
    wasIssued: (ref) => numbered().wasIssued(ref),
  };
}

function check(locator: Locator, { screen }: NamedScreen, baseline?: NamedScreen): Promise<Finding> {
  return checkLocator(printLocator(locator), lazyView(screen), baseline?.screen);
}

/** True when some use expects several matches, or searches only a part of the screen. */
const maySeeSeveral = ({ finds }: SuiteLocator) => finds.some(({ use }) => use?.isMany || use?.isScoped);

/** True when another of its list does the job there. */
async function isCovered(located: SuiteLocator, { present, finding: { repair } }: Miss): Promise<boolean> {
  for (const { locator, isDynamic } of located.fallbacks) {
    const [match] = isDynamic || locator === located.locator ? [] : await matchesOn(locator, present);
    if (match && (!repair || isSameThing(match, repair.element))) return true;
  }
  return false;
}

function fromMisses(of: SuiteLocator, misses: Miss[], works: Hits, isRecorded: boolean): Judgement {
  const { finding, baseline, present } = misses.find(({ finding }) => finding.repair) ?? misses[0];
  const { causes, repair, corrected, verdict, matches } = finding;
  const isAmbiguous = !isRecorded && misses.every(({ finding }) => finding.verdict === "ambiguous");
  const reason: Reason = isRecorded
    ? { code: "failed" }
    : isAmbiguous
    ? { code: "several", count: matches.length }
    : { code: verdict === "missing" ? "missed" : "other_element", baseline: baseline!.name };
  const screens = [...new Set([present, ...misses.map(({ present }) => present)])];
  // No locator finds an element that is gone, so a miss with no repair rules every one out.
  const meant = (named: NamedScreen) =>
    misses.flatMap(({ present, finding }) => present === named && finding.repair?.element || []).slice(0, 1);
  const duties: Duties = screens.map((named) => [named, meant(named)]);
  duties.push(...[...works].filter(([named]) => !screens.includes(named)));
  return { of, status: isAmbiguous ? "ambiguous" : "broken", screens, reason, causes, repair, corrected, duties };
}

/** The best locator above `tier` that is not itself fragile, and can take the old one's place on all its screens. */
async function betterThan(tier: Tier, duties: Duties): Promise<Pick<Judgement, "better" | "neededOn">> {
  const [[{ screen }, [element]], ...others] = duties;
  const isGain = (each: Suggestion) => isMoreDurable(each.tier, tier) && !volatileValue(each, element);
  // The best alone costs far less than the whole list, and usually settles it.
  const best = bestLocator(element, screen);
  if (!best || !isMoreDurable(best.tier, tier)) return {};
  if (isGain(best) && !await failedDuty(best, others)) return { better: best };
  let neededOn: NamedScreen | undefined;
  for (const better of suggest(element, screen).filter(isGain)) {
    const failed = await failedDuty(better, others);
    if (!failed) return { better };
    neededOn ??= failed;
  }
  return { neededOn };
}

async function fromHits(of: SuiteLocator, works: Hits, isPositional: boolean): Promise<Judgement> {
  const duties = [...works].sort(([, a], [, b]) => a.length - b.length);
  const [[named, matches]] = duties;
  const judged: Judgement = { of, status: "ok", screens: [...works.keys()], causes: [], duties };
  if (maySeeSeveral(of)) {
    return isPositional ? { ...judged, status: "fragile", reason: { code: "positional" } } : judged;
  }
  if (matches.length > 1) {
    const siblings = await Promise.all(of.fallbacks.map(({ locator }) => matchesOn(locator, named)));
    if (siblings.some(({ length }) => length === 1)) return judged;
    return { ...judged, status: "ambiguous", reason: { code: "several", count: matches.length } };
  }
  const { tier, better } = await check(of.locator, named);
  const value = tier === "position" ? undefined : volatileValue(of.locator, matches[0]);
  if (value !== undefined) {
    return {
      ...judged,
      status: "fragile",
      reason: { code: "volatile", value },
      ...await betterThan("position", duties),
    };
  }
  const advice = better && await betterThan(tier!, duties);
  if (tier === "position") return { ...judged, status: "fragile", reason: { code: "positional" }, ...advice };
  return { ...judged, ...advice };
}

export class Judge {
  readonly #matcher: Matcher;
  readonly #pairing: Pairing;

  constructor(suite: Suite, private readonly observed: Observed) {
    this.#matcher = new Matcher(suite, observed.screens);
    this.#pairing = pairScreens(observed.screens);
  }

  #isCurrent(named: NamedScreen): boolean {
    return named.age !== "baseline" && !this.#pairing.outdated.has(named);
  }

  /** Where a recorded test failed on it. Undefined when none did. */
  async #failures({ locator, platform }: SuiteLocator, hits: Hits): Promise<Miss[] | undefined> {
    const recorded = this.observed.failures.get(keyOf(locator));
    const screens = recorded?.filter(({ screen }) => isOfPlatform(screen, platform));
    if (!screens || (screens.length === 0 && recorded!.length > 0)) return undefined;
    const baselines = [...hits.keys()].filter(isBaseline);
    const { forms } = this.#pairing;
    return await Promise.all(screens.map(async (present) => {
      const baseline = baselines.find((each) => forms.get(each)?.includes(present)) ??
        baselines.find(({ name }) => name === present.workedOn);
      const finding = await check(locator, present, baseline);
      // It worked on another screen than this, so the test has lost its way and the locator is not to blame.
      if (!baseline && baselines.length > 0) finding.repair = undefined;
      return { present, baseline, finding };
    }));
  }

  /** Where it worked on a baseline, and finds nothing or another element in its present form. */
  async #misses({ locator }: SuiteLocator, hits: Hits, isPositional: boolean): Promise<Miss[]> {
    const misses: Miss[] = [];
    for (const [baseline, before] of hits) {
      const forms = this.#pairing.forms.get(baseline) ?? [];
      const present = forms.find((form) => hits.has(form)) ?? forms[0];
      // The test itself may have changed what it found, as typing takes a hint away.
      if (forms.some(({ found }) => found?.has(keyOf(locator)))) continue;
      const count = hits.get(present)?.length;
      // A path that names nothing fits many screens, so there is no telling which one it is for.
      const isUntold = isPositional && [...hits.keys()].filter(isBaseline).length > 1;
      if (!present || (count && (before.length > 1 || isUntold || (count === 1 && !isPositional)))) continue;
      const finding = await check(locator, present, baseline);
      if (finding.verdict === "missing" || finding.repair) misses.push({ present, baseline, finding });
    }
    return misses;
  }

  /** The driver's refusal, with a repair where a screen of its platform leaves no doubt. */
  async #refused(of: SuiteLocator, cause: Cause): Promise<Judgement> {
    const suspects = this.#matcher.screensQuoting(of).filter((named) => this.#isCurrent(named));
    const findings = await Promise.all(suspects.map(async (named) => ({ named, ...await check(of.locator, named) })));
    const sure = findings.filter(({ repair }) => repair);
    const [{ causes, repair, corrected } = { causes: [cause] } as Finding] = sure;
    const duties: Duties = sure.map(({ named, repair }) => [named, [repair!.element]]);
    return { of, status: "invalid", screens: sure.map(({ named }) => named), causes, repair, corrected, duties };
  }

  async judge(of: SuiteLocator): Promise<Judgement> {
    const unseen: Judgement = { of, status: "unseen", screens: [], causes: [], duties: [] };
    if (of.isDynamic) return { ...unseen, status: "dynamic" };
    const [{ problem, isPositional }, hits] = [await this.#matcher.traitsOf(of), await this.#matcher.hitsOf(of)];
    if (hits.size === 0 && problem?.isRefusal) return await this.#refused(of, problem.cause);
    const works = new Map([...hits].filter(([named]) => this.#isCurrent(named)));
    const failures = await this.#failures(of, hits);
    if (failures?.length === 0) return { ...unseen, status: "broken", reason: { code: "failed" } };
    const all = failures ?? await this.#misses(of, hits, isPositional);
    const covered = await Promise.all(all.map((miss) => isCovered(of, miss)));
    const misses = all.filter(({ finding }, i) =>
      !covered[i] && !(finding.verdict === "ambiguous" && maySeeSeveral(of))
    );
    if (misses.length > 0) return fromMisses(of, misses, works, failures !== undefined);
    if (works.size > 0) return await fromHits(of, works, isPositional);
    if (covered.includes(true)) return { ...unseen, reason: { code: "fallback" } };
    if (isPositional) return { ...unseen, status: "fragile", reason: { code: "positional" } };
    const hasWorked = this.observed.worked.has(keyOf(of.locator));
    return hasWorked ? { ...unseen, status: "ok" } : { ...unseen, causes: problem ? [problem.cause] : [] };
  }
}
