// Finds the static part of a label: the part that stays the same after the control is used or its data changes.
//
// The label is split where a toolkit joins texts. Badges, icons and state words are skipped, and any number is cut from
// the first piece that remains. For example, "Theme, Dark" gives "Theme", and "Cart (3)" gives "Cart".
import type { Field, UiElement } from "../../core/element.ts";
import { volatileSign } from "../../core/naming.ts";
import { isToggle } from "../../platform/roles.ts";
import type { Control } from "../../screen/control.ts";
import type { Substring } from "../match/lookup.ts";

/**
 * The separators with which toolkits join a control's texts and icons. A comma before a lower-case letter is part of a
 * sentence, and is not a separator.
 */
const SEPARATOR = /\s*[\n\r\p{Co}]+\s*|: +| +[•·|] +|, +(?!\p{Ll})/u;
const STATE = /(,? +|^)(not )?\b((un)?(selected|checked)|expanded|collapsed)\b/i;
const ON_OR_OFF = /(,? +|^)(on|off)$/i;
const BADGE = /^(\d{1,3}\+?|[^\p{L}\d]*)$/u;
const WORD = /\p{L}{3}|\p{Lo}{2}/u;

/** True if a control's label includes its state, as "Selected language: English" and "Wi-Fi off" do. */
export function includesState(label: string, element: UiElement, control: Control): boolean {
  if (isToggle(control) && ON_OR_OFF.test(label)) return true;
  if (!control.selected && control.checked === undefined) return STATE.exec(label)?.[1].startsWith(",") ?? false;
  // On a selected control, a description that adds words to the visible text is taken to say "selected". This works in
  // any language.
  const wraps = ({ kind, value }: Field) => kind === "label" && value !== label && label.includes(value);
  return STATE.test(label) || element.fields.some(wraps);
}

/** True if a label joins several texts, so that it may include a value, as "Theme, Dark" and "Sort: Newest" do. */
export const joinsTexts = (label: string): boolean => SEPARATOR.test(label.trim());

/**
 * Removes the number or state from one piece of a label. Returns undefined for a date, since no part of it is static,
 * and for a number in a list row, since that number identifies the record.
 */
function removeChangingText(piece: string, isRowData: boolean): string | undefined {
  const sign = volatileSign(piece);
  if (sign === "date" || (sign === "number" && isRowData)) return undefined;
  if (!sign) return piece.split(STATE)[0];
  const start = /^[^\d\p{Sc}]*/u.exec(piece)![0].replace(/[\s(,:#+–-]+$/, "");
  return start || (sign === "count" ? /^\d+\+? (\D+)$/.exec(piece)?.[1] : undefined);
}

/**
 * Returns the label's static part, or nothing if that is the whole label. If a separator follows the part, it is also
 * returned with the separator: "Sort:" may be unique where "Sort" also matches "Sorted by".
 */
export function findStaticParts({ attr, value }: Field, isRowData: boolean, isState: boolean): Substring[] {
  const pieces = (isState ? value.replace(ON_OR_OFF, "") : value).split(SEPARATOR);
  const piece = pieces.find((each) => !BADGE.test(each) && each.search(STATE) !== 0);
  const text = piece && removeChangingText(piece, isRowData)?.trim();
  if (!text || text === value.trim() || !WORD.test(text)) return [];
  const isStart = value.startsWith(text);
  const separator = isStart ? /^(:| [•·|])/.exec(value.slice(text.length))?.[0] : undefined;
  return [text, ...separator ? [text + separator] : []].map((text) => ({ attr, text, isStart }));
}
