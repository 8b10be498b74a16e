import type { UiElement } from "../../../core/element.ts";
import type { Basis, IdSign, Risk, Suggestion, Syntax } from "../../../core/locator.ts";
import { localId } from "../../../core/naming.ts";
import { firstOf, indent, quoteShort } from "../../../core/text.ts";
import { bestLocator, findIdRisk, needsTestId, suggest } from "../../../locator/suggest/suggest.ts";
import { codeLines } from "../../../locator/syntax/frame_code.ts";
import { printLocator } from "../../../locator/syntax/target.ts";
import { factsOf, targetOf } from "../../../screen/control.ts";
import { controlsOf } from "../../../screen/outline.ts";
import type { View } from "../../../screen/refs.ts";
import { lineInRow } from "../screen/tree.ts";

const LABEL = "breaks when the label changes or is translated";

const BASES: Record<Basis["code"], string> = {
  "steady start": "the label's steady start",
  "steady part": "the label's steady part",
  "short id": "without the package, for any build flavour",
  "inside": "inside",
  "holds": "holds",
  "in row": "in the row of",
  "counted in row": "counted in the row of",
  "counted from": "counted from",
  "follows": "follows",
  "precedes": "precedes",
  "in section": "in the section of",
};

const SIGNS: Record<IdSign, string> = {
  "uuid": "a UUID",
  "long number": "a long number",
  "hash": "a hash",
  "framework": "made by a framework",
  "obfuscated": "an obfuscated name",
  "system": "set by the system",
  "symbol": "the name of a system icon",
  "handle": "a window handle",
};

const RISKS = {
  "label": LABEL,
  "spoken label": `a label, not an identifier: ${LABEL}`,
  "word as id": "an identifier, unless the app translates this word",
  "icon glyph": "holds an icon-font glyph; breaks when the icon changes",
  "content": "uses the current content, and breaks when that changes",
  "numbered id": "the id is numbered, and may follow the order of the list",
  "one row": "unique only while no other row of the list has this id",
  "own value": "the label may hold the control's value, and then breaks when that changes",
  "own state": "the label tells the control's state, and breaks when it is used",
  "placeholder": "if that text is a placeholder, it goes when the field is filled",
  "nesting": "relies on the nesting",
  "caption order": "relies on the order of the two",
  "section order": "relies on the order of the sections",
  "position": "breaks when the order or the layout changes",
};

function riskText(risk: Risk): string {
  if (risk.code === "generated id") {
    return `the id looks generated (${SIGNS[risk.sign]}) and may change with the next build or run`;
  }
  if (risk.code === "volatile text") {
    return `the text holds ${risk.sign === "amount" ? "an" : "a"} ${risk.sign}, and breaks when the data changes`;
  }
  if (!("role" in risk)) return RISKS[risk.code];
  return `breaks when a second ${risk.role} is added${risk.code === "lone in scope" ? " there" : ""}`;
}

export function reasonText({ basis, risks }: Suggestion["reason"]): string {
  const anchor = basis && "anchor" in basis ? ` ${quoteShort(localId(basis.anchor), 40)}` : "";
  const parts = [...basis ? [BASES[basis.code] + anchor] : [], ...risks.map(riskText)];
  return parts.join("; ") || "an identifier set by the app";
}

/** A locator ends its line, so that it is plain where the value stops. */
export function suggestionLines(suggestion: Suggestion, syntax?: Syntax, withReason = false): string[] {
  const grade = withReason ? `${suggestion.tier}: ${reasonText(suggestion.reason)}` : suggestion.tier;
  return [`[${grade}] ${printLocator(suggestion)}`, ...syntax ? codeLines(suggestion, syntax).map(indent) : []];
}

export function elementWithLocator(view: View, element: UiElement, syntax?: Syntax, isAmbiguous = false): string[] {
  // A button's text is worth its own locator, since a test may read it. A field's label or a toggle's row is not.
  const { editable, checked } = factsOf(view.screen, element);
  const isForTarget = element.actionable || editable || checked !== undefined;
  const best = bestLocator(isForTarget ? targetOf(view.screen, element) : element, view.screen);
  return [lineInRow(view, element, isAmbiguous), ...best ? suggestionLines(best, syntax).map(indent) : []];
}

/** A control in the list of a whole screen. It says why an id that the line shows was not trusted. */
export function controlWithLocator(view: View, control: UiElement, syntax?: Syntax): string[] {
  const risk = findIdRisk(control, view.screen);
  return [...elementWithLocator(view, control, syntax), ...risk ? [indent(`Marked down: ${riskText(risk)}`)] : []];
}

export function suggestionsJson({ screen }: View, element: UiElement, syntax?: Syntax): object[] {
  return suggest(element, screen).map((each) => ({
    ...each,
    reason: reasonText(each.reason),
    code: syntax && codeLines(each, syntax).join("\n"),
  }));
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
