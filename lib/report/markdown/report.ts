// A build's report as Markdown, for a job summary or a comment on a pull request.
import type { BuildReport } from "../build/model.ts";
import { causesText, groupHeading, listGroupFacts } from "../text/recorder/groups.ts";
import { tallyText } from "../text/recorder/run.ts";
import { escapeMarkdown } from "./escape.ts";

export function reportMarkdown({ review, groups }: BuildReport): Promise<string> {
  const blocks = [`## Appium tests: ${tallyText(review)}`];
  if (groups.length > 0) blocks.push(`### What broke (${causesText(groups)})`);
  for (const [i, group] of groups.slice(0, 20).entries()) {
    blocks.push(
      `#### ${i + 1}. ${escapeMarkdown(groupHeading(group))}`,
      listGroupFacts(group).map(([label, text]) => `- **${label}:** ${escapeMarkdown(text)}`).join("\n"),
    );
  }
  return Promise.resolve(blocks.join("\n\n"));
}
