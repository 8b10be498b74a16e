import { parseScreen } from "../../lib/screen/parse.ts";
import { describeAction, RefRegistry } from "../../lib/screen/refs.ts";
import { assertEquals } from "../support/assert.ts";
import { having, widget } from "../support/screens.ts";

export const textView = (value, attrs) => widget("TextView", { text: value, ...attrs });
export const BUTTON = widget("Button", { id: "act", text: "Act" });

/**
 * Reads each source with one `RefRegistry`, `seconds` after the one before. `afterAction` is true for an action on no
 * element between the reads, or a value of the element that was tapped.
 */
export function readsApart(seconds, sources, afterAction = false) {
  const refs = new RefRegistry();
  let view;
  return sources.map((source, i) => {
    const tapped = view && typeof afterAction === "string" ? having(view, afterAction) : undefined;
    const action = afterAction ? describeAction(view, tapped) : undefined;
    view = refs.view(parseScreen(source), { from: i * seconds * 1000, to: i * seconds * 1000 }, action);
    return view;
  });
}

/**
 * Whether the ref of the element that has `value` still resolves on the second screen. If it does, it must resolve to
 * the element that has `value` there.
 */
export function keepsRef(before, after, { value = "Act", seconds = 1, afterAction = false } = {}) {
  const [was, is] = readsApart(seconds, [before, after], afterAction);
  const found = is.elementOf(was.refOf(having(was, value)));
  if (found) assertEquals(found, having(is, value));
  return found !== undefined;
}
