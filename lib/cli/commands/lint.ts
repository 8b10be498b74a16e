import { usageError } from "../../core/errors.ts";
import { escapeInvisible } from "../../core/text.ts";
import { lintIssueJson, lintLines } from "../../report/text/audit/lint.ts";
import { lintScreen } from "../../audit/lint.ts";
import { print, type Run } from "../command.ts";
import { printNotices, withSource } from "../source.ts";

export const run: Run = async (invocation) => {
  const { operands, flags } = invocation;
  if (operands.length === 0) throw usageError('lint needs a SOURCE: a saved page source, or "live"');
  const rows: object[] = [];
  const lines: string[] = [];
  for (const source of operands) {
    await withSource({ ...invocation, operands: [source] }, (view) => {
      const flaws = lintScreen(view.screen);
      printNotices(view);
      rows.push(...flaws.map((flaw) => lintIssueJson(source, flaw, view)));
      lines.push(...lintLines(escapeInvisible(source), flaws, view));
      return Promise.resolve();
    });
  }
  await print(flags.json ? JSON.stringify(rows) : lines.join("\n"));
  return rows.length > 0 ? 1 : 0;
};
