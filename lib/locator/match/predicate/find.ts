// `-ios predicate string`, for iOS and Mac2: an NSPredicate over the application and all of its descendants.
import type { UiElement } from "../../../core/element.ts";
import type { Screen } from "../../../screen/screen.ts";
import { Budget } from "../shared/budget.ts";
import { certain } from "../shared/doubt.ts";
import type { ParsedQuery } from "../shared/parsed_query.ts";
import { guardingDevice } from "../shared/regex.ts";
import { Scanner } from "../shared/scanner.ts";
import { clausesIn } from "./clauses.ts";
import { PredicateCompiler } from "./compile.ts";
import { parsePredicate } from "./parse.ts";

export function find(query: string, screen: Screen): UiElement[] {
  return guardingDevice(query, () => {
    const test = new PredicateCompiler(screen, new Budget()).compile(parsePredicate(new Scanner(query)));
    return screen.elements.filter((element) => certain(test(element)));
  });
}

export function parsed(query: string, screen: Screen): ParsedQuery {
  return { steps: [{ axis: "other", clauses: clausesIn(parsePredicate(new Scanner(query)), query, screen) }] };
}
