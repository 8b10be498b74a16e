import { z } from "zod";
import { withoutSecrets } from "../../actions/steps/secrets.ts";
import { usageError } from "../../core/errors.ts";
import { SYNTAXES } from "../../core/locator.ts";
import { History } from "../../session/history/history.ts";
import { defineTool, flag, page, type Tool } from "../tool.ts";

export const getSteps: Tool = defineTool({
  name: "get_steps",
  description: "Your actions as run_steps lines, or as test code.",
  effect: "reads",
  input: {
    syntax: z.enum([...SYNTAXES, "steps"]).optional(),
    from: z.number().int().min(1).optional(),
    reset: flag.describe("then start anew"),
    page,
  },
  async run({ syntax: asked, from, reset }, { config, focus }) {
    const { stepsReply } = await import("../../report/text/actions/history.ts");
    const history = focus.latestSession?.history ?? new History();
    if (from !== undefined && from > history.next) {
      throw usageError(`There is no step ${from}: ${history.next - 1} are recorded`, "give a lower number, or none");
    }
    const safe = withoutSecrets(history.range(from), focus.passwords, focus.secretNumbers);
    if (reset) history.reset();
    const syntax = asked ?? config.syntax;
    return stepsReply(safe, syntax === "steps" ? undefined : syntax, reset ? history.next : undefined);
  },
});

export const runStepsTool: Tool = defineTool({
  name: "run_steps",
  description: 'Run lines until one fails: tap "Sign in", type e4 "Ada", wait "~done", scroll until "x", back.',
  effect: "acts",
  input: { steps: z.array(z.string()) },
  async run({ steps: lines }, { config, focus, call }) {
    const { findBadLocators, MAX_LINES, readSteps, runSteps } = await import("../../actions/steps/run.ts");
    const { badLinesMessage, runReply } = await import("../../report/text/actions/run.ts");
    if (lines.length > MAX_LINES) {
      throw usageError(
        `No step was sent: the list has ${lines.length} lines, and the limit is ${MAX_LINES}`,
        "send it in several calls",
      );
    }
    const { steps, badLines } = readSteps(lines, focus.secretNumbers);
    if (badLines.length > 0) throw usageError(...badLinesMessage(badLines));
    if (steps.length === 0) throw usageError("The list has no step", 'give lines such as tap "Sign in"');
    const badLocators = await findBadLocators(focus, call, steps);
    if (badLocators.length > 0) throw usageError(...badLinesMessage(badLocators));
    const run = await runSteps(focus, call, steps);
    const reply = runReply(run, config.maxChars, config.syntax);
    if (run.stop && run.stop.reason !== "no_time") throw usageError(reply.lines.join("\n"), reply.next);
    return reply;
  },
});
