import { parseScreen } from "../../lib/screen/parse.ts";
import { RefBook } from "../../lib/screen/refs.ts";
import { widget } from "../support/screens.ts";

export const textView = (value, attrs) => widget("TextView", { text: value, ...attrs });
export const BUTTON = widget("Button", { id: "act", text: "Act" });

/** Reads each source with one `RefBook`, `seconds` after the one before. */
export function readsApart(seconds, sources, afterAction = false) {
  const refBook = new RefBook();
  return sources.map((source, i) =>
    refBook.view(parseScreen(source), { from: i * seconds * 1000, to: i * seconds * 1000 }, afterAction)
  );
}
