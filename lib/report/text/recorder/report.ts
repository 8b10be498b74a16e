// A build's report as text. It says what broke and whose fault that is, what is flaky, and where the time went.
import { firstOf, indent } from "../../../core/text.ts";
import type { BuildReport } from "../../build/model.ts";
import { causesText, groupHeading, groupLines } from "./groups.ts";
import { buildName, runText, tallyText } from "./run.ts";

export function reportText({ review, groups }: BuildReport): Promise<string> {
  const lines = [`${buildName(review)}: ${tallyText(review)}`, runText(review)];
  if (groups.length > 0) lines.push("", `What broke (${causesText(groups)})`);
  for (const [i, group] of groups.entries()) {
    lines.push("", `${i + 1}. ${groupHeading(group)}`, ...firstOf(groupLines(group), 40).map(indent));
  }
  return Promise.resolve(lines.join("\n"));
}
