import { z } from "zod";
import * as controls from "../../actions/device_actions.ts";
import * as typing from "../../actions/type.ts";
import * as scrolling from "../../actions/scroll.ts";
import { tap } from "../../actions/tap.ts";
import * as waiting from "../../actions/wait.ts";
import { DEVICE_ACTIONS } from "../../platform/requests.ts";
import { defineTool, flag, target, type Tool } from "../tool.ts";

export const tapElement: Tool = defineTool({
  name: "tap_element",
  description: "Tap an element once and report the effect.",
  effect: "acts",
  input: {
    target,
    gesture: z.enum(["tap", "double", "long"]).optional(),
    force: flag.describe("even if hidden or covered"),
  },
  run: (args, { workspace, call }) => workspace.acting(call, (device) => tap(device, args, workspace.config.syntax)),
});

export const typeText: Tool = defineTool({
  name: "type_text",
  description: "Replace a field's text, read it back and report the effect.",
  effect: "acts",
  input: { target, text: z.string().max(100_000), append: flag, submit: flag.describe("then press Enter") },
  run: (args, { workspace, call }) =>
    workspace.acting(call, (device) => typing.typeText(device, args, workspace.config.syntax)),
});

export const goBack: Tool = defineTool({
  name: "go_back",
  description: "Go back and report the effect.",
  effect: "acts",
  input: {},
  run: (_, { workspace, call }) => workspace.acting(call, controls.goBack),
});

export const scroll: Tool = defineTool({
  name: "scroll",
  description: "Scroll one step, or until a target shows or the list ends.",
  effect: "acts",
  input: {
    direction: z.enum(["down", "up", "left", "right"]).optional().describe("where the content to reveal is"),
    target: z.string().optional().describe("the list"),
    until: z.string().optional(),
  },
  run: (args, { workspace, call }) =>
    workspace.acting(call, (device) => scrolling.scroll(device, args, workspace.config.syntax)),
});

export const waitFor: Tool = defineTool({
  name: "wait_for",
  description: "Wait until a target is present, absent or enabled.",
  effect: "reads",
  input: {
    target,
    state: z.enum(["present", "absent", "enabled"]).optional(),
    timeout_seconds: z.number().min(0).optional().describe("default 10, at most 40"),
  },
  run: (args, { workspace, call }) =>
    workspace.reading(call, (surface) => waiting.waitFor(surface, call, args, workspace.config.syntax)),
});

export const controlDevice: Tool = defineTool({
  name: "control_device",
  description: "Control the device and report the effect.",
  effect: "acts",
  input: {
    action: z.enum([...DEVICE_ACTIONS, "switch_context"]),
    value: z.string().max(10_000).optional().describe("key name, URL, app id, portrait/landscape or context"),
  },
  run: ({ action, value }, { workspace, call }) =>
    action === "switch_context"
      ? workspace.acting(call, (device) => controls.switchContext(device, value), false)
      : workspace.acting(call, (device) => controls.control(device, action, value)),
});
