import type { SourceNode } from "../../core/element.ts";
import { areaOf } from "../../core/geometry.ts";
import { namesAControl } from "../../core/naming.ts";
import { rectOfBounds } from "../attributes.ts";
import { type ControlRules, joinWrapper } from "../control_rules.ts";

const WIDGET = /^android\.widget\.(Button|CheckBox|RadioButton|Switch|Spinner)$/;
/** A marker has its parent's bounds, less the margin that makes a small control easier to touch. */
const MARKER_SHARE = 0.25;
/** How many nodes a control that only its test id gives away may hold. */
const TOUCHABLE_SIZE = 8;

const takesTouch = ({ attrs }: SourceNode) => attrs.clickable === "true" || attrs["long-clickable"] === "true";

/** Compose gives a control's role to an empty child of the plain view that takes the touch. */
function isRoleMarker(node: SourceNode): boolean {
  const { tag, attrs, children, parent } = node;
  if (children.length > 0 || parent?.tag !== "android.view.View" || !WIDGET.test(tag)) return false;
  if (takesTouch(node) || attrs.checkable === "true" || attrs.text || attrs["content-desc"]) return false;
  const [own, whole] = [rectOfBounds(attrs.bounds), rectOfBounds(parent.attrs.bounds)];
  return !attrs["resource-id"] && (!own || !whole || areaOf(own) >= areaOf(whole) * MARKER_SHARE);
}

/** The chosen tab, a disabled button and an old React Native touchable are controls, though not `clickable`. */
export function isControl(node: SourceNode): boolean {
  const { tag, attrs, children } = node;
  if (takesTouch(node) || attrs.checkable === "true" || tag.endsWith("SeekBar")) return true;
  if (children.length === 0) return attrs.enabled === "false" && WIDGET.test(tag) && !isRoleMarker(node);
  if (attrs.selected === "true" && attrs.focusable === "true" && attrs.scrollable !== "true") return true;
  if (tag === "android.view.View") return isRoleMarker(children.at(-1)!);
  const testId = attrs["content-desc"] || attrs["resource-id"];
  return tag === "android.view.ViewGroup" && node.lastNode - node.node <= TOUCHABLE_SIZE && Boolean(testId) &&
    !testId.includes(":id/") && namesAControl(testId);
}

export const CONTROLS: ControlRules = {
  isRoleMarker,
  join(outer, inner, isAlone) {
    // A settings row takes the touch for a switch that only shows the state.
    if (inner.checked !== undefined && !takesTouch(inner) && takesTouch(outer)) return "outer";
    if (!isAlone || outer.editable) return undefined;
    return joinWrapper(outer, inner) ?? (takesTouch(outer) || outer.selected ? undefined : "inner");
  },
};
