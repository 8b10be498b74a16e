import { z } from "zod";
import { waitAtMost } from "../../core/clock.ts";
import { UserError } from "../../core/errors.ts";
import { oneLine, plural } from "../../core/text.ts";
import type { Workspace } from "../../session/focus.ts";
import type { Failure } from "../../recorder/store/records.ts";
import type { Recorder } from "../../recorder/recorder.ts";
import type { Explanation } from "../../report/text/record.ts";
import { defineTool, type Reply, type Tool } from "../tool.ts";

/** Loaded on first use, so that listing the tool costs no start-up time. */
const loadReport = () => import("../../report/text/record.ts");
const FLUSH_MS = 15_000;

function ago({ at }: Failure, now: number): string {
  const seconds = Math.max(0, Math.round((now - at) / 1000));
  return seconds < 120 ? `${seconds} s ago` : `${Math.round(seconds / 60)} min ago`;
}

async function list(records: Failure[], recorder: Recorder, url: string): Promise<Reply> {
  const { failures, sessionCount, server } = recorder;
  if (records.length === 0) {
    const seen = sessionCount === 0 ? "no test has come through" : `${plural(sessionCount, "session")} came through`;
    return {
      lines: [`Nothing is recorded: ${seen}. ${url} forwards to ${server.address}.`],
      next: `run the test with its server URL set to ${url}, then call get_test_failures again`,
    };
  }
  const { headline, sessionOf } = await loadReport();
  const dropped = failures.evicted > 0 ? ` (${failures.evicted} more were dropped for room)` : "";
  return {
    head: [`${plural(records.length, "record")}${dropped}, likely failures first, then newest first:`],
    lines: records.map((record, i) =>
      `${i + 1}. ${headline(record)}\n   ${ago(record, recorder.clock.date())}, session ${sessionOf(record)}`
    ),
    next: "call get_test_failures with an index for the cause and the screen",
  };
}

function nextStep({ kind }: Failure, { hasScreen, finding }: Explanation): string {
  if (!hasScreen) return "run the test again, or pause it there and call connect_to_session";
  if (kind === "miss" && finding?.closest.length) {
    return "put the locator of the element you meant in the test, unchanged; get_page_source shows this whole screen";
  }
  return "call get_page_source or screenshot, which now show this recorded screen";
}

async function open(failure: Failure, workspace: Workspace): Promise<Reply> {
  const { explain } = await loadReport();
  const screenshot = failure.capture?.screenshot;
  const time = new Date(failure.at).toTimeString().slice(0, 8);
  const label = `Recorded screen (${time}, session ${oneLine(failure.sessionId, 8)}), not live.`;
  const explanation = await explain(
    failure,
    (screen) => workspace.show({ label, screen, screenshot: () => Promise.resolve(screenshot) }).read(),
    workspace.config.syntax,
  );
  return {
    head: explanation.hasScreen ? [`${label} Reading tools use it until connect_to_session.`] : [],
    lines: explanation.lines,
    next: nextStep(failure, explanation),
  };
}

export function getTestFailures(loading: Promise<Recorder>): Tool {
  /** The index that follows a listing means that listing, even if a record has come in between. */
  let listed: Failure[] = [];
  return defineTool({
    name: "get_test_failures",
    description: "Why a test failed, even after it quit. Lists records; index diagnoses one and opens its screen.",
    effect: "reads",
    input: { index: z.number().int().min(1).optional() },
    async run({ index }, { workspace, call }) {
      const recorder = await loading;
      // Says why nothing is being recorded, or takes a port that has come free since the start.
      const url = recorder.listen();
      const isListed = index !== undefined && index <= listed.length;
      if (!isListed) await waitAtMost(FLUSH_MS, recorder.flush(), call);
      const records = isListed ? listed : recorder.failures.list();
      if (index === undefined) return await list(listed = records, recorder, url);
      listed = [];
      if (index <= records.length) return await open(records[index - 1], workspace);
      throw new UserError(
        `There is no record ${index}: the recorder holds ${plural(records.length, "record")}`,
        "call get_test_failures with no index",
      );
    },
  });
}
