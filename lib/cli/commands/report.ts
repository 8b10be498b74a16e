import { usageError } from "../../core/errors.ts";
import { explainRecord } from "../../recorder/diagnose/explain.ts";
import { readJUnit } from "../../recorder/junit/read.ts";
import { Baselines } from "../../recorder/memory/baseline.ts";
import { reviewRun } from "../../recorder/review.ts";
import { RecordFolder } from "../../recorder/store/folder.ts";
import { type Explain, problemLines, reportJson, reportText } from "../../report/text/recorder/run.ts";
import { print, type Run } from "../command.ts";
import { chooseFormat } from "../format.ts";
import { reportPaths } from "../report_paths.ts";

export const run: Run = async (invocation) => {
  const { flags, config: { syntax } } = invocation;
  const { folders, junit } = reportPaths(invocation);
  if (folders.length !== 1) {
    throw usageError("report takes one FOLDER, the one that was given to --record; a JUnit report follows --junit");
  }
  const format = chooseFormat(flags, ["text", "json", "html"]);
  const folder = await RecordFolder.open(folders[0]);
  const baselines = new Baselines(folder);
  const suites = junit.length > 0 ? await readJUnit(junit) : undefined;
  const review = await reviewRun(await folder.chosenRun(flags.run), baselines, suites);
  const explain: Explain = (recorded) => explainRecord(recorded, { baselines });
  const problems = () => [...folder.flaws.values(), ...review.problems];

  if (format === "html") {
    const { reportHtml } = await import("../../report/html/page.ts");
    await print(await reportHtml(review, explain, problems, syntax));
  } else await print(await (format === "json" ? reportJson : reportText)(review, explain, syntax));
  for (const line of problemLines(problems())) console.error(line);
  return 0;
};
