import { UserError } from "../core/errors.ts";
import type { DriverRequest } from "../platform/requests.ts";
import type { Device } from "../session/device.ts";
import { driverSaid, failedWith, isUnsupported, NEVER_SENT } from "../webdriver/errors.ts";
import { demandTimeFor, timed } from "./idle.ts";
import { ActionError, type Attempt, type Stage } from "./results.ts";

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
  done?: Stage;
  /** How often the driver may wait for an idle screen before it acts. */
  idleWaits?: number;
}

const accepted = new WeakMap<Device, { request: DriverRequest; attempt: Attempt }[]>();

/** What the driver has accepted during this call, in order. */
export function sentBy(device: Device): { request: DriverRequest; attempt: Attempt }[] {
  return accepted.get(device) ?? [];
}

/** Never repeats a request, since one that failed may still have reached the app. */
export async function sendOnce(
  device: Device,
  request: DriverRequest,
  attempt: Attempt,
  options: SendOptions = {},
): Promise<unknown> {
  const { sensitive, done, idleWaits = 1 } = options;
  device.hasActed = true;
  try {
    await demandTimeFor(device, idleWaits);
    const reply = await timed(device, () => device.send(request, sensitive));
    accepted.set(device, [...sentBy(device), { request, attempt }]);
    return reply;
  } catch (error) {
    if (request.fallback?.after.test(driverSaid(error))) {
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
