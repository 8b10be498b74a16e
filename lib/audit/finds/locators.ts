// From finds to the suite's locators: each once, at the literal that is most its own.
import type { Using } from "../../core/locator.ts";
import {
  OTHER_PLATFORM,
  platformInName,
  type PlatformName,
  platformOfLocator,
} from "../../locator/syntax/platform_signs.ts";
import { byShape } from "../../locator/syntax/shapes.ts";
import { type Expr, type Guard, type Module, sourceOf, writtenAs } from "../code/model.ts";
import { type Find, isArgument, type SuiteLocator } from "./find.ts";
import { type Flow, isListLike } from "./flow.ts";
import { findsIn } from "./search.ts";

const QUERIES: Using[] = ["xpath", "-android uiautomator", "-ios predicate string", "-ios class chain", "css selector"];

/** What a caller gave a helper, or else the last piece with a word in it. A template is at home where it is written. */
function homeOf({ pieces, isDynamic, site }: Find): Expr {
  const worded = pieces.filter(({ text }) => /[\p{L}\d]/u.test(text ?? ""));
  const own = isDynamic ? worded[0] : worded.findLast((piece) => isArgument(piece) && !piece.isCut) ?? worded.at(-1);
  return own?.expr ?? (isDynamic && site || pieces[0].expr);
}

function platformUnder(guard: Guard | undefined): PlatformName | undefined {
  if (!guard) return undefined;
  const test = writtenAs(guard.test);
  const named = platformInName(test);
  if (!named) return platformUnder(guard.outer);
  const isNegated = /^\(?\s*(!|not\b)|!=/.test(test);
  if (guard.holds) return isNegated ? OTHER_PLATFORM[named] : named;
  return /&&|\band\b/.test(test) ? undefined : isNegated ? named : OTHER_PLATFORM[named];
}

function platformAround(expr: Expr): PlatformName | undefined {
  for (let at: Expr | undefined = expr; at; at = at.parent) {
    const annotation = at.kind === "call" && at.annotates !== undefined ? at.callee.name : "";
    const named = platformInName(annotation) ?? platformInName(at.key?.name ?? at.label ?? "");
    if (named) return named;
  }
  return platformUnder(expr.guard);
}

/** `folders` are those that were audited, whose own names say nothing about one file. */
function platformOf(find: Find, home: Expr, folders: string[]): PlatformName | undefined {
  const { path } = sourceOf(home);
  const below = path.slice(folders.find((folder) => path.startsWith(`${folder}/`))?.length ?? 0);
  const places = [...find.site ? [find.site] : [], home, ...find.pieces.map(({ expr }) => expr)];
  return platformOfLocator(find.locator) ?? places.values().map(platformAround).find(Boolean) ??
    platformInName(home.scope.name) ?? below.split("/").reverse().values().map(platformInName).find(Boolean);
}

/** A helper that picks a strategy at run time seems to use each. The value's shape tells which it will pick. */
function likelyReadings(readings: SuiteLocator[]): SuiteLocator[] {
  const guessed = readings.filter(({ locator, home, finds }) =>
    home.kind === "text" && home.value === locator.value && finds.every(({ pieces }) => pieces.some(isArgument))
  );
  if (new Set(guessed.map(({ locator }) => locator.using)).size < 2) return readings;
  const fits = ({ locator: { using, value } }: SuiteLocator) =>
    byShape(value) ? byShape(value)!.using === using : !QUERIES.includes(using) && using !== "class name";
  return guessed.some(fits) ? readings.filter((each) => !guessed.includes(each) || fits(each)) : readings;
}

/** The list or the `a || b` that it is one of. */
function listOf({ home, finds: [{ site }] }: SuiteLocator): Expr | undefined {
  for (const item of [home, home.parent, site, site?.parent]) {
    const list = item?.parent;
    if (list && list !== site && (isListLike(list) || (list.kind === "choice" && !item.guard))) return list;
  }
}

export function locatorsIn(modules: Module[], flow: Flow, folders: string[]): SuiteLocator[] {
  const byHome = Map.groupBy(findsIn(modules, flow), homeOf);
  const locators = [...byHome].flatMap(([home, all]) => {
    const alike = Map.groupBy(all, ({ locator, isDynamic }) => `${locator.using} ${isDynamic || `=${locator.value}`}`);
    const readings = likelyReadings([...alike.values()].map((finds): SuiteLocator => {
      const [{ locator, isDynamic }] = finds;
      const platforms = new Set(finds.map((find) => platformOf(find, home, folders)));
      return {
        locator,
        isDynamic,
        home,
        finds,
        platform: platforms.size === 1 ? [...platforms][0] : undefined,
        fallbacks: [],
      };
    }));
    // A helper that tries one string in several ways is a list of fallbacks too.
    for (const each of readings) each.fallbacks = each.finds[0].pieces.some(isArgument) ? readings : [];
    return readings;
  });
  for (const [list, members] of Map.groupBy(locators, listOf)) {
    if (list) { for (const member of members) member.fallbacks = members; }
  }
  const byPath = (a: string, b: string) => a < b ? -1 : Number(a > b);
  return locators.sort((a, b) => byPath(sourceOf(a.home).path, sourceOf(b.home).path) || a.home.at - b.home.at);
}
