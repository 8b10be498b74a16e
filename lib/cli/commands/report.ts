import { usageError } from "../../core/errors.ts";
import { explainRecord } from "../../recorder/diagnose/explain.ts";
import { readJUnit } from "../../recorder/junit/read.ts";
import { requireBuild } from "../../recorder/trace/builds.ts";
import { reviewBuild } from "../../recorder/analyze/review.ts";
import { RecordFolder } from "../../recorder/trace/folder.ts";
import { type Explain, problemLines, reportJson, reportText } from "../../report/text/recorder/run.ts";
import { print, type Run } from "../command.ts";
import { chooseFormat } from "../format.ts";
import { reportPaths } from "../report_paths.ts";

export const run: Run = async (invocation) => {
  const { flags, config: { syntax } } = invocation;
  const { folders: paths, junit } = reportPaths(invocation);
  if (paths.length === 0) {
    throw usageError("report needs a FOLDER, the one that was given to --record; a JUnit report follows --junit");
  }
  const format = chooseFormat(flags, ["text", "json", "html"]);
  const folders = await Promise.all(paths.map(RecordFolder.open));
  const suites = junit.length > 0 ? await readJUnit(junit) : undefined;
  const review = await reviewBuild(
    await requireBuild(folders, { run: flags.run, build: invocation.config.build }),
    folders,
    suites,
  );
  const explain: Explain = (recorded) => explainRecord(recorded, review);
  const problems = () => [...folders.flatMap(({ flaws }) => [...flaws.values()]), ...review.problems];

  if (format === "html") {
    const { reportHtml } = await import("../../report/html/page.ts");
    await print(await reportHtml(review, explain, problems, syntax));
  } else await print(await (format === "json" ? reportJson : reportText)(review, explain, syntax));
  for (const line of problemLines(problems())) console.error(line);
  return 0;
};
