// Runs an `-ios predicate string`, for iOS and Mac2. The NSPredicate tests the application and all its descendants.
import type { UiElement } from "../../../core/element.ts";
import type { Screen } from "../../../screen/screen.ts";
import { Budget } from "../shared/budget.ts";
import { requireCertain } from "../shared/answer.ts";
import type { ParsedQuery } from "../shared/parsed_query.ts";
import { withPatternCheck } from "../shared/regex.ts";
import { Scanner } from "../shared/scanner.ts";
import { listClauses } from "./clauses.ts";
import { PredicateCompiler } from "./compile.ts";
import { parsePredicate } from "./parse.ts";

export function find(query: string, screen: Screen): UiElement[] {
  return withPatternCheck(query, () => {
    const test = new PredicateCompiler(screen, new Budget()).compile(parsePredicate(new Scanner(query)));
    return screen.elements.filter((element) => requireCertain(test(element)));
  });
}

export function parsed(query: string, screen: Screen): ParsedQuery {
  return { steps: [{ axis: "other", clauses: listClauses(parsePredicate(new Scanner(query)), query, screen) }] };
}
