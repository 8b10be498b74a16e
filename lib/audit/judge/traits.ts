// What can be told about a locator with no screen: whether the driver accepts it, and which values it asks for.
import { LocatorProblem } from "../../core/errors.ts";
import type { Locator, Using } from "../../core/locator.ts";
import { type Cause, causeOf } from "../../locator/cause.ts";
import { classifyClause, isLongPath } from "../../locator/clause_kind.ts";
import { TAG } from "../../locator/match/lookup.ts";
import { matchLocator, parseQuery, resolveExecutedLocator } from "../../locator/match/match.ts";
import { QUOTED } from "../../locator/match/shared/scanner.ts";
import { readByShape } from "../../locator/syntax/shapes.ts";
import type { Platform } from "../../platform/platform.ts";
import { parseScreen } from "../../screen/parse.ts";
import { attrOf, type Screen } from "../../screen/screen.ts";

/** A value that a screen must hold for the locator to find anything there. */
export interface RequiredValue {
  value: string;
  isWhole: boolean;
}

export interface Traits {
  /** Why the locator can never work (`isRefusal`), or why a page source cannot tell whether it works. */
  problem?: { cause: Cause; isRefusal: boolean };
  isPositional: boolean;
  requiredValues: RequiredValue[];
}

const HAS_ALTERNATIVES = /\b(or|not|none|if|count)\b|[|!;]|<>/i;

/** The strategies that compare their value as it stands, and the query languages that get given to them by mistake. */
const PLAIN_STRATEGIES: Using[] = ["id", "accessibility id", "name", "class name"];
const QUERY_STRATEGIES: Using[] = ["xpath", "-android uiautomator", "-ios predicate string", "-ios class chain"];
/** An id may well be a route such as "/home", which is also a valid XPath. */
const ROUTE = /^\.{0,2}\/(?!hierarchy\/|AppiumAUT\/|html\/|\/)[^[@]*$/;

/** Only a cache: every empty screen of a platform is the same. */
const emptyScreens = new WeakMap<Platform, Screen>();

/** The driver accepts `id=//*[@text="Pay"]`, but looks for an element with that id and never finds one. */
function findQueryInPlainStrategy({ using, value }: Locator): Traits["problem"] {
  const meant = PLAIN_STRATEGIES.includes(using) && !ROUTE.test(value) ? readByShape(value)?.using : undefined;
  if (!meant || !QUERY_STRATEGIES.includes(meant)) return undefined;
  return { cause: { kind: "wrong_language", using, meant }, isRefusal: true };
}

async function findProblem(locator: Locator, screen: Screen): Promise<Traits["problem"]> {
  try {
    await matchLocator(locator, screen);
  } catch (error) {
    if (!(error instanceof LocatorProblem)) throw error;
    return { cause: causeOf(error), isRefusal: error.kind === "invalid" };
  }
}

export async function computeTraits(written: Locator, platform: Platform): Promise<Traits> {
  const screen = emptyScreens.getOrInsertComputed(platform, () => parseScreen("<screen/>", { platform }));
  const problem = await findProblem(written, screen) ?? findQueryInPlainStrategy(written);
  const locator = resolveExecutedLocator(written, screen);
  const steps = (await parseQuery(locator, screen))?.steps;
  if (!steps) {
    const isCompared = attrOf(screen, locator.using) !== undefined && locator.using !== "class name";
    return {
      problem,
      isPositional: false,
      requiredValues: isCompared ? [{ value: locator.value, isWhole: true }] : [],
    };
  }
  const clauses = steps.flatMap(({ clauses }) => clauses);
  const isPositional = clauses.some((clause) => classifyClause(clause, screen) === "position") ||
    isLongPath(steps, screen);
  // Only XPath compares a tag as it is written. In the other query languages, one type may stand for several tags.
  const isXPath = locator.using === "xpath";
  const named = HAS_ALTERNATIVES.test(locator.value.replace(QUOTED, ""))
    ? []
    : clauses.filter((clause) => classifyClause(clause, screen) === "name" || (isXPath && clause.test?.attr === TAG))
      .map((
        { test },
      ) => test!);
  // A number such as 1.0, or a CSS class such as .row, need not appear in the source as it is written here.
  const requiredValues = named.filter(({ comparison, value }) => comparison !== "pattern" && !/^[-.\d]/.test(value))
    .map(({ value, comparison }) => ({ value, isWhole: comparison === "equals" }));
  return { problem, isPositional, requiredValues };
}
