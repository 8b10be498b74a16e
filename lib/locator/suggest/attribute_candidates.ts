// Decides which of an element's attribute values a locator may use, and how durable each is.
//
// The input is an element. Passwords and values that cannot be written in a locator are dropped. Each remaining id,
// label or content is graded, and the output is sorted with the most durable first. For example, a button with the id
// `cart` and the text "Cart (3)" gives the id, then the start "Cart", then the whole text.
import { type Field, isSecret, labelOf, type UiElement } from "../../core/element.ts";
import { generatedIdSign, isNumberedId, volatileSign } from "../../core/naming.ts";
import { controlOf } from "../../screen/control.ts";
import { judgeNumbering } from "../../screen/numbered_ids.ts";
import { isInList } from "../../screen/rows.ts";
import { attrOf, perElement, perScreen, type Screen } from "../../screen/screen.ts";
import { lookupOf, type Substring } from "../match/lookup.ts";
import { COST, MAX, OBFUSCATED_IDS } from "./costs.ts";
import { combineGrades, computeRank, type Grade, position, stable, text } from "./grade.ts";
import { findStaticParts, includesState, joinsTexts } from "./static_text.ts";

/** An attribute value that a locator may use, with its grade. */
export interface AttributeCandidate extends Grade, Field {
  /** Set when `value` is only a part of the attribute. */
  part?: Substring;
}

const CONTENT_GRADE: Grade = { ...text(COST.dynamicText.content, { code: "content" }), isVolatile: true };

/** In the next run a counter may be on another element of the same type, so it ranks below counting the elements. */
const COUNTER_GRADE: Grade = {
  ...position(COST.id.generated, { code: "generated id", sign: "counter" }),
  isVolatile: true,
};

const isShortResourceId = (value: string) => /:id\/[a-z][a-z\d_]{0,2}$/.test(value);

/**
 * True if the app's ids look minified, as by R8. One short id such as `pw` among ordinary ids was chosen by a
 * developer; many short ids on one screen were generated.
 */
const hasObfuscatedIds = perScreen(({ elements }) => {
  const ids = new Set(
    elements.flatMap(({ fields }) => fields.filter(({ kind }) => kind === "id").map(({ value }) => value)),
  );
  const short = [...ids].filter(isShortResourceId).length;
  return short >= OBFUSCATED_IDS.count && short >= ids.size * OBFUSCATED_IDS.share;
});

function gradeId(field: Field, isAccessibilityId: boolean, element: UiElement, screen: Screen): Grade {
  const { value } = field;
  const numbering = judgeNumbering(field, element, screen);
  if (numbering === "counter") return COUNTER_GRADE;
  const sign = screen.platform.locators.idSign?.(value, element) ?? generatedIdSign(value) ??
    (isShortResourceId(value) && hasObfuscatedIds(screen) ? "obfuscated" : undefined) ??
    (screen.platform.isBoilerplateId?.(value) ? "system" : undefined);
  const cost = sign === "symbol" ? COST.id.symbol : COST.id.generated;
  if (sign) return { ...text(cost, { code: "generated id", sign }), isVolatile: sign === "handle" };
  // Outside a list, a plain number is a fixed control id, as in a Win32 dialog.
  const isNumbered = numbering === "numbered" || isNumberedId(value) || (/^\d+$/.test(value) && isInList(element));
  if (isNumbered) return position(COST.id.numbered, { code: "numbered id" });
  if (!isAccessibilityId) return stable(COST.id.plain);
  return /^[a-z]+$/.test(value) ? stable(COST.id.accessibility, { code: "word as id" }) : stable(COST.id.accessibility);
}

/** The element types of which several controls have a time as their label, as booking slots and alarms do. */
const typesLabelledWithTimes = perScreen((screen) => {
  const isTimed = (element: UiElement) =>
    controlOf(screen, element)?.title === element && volatileSign(labelOf(element)!) === "time";
  const byType = Map.groupBy(screen.elements.filter(isTimed), ({ tag }) => tag);
  return new Set([...byType].filter(([, timed]) => timed.length > 1).map(([tag]) => tag));
});

