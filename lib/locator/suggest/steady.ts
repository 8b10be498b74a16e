// Which part of a label outlasts using the control.
import type { Field, UiElement } from "../../core/element.ts";
import { volatileSign } from "../../core/naming.ts";
import { isToggle } from "../../platform/roles.ts";
import type { Control } from "../../screen/control.ts";
import type { Part } from "../match/lookup.ts";

/** Where a toolkit joins a control's texts and icons. A sentence goes on in lower case after its comma. */
const JOINT = /\s*[\n\r\p{Co}]+\s*|: +| +[•·|] +|, +(?!\p{Ll})/u;
const STATE = /(,? +|^)(not )?\b((un)?(selected|checked)|expanded|collapsed)\b/i;
const ON_OR_OFF = /(,? +|^)(on|off)$/i;
const BADGE = /^(\d{1,3}\+?|[^\p{L}\d]*)$/u;
const WORD = /\p{L}{3}|\p{Lo}{2}/u;

/** True for a control's label that tells its state, as "Selected language: English" and "Wi-Fi off" do. */
export function tellsState(label: string, element: UiElement, control: Control): boolean {
  if (isToggle(control) && ON_OR_OFF.test(label)) return true;
  if (!control.selected && control.checked === undefined) return STATE.exec(label)?.[1].startsWith(",") ?? false;
  // In any language, a description that wraps the chosen one's text says that it is chosen.
  const wraps = ({ kind, value }: Field) => kind === "label" && value !== label && label.includes(value);
  return STATE.test(label) || element.fields.some(wraps);
}

/** True for a control's label that may go on to its value, as "Theme, Dark" and "Sort: Newest" do. */
export const isJoined = (label: string): boolean => JOINT.test(label.trim());

/** A piece without the number or state in it. A date is no use in part, and a number in a list names its record. */
function steadyOf(piece: string, isRowData: boolean): string | undefined {
  const sign = volatileSign(piece);
  if (sign === "date" || (sign === "number" && isRowData)) return undefined;
  if (!sign) return piece.split(STATE)[0];
  const start = /^[^\d\p{Sc}]*/u.exec(piece)![0].replace(/[\s(,:#+–-]+$/, "");
  return start || (sign === "count" ? /^\d+\+? (\D+)$/.exec(piece)?.[1] : undefined);
}

/**
 * The label's first piece past any badge, icon or state, if that is less than the whole. Then the same with the mark
 * that ends it, for when another label starts alike.
 */
export function steadyPartsOf({ attr, value }: Field, isRowData: boolean, isState: boolean): Part[] {
  const pieces = (isState ? value.replace(ON_OR_OFF, "") : value).split(JOINT);
  const piece = pieces.find((each) => !BADGE.test(each) && each.search(STATE) !== 0);
  const text = piece && steadyOf(piece, isRowData)?.trim();
  if (!text || text === value.trim() || !WORD.test(text)) return [];
  const isStart = value.startsWith(text);
  const mark = isStart ? /^(:| [•·|])/.exec(value.slice(text.length))?.[0] : undefined;
  return [text, ...mark ? [text + mark] : []].map((text) => ({ attr, text, isStart }));
}
