// Decides whether a list of steps may go on after a step.
import type { StepRequest } from "../../session/history/request.ts";
import type { Observation } from "../results.ts";
import type { Performed } from "./perform.ts";
import { compareValue } from "./values.ts";

export type StopReason = "no_effect" | "unknown_effect" | "wrong_value" | "interrupted" | "app_down";

const APP_IS_DOWN = new Set<Observation["code"]>(["app_crashed", "app_frozen", "app_stopped"]);

/** True if the step did what was asked, although the screen is as it was. */
function needsNoChange(performed: Performed): boolean {
  switch (performed.kind) {
    case "type":
      return compareValue(performed.result).isAsAsked === true && !performed.result.submit;
    case "scroll":
      return performed.result.found !== undefined;
    case "device":
      return Boolean(performed.result.mayNotShow) ||
        performed.result.effect.observations.some(({ code }) => code === "no_keyboard");
    default:
      return performed.kind === "context" || performed.kind === "window";
  }
}

export function findStopReason(request: StepRequest, performed: Performed): StopReason | undefined {
  if (performed.kind === "wait" || performed.kind === "clipboard") return undefined;
  const { kind, observations } = performed.result.effect;
  if (observations.some(({ code }) => APP_IS_DOWN.has(code))) return "app_down";
  if (kind === "unknown") return "unknown_effect";
  if (performed.kind === "type" && request.action === "type") {
    const { result } = performed;
    const lacksText = "stoppedAfter" in result && result.stoppedAfter === "clearing";
    if (lacksText || (request.submit && !result.submit)) return "interrupted";
    const { isAsAsked, actual } = compareValue(result);
    if (request.shows !== undefined) return actual === request.shows ? undefined : "wrong_value";
    if (isAsAsked === false) return "wrong_value";
  }
  if (performed.kind === "back" && !performed.result.isSent) return "no_effect";
  return kind === "unchanged" && !request.unchangedOk && !needsNoChange(performed) ? "no_effect" : undefined;
}
