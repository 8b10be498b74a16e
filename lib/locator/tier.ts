// Works out the tier of a locator that the user wrote. A locator has the tier of its weakest clause: for example,
// `//*[@resource-id="list"]/*[2]` has a stable id and an index, so its tier is "position".
import type { UiElement } from "../core/element.ts";
import { isMoreDurable, type Locator, type Tier } from "../core/locator.ts";
import { attrOf, type Screen } from "../screen/screen.ts";
import { classifyClause, classifyTest, isLongPath } from "./clause_kind.ts";
import { lookupOf, TAG } from "./match/lookup.ts";
import { parseQuery, resolveExecutedLocator } from "./match/match.ts";
import type { ValueTest } from "./match/shared/parsed_query.ts";
import { rankAttributes } from "./suggest/attribute_candidates.ts";
import { suggest } from "./suggest/suggest.ts";

/** An attribute that the suggestions do not grade, such as a CSS class, gets the tier "text". */
function gradeValue(elementWithValue: UiElement, attr: string, screen: Screen): Tier {
  return rankAttributes(elementWithValue, screen).find((candidate) => candidate.attr === attr)?.tier ?? "text";
}

function gradeTest({ attr, value }: ValueTest, element: UiElement, screen: Screen): Tier {
  const elementWithValue = lookupOf(screen).having(attr, value)[0] ??
    (element.attrs[attr]?.includes(value) ? element : undefined);
  return elementWithValue ? gradeValue(elementWithValue, attr, screen) : "text";
}

function gradePlainValue({ using, value }: Locator, element: UiElement, screen: Screen): Tier {
  const attr = attrOf(screen, using) ?? TAG;
  return classifyTest(attr, value, screen) === "name" ? gradeValue(element, attr, screen) : "position";
}

/** `written` must find `element` and no other. Returns undefined for a query that only the driver can parse. */
export async function gradeLocator(written: Locator, element: UiElement, screen: Screen): Promise<Tier | undefined> {
  const locator = resolveExecutedLocator(written, screen);
  const kind = screen.platform.locators.strategies[locator.using]?.kind;
  const plainTier = kind === "equals" ? gradePlainValue(locator, element, screen) : undefined;
  // Most locators of a suite are stable ids. Not listing their suggestions saves an audit about a tenth of its time.
  if (plainTier === "stable") return plainTier;
  const suggested = suggest(element, screen).find(({ using, value }) =>
    using === locator.using && value === locator.value
  );
  if (suggested) return suggested.tier;
  if (kind === "test") return "text";
  if (plainTier) return plainTier;
  const steps = (await parseQuery(locator, screen))?.steps;
  if (!steps) return undefined;
  const clauses = Map.groupBy(steps.flatMap(({ clauses }) => clauses), (clause) => classifyClause(clause, screen));
  const names = clauses.get("name");
  if (!names || clauses.has("position") || isLongPath(steps, screen)) return "position";
  return names.map(({ test }) => gradeTest(test!, element, screen)).reduce((a, b) => isMoreDurable(a, b) ? b : a);
}
