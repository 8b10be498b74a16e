import { UserError } from "../core/errors.ts";
import type { DriverRequest } from "../platform/requests.ts";
import type { Device } from "../session/device.ts";
import { failedWith, isUnsupported, NEVER_SENT } from "../webdriver/errors.ts";
import { ActionError, type Attempt } from "./results.ts";

/** The driver gives these before it has touched the app. */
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
  sensitive?: string;
  /** What an earlier request of the same action changed. */
  done?: "cleared" | "typed";
}

/** Never repeats a request, since one that failed may still have reached the app. */
export async function sendOnce(
  device: Device,
  request: DriverRequest,
  attempt: Attempt,
  { sensitive, done }: SendOptions = {},
): Promise<unknown> {
  try {
    return await device.send(request, sensitive);
  } catch (error) {
    if (!(error instanceof UserError) || failedWith(error, "session_ended")) throw error;
    const isDeclined = isUnsupported(error) || failedWith(error, ...DECLINED, ...NEVER_SENT);
    const effect = !isDeclined ? "unknown" : done ? "changed" : "unchanged";
    const isCovered = failedWith(error, "element click intercepted");
    throw new ActionError({ code: "action_failed", attempt, effect, done, isCovered, cause: error.problem });
  }
}
