// Finds the mistakes in a step that show without a screen, so that a list of steps is refused before any is sent.
import { type Coded, UserError } from "../../core/errors.ts";
import type { StepRequest } from "../../session/history/request.ts";
import { NAME_AN_APP, NEED_A_VALUE } from "../device_actions.ts";
import { parseFractions } from "../tap.ts";

/** `problem` is the error that the single tool would give. */
export interface RequestFault {
  code: "refused";
  problem: Coded;
}

export function checkRequest(request: StepRequest): RequestFault | undefined {
  if (request.action === "control" && !request.value) {
    const action = NEED_A_VALUE.find((name) => name === request.name && !NAME_AN_APP.includes(name));
    const problem = { code: "value_needed", action };
    if (action) return { code: "refused", problem };
  }
  try {
    if (request.action === "tap" && request.at !== undefined) parseFractions(request.at);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { code: "refused", problem: error.problem };
  }
}
