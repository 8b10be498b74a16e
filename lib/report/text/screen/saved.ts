import { escapeInvisible, quote } from "../../../core/text.ts";
import type { Saved } from "../../../recorder/saved.ts";
import { wordProblem } from "../problems/mod.ts";

export function savedLines({ name, path, problem, earlier }: Saved): string[] {
  return [
    `Saved ${quote(name)} as ${escapeInvisible(path)}${problem ? "" : ", with its screenshot"}.`,
    ...problem ? [`Note: It has no screenshot. ${wordProblem(problem)[0]}`] : [],
    ...earlier ? [`The screen that was saved under this name before is kept as ${quote(earlier)}.`] : [],
  ];
}
