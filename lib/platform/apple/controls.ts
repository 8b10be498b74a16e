import type { SourceNode } from "../../core/element.ts";
import { namesAControl, volatileSign } from "../../core/naming.ts";
import { type ControlRules, joinWrapper } from "../control_rules.ts";

/** Flutter ends a tab's label with a line such as "Tab 2 of 3", in the app's language. */
const TAB_PLACE = /\n\p{L}[^\d\n]*\d+( \p{L}+ | ?\/ ?)\d+$/u;
/** The sides of a finger-sized box, in points. */
const FINGER = { least: 32, most: 80 };
/** A control that only its test id gives away is no larger than this, in nodes and in points. */
const TOUCHABLE = { nodes: 8, height: 120 };

/** A whole date cannot be shown in a finger-sized box: it is the spoken name of a calendar's day. */
function isDay({ label = "", width, height }: SourceNode["attrs"]): boolean {
  return [width, height].every((side) => Number(side) >= FINGER.least && Number(side) <= FINGER.most) &&
    /^(?=.*\p{L}).*\b\d{4}(?!\d)/u.test(label) && !label.includes("\n") && volatileSign(label) !== undefined;
}

/** React Native and Flutter report many controls as a text, an image or an element of no type. */
export function isUntypedControl(node: SourceNode, role: string): boolean {
  const { attrs, parent } = node;
  if (attrs.label && TAB_PLACE.test(attrs.label)) return true;
  if (role === "StaticText") return attrs.accessible === "true" && isDay(attrs);
  if (role !== "Other") return false;
  // A heading and a table's footer are read aloud too.
  const isFooter = parent?.tag.endsWith("Other") && parent.parent?.tag.endsWith("Table");
  if (attrs.accessible === "true") return !attrs.traits?.includes("Header") && !isFooter;
  return attrs.name !== undefined && attrs.name !== attrs.label && namesAControl(attrs.name) &&
    node.lastNode - node.node <= TOUCHABLE.nodes && !(Number(attrs.height) > TOUCHABLE.height);
}

export const CONTROLS: ControlRules = {
  join(outer, inner, isAlone) {
    const isRepeat = inner.attrs.label !== undefined && inner.attrs.label === outer.attrs.label;
    // A toggle spans its row and repeats its label as a button. Only the knob, a switch inside it, takes the touch.
    if (outer.checked !== undefined) return inner.checked !== undefined ? "inner" : isRepeat ? "outer" : undefined;
    // A picker shows its choice in a field that takes no touch.
    if (outer.role === "Other" && inner.editable && !inner.enabled && outer.enabled) return "outer";
    if (!isAlone || (outer.editable && !isRepeat)) return undefined;
    const isRowOfOne = outer.role === "Cell" && (inner.checked !== undefined || inner.editable);
    return joinWrapper(outer, inner) ?? (isRowOfOne || (isRepeat && outer.role !== "Cell") ? "inner" : undefined);
  },
};
