import { type Field, isSecret, type UiElement } from "../../core/element.ts";
import type { Tier } from "../../core/locator.ts";
import { generatedIdSign, isNumberedId, OBFUSCATED, volatileSign } from "../../core/naming.ts";
import { isInList } from "../../screen/rows.ts";
import { attrOf, perScreen, type Screen } from "../../screen/screen.ts";
import { lookupOf } from "../match/lookup.ts";

/** How durable a locator, or one part of it, is. A locator is as weak as its weakest part. */
export interface Grade {
  tier: Tier;
  /** Orders locators within a tier; lower is better. */
  cost: number;
  /** It will have changed by the next run, or the next second: ranked even after position. */
  fleeting?: boolean;
  warning?: string;
}

/** A value that a locator may rely on. */
export interface Clue extends Grade, Field {}

const TIERS: Tier[] = ["stable", "text", "position"];
const LABEL_WARNING = "breaks when the label changes or is translated";
/** Longer values make unreadable locators, and are mostly a container's children run together. */
const LONGEST_VALUE = 300;

export function rankOf({ tier, cost, fleeting }: Grade): number {
  return (fleeting ? TIERS.length : TIERS.indexOf(tier)) * 10_000 + cost;
}

export function combine(...grades: Grade[]): Grade {
  const weakest = grades.reduce((a, b) => rankOf(b) > rankOf(a) ? b : a);
  const warnings = new Set([weakest, ...grades].map(({ warning }) => warning).filter(Boolean));
  return {
    ...weakest,
    cost: grades.reduce((sum, { cost }) => sum + cost, 0),
    warning: [...warnings].join("; ") || undefined,
  };
}

const isShortResourceId = (value: string) => /:id\/[a-z][a-z\d_]{0,2}$/.test(value);

/** `pw` is a developer's name among real ones, and a shrinker's among its like. */
const hasObfuscatedIds = perScreen(({ elements }) => {
  const ids = new Set(
    elements.flatMap(({ fields }) => fields.filter(({ kind }) => kind === "id").map(({ value }) => value)),
  );
  const short = [...ids].filter(isShortResourceId).length;
  return short >= 4 && short >= ids.size * 0.4;
});

function gradeId(value: string, isAccessibilityId: boolean, element: UiElement, screen: Screen): Grade {
  const sign = generatedIdSign(value) ??
    (isShortResourceId(value) && hasObfuscatedIds(screen) ? OBFUSCATED : undefined) ??
    (screen.platform.isBoilerplateId?.(value) ? "set by the system" : undefined);
  if (sign) {
    return {
      tier: "text",
      cost: 150,
      warning: `the id looks generated (${sign}) and may change with the next build or run`,
    };
  }
  // Outside a list, a plain number is a fixed control id, as in a Win32 dialog.
  if (isNumberedId(value) || (/^\d+$/.test(value) && isInList(element))) {
    return { tier: "position", cost: 0, warning: "the id is numbered, and may follow the order of the list" };
  }
  const mayBeLabel = isAccessibilityId && /^[a-z]+$/.test(value);
  return {
    tier: "stable",
    cost: isAccessibilityId ? 0 : 5,
    warning: mayBeLabel ? "an identifier, unless the app translates this word" : undefined,
  };
}

/** In a list, a time is that row's data (an alarm, a duration) more often than a running clock. */
export function gradeLabel(value: string, isAccessibilityId: boolean, isRowData = false): Grade {
  const sign = volatileSign(value);
  if (sign) {
    const warning = `the text holds ${sign}, and breaks when the data changes`;
    return {
      tier: "text", // A number beside a word is mostly a record's own, as in "Order 1001", and names its row better than a status does.
      cost: sign === "a time" ? 300 : sign === "a number" ? 50 : 200,
      fleeting: sign === "a time" && !isRowData,
      warning,
    };
  }
  if (/\p{Co}/u.test(value)) {
    return { tier: "text", cost: 100, warning: "holds an icon-font glyph; breaks when the icon changes" };
  }
  const cost = (isAccessibilityId ? 0 : 20) + (/[\n\r]/.test(value) ? 15 : 0) + (value.length > 60 ? 60 : 0);
  return {
    tier: "text",
    cost,
    warning: isAccessibilityId ? `a label, not an identifier: ${LABEL_WARNING}` : LABEL_WARNING,
  };
}

function isUsable({ attr, value }: Field, element: UiElement, screen: Screen): boolean {
  const { computed } = screen.platform.locators;
  return !isSecret(element, attr) && value.trim() !== "" && value.length <= LONGEST_VALUE &&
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
    // iOS repeats the label as the name; the second adds nothing unless the first is shared.
    const isEcho = clues.some(({ value }) => value === field.value);
    const grade: Grade = field.kind === "id"
      ? gradeId(field.value, field.attr === accessibilityAttr, element, screen)
      : field.kind === "label"
      ? gradeLabel(field.value, field.attr === accessibilityAttr, isInList(element))
      : { tier: "text", cost: 0, fleeting: true, warning: "uses the current content, and breaks when that changes" };
    clues.push({ ...field, ...grade, cost: grade.cost + (isEcho ? 5 : 0) });
  }
  return clues.sort((a, b) => rankOf(a) - rankOf(b));
}
