import type { UiElement } from "../../core/element.ts";
import type { Suggestion, Syntax } from "../../core/locator.ts";
import { firstOf, indent } from "../../core/text.ts";
import { bestLocator, needsTestId, suggest } from "../../locator/suggest/suggest.ts";
import { toClientCode } from "../../locator/syntax/client_code.ts";
import { printLocator } from "../../locator/syntax/target.ts";
import { controlsOf } from "../../screen/outline.ts";
import type { View } from "../../screen/refs.ts";
import { lineInRow } from "./tree.ts";

/** A locator ends its line, so that it is plain where the value stops. */
export function suggestionLines(suggestion: Suggestion, syntax?: Syntax, withReason = false): string[] {
  const grade = withReason ? `${suggestion.tier}: ${suggestion.reason}` : suggestion.tier;
  return [`[${grade}] ${printLocator(suggestion)}`, ...syntax ? [indent(toClientCode(suggestion, syntax))] : []];
}

export function elementWithLocator(view: View, element: UiElement, syntax?: Syntax, isAmbiguous = false): string[] {
  const best = bestLocator(element, view.screen);
  return [lineInRow(view, element, isAmbiguous), ...best ? suggestionLines(best, syntax).map(indent) : []];
}

export function suggestionsJson({ screen }: View, element: UiElement, syntax?: Syntax): object[] {
  return suggest(element, screen).map((each) => ({ ...each, code: syntax && toClientCode(each, syntax) }));
}

/** Which controls have no durable locator, and the line that would give them one. */
export function testIdLines(view: View): string[] {
  const lacking = controlsOf(view.screen).filter((control) => needsTestId(control, view.screen));
  if (lacking.length === 0) return ["No control needs a test id."];
  return [
    `Need a test id (${lacking.length}): ${firstOf(lacking.map(view.refOf), 200).join(" ")}`,
    `The app's developer would add: ${view.screen.platform.locators.testIdAdvice}`,
  ];
}
