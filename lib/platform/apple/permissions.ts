// XCUITest can set a permission only on a simulator.
import { parsePermission } from "../device_values.ts";
import { PlatformError } from "../problems.ts";
import { execute, type PermissionRequests } from "../requests.ts";

export function planGrant(value: string, bundleId?: string): PermissionRequests {
  if (!bundleId) throw new PlatformError({ code: "app_unknown" });
  const service = parsePermission(value).toLowerCase();
  return {
    chooseNames: () => [service],
    grant: () => execute("mobile: setPermission", { bundleId, access: { [service]: "yes" } }),
    // The driver answers with an error for location, which it can set but not read.
    readBack: {
      request: execute("mobile: getPermission", { bundleId, service }),
      findMissing: (state) => typeof state !== "string" ? undefined : /^(yes|limited)$/i.test(state) ? [] : [service],
    },
    needs: [[/only be performed on Simulator/i, "simulator"], [
      /applesimutils.*(not been found|not found|install)/i,
      "applesimutils",
    ]],
  };
}
