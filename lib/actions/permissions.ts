// Grants a permission, and reads it back. Android's driver reports success for a name that does not exist.
import { problemOf } from "../core/errors.ts";
import { asText } from "../core/json.ts";
import type { PermissionRequests } from "../platform/requests.ts";
import type { Device } from "../session/device.ts";
import type { Attempt } from "../session/history/attempt.ts";
import { ignoreRequestFailure } from "../webdriver/errors.ts";
import { ActionError, type Observation } from "./results.ts";
import { sendOnce } from "./send.ts";

export async function grantPermission(
  device: Device,
  permission: PermissionRequests,
  attempt: Attempt,
): Promise<Observation> {
  const requested = permission.listRequested && await device.send(permission.listRequested).catch(ignoreRequestFailure);
  const listed = Array.isArray(requested) ? requested.map(asText) : undefined;
  // Granting a permission that the app does not ask for is an error, so without the list only the usual name is sent.
  const names = listed ? permission.chooseNames(listed) : permission.chooseNames().slice(0, 1);
  if (names.length === 0) {
    throw new ActionError({ code: "permission_not_requested", names: permission.chooseNames(), requested: listed! });
  }
  await sendOnce(device, permission.grant(names), attempt).catch((error) => {
    const cause = problemOf(error, ActionError, "action_failed")?.cause;
    const said = cause && "said" in cause ? asText(cause.said) : "";
    const need = permission.needs?.find(([message]) => message.test(said))?.[1];
    throw need ? new ActionError({ code: "permission_needs", need }) : error;
  });
  // A failed read is not thrown, because the caller must learn that the action was sent.
  const reply = permission.readBack && await device.send(permission.readBack.request).catch(() => undefined);
  const missing = permission.readBack?.findMissing(reply, names);
  if (!missing) return { code: "permission_unread" };
  if (missing.length === names.length) throw new ActionError({ code: "permission_not_granted", names });
  return { code: "permission_granted", names: names.filter((name) => !missing.includes(name)), missing };
}
