// Performs one step and records it. A single tool and a line in a list of steps both come here, so they have the same
// guards.
import type { Call } from "../../core/call.ts";
import type { Device, Surface } from "../../session/device.ts";
import type { Focus } from "../../session/focus.ts";
import type { StepRequest } from "../../session/history/request.ts";
import { type BackResult, goBack } from "../back.ts";
import { type ContextSwitchResult, switchContext } from "../context.ts";
import type { ClipboardText } from "../clipboard.ts";
import { controlDevice, type DeviceActionResult, readClipboard } from "../device_actions.ts";
import { gesture, type GestureResult } from "../gesture.ts";
import type { ScrollResult } from "../results.ts";
import { scroll } from "../scroll.ts";
import { tap, type TapResult } from "../tap.ts";
import { type TypeResult, typeText } from "../type.ts";
import type { SetValueResult } from "../value.ts";
import { waitFor, type WaitRequest, type WaitResult } from "../wait.ts";
import { switchWindow, type WindowSwitchResult } from "../windows.ts";
import { recordAction, recordContextSwitch, recordWait, recordWindowSwitch } from "./record.ts";

export type Performed =
  | { kind: "tap"; result: TapResult }
  | { kind: "type"; result: TypeResult | SetValueResult }
  | { kind: "gesture"; result: GestureResult }
  | { kind: "scroll"; result: ScrollResult }
  | { kind: "wait"; result: WaitResult }
  | { kind: "back"; result: BackResult }
  | { kind: "device"; result: DeviceActionResult }
  | { kind: "clipboard"; result: ClipboardText }
  | { kind: "context"; result: ContextSwitchResult }
  | { kind: "window"; result: WindowSwitchResult };

export async function performWait(surface: Surface, call: Call, request: WaitRequest): Promise<WaitResult> {
  const waited = await waitFor(surface, call, request);
  if (surface.device) await recordWait(surface.device, waited);
  return waited;
}

async function control(device: Device, request: StepRequest & { action: "control" }): Promise<Performed> {
  const { name, value } = request;
  if (name === "get_clipboard") return { kind: "clipboard", result: await readClipboard(device) };
  if (name === "switch_context") {
    const result = await switchContext(device, value);
    if (result.effect.kind === "changed") recordContextSwitch(device, result.name);
    return { kind: "context", result };
  }
  if (name === "switch_window") {
    const result = await switchWindow(device, value);
    if (result.effect.kind === "changed") recordWindowSwitch(device, result.window);
    return { kind: "window", result };
  }
  return { kind: "device", result: await recordAction(device, controlDevice(device, name, value), request) };
}

async function performOn(device: Device, request: StepRequest): Promise<Performed> {
  switch (request.action) {
    case "tap":
      return { kind: "tap", result: await recordAction(device, tap(device, request), request) };
    case "type":
      return { kind: "type", result: await recordAction(device, typeText(device, request), request) };
    case "gesture":
      return { kind: "gesture", result: await recordAction(device, gesture(device, request), request) };
    case "scroll":
      return { kind: "scroll", result: await recordAction(device, scroll(device, request), request) };
    case "back":
      return { kind: "back", result: await recordAction(device, goBack(device), request) };
    case "wait":
      return { kind: "wait", result: await performWait(device, device.call, request) };
    case "control":
      return await control(device, request);
  }
}

/** A wait that comes here needs a session to act on too, so that a list of steps never goes on in another session. */
export function performStep(focus: Focus, call: Call, request: StepRequest): Promise<Performed> {
  const switchesContext = request.action === "control" && request.name === "switch_context";
  return focus.acting(call, (device) => performOn(device, request), !switchesContext);
}
