import { z } from "zod";
import { executeScript } from "../../actions/execute.ts";
import { recordAction } from "../../actions/steps/record.ts";
import { executeReply } from "../../report/text/actions/action.ts";
import { defineTool, type Tool } from "../tool.ts";

const MAX_SCRIPT_CHARS = 100_000;

/** A model may pass the JSON value itself in place of its text. */
const jsonText = z.preprocess((value) => typeof value === "string" ? value : JSON.stringify(value), z.string());

export const executeTool: Tool = defineTool({
  name: "execute",
  description: "Run a mobile: command, or JavaScript on a page. Only on a session we created.",
  effect: "acts",
  input: { script: z.string().min(1).max(MAX_SCRIPT_CHARS), args: jsonText.optional().describe("JSON object or list") },
  run: ({ script, args }, { config, focus, call }) =>
    focus.acting(
      call,
      async (device) => executeReply(await recordAction(device, executeScript(device, script, args)), config.maxChars),
    ),
});
