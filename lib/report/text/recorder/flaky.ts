// The flaky part of a report: each flaky test, where its attempts part, and why its failed attempt failed.
import { indent, oneLine } from "../../../core/text.ts";
import type { BuildReport } from "../../build/model.ts";
import { divergenceText, flakyFindText, flakyReasonText } from "./history.ts";

export interface FlakyEntry {
  heading: string;
  details: string[];
}

export function countFlaky({ history }: BuildReport): number {
  return history ? history.flaky.length + history.flakyFinds.length : 0;
}

/** The first `max` entries. Only these are explained. */
export async function listFlakyEntries(
  { history, review, summarize }: BuildReport,
  max: number,
): Promise<FlakyEntry[]> {
  const entries: FlakyEntry[] = [];
  for (const flaky of history?.flaky.slice(0, max) ?? []) {
    const { test, divergence } = flaky;
    // The cause of a test that stayed failed is already in its group.
    const failure = test.outcome === "flaky"
      ? review.failures.find((each) => each.test === test && !each.recorded.record.healedBy)
      : undefined;
    const summary = failure && await summarize(failure);
    entries.push({
      heading: `${oneLine(test.name, 200)}: ${flakyReasonText(flaky)}`,
      details: [
        ...summary ? [`First attempt: ${summary.title}; ${summary.cause}`] : [],
        ...divergence ? [divergenceText(divergence)] : [],
      ],
    });
  }
  const finds = history?.flakyFinds.slice(0, max - entries.length) ?? [];
  return [...entries, ...finds.map((find) => ({ heading: flakyFindText(find), details: [] }))];
}

export async function flakySection(report: BuildReport, max = 5): Promise<string[]> {
  const count = countFlaky(report);
  if (count === 0) return [];
  if (max === 0) return [`Flaky: ${count}, which --json lists`];
  const entries = await listFlakyEntries(report, max);
  const lines = entries.flatMap(({ heading, details }) => [heading, ...details.map(indent)]);
  const cut = count > entries.length ? `; the first ${entries.length} below, and all in the JSON report` : "";
  return [`Flaky (${count}${cut}):`, ...lines.map(indent)];
}
