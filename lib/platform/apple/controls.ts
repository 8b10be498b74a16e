// Decides which untyped Apple nodes are controls, and which nested nodes form one control.
import type { SourceNode } from "../../core/element.ts";
import { namesAControl, volatileSign } from "../../core/naming.ts";
import { type ControlRules, joinWrapper } from "../control_rules.ts";

/** Flutter ends a tab's label with a line such as "Tab 2 of 3", in the app's language. */
const TAB_POSITION = /\n\p{L}[^\d\n]*\d+( \p{L}+ | ?\/ ?)\d+$/u;
/** The width and height of a finger-sized box, in points. */
const FINGER_SIZE = { min: 32, max: 80 };
/** The largest node that is recognised as a control only by its test id, in descendants and in points. */
const MAX_TOUCHABLE = { nodes: 8, height: 120 };

/**
 * A full date does not fit in a finger-sized box, so such a label is the accessibility label of a day in a calendar.
 */
function isCalendarDay({ label = "", width, height }: SourceNode["attrs"]): boolean {
  return [width, height].every((side) => Number(side) >= FINGER_SIZE.min && Number(side) <= FINGER_SIZE.max) &&
    /^(?=.*\p{L}).*\b\d{4}(?!\d)/u.test(label) && !label.includes("\n") && volatileSign(label) !== undefined;
}

/** React Native and Flutter report many controls as a text, an image or an element of no type. */
export function isUntypedControl(node: SourceNode, role: string): boolean {
  const { attrs, parent } = node;
  if (attrs.label && TAB_POSITION.test(attrs.label)) return true;
  if (role === "StaticText") return attrs.accessible === "true" && isCalendarDay(attrs);
  if (role !== "Other") return false;
  // An accessible node with no type is a control, unless it is a heading or a table's footer.
  const isFooter = parent?.tag.endsWith("Other") && parent.parent?.tag.endsWith("Table");
  if (attrs.accessible === "true") return !attrs.traits?.includes("Header") && !isFooter;
  return attrs.name !== undefined && attrs.name !== attrs.label && namesAControl(attrs.name) &&
    node.lastNode - node.node <= MAX_TOUCHABLE.nodes && !(Number(attrs.height) > MAX_TOUCHABLE.height);
}

export const CONTROLS: ControlRules = {
  join(outer, inner, isAlone) {
    const isRepeat = inner.attrs.label !== undefined && inner.attrs.label === outer.attrs.label;
    // A toggle spans its row and repeats its label as a button. Only the knob, a switch inside it, takes the touch.
    if (outer.checked !== undefined) return inner.checked !== undefined ? "inner" : isRepeat ? "outer" : undefined;
    // A picker shows its value in a disabled field, and the container around the field takes the touch.
    if (outer.role === "Other" && inner.editable && !inner.enabled && outer.enabled) return "outer";
    if (!isAlone || (outer.editable && !isRepeat)) return undefined;
    const isRowOfOne = outer.role === "Cell" && (inner.checked !== undefined || inner.editable);
    return joinWrapper(outer, inner) ?? (isRowOfOne || (isRepeat && outer.role !== "Cell") ? "inner" : undefined);
  },
};
