// The implementation of get_test_failures. It is imported on the tool's first call.
import { waitAtMost } from "../../core/clock.ts";
import { type Coded, usageError, UserError } from "../../core/errors.ts";
import { escapeInvisible, plural } from "../../core/text.ts";
import { reviewBuild, type Reviewed } from "../../recorder/analyze/review.ts";
import { profileTime } from "../../recorder/analyze/time.ts";
import { explainRecord } from "../../recorder/diagnose/explain.ts";
import { listFailures, type Listing } from "../../recorder/listing.ts";
import type { Recorder } from "../../recorder/recorder.ts";
import { assembleCauses, assembleReport } from "../../report/build/assemble.ts";
import { chooseListed, listingLines } from "../../report/text/recorder/listing.ts";
import { detailLines, stepAfterRecord } from "../../report/text/recorder/record.ts";
import { failureText, failureTitle, problemLines } from "../../report/text/recorder/run.ts";
import { timeProfileLines } from "../../report/text/recorder/time.ts";
import { timelineLines } from "../../report/text/recorder/timeline.ts";
import { originLine } from "../../report/text/session/session.ts";
import type { Reply } from "../../report/text/wording.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Origin } from "../../session/problems.ts";
import type { ToolContext } from "../tool.ts";

const FLUSH_MS = 15_000;

async function listLogFailures(tests: string, log: string): Promise<Listing> {
  const { pathInside, shownPath } = await import("../../audit/files.ts");
  const { readLogs } = await import("../../recorder/log/read.ts");
  const build = await readLogs([shownPath(pathInside(tests, log))]);
  return { review: await reviewBuild(build, []), dropped: 0, problems: [] };
}

export class FailureBrowser {
  /** The last listing. An index refers to this list until the next listing, even if more has been recorded since. */
  #listed: Reviewed[] = [];
  /** The log from which the last listing was made, as the caller named it. */
  #listedLog?: string;

  constructor(readonly recorder?: Recorder) {}

  async list(context: ToolContext, log?: string): Promise<Reply> {
    const { config: { tests, syntax }, call } = context;
    const listing = await this.#load(context, log);
    const { review, isFromMemory, problems } = listing;
    const report = await (isFromMemory ? assembleCauses : assembleReport)(review, { tests, syntax, call });
    this.#listed = chooseListed(review.failures, report.groups);
    this.#listedLog = log;
    const lines = await listingLines(report, this.#listed, listing, call.clock.date());
    const allProblems = new Map([...problems, ...report.problems()].map((each) => [JSON.stringify(each), each]));
    const head = problemLines(allProblems.values().filter(({ code }) => code !== "no_sessions"));
    if (this.#listed.length === 0 && !report.time?.totalMs && log === undefined) {
      return { head, ...this.#explainEmptyListing(context, listing) };
    }
    const next = this.#listed.length > 0
      ? "call get_test_failures with an index for the cause and the screen, or with test (a name or an id) for its timeline"
      : "call get_test_failures with time for the whole time profile";
    return { head, lines, next };
  }

  async showTimeline(test: string, context: ToolContext, log?: string): Promise<Reply> {
    const { review } = await this.#load(context, log);
    return { lines: await timelineLines(await assembleCauses(review, { syntax: context.config.syntax }), test) };
  }

  async showTime(context: ToolContext, log?: string): Promise<Reply> {
    const { review, isFromMemory } = await this.#load(context, log);
    if (isFromMemory) {
      throw usageError(
        "The time profile needs a whole recorded run",
        "start this server with --record FOLDER, and run the tests",
      );
    }
    return { head: problemLines(review.problems), lines: timeProfileLines(await profileTime(review)) };
  }

  async open(index: number, context: ToolContext, log = this.#listedLog): Promise<Reply> {
    const { config, focus } = context;
    if (log !== this.#listedLog || this.#listed.length === 0) await this.list(context, log);
    const isListed = index <= this.#listed.length;
    const { review: { failures, baselines } } = await this.#load(context, log, !isListed);
    const known = new Set(this.#listed.map(({ recorded }) => recorded.id));
    const newer = chooseListed(failures).filter(({ recorded }) => !known.has(recorded.id));
    if (!isListed) this.#listed.push(...newer);
    const failure = this.#listed[index - 1];
    if (!failure) {
      throw usageError(
        `There is no record ${index}: the list holds ${plural(this.#listed.length, "record")}`,
        "call get_test_failures with no index",
      );
    }
    const { recorded, attempt } = failure;
    const origin: Origin = { kind: "record", at: recorded.record.at, sessionId: recorded.record.session.id };
    const bytes = await recorded.screenshot();
    const viewOf = (screen: Screen) => focus.show({ origin, screen, screenshot: () => Promise.resolve(bytes) }).read();
    const explanation = await explainRecord(recorded, { baselines, failure: attempt.failure, viewOf });
    const lastListedAt = Math.max(...this.#listed.map((each) => each.recorded.record.at));
    const newerCount = newer.filter((each) => each.recorded.record.at >= lastListedAt).length;
    const stale = `Note: This is record ${index} of the last listing, which lacks ${
      plural(newerCount, "newer record")
    }.`;
    return {
      head: [
        ...explanation.view ? [`${originLine(origin)} Reading tools use it until connect_to_session.`] : [],
        ...isListed && newerCount > 0 ? [stale] : [],
      ],
      lines: [
        failureTitle(failure),
        ...failureText(attempt) ? [`The test said: ${failureText(attempt)}`] : [],
        ...detailLines(explanation, config.syntax),
      ],
      next: stepAfterRecord(explanation),
    };
  }

  async #load({ config, call }: ToolContext, log?: string, shouldFlush = true): Promise<Listing> {
    if (log !== undefined) return await listLogFailures(config.tests!, log);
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
    if (refusal && listing.review.failures.length === 0) throw refusal;
    const refusals: Coded[] = refusal ? [refusal.problem] : [];
    return { ...listing, problems: [...refusals, ...listing.problems] };
  }

  #explainEmptyListing({ config: { record } }: ToolContext, { review, isFromMemory }: Listing): Reply {
    const { recorder } = this;
    if (recorder) {
      const { sessionCount, server } = recorder;
      const url = recorder.listen();
      const seen = sessionCount === 0 ? "no test has come through" : `${plural(sessionCount, "session")} came through`;
      return {
        lines: [`Nothing is recorded: ${seen}. ${url} forwards to ${server.address}.`],
        next: `run the test with its server URL set to ${url}, then call get_test_failures again`,
      };
    }
    if (!record) {
      return {
        lines: ["Nothing is recorded, since this server has neither --record nor --watch."],
        next: "call get_test_failures with log, the path of an Appium server log under the --tests folder",
      };
    }
    const run = isFromMemory ? "" : `run ${review.build.runs.at(-1)!.id} of `;
    return {
      lines: [`Nothing is recorded in ${run}${escapeInvisible(record)}.`],
      next: "put the record folder from CI there, or start this server with --watch PORT too and run the test",
    };
  }
}
