import type { View } from "../screen/refs.ts";
import { check, type Finding } from "./check.ts";
import type { TextMatch } from "./match/search.ts";

/** What a tool's target names. `quick` skips the diagnosis, while polling. */
export function findTarget(input: string, view: View, textMatch: TextMatch, { quick = false } = {}): Promise<Finding> {
  return check(input, view, { fit: textMatch, quick });
}
