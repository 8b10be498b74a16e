import { usageError } from "../../core/errors.ts";
import { saveScreen, screenName } from "../../recorder/saved.ts";
import { savedLines } from "../../report/text/screen/saved.ts";
import { print, type Run } from "../command.ts";
import { printNotices, withSource } from "../source.ts";

export const run: Run = async (invocation) => {
  const { operands, config: { record } } = invocation;
  if (operands.length !== 1) throw usageError("save takes one NAME");
  if (!record) throw usageError("save writes only to the record folder", "add --record FOLDER (MCP_APPIUM_RECORD)");
  const name = screenName(operands[0]);
  return await withSource({ ...invocation, operands: ["live"] }, async (view, surface) => {
    printNotices(view);
    await print(savedLines(await saveScreen(record, name, view.screen, surface)).join("\n"));
    return 0;
  });
};
