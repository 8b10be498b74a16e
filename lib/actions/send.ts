import { UserError } from "../core/errors.ts";
import type { DriverRequest } from "../platform/requests.ts";
import { describeAction } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import type { Attempt } from "../session/history/attempt.ts";
import { driverMessage, failedWith, isUnsupported, NEVER_SENT } from "../webdriver/errors.ts";
import { requireTimeForIdleWaits, timeRequest } from "./idle.ts";
import { ActionError, type Stage } from "./results.ts";

/** The driver returns these errors before it touches the app, so the action had no effect. */
const DECLINED = [
  "element click intercepted",
  "element not interactable",
  "invalid element state",
  "invalid argument",
  "stale element reference",
  "no such element",
  "no such alert",
];

interface SendOptions {
  /** Text in the request that must stay out of logs and error messages. */
  sensitive?: string;
  /** What earlier requests of the same action have already changed. */
  done?: Stage;
  /** How many times the driver may wait for an idle screen before it acts. */
  idleWaits?: number;
}

/**
 * Sends a request that may change the app. It is never repeated, because a request that failed may still have reached
 * the app. The error says whether the effect is "unchanged" or "unknown".
 */
export async function sendOnce(
  device: Device,
  request: DriverRequest,
  attempt: Attempt,
  options: SendOptions = {},
): Promise<unknown> {
  const { sensitive, done, idleWaits = 1 } = options;
  const located = "located" in attempt ? attempt.located : undefined;
  device.lastAction = describeAction(located?.view, located?.element);
  try {
    await requireTimeForIdleWaits(device, idleWaits);
    const reply = await timeRequest(device, () => device.send(request, sensitive));
    device.acceptedRequests.push({ request, attempt });
    return reply;
  } catch (error) {
    if (request.fallback?.after.test(driverMessage(error))) {
      return await sendOnce(device, request.fallback.request, attempt, options);
    }
    if (!(error instanceof UserError) || failedWith(error, "session_ended")) throw error;
    const isDeclined = error instanceof ActionError || isUnsupported(error) ||
      failedWith(error, ...DECLINED, ...NEVER_SENT);
    const effect = !isDeclined ? "unknown" : done ? "changed" : "unchanged";
    const isCovered = failedWith(error, "element click intercepted");
    throw new ActionError({ code: "action_failed", attempt, effect, done, isCovered, cause: error.problem });
  }
}
