import { z } from "zod";
import { goBack } from "../../actions/back.ts";
import { switchContext } from "../../actions/context.ts";
import { controlDevice, readClipboard } from "../../actions/device_actions.ts";
import { gesture } from "../../actions/gesture.ts";
import { readLogs } from "../../actions/logs.ts";
import { WAIT_STATES } from "../../actions/results.ts";
import { scroll } from "../../actions/scroll.ts";
import { recordAction, recordContextSwitch, recordWait, recordWindowSwitch } from "../../actions/steps/record.ts";
import { tap } from "../../actions/tap.ts";
import { typeText } from "../../actions/type.ts";
import { waitFor } from "../../actions/wait.ts";
import { switchWindow } from "../../actions/windows.ts";
import { DEVICE_ACTIONS, type DeviceAction } from "../../platform/requests.ts";
import {
  backReply,
  clipboardReply,
  contextReply,
  deviceReply,
  gestureReply,
  scrollReply,
  tapReply,
  typeReply,
  waitReply,
  windowReply,
} from "../../report/text/actions/action.ts";
import { logsReply } from "../../report/text/actions/logs.ts";
import type { Reply } from "../../report/text/wording.ts";
import type { Device } from "../../session/device.ts";
import { GESTURE_KINDS } from "../../session/history/attempt.ts";
import { defineTool, flag, target, type Tool } from "../tool.ts";

const direction = z.enum(["down", "up", "left", "right"]).optional();

export const tapElementTool: Tool = defineTool({
  name: "tap_element",
  description: "Tap an element.",
  effect: "acts",
  input: {
    target,
    gesture: z.enum(["tap", "double", "long"]).optional(),
    at: z.string().max(50).optional().describe("point in it, as 0.9,0.5"),
    force: flag.describe("even if hidden or covered"),
  },
  run: (args, { config, focus, call }) =>
    focus.acting(call, async (device) => tapReply(await recordAction(device, tap(device, args)), config.syntax)),
});

export const typeTextTool: Tool = defineTool({
  name: "type_text",
  description: "Set a field, slider or picker, and read it back. No target: the focused field.",
  effect: "acts",
  input: {
    target: z.string().optional(),
    text: z.string().max(100_000),
    append: flag,
    submit: flag.describe("then press Enter"),
  },
  run: (args, { config, focus, call }) =>
    focus.acting(call, async (device) => typeReply(await recordAction(device, typeText(device, args)), config.syntax)),
});

export const gestureTool: Tool = defineTool({
  name: "gesture",
  description: "Swipe, drag or pinch a target or the screen.",
  effect: "acts",
  input: {
    kind: z.enum(GESTURE_KINDS),
    target: z.string().optional(),
    direction: direction.describe("of the finger"),
    to: z.string().optional().describe("target to drag to"),
  },
  run: (args, { config, focus, call }) =>
    focus.acting(
      call,
      async (device) => gestureReply(await recordAction(device, gesture(device, args)), config.syntax),
    ),
});

export const goBackTool: Tool = defineTool({
  name: "go_back",
  description: "Go back.",
  effect: "acts",
  input: {},
  run: (_, { focus, call }) =>
    focus.acting(call, async (device) => backReply(await recordAction(device, goBack(device)))),
});

export const scrollTool: Tool = defineTool({
  name: "scroll",
  description: "Scroll one step, or until a target shows.",
  effect: "acts",
  input: {
    direction: direction.describe("where the content to reveal is"),
    target: z.string().optional().describe("the list"),
    until: z.string().optional(),
  },
  run: (args, { config, focus, call }) =>
    focus.acting(call, async (device) => scrollReply(await recordAction(device, scroll(device, args)), config.syntax)),
});

export const waitForTool: Tool = defineTool({
  name: "wait_for",
  description: "Wait for a target's state or text.",
  effect: "reads",
  input: {
    target,
    state: z.enum(WAIT_STATES).optional(),
    text: z.string().max(1000).optional(),
    timeout_seconds: z.number().min(0).optional().describe("default 10, at most 40"),
  },
  run: (args, { config, focus, call }) =>
    focus.reading(call, async (surface) => {
      const waited = await waitFor(surface, call, args);
      if (surface.device) await recordWait(surface.device, waited);
      return waitReply(waited, config.syntax);
    }),
});

async function control(
  device: Device,
  action: DeviceAction | "switch_context" | "switch_window",
  value?: string,
): Promise<Reply> {
  if (action === "get_clipboard") return clipboardReply(await readClipboard(device));
  if (action === "switch_context") {
    const switched = await switchContext(device, value);
    if (switched.effect.kind === "changed") recordContextSwitch(device, switched.name);
    return contextReply(switched);
  }
  if (action === "switch_window") {
    const switched = await switchWindow(device, value);
    if (switched.effect.kind === "changed") recordWindowSwitch(device, switched.window);
    return windowReply(switched);
  }
  return deviceReply(await recordAction(device, controlDevice(device, action, value)));
}

export const controlDeviceTool: Tool = defineTool({
  name: "control_device",
  description: "Control the device.",
  effect: "acts",
  input: {
    action: z.enum([...DEVICE_ACTIONS, "switch_context", "switch_window"]),
    value: z.string().max(10_000).optional().describe(
      "key, alert button, URL, app id, portrait/landscape, seconds, text, lat,long, permission, setting=value, context or window",
    ),
  },
  run: ({ action, value }, { focus, call }) =>
    focus.acting(call, (device) => control(device, action, value), action !== "switch_context"),
});

export const getLogsTool: Tool = defineTool({
  name: "get_logs",
  description: "The app's new errors and crash, or the console. Drains the log.",
  effect: "acts",
  input: { force: flag.describe("on a borrowed session") },
  run: ({ force }, { focus, call }) => focus.acting(call, async (device) => logsReply(await readLogs(device, force))),
});
