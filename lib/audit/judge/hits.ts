// Where each locator finds something, among the screens of its platform.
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
import { type Traits, traitsOn } from "./traits.ts";

export type Hits = Map<NamedScreen, UiElement[]>;

/** With more, there is no telling which one is meant. */
const MAX_TO_DIAGNOSE = 10;

/** Code that drives a browser or a web view. */
const USES_THE_WEB =
  /WEBVIEW|browserName|\b(Chrome|Firefox|Edge|Safari)Driver\b|webdriver\.(Chrome|Firefox)|SeleniumLibrary/;

const NAMED: Record<PlatformName, Platform> = {
  android: platformOfSession({ platformName: "android" }),
  ios: platformOfSession({ platformName: "ios" }),
  windows: platformOfSession({ platformName: "windows" }),
  web: platformOfSession({ browserName: "any" }),
};

/** The values that a query spells out in quotes. */
export function quotedIn(query: string): string[] {
  return [...query.matchAll(/(["'])(.+?)\1/g)].map(([, , value]) => value);
}

export function matchesOn(locator: Locator, { screen }: NamedScreen): Promise<UiElement[]> {
  return matchOrNone(locator, screen);
}

export function isOfPlatform({ platform }: Pick<Screen, "platform">, name?: PlatformName): boolean {
  return !name || areOfOneFamily(platform, NAMED[name]);
}

export class Matcher {
  readonly #byPlatform: Map<Platform, Shortlist>;
  /** Those that a locator may be for when nothing tells which. */
  readonly #likelyPlatforms: Platform[];
  readonly #traits = new Map<Platform, Map<string, Promise<Traits>>>();
  readonly #hits = new Map<string, Promise<Hits>>();

  constructor({ locators, modules }: Suite, screens: NamedScreen[]) {
    const groups = [...Map.groupBy(screens, ({ screen }) => screen.platform)];
    this.#byPlatform = new Map(groups.map(([platform, own]) => [platform, new Shortlist(own)]));
    const named = new Set(locators.flatMap(({ platform }) => platform ? NAMED[platform] : []));
    if (modules.some(({ source }) => USES_THE_WEB.test(source.text))) named.add(NAMED.web);
    // With no screen, the suite may well run on a platform that none of its locators names.
    this.#likelyPlatforms = screens.length > 0
      ? [...this.#byPlatform.keys(), ...named]
      : PLATFORMS.filter(({ family }) => family);
  }

  #traitsOn(locator: Locator, platform: Platform): Promise<Traits> {
    return cached(cached(this.#traits, platform, () => new Map()), keyOf(locator), () => traitsOn(locator, platform));
  }

  /** Its traits on the first of its possible platforms that takes it, or else on one that knows its strategy. */
  async traitsOf({ locator, platform: name }: SuiteLocator): Promise<Traits> {
    const seen = [...this.#byPlatform.keys()].filter((platform) => isOfPlatform({ platform }, name));
    const possible = !name ? this.#likelyPlatforms : seen.length > 0 ? seen : [NAMED[name]];
    const knowing = possible.filter(({ locators }) => locators.strategies[locator.using]);
    const all: Traits[] = [];
    for (const platform of knowing.length > 0 ? knowing : possible) {
      all.push(await this.#traitsOn(locator, platform));
      if (!all.at(-1)!.problem) return all.at(-1)!;
    }
    // A driver that we cannot speak for does not outweigh one that surely refuses it.
    return all.find(({ problem }) => problem!.cause.kind === "syntax") ??
      all.find(({ problem }) => !problem!.isRefusal) ?? all[0];
  }

  async #everywhere(locator: Locator): Promise<Hits> {
    const hits: Hits = new Map();
    for (const [platform, shortlist] of this.#byPlatform) {
      const { problem, needs } = await this.#traitsOn(locator, platform);
      if (problem?.isRefusal) continue;
      for (const named of shortlist.for(needs)) {
        const matches = await matchesOn(locator, named);
        if (matches.length > 0) hits.set(named, matches);
      }
    }
    return hits;
  }

  /** For a locator that cannot be run: a few screens that hold the values it spells out. */
  screensQuoting({ locator: { value: written }, platform }: SuiteLocator): NamedScreen[] {
    const quoted = quotedIn(written).map((value) => ({ value, isWhole: false }));
    const needs = quoted.length > 0 ? quoted : [{ value: written, isWhole: true }];
    const screens = [...this.#byPlatform.values()].flatMap((shortlist) => shortlist.for(needs)).filter(({ screen }) =>
      isOfPlatform(screen, platform)
    );
    return screens.length <= MAX_TO_DIAGNOSE ? screens : [];
  }

  async hitsOf({ locator, platform }: SuiteLocator): Promise<Hits> {
    const hits = await cached(this.#hits, keyOf(locator), () => this.#everywhere(locator));
    return platform ? new Map([...hits].filter(([{ screen }]) => isOfPlatform(screen, platform))) : hits;
  }
}
