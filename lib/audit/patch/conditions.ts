// Lists the names and the indexes by which a locator picks its element, so that two locators can be compared whatever
// their strategies. For example, `(//*[@text="Add"])[2]` and `new UiSelector().text("Add").instance(1)` both have the
// name "Add" and the index 2.
import type { Locator } from "../../core/locator.ts";
import { classifyClause, classifyTest } from "../../locator/clause_kind.ts";
import { TAG } from "../../locator/match/lookup.ts";
import { parseQuery, resolveExecutedLocator } from "../../locator/match/match.ts";
import { type Clause, type PathStep, TEXT } from "../../locator/match/shared/parsed_query.ts";
import { attrOf, type Screen } from "../../screen/screen.ts";

/** A test of an id, a text or another value that picks an element out. */
export interface NameTest {
  attr: string;
  value: string;
  /** True when it tests the element that is found, and not a neighbour or a container. */
  isOwn: boolean;
  /** True when it tests what an element holds, as in `//Row[.//*[@text="Sale"]]`. */
  isNested?: boolean;
}

export interface Conditions {
  names: NameTest[];
  /** Each index, counted from 1, or as it is written if it is no number, like `last()`. */
  indexes: string[];
  /** Empty for a strategy that takes a plain value. */
  steps: PathStep[];
}

/** Returns the clause's index counted from 1, or undefined when it has no index that is a number. */
export function readIndex({ place }: Clause): number | undefined {
  return place?.index === undefined ? undefined : place.index + 1 - place.first;
}

function readPlainValue({ using, value }: Locator, screen: Screen): NameTest[] {
  const attr = using === "link text" || using === "partial link text" ? TEXT : attrOf(screen, using) ?? TAG;
  return classifyTest(attr, value, screen) === "name" ? [{ attr, value, isOwn: true }] : [];
}

export async function readConditions(given: Locator, screen: Screen): Promise<Conditions> {
  const locator = resolveExecutedLocator(given, screen);
  const steps = (await parseQuery(locator, screen))?.steps;
  if (!steps) return { names: readPlainValue(locator, screen), indexes: [], steps: [] };
  const names: NameTest[] = [];
  const indexes: string[] = [];
  for (const step of steps) {
    for (const clause of step.clauses) {
      const { test, isNested, at, end } = clause;
      const kind = classifyClause(clause, screen);
      if (kind === "position") indexes.push(String(readIndex(clause) ?? locator.value.slice(at, end)));
      if (kind !== "name") continue;
      names.push({ attr: test!.attr, value: test!.value, isOwn: step === steps.at(-1) && !isNested, isNested });
    }
  }
  return { names, indexes, steps };
}
