import { usageError } from "../../core/errors.ts";
import { readJUnit } from "../../recorder/junit/read.ts";
import { requireBuild } from "../../recorder/trace/builds.ts";
import { reviewBuild } from "../../recorder/analyze/review.ts";
import { RecordFolder } from "../../recorder/trace/folder.ts";
import { assembleReport } from "../../report/build/assemble.ts";
import { REPORT_FORMATS } from "../../report/build/formats.ts";
import { problemLines } from "../../report/text/recorder/run.ts";
import { print, type Run } from "../command.ts";
import { chooseFormat } from "../format.ts";
import { reportPaths } from "../report_paths.ts";

export const run: Run = async (invocation) => {
  const { flags, config: { syntax } } = invocation;
  const { folders: paths, junit } = reportPaths(invocation);
  if (paths.length === 0) {
    throw usageError("report needs a FOLDER, the one that was given to --record; a JUnit report follows --junit");
  }
  const format = chooseFormat(flags, Object.keys(REPORT_FORMATS));
  const folders = await Promise.all(paths.map(RecordFolder.open));
  const suites = junit.length > 0 ? await readJUnit(junit) : undefined;
  const review = await reviewBuild(
    await requireBuild(folders, { run: flags.run, build: invocation.config.build }),
    folders,
    suites,
  );
  const report = await assembleReport(review, { tests: invocation.config.tests, syntax });
  await print(await REPORT_FORMATS[format](report));
  for (const line of problemLines(report.problems())) console.error(line);
  return 0;
};
