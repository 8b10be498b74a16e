// Decides which mistakes in a locator's value a repair may correct when there is no baseline, and names the mistake.
import { compareTexts, isSameText, isTolerated, TEXT_DIFFERENCES } from "../../compare/texts.ts";
import type { Field } from "../../core/element.ts";
import { localId, looksLikeIdentifier } from "../../core/naming.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Cause, Mismatch } from "../cause.ts";
import { isAnotherApp, packageOf } from "./obstacles.ts";
import type { FieldOfElement } from "./similar.ts";

/** The attributes that hold visible text on every driver that has them. */
const TEXT_ATTRS: Set<string | undefined> = new Set(["text", "#text", "label", "value", "hint", "placeholder"]);

/**
 * A locator that asks for the text "Payment successful" must not be repaired to the id `payment_successful` of an element
 * that says "Payment failed".
 */
function asksForTextButMatchesId(wanted: string, askedAttr: string | undefined, real: FieldOfElement): boolean {
  const { element, field } = real;
  const labels = element.fields.filter(({ kind }) => kind === "label");
  if (field.kind !== "id" || labels.some(({ value }) => isSameText(wanted, value))) return false;
  const isSameAttr = field.attr === askedAttr;
  if (!isSameAttr && (TEXT_ATTRS.has(askedAttr) || labels.some(({ attr }) => attr === askedAttr))) return true;
  const isWrittenAsText = packageOf(wanted) === undefined && !looksLikeIdentifier(wanted.trim());
  return isWrittenAsText && (/\s/.test(wanted.trim()) || (labels.length > 0 && !isSameAttr));
}

/** Returns true when `wanted`, asked of the attribute `askedAttr`, can only have meant this field's value. */
export function isToleratedMistake(
  wanted: string,
  askedAttr: string | undefined,
  real: FieldOfElement,
  screen: Screen,
): boolean {
  const { field } = real;
  const app = packageOf(wanted);
  // Nobody gives a label a package, and another app's id names another element.
  if (app && field.kind !== "id") return false;
  if (app && app !== packageOf(field.value) && isAnotherApp(app, packageOf(field.value), screen)) return false;
  // What a text field holds at the moment is not its name.
  if (field.kind === "value" && field.attr !== askedAttr) return false;
  if (wanted.trim() === "" || asksForTextButMatchesId(wanted, askedAttr, real)) return false;
  return isTolerated(compareTexts(wanted, field.value), field.kind === "id" ? "id" : "text");
}

function classifyMismatch(wanted: string, real: string): Mismatch {
  const isOtherPackage = wanted.trim() !== real.trim() && localId(wanted.trim()) === localId(real);
  return isOtherPackage ? "wrong_package" : TEXT_DIFFERENCES[compareTexts(wanted, real)].cause;
}

/** Says how a field's value, or the `part` of it that is meant, differs from `wanted`. Empty when they are equal. */
export function describeMismatch(wanted: string, real: Field, part = real.value): Cause[] {
  return wanted === part ? [] : [{ kind: classifyMismatch(wanted, part), real }];
}
