import { z } from "zod";
import { withoutSecrets } from "../../actions/steps/secrets.ts";
import { SYNTAXES } from "../../core/locator.ts";
import { History } from "../../session/history/history.ts";
import { defineTool, page, type Tool } from "../tool.ts";

export const getSteps: Tool = defineTool({
  name: "get_steps",
  description: "Your actions so far, each with a locator that proves its result. With syntax: as code.",
  effect: "reads",
  input: { syntax: z.enum(SYNTAXES).optional(), page },
  async run({ syntax }, { config, focus: { latestSession: session, passwords } }) {
    const { stepsReply } = await import("../../report/text/actions/history.ts");
    const history = session?.history ?? new History();
    return stepsReply(withoutSecrets(history.steps, passwords), history, syntax ?? config.syntax);
  },
});
