// What a locator says by itself, with no screen: whether a driver takes it, and what it asks for.
import { cached } from "../../core/collections.ts";
import { LocatorProblem } from "../../core/errors.ts";
import type { Locator } from "../../core/locator.ts";
import { type Cause, causeOf } from "../../locator/cause.ts";
import { isLongPath, kindOf } from "../../locator/clause_kind.ts";
import { TAG } from "../../locator/match/lookup.ts";
import { asRun, matchLocator, parseQuery } from "../../locator/match/match.ts";
import { QUOTED } from "../../locator/match/shared/scanner.ts";
import type { Platform } from "../../platform/platform.ts";
import { parseScreen } from "../../screen/parse.ts";
import { attrOf, type Screen } from "../../screen/screen.ts";

/** A value that a screen must hold for the locator to find anything there. */
export interface Need {
  value: string;
  isWhole: boolean;
}

export interface Traits {
  /** Why the driver refuses it, or why no source can answer it. */
  problem?: { cause: Cause; isRefusal: boolean };
  isPositional: boolean;
  needs: Need[];
}

const HAS_ALTERNATIVES = /\b(or|not|none|if|count)\b|[|!;]|<>/i;

const blanks = new Map<Platform, Screen>();

function blankScreen(platform: Platform): Screen {
  return cached(blanks, platform, () => parseScreen("<screen/>", { platform }));
}

async function problemOn(locator: Locator, screen: Screen): Promise<Traits["problem"]> {
  try {
    await matchLocator(locator, screen);
  } catch (error) {
    if (!(error instanceof LocatorProblem)) throw error;
    return { cause: causeOf(error), isRefusal: error.kind === "invalid" };
  }
}

export async function traitsOn(written: Locator, platform: Platform): Promise<Traits> {
  const screen = blankScreen(platform);
  const [problem, locator] = [await problemOn(written, screen), asRun(written, screen)];
  const steps = (await parseQuery(locator, screen))?.steps;
  if (!steps) {
    const isCompared = attrOf(screen, locator.using) !== undefined && locator.using !== "class name";
    return { problem, isPositional: false, needs: isCompared ? [{ value: locator.value, isWhole: true }] : [] };
  }
  const clauses = steps.flatMap(({ clauses }) => clauses);
  const isPositional = clauses.some((clause) => kindOf(clause, screen) === "position") || isLongPath(steps, screen);
  // In the other languages, a type may stand for several tags.
  const isXPath = locator.using === "xpath";
  const named = HAS_ALTERNATIVES.test(locator.value.replace(QUOTED, ""))
    ? []
    : clauses.filter((clause) => kindOf(clause, screen) === "name" || (isXPath && clause.test?.attr === TAG)).map((
      { test },
    ) => test!);
  // A number may be written in several ways, and so may a class.
  const needs = named.filter(({ comparison, value }) => comparison !== "pattern" && !/^[-.\d]/.test(value))
    .map(({ value, comparison }) => ({ value, isWhole: comparison === "equals" }));
  return { problem, isPositional, needs };
}
