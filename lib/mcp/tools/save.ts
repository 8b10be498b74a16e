import { z } from "zod";
import { quote } from "../../core/text.ts";
import { savedLines } from "../../report/text/screen/saved.ts";
import { defineTool, type Tool } from "../tool.ts";

export const saveScreenTool: Tool = defineTool({
  name: "save_screen",
  description: "Keep this screen, for saved or baseline later.",
  effect: "writes",
  input: { name: z.string().max(1000) },
  async run({ name: given }, { config, focus, call }) {
    const { saveScreen, screenName } = await import("../../recorder/saved.ts");
    const name = screenName(given);
    return await focus.reading(call, async (surface) => ({
      lines: savedLines(await saveScreen(config.record!, name, (await surface.read()).screen, surface)),
      next: `pass ${quote(name)} as baseline to check_locators, or as saved to connect_to_session`,
    }));
  },
});
