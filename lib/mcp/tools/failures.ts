import { z } from "zod";
import { usageError } from "../../core/errors.ts";
import type { Recorder } from "../../recorder/recorder.ts";
import { defineTool, flag, page, type Tool } from "../tool.ts";
import type { FailureBrowser } from "./failure_browser.ts";

const text = z.string().optional();

/** `recorder` is absent when there is nothing to record. A log can be read only under the folder `tests`. */
export function getTestFailures(recorder?: Promise<Recorder>, tests?: string): Tool {
  let browser: FailureBrowser | undefined;
  const logInput = (tests ? { log: text } : {}) as { log: typeof text };
  return defineTool({
    name: "get_test_failures",
    description: "Why tests failed, by cause. index opens one, with its screen; test: its timeline; time: a profile" +
      (tests ? "; log: read an Appium log." : "."),
    // Opening a record puts its screen in place of the session.
    effect: "attaches",
    input: { index: z.number().int().min(1).optional(), test: text, time: flag, ...logInput, page },
    async run({ index, test, time, log }, context) {
      if ([index, test, time].filter(Boolean).length > 1) {
        throw usageError("Only one of index, test and time can be given", "make one call for each");
      }
      browser ??= new (await import("./failure_browser.ts")).FailureBrowser(await recorder);
      if (index !== undefined) return await browser.open(index, context, log);
      if (test) return await browser.showTimeline(test, context, log);
      return await (time ? browser.showTime(context, log) : browser.list(context, log));
    },
  });
}
