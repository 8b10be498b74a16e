import { z } from "zod";
import type { Recorder } from "../../recorder/recorder.ts";
import { defineTool, type Tool } from "../tool.ts";
import type { FailureBrowser } from "./failure_browser.ts";

/** `recorder` is absent when there is only a record folder to read. */
export function getTestFailures(recorder?: Promise<Recorder>): Tool {
  let browser: FailureBrowser | undefined;
  return defineTool({
    name: "get_test_failures",
    description: "Why tests failed. Lists records; index diagnoses one and opens its screen.",
    // Opening a record puts its screen in place of the session.
    effect: "attaches",
    input: { index: z.number().int().min(1).optional() },
    async run({ index }, context) {
      browser ??= new (await import("./failure_browser.ts")).FailureBrowser(await recorder);
      return await (index === undefined ? browser.list(context) : browser.open(index, context));
    },
  });
}
