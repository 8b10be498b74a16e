import { type Field, isSecret, type UiElement } from "../../core/element.ts";
import { generatedIdSign, isNumberedId, volatileSign } from "../../core/naming.ts";
import { isInList } from "../../screen/rows.ts";
import { attrOf, perScreen, type Screen } from "../../screen/screen.ts";
import { lookupOf } from "../match/lookup.ts";
import { COST, MOST, OBFUSCATED_IDS } from "./costs.ts";
import { type Grade, position, rankOf, stable, text } from "./grade.ts";

/** A value that a locator may rely on. */
export interface Clue extends Grade, Field {}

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
  const sign = generatedIdSign(value) ??
    (isShortResourceId(value) && hasObfuscatedIds(screen) ? "obfuscated" : undefined) ??
    (screen.platform.isBoilerplateId?.(value) ? "system" : undefined);
  if (sign) return text(COST.id.generated, { code: "generated id", sign });
  // Outside a list, a plain number is a fixed control id, as in a Win32 dialog.
  const isNumbered = isNumberedId(value) || (/^\d+$/.test(value) && isInList(element));
  if (isNumbered) return position(COST.id.numbered, { code: "numbered id" });
  if (!isAccessibilityId) return stable(COST.id.plain);
  return /^[a-z]+$/.test(value) ? stable(COST.id.accessibility, { code: "word as id" }) : stable(COST.id.accessibility);
}

/** In a list, a time is that row's data (an alarm, a duration) more often than a running clock. */
export function gradeLabel(value: string, isAccessibilityId: boolean, isRowData = false): Grade {
  const sign = volatileSign(value);
  const fleeting = sign === "time" && !isRowData;
  if (sign) return { ...text(COST.volatile[sign], { code: "volatile text", sign }), fleeting };
  if (/\p{Co}/u.test(value)) return text(COST.label.iconGlyph, { code: "icon glyph" });
  const cost = (isAccessibilityId ? COST.label.spoken : COST.label.written) +
    (/[\n\r]/.test(value) ? COST.label.lineBreak : 0) +
    (value.length > MOST.chars.label ? COST.label.long : 0);
  return text(cost, { code: isAccessibilityId ? "spoken label" : "label" });
}

function isUsable({ attr, value }: Field, element: UiElement, screen: Screen): boolean {
  const { computed } = screen.platform.locators;
  return !isSecret(element, attr) && value.trim() !== "" && value.length <= MOST.chars.value &&
    !value.includes("\ufffd") &&
    (/^[A-Za-z_][\w.-]*$/.test(attr) || computed?.[attr] !== undefined) &&
    lookupOf(screen).valuesOf(element, attr).includes(value);
}

/** The element's usable values, most durable first. */
export function cluesOf(element: UiElement, screen: Screen): Clue[] {
  const accessibilityAttr = attrOf(screen, "accessibility id");
  const clues: Clue[] = [];
  for (const field of element.fields) {
    if (!isUsable(field, element, screen)) continue;
    const isRepeated = clues.some(({ value }) => value === field.value);
    const grade: Grade = field.kind === "id"
      ? gradeId(field.value, field.attr === accessibilityAttr, element, screen)
      : field.kind === "label"
      ? gradeLabel(field.value, field.attr === accessibilityAttr, isInList(element))
      : { ...text(COST.volatile.content, { code: "content" }), fleeting: true };
    clues.push({ ...field, ...grade, cost: grade.cost + (isRepeated ? COST.narrowedBy.repeatedValue : 0) });
  }
  return clues.sort((a, b) => rankOf(a) - rankOf(b));
}
