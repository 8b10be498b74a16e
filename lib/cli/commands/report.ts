import { usageError } from "../../core/errors.ts";
import { escapeInvisible } from "../../core/text.ts";
import { type Review, reviewBuild } from "../../recorder/analyze/review.ts";
import { readJUnit } from "../../recorder/junit/read.ts";
import { requireBuild } from "../../recorder/trace/builds.ts";
import { RecordFolder } from "../../recorder/trace/folder.ts";
import type { Build } from "../../recorder/trace/model.ts";
import { assembleReport } from "../../report/build/assemble.ts";
import { REPORT_FORMATS } from "../../report/build/formats.ts";
import type { BuildReport } from "../../report/build/model.ts";
import { isLogGap, problemLines } from "../../report/text/recorder/run.ts";
import { timeProfileLines } from "../../report/text/recorder/time.ts";
import { timelineLines } from "../../report/text/recorder/timeline.ts";
import { type Invocation, log, print, type Run } from "../command.ts";
import { chooseFormat } from "../format.ts";
import type { Flags } from "../options.ts";
import { reportPaths } from "../report_paths.ts";

async function readLogBuild(logs: string[], { run }: Flags): Promise<Build> {
  if (run !== undefined) {
    throw usageError("--run chooses a run in a record folder, so it cannot be combined with --log");
  }
  for (const path of logs) {
    if (await Deno.stat(path).then(({ isDirectory }) => isDirectory, () => false)) {
      throw usageError(
        `${escapeInvisible(path)} is a folder, and --log takes files`,
        "name each log file, or leave out --log to report on a record folder",
      );
    }
  }
  return await (await import("../../recorder/log/read.ts")).readLogs(logs);
}

async function readReview(invocation: Invocation): Promise<Review> {
  const { flags, config } = invocation;
  const { folders: paths, logs, junit } = reportPaths(invocation);
  if (paths.length + logs.length === 0) {
    throw usageError(
      "report needs a FOLDER, the one that was given to --record, or --log FILE; a JUnit report follows --junit",
    );
  }
  const folders = await Promise.all(paths.map(RecordFolder.open));
  const suites = junit.length > 0 ? await readJUnit(junit) : undefined;
  const build = logs.length > 0
    ? await readLogBuild(logs, flags)
    : await requireBuild(folders, { run: flags.run, build: config.build });
  return await reviewBuild(build, folders, suites);
}

/** The parts of the report that `--timeline` and `--time` open. */
async function detailText(report: BuildReport, { timeline, time }: Flags): Promise<string> {
  const parts = [
    ...timeline === undefined ? [] : [await timelineLines(report, timeline)],
    ...time ? [timeProfileLines(report.time!)] : [],
  ];
  return parts.map((lines) => lines.join("\n")).join("\n\n");
}

async function printReport(report: BuildReport, format: string): Promise<void> {
  if (format === "patch") {
    return report.patch ? await print(report.patch) : log("The patch is empty: no failure has a sure repair.");
  }
  await print(await REPORT_FORMATS[format](report));
}

export const run: Run = async (invocation) => {
  const { flags, config: { syntax, tests } } = invocation;
  const format = chooseFormat(flags, [...Object.keys(REPORT_FORMATS), "patch"]);
  const isDetail = flags.timeline !== undefined || flags.time !== undefined;
  if (isDetail && format !== "text") {
    throw usageError(`--timeline and --time print text, so they cannot be combined with the format ${format}`);
  }
  if (format === "patch" && !tests) throw usageError("--format patch needs the test code: add --tests PATH");
  const report = await assembleReport(await readReview(invocation), { tests: isDetail ? undefined : tests, syntax });
  if (isDetail) await print(await detailText(report, flags));
  else await printReport(report, format);
  // The text report itself says what a log lacks.
  const problems = report.problems().filter((problem) => isDetail || format !== "text" || !isLogGap(problem));
  for (const line of problemLines(problems)) log(line);
  return 0;
};
