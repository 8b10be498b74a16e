// The worker's half of `run`: records while the main thread runs the tests (supervisor/supervise.ts), and then reports.
// Each step is guarded by itself, so that a fault in one, such as the HTML, still leaves the others, such as the patch.
import type { Config } from "../../core/config.ts";
import { Passwords } from "../../core/passwords.ts";
import { redact } from "../../core/redact.ts";
import { storeResults } from "../../recorder/junit/stored.ts";
import { Recorder } from "../../recorder/recorder.ts";
import { installReporters } from "../../recorder/reporters/install.ts";
import { RecordFolder } from "../../recorder/trace/folder.ts";
import { findKey } from "../../recorder/trace/subject.ts";
import { assembleReport } from "../../report/build/assemble.ts";
import { problemLines } from "../../report/text/recorder/run.ts";
import { summaryText } from "../../report/text/recorder/summary.ts";
import { log, printError, type Run } from "../command.ts";
import { ignoreInGit, removeOutputs, whileLocked } from "../run/folder.ts";
import {
  applyLine,
  type HealedFind,
  showPath,
  wordHealedRun,
  wordNoSession,
  wordUnseenFailure,
} from "../run/messages.ts";
import { Problems } from "../run/problems.ts";
import { addWarning, maskPatches, removeBaselinesOfFailures, reviewRun, writeOutput } from "../run/report.ts";
import { readFileVersions, readNewResults } from "../run/results.ts";
import { type RunPaths, runPaths } from "../run_paths.ts";
import { surviveOwnFaults } from "../survive.ts";

/** A run whose command has ended. */
interface EndedRun extends RunPaths {
  id: string;
  /** The command's exit status. */
  status: number;
  config: Config;
  passwords: Passwords;
  problems: Problems;
}

/** Writes the report and the patch, and prints the summary. Resolves to the command that applies the patch, if any. */
async function report(ended: EndedRun): Promise<string | undefined> {
  const { id, status, record, tests, junit, config, passwords, problems } = ended;
  const folder = new RecordFolder(record);
  const review = await reviewRun(folder, id, config.build ?? config.ciBuild);
  const exact = await assembleReport(review, { tests, syntax: config.syntax });
  // A healed find stops no test, so it does not explain why the command failed.
  const isUnseen = status !== 0 && review.attempts.length > 0 && exact.groups.every(({ isHealed }) => isHealed);
  const unseen = isUnseen ? wordUnseenFailure(status, review.tests !== undefined) : undefined;
  const masked = maskPatches(unseen ? addWarning(exact, unseen) : exact, passwords);
  const patch = await problems.guard("the patch", () => writeOutput(record, "patch", exact));
  await problems.guard("the Markdown report", () => writeOutput(record, "markdown", masked));
  const html = await problems.guard("the HTML report", () => writeOutput(record, "html", masked));
  if (junit.length > 0) await problems.guard("the baselines", () => removeBaselinesOfFailures(folder, review));

  const apply = patch && applyLine(patch, exact.applyCommand);
  log(summaryText(masked));
  for (const line of problemLines(exact.problems().filter((problem) => problems.isNew(problem)))) log(line);
  if (html) log(`Report: ${showPath(html)}`);
  if (apply) log(`Patch: ${apply}`);
  if (unseen) printError(unseen);
  return apply;
}

export const run: Run = async (invocation) => {
  using _ = surviveOwnFaults();
  const { flags, config } = invocation;
  const supervisor = invocation.supervisor!;
  const paths = runPaths(invocation);
  const { record, junit } = paths;
  const problems = new Problems();
  const passwords = new Passwords();
  const heals = new Map<string, HealedFind>();

  await ignoreInGit(record);
  await removeOutputs(record);
  const oldResults = await readFileVersions(junit);
  const recorder = new Recorder(config.url, 0, {
    folder: record,
    build: config.build ?? config.ciBuild,
    heal: Boolean(flags.heal),
    forward: supervisor.userProxies,
    passwords,
    onProblem: (problem) => problems.print(problem),
    // The report is made from the folder, so no failure needs to be kept in memory.
    onAttempt() {},
    onHeal(locator, repair) {
      supervisor.noteHeal();
      heals.set(findKey(locator), { locator, repair });
    },
  });
  const url = recorder.listen();
  await recorder.startRun();
  const id = recorder.writer!.start();
  const hasReporters = await installReporters(record).then(() => true, () => false);

  const { status, hasRun } = await supervisor.runTests({ url, hasReporters });
  await problems.guard("the last screens", () => recorder.stop());
  if (!hasRun) return 0;

  // The command may have removed the folder, as `mvn clean` does.
  await ignoreInGit(record);
  const folder = new RecordFolder(record);
  const isStored = await folder.readHead(id).catch(() => undefined) !== undefined;
  if (isStored && junit.length > 0) {
    await problems.guard("--junit", async () => {
      await storeResults(folder, id, await readNewResults(junit, oldResults), (text) => redact(text, passwords));
    });
  }
  const apply = await whileLocked(record, async () => {
    for (const path of await removeOutputs(record)) {
      log(`${showPath(path)} is from an earlier run, and cannot be removed.`);
    }
    if (!isStored) return void log("There is no report, because this run is not in the record folder.");
    return await problems.guard("the report", () => report({ ...paths, id, status, config, passwords, problems }));
  });
  if (recorder.sessionCount === 0) printError(wordNoSession(recorder.traffic));
  if (heals.size > 0) printError(wordHealedRun([...heals.values()], apply));
  return 0;
};
