import { type Field, isSecret, labelOf, type UiElement } from "../../core/element.ts";
import { generatedIdSign, isNumberedId, volatileSign } from "../../core/naming.ts";
import { controlOf } from "../../screen/control.ts";
import { isInList } from "../../screen/rows.ts";
import { attrOf, perElement, perScreen, type Screen } from "../../screen/screen.ts";
import { lookupOf, type Part } from "../match/lookup.ts";
import { COST, MOST, OBFUSCATED_IDS } from "./costs.ts";
import { combine, type Grade, position, rankOf, stable, text } from "./grade.ts";
import { isJoined, steadyPartsOf, tellsState } from "./steady.ts";

/** A value that a locator may rely on. */
export interface Clue extends Grade, Field {
  /** Set when `value` is only a part of the attribute. */
  part?: Part;
}

const CONTENT: Grade = { ...text(COST.volatile.content, { code: "content" }), fleeting: true };

const isShortResourceId = (value: string) => /:id\/[a-z][a-z\d_]{0,2}$/.test(value);

/** `pw` is a developer's name among real ones, and a shrinker's among its like. */
const hasObfuscatedIds = perScreen(({ elements }) => {
  const ids = new Set(
    elements.flatMap(({ fields }) => fields.filter(({ kind }) => kind === "id").map(({ value }) => value)),
  );
  const short = [...ids].filter(isShortResourceId).length;
  return short >= OBFUSCATED_IDS.count && short >= ids.size * OBFUSCATED_IDS.share;
});

function gradeId(value: string, isAccessibilityId: boolean, element: UiElement, screen: Screen): Grade {
  const sign = screen.platform.locators.idSign?.(value, element) ?? generatedIdSign(value) ??
    (isShortResourceId(value) && hasObfuscatedIds(screen) ? "obfuscated" : undefined) ??
    (screen.platform.isBoilerplateId?.(value) ? "system" : undefined);
  const cost = sign === "symbol" ? COST.id.symbol : COST.id.generated;
  if (sign) return { ...text(cost, { code: "generated id", sign }), fleeting: sign === "handle" };
  // Outside a list, a plain number is a fixed control id, as in a Win32 dialog.
  const isNumbered = isNumberedId(value) || (/^\d+$/.test(value) && isInList(element));
  if (isNumbered) return position(COST.id.numbered, { code: "numbered id" });
  if (!isAccessibilityId) return stable(COST.id.plain);
  return /^[a-z]+$/.test(value) ? stable(COST.id.accessibility, { code: "word as id" }) : stable(COST.id.accessibility);
}

/** The types of which several controls are named by a time, as slots and alarms are. */
const timedTypes = perScreen((screen) => {
  const isTimed = (element: UiElement) =>
    controlOf(screen, element)?.title === element && volatileSign(labelOf(element)!) === "time";
  const byType = Map.groupBy(screen.elements.filter(isTimed), ({ tag }) => tag);
  return new Set([...byType].filter(([, timed]) => timed.length > 1).map(([tag]) => tag));
});

/** In a list, or on one of several such controls, a time is data more often than a running clock. */
function isRunningClock(element: UiElement, screen: Screen): boolean {
  return !isInList(element) && !(controlOf(screen, element) && timedTypes(screen).has(element.tag));
}

function gradeWords(value: string, isAccessibilityId: boolean): Grade {
  if (/\p{Co}/u.test(value)) return text(COST.label.iconGlyph, { code: "icon glyph" });
  const cost = (isAccessibilityId ? COST.label.spoken : COST.label.written) +
    (value.length > MOST.chars.label ? COST.label.long : 0);
  return text(cost, { code: isAccessibilityId ? "spoken label" : "label" });
}

/** The whole label and, where some of it will change, the part that will not. */
function labelClues(field: Field, isAccessibilityId: boolean, element: UiElement, screen: Screen): Clue[] {
  const { value } = field;
  const control = controlOf(screen, element);
  const sign = volatileSign(value);
  const isState = control !== undefined && tellsState(value, element, control);
  let grade = gradeWords(value, isAccessibilityId);
  if (isState) grade = { ...text(COST.volatile.content, { code: "own state" }), fleeting: true };
  else if (sign) {
    const fleeting = sign === "time" && isRunningClock(element, screen);
    grade = { ...text(COST.volatile[sign], { code: "volatile text", sign }), fleeting };
  } else if (control && isJoined(value.replace(/\p{Co}/gu, ""))) {
    grade = combine(grade, text(COST.label.joined, { code: "own value" }));
  } else if (/[\n\r\p{Co}]/u.test(value)) grade = combine(grade, text(COST.label.joined));
  else return [{ ...field, ...grade }];
  const canMatchPart = field.attr in element.attrs && !screen.platform.locators.xpath.isPartial;
  const parts = canMatchPart ? steadyPartsOf(field, isInList(element), isState) : [];
  const partClues = parts.map((part, i): Clue => {
    const cost = COST.label.part * (i + 1);
    return { ...field, ...combine(gradeWords(part.text, false), text(cost)), value: part.text, part };
  });
  return [{ ...field, ...grade }, ...partClues];
}

export function isUsable({ attr, value }: Field, element: UiElement, screen: Screen): boolean {
  const { computed } = screen.platform.locators;
  return !isSecret(element, attr) && value.trim() !== "" && value.length <= MOST.chars.value &&
    !value.includes("\ufffd") &&
    (/^[A-Za-z_][\w.-]*$/.test(attr) || computed?.[attr] !== undefined) &&
    lookupOf(screen).valuesOf(element, attr).includes(value);
}

/** The element's usable values, most durable first. */
export const cluesOf: (element: UiElement, screen: Screen) => Clue[] = perElement((element, screen) => {
  const accessibilityAttr = attrOf(screen, "accessibility id");
  const clues: Clue[] = [];
  for (const field of element.fields) {
    if (!isUsable(field, element, screen)) continue;
    const isAccessibilityId = field.attr === accessibilityAttr;
    const found: Clue[] = field.kind === "label" ? labelClues(field, isAccessibilityId, element, screen) : [{
      ...field,
      ...field.kind === "id" ? gradeId(field.value, isAccessibilityId, element, screen) : CONTENT,
    }];
    for (const clue of found) {
      const first = clues.find(({ value }) => value === clue.value);
      // A label that repeats a doubtful id is no better than that id.
      const { tier, cost, fleeting, risks } = first?.kind === "id" && rankOf(first) > rankOf(clue) ? first : clue;
      clues.push({ ...clue, tier, fleeting, risks, cost: cost + (first ? COST.narrowedBy.repeatedValue : 0) });
    }
  }
  return clues.sort((a, b) => rankOf(a) - rankOf(b));
});
