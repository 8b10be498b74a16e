import { post } from "../platform/requests.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import { ActionError, type Effect } from "./results.ts";
import { sendOnce } from "./send.ts";

export interface ContextSwitchResult {
  name: string;
  effect: Effect;
  view: View;
}

/**
 * Switches between the native app and a web view. A borrowed session keeps its own context: each later call switches to
 * the chosen context and back again.
 */
export async function switchContext(device: Device, wanted: string | undefined): Promise<ContextSwitchResult> {
  const { session } = device;
  const names = await device.contexts();
  const current = await device.currentContext();
  if (names.length === 0) throw new ActionError({ code: "one_context" });
  const partly = names.filter((name) => wanted && name.toLowerCase().startsWith(wanted.toLowerCase()));
  const name = names.find((each) => each === wanted) ?? (partly.length === 1 ? partly[0] : undefined);
  if (!name) throw new ActionError({ code: "unknown_context", wanted, names });
  const effect: Effect = { kind: name === (session.ourContext ?? current) ? "unchanged" : "changed", observations: [] };
  session.ourWindow = undefined;
  session.windows = undefined;
  if (session.access === "owned") await sendOnce(device, post("context", { name }), { action: "switch_context" });
  else session.ourContext = name === current ? undefined : name;
  try {
    return { name, effect, view: await device.inOurContext(() => device.read()) };
  } catch (error) {
    session.ourContext = undefined;
    throw error;
  }
}
