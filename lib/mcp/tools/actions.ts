import { z } from "zod";
import { readLogs } from "../../actions/logs.ts";
import { WAIT_STATES } from "../../actions/results.ts";
import { performStep, performWait } from "../../actions/steps/perform.ts";
import { DEVICE_ACTIONS } from "../../platform/requests.ts";
import { waitReply } from "../../report/text/actions/action.ts";
import { logsReply } from "../../report/text/actions/logs.ts";
import { stepReply } from "../../report/text/actions/step.ts";
import type { Reply } from "../../report/text/wording.ts";
import { GESTURE_KINDS } from "../../session/history/attempt.ts";
import type { StepRequest } from "../../session/history/request.ts";
import { defineTool, flag, target, type Tool, type ToolContext } from "../tool.ts";

const direction = z.enum(["down", "up", "left", "right"]).optional();

async function act(request: StepRequest, { config, focus, call }: ToolContext): Promise<Reply> {
  return stepReply(await performStep(focus, call, request), config.syntax);
}

export const tapElementTool: Tool = defineTool({
  name: "tap_element",
  description: "Tap an element once and report the effect.",
  effect: "acts",
  input: {
    target,
    gesture: z.enum(["tap", "double", "long"]).optional(),
    at: z.string().max(50).optional().describe("point in it, as 0.9,0.5"),
    force: flag.describe("even if hidden or covered"),
  },
  run: (args, context) => act({ action: "tap", ...args }, context),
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
  run: (args, context) => act({ action: "type", ...args }, context),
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
  run: (args, context) => act({ action: "gesture", ...args }, context),
});

export const goBackTool: Tool = defineTool({
  name: "go_back",
  description: "Go back.",
  effect: "acts",
  input: {},
  run: (_, context) => act({ action: "back" }, context),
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
  run: (args, context) => act({ action: "scroll", ...args }, context),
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
    focus.reading(call, async (surface) => waitReply(await performWait(surface, call, args), config.syntax)),
});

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
  run: ({ action, value }, context) => act({ action: "control", name: action, value }, context),
});

export const getLogsTool: Tool = defineTool({
  name: "get_logs",
  description: "The app's new errors and crash, or the console. Drains the log.",
  effect: "acts",
  input: { force: flag.describe("on a borrowed session") },
  run: ({ force }, { focus, call }) => focus.acting(call, async (device) => logsReply(await readLogs(device, force))),
});
