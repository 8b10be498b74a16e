import { escapeInvisible, quoteShort } from "../../../core/text.ts";
import type { SuiteProblem } from "../../../audit/problems.ts";
import type { Message, Wordings } from "../wording.ts";

/** Why an audit was refused, and what to do next. */
export const SUITE_PROBLEMS: Wordings<SuiteProblem, Message> = {
  too_many_files: ({ path, limit }) => [
    `${escapeInvisible(path)} holds more than the limit of ${limit.toLocaleString("en")} files`,
    "name a folder inside it, or list the folders that hold no tests in .gitignore",
  ],
  outside_tests: ({ path, folder }) => [
    `${quoteShort(path)} is outside the --tests folder`,
    `name a file or a folder under ${escapeInvisible(folder)}, or leave path out`,
  ],
};
