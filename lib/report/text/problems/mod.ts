import type { CallProblem } from "../../../core/call.ts";
import type { Coded } from "../../../core/errors.ts";
import { oneLine } from "../../../core/text.ts";
import { type Message, word, type Wordings } from "../wording.ts";
import { ACTION_PROBLEMS } from "../actions/problems.ts";
import { FILE_PROBLEMS } from "./files.ts";
import { INPUT_PROBLEMS } from "./input.ts";
import { LOG_PROBLEMS } from "../recorder/log_problems.ts";
import { RECORDER_PROBLEMS } from "../recorder/problems.ts";
import { SERVER_PROBLEMS } from "../session/server_problems.ts";
import { SESSION_PROBLEMS } from "../session/problems.ts";
import { SUITE_PROBLEMS } from "../audit/problems.ts";

const CALL_PROBLEMS: Wordings<CallProblem, Message> = {
  out_of_time: ["The call ran out of time, or waited too long behind others", "try again, one call at a time"],
  cancelled: ["The call was cancelled", "call get_page_source to see the current state"],
  internal: ({ detail }) => [`Internal error: ${oneLine(detail)}`, "try again, and report it if it repeats"],
};

/** No code may be in two of these tables. */
export const PROBLEM_TABLES: object[] = [
  CALL_PROBLEMS,
  INPUT_PROBLEMS,
  SERVER_PROBLEMS,
  FILE_PROBLEMS,
  SESSION_PROBLEMS,
  ACTION_PROBLEMS,
  RECORDER_PROBLEMS,
  LOG_PROBLEMS,
  SUITE_PROBLEMS,
];

const PROBLEMS: Wordings<Coded, Message> = Object.assign({}, ...PROBLEM_TABLES);

/**
 * Returns an error's message and next step. A command prints errors with `wordCommandProblem`, which names no MCP tool.
 */
export function wordProblem(problem: Coded): Message {
  return word(PROBLEMS, problem, wordProblem);
}
