// Finds the mistakes in a step that do not depend on its screen, so that a list of steps is refused before any is sent.
import { type Coded, UserError } from "../../core/errors.ts";
import { findTarget } from "../../locator/target.ts";
import type { View } from "../../screen/refs.ts";
import type { StepRequest } from "../../session/history/request.ts";
import { NAME_AN_APP, NEED_A_VALUE } from "../device_actions.ts";
import type { ActionProblem } from "../results.ts";
import { parseFractions } from "../tap.ts";

/** `problem` is the error that the single tool would give. */
export interface RequestFault {
  code: "refused";
  problem: Coded;
}

const HAVE_NO_DEFAULT_VALUE = [...NEED_A_VALUE.filter((name) => !NAME_AN_APP.includes(name)), "grant_permission"];

export function checkRequest(request: StepRequest): RequestFault | undefined {
  if (request.action === "control" && !request.value) {
    const action = HAVE_NO_DEFAULT_VALUE.find((name) => name === request.name);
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

/** Finds a locator with a syntax error. `view` is any screen of the context that the step will run in. */
export async function checkLocators(request: StepRequest, view: View): Promise<RequestFault | undefined> {
  const { target, to, until } = request as { target?: string; to?: string; until?: string };
  for (const input of [target, to, until].filter((each) => each !== undefined)) {
    const finding = await findTarget(input, view, "start", { quick: true });
    // Any other target may be valid on its own screen: a ref, a text, or a `name="x"` as the tree prints it.
    const isLocator = finding.target?.kind === "locator" &&
      view.screen.platform.locators.strategies[finding.target.locator.using] !== undefined;
    if (!isLocator || finding.verdict !== "invalid") continue;
    const problem: ActionProblem = { code: "bad_target", purpose: "search for", miss: { view, finding } };
    return { code: "refused", problem };
  }
}