/** True if a time in this element's label is probably a clock. In a list, or on several controls, a time is data. */
function isRunningClock(element: UiElement, screen: Screen): boolean {
  return !isInList(element) && !(controlOf(screen, element) && typesLabelledWithTimes(screen).has(element.tag));
}

function gradeLabel(value: string, isAccessibilityId: boolean): Grade {
  if (/\p{Co}/u.test(value)) return text(COST.label.iconGlyph, { code: "icon glyph" });
  const cost = (isAccessibilityId ? COST.label.accessibility : COST.label.visible) +
    (value.length > MAX.chars.label ? COST.label.long : 0);
  return text(cost, { code: isAccessibilityId ? "spoken label" : "label" });
}

/** Returns the whole label as a candidate. If some of the label is likely to change, adds the part that will not. */
function buildLabelCandidates(
  field: Field,
  isAccessibilityId: boolean,
  element: UiElement,
  screen: Screen,
): AttributeCandidate[] {
  const { value } = field;
  const control = controlOf(screen, element);
  const sign = volatileSign(value);
  const isState = control !== undefined && includesState(value, element, control);
  let grade = gradeLabel(value, isAccessibilityId);
  if (isState) grade = { ...text(COST.dynamicText.content, { code: "own state" }), isVolatile: true };
  else if (sign) {
    const isVolatile = sign === "time" && isRunningClock(element, screen);
    grade = { ...text(COST.dynamicText[sign], { code: "volatile text", sign }), isVolatile };
  } else if (control && joinsTexts(value.replace(/\p{Co}/gu, ""))) {
    grade = combineGrades(grade, text(COST.label.joined, { code: "own value" }));
  } else if (/[\n\r\p{Co}]/u.test(value)) grade = combineGrades(grade, text(COST.label.joined));
  else return [{ ...field, ...grade }];
  const canMatchPart = field.attr in element.attrs && !screen.platform.locators.xpath.isPartial;
  const parts = canMatchPart ? findStaticParts(field, isInList(element), isState) : [];
  const partCandidates = parts.map((part, i): AttributeCandidate => {
    const cost = COST.label.part * (i + 1);
    return { ...field, ...combineGrades(gradeLabel(part.text, false), text(cost)), value: part.text, part };
  });
  return [{ ...field, ...grade }, ...partCandidates];
}

/**
 * True if a locator may contain this value. It must not be a password, blank, very long or wrongly decoded, and the
 * driver must be able to search for it.
 */
export function isUsable({ attr, value }: Field, element: UiElement, screen: Screen): boolean {
  const { computed } = screen.platform.locators;
  return !isSecret(element, attr) && value.trim() !== "" && value.length <= MAX.chars.value &&
    !value.includes("\ufffd") &&
    (/^[A-Za-z_][\w.-]*$/.test(attr) || computed?.[attr] !== undefined) &&
    lookupOf(screen).valuesOf(element, attr).includes(value);
}

/** Returns the element's usable attribute values, most durable first. */
export const rankAttributes: (element: UiElement, screen: Screen) => AttributeCandidate[] = perElement(
  (element, screen) => {
    const accessibilityAttr = attrOf(screen, "accessibility id");
    const candidates: AttributeCandidate[] = [];
    for (const field of element.fields) {
      if (!isUsable(field, element, screen)) continue;
      const isAccessibilityId = field.attr === accessibilityAttr;
      const found: AttributeCandidate[] = field.kind === "label"
        ? buildLabelCandidates(field, isAccessibilityId, element, screen)
        : [{
          ...field,
          ...field.kind === "id" ? gradeId(field, isAccessibilityId, element, screen) : CONTENT_GRADE,
        }];
      for (const candidate of found) {
        const first = candidates.find(({ value }) => value === candidate.value);
        // A label that repeats an unreliable id, such as a generated one, gets that id's grade.
        const { tier, cost, isVolatile, risks } = first?.kind === "id" && computeRank(first) > computeRank(candidate)
          ? first
          : candidate;
        candidates.push({
          ...candidate,
          tier,
          isVolatile,
          risks,
          cost: cost + (first ? COST.narrowedBy.repeatedValue : 0),
        });
      }
    }
    return candidates.sort((a, b) => computeRank(a) - computeRank(b));
  },
);
