// How durable a user's own locator is: as durable as its weakest clause.
import type { UiElement } from "../core/element.ts";
import { isMoreDurable, type Locator, type Tier } from "../core/locator.ts";
import { attrOf, type Screen } from "../screen/screen.ts";
import { isLongPath, kindOf, kindOfTest } from "./clause_kind.ts";
import { lookupOf, TAG } from "./match/lookup.ts";
import { asRun, parseQuery } from "./match/match.ts";
import type { ValueTest } from "./match/shared/parsed_query.ts";
import { cluesOf } from "./suggest/clues.ts";
import { suggest } from "./suggest/suggest.ts";

/** A value that the ranking does not know, such as a CSS class, may change as a text does. */
function tierOfValue(holder: UiElement, attr: string, screen: Screen): Tier {
  return cluesOf(holder, screen).find((clue) => clue.attr === attr)?.tier ?? "text";
}

function tierOfTest({ attr, value }: ValueTest, element: UiElement, screen: Screen): Tier {
  const holder = lookupOf(screen).having(attr, value)[0] ??
    (element.attrs[attr]?.includes(value) ? element : undefined);
  return holder ? tierOfValue(holder, attr, screen) : "text";
}

/** `locator` finds `element` and no other. Undefined for a query that only the driver can read. */
export async function tierOf(written: Locator, element: UiElement, screen: Screen): Promise<Tier | undefined> {
  const locator = asRun(written, screen);
  const ours = suggest(element, screen).find(({ using, value }) => using === locator.using && value === locator.value);
  if (ours) return ours.tier;
  const kind = screen.platform.locators.strategies[locator.using]?.kind;
  if (kind === "test") return "text";
  if (kind === "equals") {
    const attr = attrOf(screen, locator.using) ?? TAG;
    return kindOfTest(attr, locator.value, screen) === "name" ? tierOfValue(element, attr, screen) : "position";
  }
  const steps = (await parseQuery(locator, screen))?.steps;
  if (!steps) return undefined;
  const clauses = Map.groupBy(steps.flatMap(({ clauses }) => clauses), (clause) => kindOf(clause, screen));
  const names = clauses.get("name");
  if (!names || clauses.has("position") || isLongPath(steps, screen)) return "position";
  return names.map(({ test }) => tierOfTest(test!, element, screen)).reduce((a, b) => isMoreDurable(a, b) ? b : a);
}
