import { z } from "zod";
import { historyOf } from "../../actions/steps/history.ts";
import { withoutSecrets } from "../../actions/steps/secrets.ts";
import { SYNTAXES } from "../../core/locator.ts";
import { defineTool, page, type Tool } from "../tool.ts";

export const getSteps: Tool = defineTool({
  name: "get_steps",
  description: "Your actions so far, each with a locator that proves its result. With syntax: as code.",
  effect: "reads",
  input: { syntax: z.enum(SYNTAXES).optional(), page },
  async run({ syntax }, { config, focus: { latestSession: session, passwords } }) {
    const { stepsReply } = await import("../../report/text/actions/history.ts");
    const history = session ? historyOf(session) : { steps: [], dropped: 0, idle: 0 };
    return stepsReply(withoutSecrets(history.steps, passwords), history, syntax ?? config.syntax);
  },
});
