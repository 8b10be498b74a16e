// Decides which Android nodes are controls, and which nested nodes form one control.
import type { SourceNode } from "../../core/element.ts";
import { areaOf } from "../../core/geometry.ts";
import { namesAControl } from "../../core/naming.ts";
import { rectOfBounds } from "../attributes.ts";
import { type ControlRules, joinWrapper } from "../control_rules.ts";

const WIDGET = /^android\.widget\.(Button|CheckBox|RadioButton|Switch|Spinner)$/;
/**
 * A role marker covers at least this share of its parent. The parent is larger when it has a margin for easier tapping.
 */
const MIN_MARKER_SHARE = 0.25;
/** A node that is recognised as a control only by its test id has at most this many descendants. */
const MAX_TOUCHABLE_NODES = 8;

const takesTouch = ({ attrs }: SourceNode) => attrs.clickable === "true" || attrs["long-clickable"] === "true";

/**
 * True for a role marker. Compose writes a button as a clickable plain View, with an empty child of the class Button.
 */
function isRoleMarker(node: SourceNode): boolean {
  const { tag, attrs, children, parent } = node;
  if (children.length > 0 || parent?.tag !== "android.view.View" || !WIDGET.test(tag)) return false;
  if (takesTouch(node) || attrs.checkable === "true" || attrs.text || attrs["content-desc"]) return false;
  const own = rectOfBounds(attrs.bounds);
  const whole = rectOfBounds(parent.attrs.bounds);
  return !attrs["resource-id"] && (!own || !whole || areaOf(own) >= areaOf(whole) * MIN_MARKER_SHARE);
}

/** Some controls are not `clickable`: the selected tab, a disabled button, and a touchable in old React Native. */
export function isControl(node: SourceNode): boolean {
  const { tag, attrs, children } = node;
  if (takesTouch(node) || attrs.checkable === "true" || tag.endsWith("SeekBar")) return true;
  if (children.length === 0) return attrs.enabled === "false" && WIDGET.test(tag) && !isRoleMarker(node);
  if (attrs.selected === "true" && attrs.focusable === "true" && attrs.scrollable !== "true") return true;
  if (tag === "android.view.View") return isRoleMarker(children.at(-1)!);
  const testId = attrs["content-desc"] || attrs["resource-id"];
  return tag === "android.view.ViewGroup" && node.lastNode - node.node <= MAX_TOUCHABLE_NODES && Boolean(testId) &&
    !testId.includes(":id/") && namesAControl(testId);
}

export const CONTROLS: ControlRules = {
  isRoleMarker,
  join(outer, inner, isAlone) {
    // In a settings list the row is clickable, and the switch in it only shows the state.
    if (inner.checked !== undefined && !takesTouch(inner) && takesTouch(outer)) return "outer";
    if (!isAlone || outer.editable) return undefined;
    return joinWrapper(outer, inner) ?? (takesTouch(outer) || outer.selected ? undefined : "inner");
  },
};
