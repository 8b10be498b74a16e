import { z } from "zod";
import type { NamedScreen } from "../../audit/judge/screens.ts";
import type { Call } from "../../core/call.ts";
import { UserError } from "../../core/errors.ts";
import { quote } from "../../core/text.ts";
import type { Focus } from "../../session/focus.ts";
import { defineTool, page, type Tool } from "../tool.ts";

const NEXT_STEPS = {
  patch: "make these edits, or have the user run mcp-appium audit with --format patch",
  screens: "connect_to_session and call again, or start the server with --screens or --record",
  prove: "check_locators",
  updateText: "call again with update_text",
};

/** An audit is useful without a session, so this returns undefined when there is none or its screen cannot be read. */
async function screenInFocus(focus: Focus, call: Call): Promise<NamedScreen | undefined> {
  try {
    const { screen } = await focus.reading(call, (surface) => surface.read());
    const kind = focus.saved?.origin.kind === "record" ? "failure" : "current";
    return { name: focus.saved ? "the open screen" : "the live screen", screen, kind };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
}

export const auditTests = (folder: string): Tool =>
  defineTool({
    name: "audit_tests",
    description: "Judge every locator in the test code.",
    effect: "reads",
    input: { path: z.string().optional(), update_text: z.boolean().optional(), page },
    async run({ path = ".", update_text: updateText }, { config: { screens, record }, focus, call }) {
      // The audit is imported on first use, so that it does not slow the server's start.
      const { auditSuite } = await import("../../audit/audit.ts");
      const { pathInside } = await import("../../audit/files.ts");
      const { auditReply, noticeLines } = await import("../../report/text/audit/audit.ts");
      const paths = [pathInside(folder, path)];
      const live = await screenInFocus(focus, call);
      // The record folder is made when the first test runs.
      const hasRuns = record && await Deno.stat(record).then(() => true, () => false);
      const audit = await auditSuite(paths, {
        screens,
        records: hasRuns ? [record] : [],
        live,
        updateText,
        call,
        root: folder,
      });
      const reply = auditReply(audit, await audit.plan(), NEXT_STEPS);
      const lines = [...reply.lines, ...noticeLines(audit.notices)];
      // The model cannot know in which folder its client started us.
      const start = lines.length > 0 ? [`Paths start at ${quote(Deno.cwd())}`] : [];
      return { ...reply, head: [...reply.head ?? [], ...start], lines };
    },
  });
