import { z } from "zod";
import { waitAtMost } from "../../core/clock.ts";
import { usageError } from "../../core/errors.ts";
import { plural } from "../../core/text.ts";
import { explainRecord } from "../../recorder/explain.ts";
import type { Recorder } from "../../recorder/recorder.ts";
import type { Entry } from "../../recorder/store/records.ts";
import { recordEntry, recordLines, stepAfterRecord } from "../../report/text/record.ts";
import { originLine } from "../../report/text/session.ts";
import type { Reply } from "../../report/text/wording.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Origin } from "../../session/problems.ts";
import { defineTool, type Tool, type ToolContext } from "../tool.ts";

const FLUSH_MS = 15_000;

function list(entries: Entry[], recorder: Recorder, url: string, now: number): Reply {
  const { records, sessionCount, server } = recorder;
  if (entries.length === 0) {
    const seen = sessionCount === 0 ? "no test has come through" : `${plural(sessionCount, "session")} came through`;
    return {
      lines: [`Nothing is recorded: ${seen}. ${url} forwards to ${server.address}.`],
      next: `run the test with its server URL set to ${url}, then call get_test_failures again`,
    };
  }
  const dropped = records.evicted > 0 ? ` (${records.evicted} more were dropped for room)` : "";
  return {
    head: [`${plural(entries.length, "record")}${dropped}, likely failures first, then newest first:`],
    lines: entries.map(({ record }, i) => `${i + 1}. ${recordEntry(record, now)}`),
    next: "call get_test_failures with an index for the cause and the screen",
  };
}

async function open(entry: Entry, { config, focus }: ToolContext): Promise<Reply> {
  const origin: Origin = { kind: "record", at: entry.record.at, sessionId: entry.record.session.id };
  const bytes = entry.capture?.screenshot;
  const show = (screen: Screen) => focus.show({ origin, screen, screenshot: () => Promise.resolve(bytes) }).read();
  const explanation = await explainRecord(entry, show, focus.passwords);
  return {
    head: explanation.view ? [`${originLine(origin)} Reading tools use it until connect_to_session.`] : [],
    lines: recordLines(explanation, config.syntax),
    next: stepAfterRecord(explanation),
  };
}

export function getTestFailures(loading: Promise<Recorder>): Tool {
  /** The index that follows a listing means that listing, even if a record has come in between. */
  let listed: Entry[] = [];
  return defineTool({
    name: "get_test_failures",
    description: "Why a test failed, even after it quit. Lists records; index diagnoses one and opens its screen.",
    effect: "reads",
    input: { index: z.number().int().min(1).optional() },
    async run({ index }, context) {
      const { call } = context;
      const recorder = await loading;
      // Says why nothing is being recorded, or takes a port that has come free since the start.
      const url = recorder.listen();
      const isListed = index !== undefined && index <= listed.length;
      if (!isListed) await waitAtMost(FLUSH_MS, recorder.flush(), call);
      const records = isListed ? listed : recorder.records.list();
      if (index === undefined) return list(listed = records, recorder, url, call.clock.date());
      listed = [];
      if (index <= records.length) return await open(records[index - 1], context);
      throw usageError(
        `There is no record ${index}: the recorder holds ${plural(records.length, "record")}`,
        "call get_test_failures with no index",
      );
    },
  });
}
