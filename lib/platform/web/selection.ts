// Decides whether a web element is the chosen one of a group, such as the current tab or segment.
import type { SourceNode } from "../../core/element.ts";

/** A class that ends in a word for "chosen", as `active`, `is-selected`, `tab--current` and `segmentOn` do. */
const CHOSEN_CLASS = /(^|[-_])(active|selected|current|checked|on)$|[a-z](Active|Selected|Current|Checked)$/;
/** These end in the same words and mean something else: `not-selected`, `after-active`, `add-on` or `hover:active`. */
const OTHER_CLASS = /(^|[-_])(not|non|un|in|add|has|before|after|next|prev|focus|hover|ripple|enter|leave)[-_]|:/;

function hasChosenClass({ attrs }: SourceNode): boolean {
  return attrs.class?.split(/\s+/).some((name) => CHOSEN_CLASS.test(name) && !OTHER_CLASS.test(name)) ?? false;
}

const unchosenTagsCache = new WeakMap<SourceNode, Set<string>>();

/** A class marks a choice only if a sibling of the same kind lacks it. */
function isChosenByClass(node: SourceNode): boolean {
  const { parent } = node;
  if (!parent || !hasChosenClass(node)) return false;
  if (!unchosenTagsCache.has(parent)) {
    unchosenTagsCache.set(
      parent,
      new Set(parent.children.filter((each) => !hasChosenClass(each)).map(({ tag }) => tag)),
    );
  }
  return unchosenTagsCache.get(parent)!.has(node.tag);
}

/** `isButtonLike` is true for a control with no value or checked state. Only such a control is judged by its class. */
export function isSelected(node: SourceNode, isButtonLike: boolean): boolean {
  const { attrs, live, parent } = node;
  if (live ? live.selected : "selected" in attrs) return true;
  const declared = attrs["aria-selected"] ?? attrs["aria-pressed"];
  if (declared !== undefined) return declared === "true" || attrs["aria-pressed"] === "true";
  if (!isButtonLike) return false;
  if (attrs["aria-current"]) return attrs["aria-current"] !== "false";
  // A list of tabs often marks the item around the link.
  return isChosenByClass(node) || (parent?.tag === "li" && parent.children.length === 1 && isChosenByClass(parent));
}
