import { usageError } from "../../core/errors.ts";
import { type Review, reviewBuild } from "../../recorder/analyze/review.ts";
import { readJUnit } from "../../recorder/junit/read.ts";
import { requireBuild } from "../../recorder/trace/builds.ts";
import { RecordFolder } from "../../recorder/trace/folder.ts";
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

async function readReview(invocation: Invocation): Promise<Review> {
  const { flags, config: { build } } = invocation;
  const { folders: paths, junit } = reportPaths(invocation);
  if (paths.length === 0) {
    throw usageError("report needs a FOLDER, the one that was given to --record; a JUnit report follows --junit");
  }
  const folders = await Promise.all(paths.map(RecordFolder.open));
  const suites = junit.length > 0 ? await readJUnit(junit) : undefined;
  return await reviewBuild(await requireBuild(folders, { run: flags.run, build }), folders, suites);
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
  const text = await REPORT_FORMATS[format](report);
  // A page has its own escapes, so it is written as it is.
  await print(format === "html" ? new TextEncoder().encode(`${text}\n`) : text);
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
