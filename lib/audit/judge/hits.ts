// Finds the screens on which a locator matches, among the screens of its platform.
import { cached } from "../../core/collections.ts";
import type { UiElement } from "../../core/element.ts";
import type { Locator } from "../../core/locator.ts";
import { matchOrNone } from "../../locator/match/match.ts";
import type { PlatformName } from "../../locator/syntax/platform_signs.ts";
import { areOfOneFamily, platformOfSession, PLATFORMS } from "../../platform/mod.ts";
import type { Platform } from "../../platform/platform.ts";
import type { Screen } from "../../screen/screen.ts";
import type { SuiteLocator } from "../finds/find.ts";
import type { Suite } from "../read.ts";
import { keyOf, type NamedScreen } from "./screens.ts";
import { Shortlist } from "./shortlist.ts";
import { computeTraits, type Traits } from "./traits.ts";

/** The screens on which a locator matches, each with the elements that it matches there. */
export type Hits = Map<NamedScreen, UiElement[]>;

/** When more screens than this hold the values of an invalid locator, nothing says which screen it is meant for. */
const MAX_SCREENS_TO_DIAGNOSE = 10;

/** Matches test code that drives a browser or a web view. */
const USES_THE_WEB =
  /WEBVIEW|browserName|\b(Chrome|Firefox|Edge|Safari)Driver\b|webdriver\.(Chrome|Firefox)|SeleniumLibrary/;

const PLATFORM_BY_NAME: Record<PlatformName, Platform> = {
  android: platformOfSession({ platformName: "android" }),
  ios: platformOfSession({ platformName: "ios" }),
  windows: platformOfSession({ platformName: "windows" }),
  web: platformOfSession({ browserName: "any" }),
};

/** Returns the values that stand in quotes in a query. */
export function findQuotedValues(query: string): string[] {
  return [...query.matchAll(/(["'])(.+?)\1/g)].map(([, , value]) => value);
}

export function matchesOn(locator: Locator, { screen }: NamedScreen): Promise<UiElement[]> {
  return matchOrNone(locator, screen);
}

export function isOfPlatform({ platform }: Pick<Screen, "platform">, name?: PlatformName): boolean {
  return !name || areOfOneFamily(platform, PLATFORM_BY_NAME[name]);
}

export class Matcher {
  readonly #byPlatform: Map<Platform, Shortlist>;
  /** The platforms that a locator may be meant for when its code names none. */
  readonly #likelyPlatforms: Platform[];
  readonly #traits = new Map<Platform, Map<string, Promise<Traits>>>();
  readonly #hits = new Map<string, Promise<Hits>>();

  constructor({ locators, modules }: Suite, screens: NamedScreen[]) {
    const groups = [...Map.groupBy(screens, ({ screen }) => screen.platform)];
    this.#byPlatform = new Map(groups.map(([platform, own]) => [platform, new Shortlist(own)]));
    const named = new Set(locators.flatMap(({ platform }) => platform ? PLATFORM_BY_NAME[platform] : []));
    if (modules.some(({ source }) => USES_THE_WEB.test(source.text))) named.add(PLATFORM_BY_NAME.web);
    // With no screen, the suite may well run on a platform that none of its locators names.
    this.#likelyPlatforms = screens.length > 0
      ? [...this.#byPlatform.keys(), ...named]
      : PLATFORMS.filter(({ family }) => family);
  }

  #traitsOn(locator: Locator, platform: Platform): Promise<Traits> {
    return cached(
      cached(this.#traits, platform, () => new Map()),
      keyOf(locator),
      () => computeTraits(locator, platform),
    );
  }

  /** Returns the locator's traits on the first possible platform that accepts it, or else on one that has its strategy. */
  async traitsOf({ locator, platform: name }: SuiteLocator): Promise<Traits> {
    const seen = [...this.#byPlatform.keys()].filter((platform) => isOfPlatform({ platform }, name));
    const possible = !name ? this.#likelyPlatforms : seen.length > 0 ? seen : [PLATFORM_BY_NAME[name]];
    const withStrategy = possible.filter(({ locators }) => locators.strategies[locator.using]);
    const all: Traits[] = [];
    for (const platform of withStrategy.length > 0 ? withStrategy : possible) {
      all.push(await this.#traitsOn(locator, platform));
      if (!all.at(-1)!.problem) return all.at(-1)!;
    }
    // A syntax error is wrong on every driver. Otherwise the locator is invalid only if every driver refuses it.
    return all.find(({ problem }) => problem!.cause.kind === "syntax") ??
      all.find(({ problem }) => !problem!.isRefusal) ?? all[0];
  }

  async #matchOnAllScreens(locator: Locator): Promise<Hits> {
    const hits: Hits = new Map();
    for (const [platform, shortlist] of this.#byPlatform) {
      const { problem, requiredValues } = await this.#traitsOn(locator, platform);
      // A query under a plain strategy is still run, since an element may really have such a value.
      if (problem?.isRefusal && problem.cause.kind !== "wrong_language") continue;
      for (const named of shortlist.findScreens(requiredValues)) {
        const matches = await matchesOn(locator, named);
        if (matches.length > 0) hits.set(named, matches);
      }
    }
    return hits;
  }

  /** An invalid locator cannot be run, so this looks for the screens that hold the values written in it. */
  findScreensWithItsValues({ locator: { value: written }, platform }: SuiteLocator): NamedScreen[] {
    const quoted = findQuotedValues(written).map((value) => ({ value, isWhole: false }));
    const requiredValues = quoted.length > 0 ? quoted : [{ value: written, isWhole: true }];
    const screens = [...this.#byPlatform.values()].flatMap((shortlist) => shortlist.findScreens(requiredValues)).filter(
      ({ screen }) => isOfPlatform(screen, platform),
    );
    return screens.length <= MAX_SCREENS_TO_DIAGNOSE ? screens : [];
  }

  async findHits({ locator, platform }: SuiteLocator): Promise<Hits> {
    const hits = await cached(this.#hits, keyOf(locator), () => this.#matchOnAllScreens(locator));
    return platform ? new Map([...hits].filter(([{ screen }]) => isOfPlatform(screen, platform))) : hits;
  }
}
