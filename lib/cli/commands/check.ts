import { checkLocatorsOn } from "../../actions/check.ts";
import { decodeText, isCleanText } from "../../core/decode.ts";
import { usageError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { isSafe } from "../../locator/check.ts";
import { findingJson, findingLines, tallyLine } from "../../report/text/locators/finding.ts";
import { readFile } from "../../session/files.ts";
import { readScreenFile } from "../../session/saved.ts";
import { print, type Run } from "../command.ts";
import { printNotices, withSource } from "../source.ts";

/**
 * Reads a file that has one locator on each line. Blank lines and `# comments` are skipped. A line such as `#submit` is
 * kept, since it may be a CSS selector.
 */
async function readLocatorList(path: string): Promise<string[]> {
  const { text, clean } = decodeText(await readFile(path, "locator list", LIMITS.sourceBytes));
  const lines = text.split("\n").map((line) => line.trim()).map((line) => /^#($|#|.*\s)/.test(line) ? "" : line);
  const unreadable = clean ? -1 : lines.findIndex((line) => !isCleanText(line));
  if (unreadable >= 0) {
    throw usageError(
      `Line ${unreadable + 1} of ${path} is in an encoding other than UTF-8 or UTF-16`,
      "save the file as UTF-8",
    );
  }
  if (lines.some(Boolean)) return lines.filter(Boolean);
  throw usageError(`The locator list ${path} holds no locator`, "write one a line, as strategy=value");
}

export const run: Run = async (invocation) => {
  const { operands, flags, config: { syntax } } = invocation;
  const inputs = [...operands.slice(1), ...flags.from ? await readLocatorList(flags.from) : []];
  if (inputs.length === 0) {
    throw usageError("check needs a SOURCE and at least one locator, on the command line or in --from FILE");
  }
  const baseline = flags.baseline ? await readScreenFile(flags.baseline) : undefined;
  return await withSource(invocation, async (view, surface, call) => {
    const findings = await checkLocatorsOn(surface, view, inputs, baseline, call);
    const rows = () => findings.map((finding) => findingJson(finding, view, syntax));
    const lines = () => [...findings.flatMap((finding) => findingLines(finding, view, syntax)), tallyLine(findings)];
    printNotices(view);
    await print(flags.json ? JSON.stringify(rows()) : lines().join("\n"));
    return findings.every((finding) => flags.strict ? isSafe(finding) : finding.verdict === "unique") ? 0 : 1;
  });
};
