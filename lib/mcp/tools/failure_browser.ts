// The implementation of get_test_failures. It is imported on the tool's first call.
import { waitAtMost } from "../../core/clock.ts";
import { type Coded, usageError, UserError } from "../../core/errors.ts";
import { escapeInvisible, plural } from "../../core/text.ts";
import { explainRecord } from "../../recorder/diagnose/explain.ts";
import { listFailures, type Listing } from "../../recorder/listing.ts";
import type { Recorded } from "../../recorder/analyze/record.ts";
import type { Recorder } from "../../recorder/recorder.ts";
import { detailLines, headline, recordEntry, stepAfterRecord } from "../../report/text/recorder/record.ts";
import { problemLines } from "../../report/text/recorder/run.ts";
import { originLine } from "../../report/text/session/session.ts";
import type { Reply } from "../../report/text/wording.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Origin } from "../../session/problems.ts";
import type { ToolContext } from "../tool.ts";

const FLUSH_MS = 15_000;

export class FailureBrowser {
  /** The last listing. An index refers to this list until the next listing, even if more has been recorded since. */
  #listed: Recorded[] = [];

  constructor(readonly recorder?: Recorder) {}

  async list(context: ToolContext): Promise<Reply> {
    const { failures, review, dropped, problems } = await this.#loadListing(context, true);
    const records = failures.map(({ recorded }) => recorded);
    const runId = review?.build.runs.at(-1)?.id;
    this.#listed = records;
    const warnings = problemLines(problems);
    if (records.length === 0) return { head: warnings, ...this.#explainEmptyListing(context, runId) };
    const more = dropped === 0
      ? ""
      : runId
      ? ` (the report command has ${dropped} more)`
      : ` (${dropped} more were dropped for lack of space)`;
    const count = `${plural(records.length, "record")}${runId ? ` of run ${runId}` : ""}${more}`;
    return {
      head: [...warnings, `${count}, likely failures first, then newest first:`],
      lines: records.map(({ record }, i) => `${i + 1}. ${recordEntry(record, context.call.clock.date())}`),
      next: "call get_test_failures with an index for the cause and the screen",
    };
  }

  async open(index: number, context: ToolContext): Promise<Reply> {
    const { config, focus } = context;
    const isListed = index <= this.#listed.length;
    const { failures, baselines } = await this.#loadListing(context, !isListed);
    const records = failures.map(({ recorded }) => recorded);
    const known = new Set(this.#listed.map(({ id }) => id));
    const newer = records.filter(({ id }) => !known.has(id));
    if (!isListed) this.#listed.push(...newer);
    const recorded = this.#listed[index - 1];
    if (!recorded) {
      throw usageError(
        `There is no record ${index}: the list holds ${plural(this.#listed.length, "record")}`,
        "call get_test_failures with no index",
      );
    }
    const origin: Origin = { kind: "record", at: recorded.record.at, sessionId: recorded.record.session.id };
    const bytes = await recorded.screenshot();
    const viewOf = (screen: Screen) => focus.show({ origin, screen, screenshot: () => Promise.resolve(bytes) }).read();
    const explanation = await explainRecord(recorded, { baselines, viewOf });
    const stale = `Note: This is record ${index} of the last listing, which lacks ${
      plural(newer.length, "newer record")
    }.`;
    return {
      head: [
        ...explanation.view ? [`${originLine(origin)} Reading tools use it until connect_to_session.`] : [],
        ...isListed && newer.length > 0 ? [stale] : [],
      ],
      lines: [headline(explanation.record), ...detailLines(explanation, config.syntax)],
      next: stepAfterRecord(explanation),
    };
  }

  async #loadListing({ config, call }: ToolContext, shouldFlush: boolean): Promise<Listing> {
    const { recorder } = this;
    let refusal: UserError | undefined;
    try {
      recorder?.listen();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      refusal = error;
    }
    if (recorder && shouldFlush) await waitAtMost(FLUSH_MS, recorder.flush(), call);
    const listing = await listFailures(config.record, recorder);
    // The port may be taken by another recorder that writes to the same folder, so its records are still worth showing.
    if (refusal && listing.failures.length === 0) throw refusal;
    const refusals: Coded[] = refusal ? [refusal.problem] : [];
    return { ...listing, problems: [...refusals, ...listing.problems] };
  }

  #explainEmptyListing({ config }: ToolContext, runId?: string): Reply {
    const { recorder } = this;
    if (!recorder) {
      return {
        lines: [`Nothing is recorded in ${runId ? `run ${runId} of ` : ""}${escapeInvisible(config.record!)}.`],
        next: "put the record folder from CI there, or start this server with --watch PORT too and run the test",
      };
    }
    const [url, { sessionCount, server }] = [recorder.listen(), recorder];
    const seen = sessionCount === 0 ? "no test has come through" : `${plural(sessionCount, "session")} came through`;
    return {
      lines: [`Nothing is recorded: ${seen}. ${url} forwards to ${server.address}.`],
      next: `run the test with its server URL set to ${url}, then call get_test_failures again`,
    };
  }
}
