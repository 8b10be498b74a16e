// Words a suggested locator: its tier, how it finds the element, and what could break it.
import type { UiElement } from "../../../core/element.ts";
import type { Basis, IdSign, Risk, Suggestion, Syntax } from "../../../core/locator.ts";
import { localId } from "../../../core/naming.ts";
import { firstOf, indent, quoteShort } from "../../../core/text.ts";
import { bestLocator, findIdRisk, needsTestId, suggest } from "../../../locator/suggest/suggest.ts";
import { codeLines } from "../../../locator/syntax/frame_code.ts";
import { printLocator } from "../../../locator/syntax/target.ts";
import { factsOf, targetOf } from "../../../screen/control.ts";
import { listControls } from "../../../screen/outline.ts";
import type { View } from "../../../screen/refs.ts";
import { lineInRow } from "../screen/tree.ts";

const MAX_ANCHOR_CHARS = 40;
const MAX_LISTED_REFS = 200;

const LABEL_RISK = "breaks when the label changes or is translated";

const BASES: Record<Basis["code"], string> = {
  "static start": "the label's static start",
  "static part": "the label's static part",
  "short id": "without the package, for any build flavour",
  "inside": "inside",
  "contains": "contains",
  "in row": "in the row of",
  "counted in row": "counted in the row of",
  "counted from": "counted from",
  "follows": "follows",
  "precedes": "precedes",
  "in section": "in the section of",
};

const GENERATED_ID_SIGNS: Record<IdSign, string> = {
  "uuid": "a UUID",
  "long number": "a long number",
  "hash": "a hash",
  "framework": "made by a framework",
  "obfuscated": "an obfuscated name",
  "system": "set by the system",
  "symbol": "the name of a system icon",
  "handle": "a window handle",
  "counter": "a counter, in the order of loading",
};

const RISKS = {
  "label": LABEL_RISK,
  "spoken label": `a label, not an identifier: ${LABEL_RISK}`,
  "word as id": "an identifier, unless the app translates this word",
  "icon glyph": "contains an icon-font glyph; breaks when the icon changes",
  "content": "uses the current content, and breaks when that changes",
  "numbered id": "the id is numbered, and may follow the order of the list",
  "one row": "unique only while no other row of the list has this id",
  "own value": "the label may include the control's value, and then breaks when that changes",
  "own state": "the label includes the control's state, and breaks when the control is used",
  "placeholder": "if that text is a placeholder, it disappears when the field is filled",
  "nesting": "breaks when the nesting changes",
  "caption order": "relies on the order of the two elements",
  "section order": "relies on the order of the sections",
  "css class": "uses a CSS class, and breaks when the styling changes",
  "address": "breaks when the link's address changes",
  "position": "breaks when the order or the layout changes",
};

function riskText(risk: Risk): string {
  if (risk.code === "generated id") {
    return `the id looks generated (${GENERATED_ID_SIGNS[risk.sign]}) and may change with the next build or run`;
  }
  if (risk.code === "volatile text") {
    return `the text contains ${risk.sign === "amount" ? "an" : "a"} ${risk.sign}, and breaks when the data changes`;
  }
  if (!("role" in risk)) return RISKS[risk.code];
  return `breaks when a second ${risk.role} is added${risk.code === "lone in scope" ? " there" : ""}`;
}

export function reasonText({ basis, risks }: Suggestion["reason"]): string {
  const anchor = basis && "anchor" in basis ? ` ${quoteShort(localId(basis.anchor), MAX_ANCHOR_CHARS)}` : "";
  const parts = [...basis ? [BASES[basis.code] + anchor] : [], ...risks.map(riskText)];
  return parts.join("; ") || "an identifier set by the app";
}

/** The locator comes last on its line, so that the reader can see where its value ends. */
export function suggestionLines(suggestion: Suggestion, syntax?: Syntax, withReason = false): string[] {
  const grade = withReason ? `${suggestion.tier}: ${reasonText(suggestion.reason)}` : suggestion.tier;
  return [`[${grade}] ${printLocator(suggestion)}`, ...syntax ? codeLines(suggestion, syntax).map(indent) : []];
}

/** Returns the element's line from the tree, followed by its best locator. */
export function elementWithLocator(view: View, element: UiElement, syntax?: Syntax, isAmbiguous = false): string[] {
  // The text inside a button gets its own locator, since a test may read it. A field's label or a toggle's row gets the
  // locator of the field or toggle.
  const { editable, checked } = factsOf(view.screen, element);
  const isForTarget = element.actionable || editable || checked !== undefined;
  const best = bestLocator(isForTarget ? targetOf(view.screen, element) : element, view.screen);
  return [lineInRow(view, element, isAmbiguous), ...best ? suggestionLines(best, syntax).map(indent) : []];
}

/** Like `elementWithLocator`, for the list of a whole screen. If the control's id is not trusted, it adds why. */
export function controlWithLocator(view: View, control: UiElement, syntax?: Syntax): string[] {
  const risk = findIdRisk(control, view.screen);
  return [...elementWithLocator(view, control, syntax), ...risk ? [indent(`Unreliable id: ${riskText(risk)}`)] : []];
}

export function suggestionsJson({ screen }: View, element: UiElement, syntax?: Syntax): object[] {
  return suggest(element, screen).map((each) => ({
    ...each,
    reason: reasonText(each.reason),
    code: syntax && codeLines(each, syntax).join("\n"),
  }));
}

/** Lists the controls that have no durable locator, and the code with which a developer would add a test id. */
export function testIdLines(view: View): string[] {
  const withoutId = listControls(view.screen).filter((control) => needsTestId(control, view.screen));
  if (withoutId.length === 0) return ["No control needs a test id."];
  return [
    `Need a test id (${withoutId.length}): ${firstOf(withoutId.map(view.refOf), MAX_LISTED_REFS).join(" ")}`,
    `The app's developer would add: ${view.screen.platform.locators.testIdAdvice}`,
  ];
}
