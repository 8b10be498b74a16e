// The worker's half of `run`: records while the main thread runs the tests (supervisor/supervise.ts), and then reports.
// Each step is guarded by itself, so that a fault in one, such as the HTML, still leaves the others, such as the patch.
import { type Coded, messageOf, UserError } from "../../core/errors.ts";
import { oneLine } from "../../core/text.ts";
import { type Heal, listHeals } from "../../recorder/analyze/heals.ts";
import { storeResults } from "../../recorder/junit/stored.ts";
import { Recorder } from "../../recorder/recorder.ts";
import { installReporters } from "../../recorder/reporters/install.ts";
import { RecordFolder } from "../../recorder/trace/folder.ts";
import { findKey } from "../../recorder/trace/subject.ts";
import { assembleReport } from "../../report/build/assemble.ts";
import { wordCommandProblem } from "../../report/text/problems/command_line.ts";
import { problemLines } from "../../report/text/recorder/run.ts";
import { summaryText } from "../../report/text/recorder/summary.ts";
import { type Invocation, log, printError, type Run } from "../command.ts";
import { ignoreInGit, removeOutputs, whileLocked } from "../run/folder.ts";
import { applyLine, showPath, wordHealedRun, wordNoSession } from "../run/messages.ts";
import { removeBaselinesOfFailures, reviewRun, writeOutput } from "../run/report.ts";
import { readFileVersions, readNewResults } from "../run/results.ts";
import { runPaths } from "../run_paths.ts";
import { surviveOwnFaults } from "../survive.ts";

/** Prints each kind of problem once. */
class Problems {
  readonly printed = new Set<string>(["no_sessions"]);

  print(problem: Coded): void {
    if (problem.code === "bad_usage" || !this.printed.has(problem.code)) printError(wordCommandProblem(problem));
    this.printed.add(problem.code);
  }

  /** Resolves to undefined if `step` fails. `what` names the step's product, such as "the patch". */
  async guard<T>(what: string, step: () => Promise<T>): Promise<T | undefined> {
    try {
      return await step();
    } catch (error) {
      if (error instanceof UserError) this.print(error.problem);
      else log(`mcp-appium had an internal error with ${what}: ${oneLine(messageOf(error))}`);
    }
  }
}

/** Writes the report and the patch, and prints the summary. Resolves to the command that applies the patch, if any. */
async function report(invocation: Invocation, runId: string, problems: Problems): Promise<string | undefined> {
  const { config: { build, ciBuild, syntax } } = invocation;
  const { record, tests, junit } = runPaths(invocation);
  const folder = new RecordFolder(record);
  const review = await reviewRun(folder, runId, build ?? ciBuild);
  const assembled = await assembleReport(review, { tests, syntax });
  const patch = await problems.guard("the patch", () => writeOutput(record, "patch", assembled));
  await problems.guard("the Markdown report", () => writeOutput(record, "markdown", assembled));
  const html = await problems.guard("the HTML report", () => writeOutput(record, "html", assembled));
  if (junit.length > 0) await problems.guard("the baselines", () => removeBaselinesOfFailures(folder, review));

  const apply = patch && applyLine(patch, assembled.applyCommand);
  log(summaryText(assembled));
  for (const line of problemLines(assembled.problems().filter(({ code }) => !problems.printed.has(code)))) log(line);
  if (html) log(`Report: ${showPath(html)}`);
  if (apply) log(`Patch: ${apply}`);
  return apply;
}

export const run: Run = async (invocation) => {
  using _ = surviveOwnFaults();
  const { flags, config } = invocation;
  const supervisor = invocation.supervisor!;
  const { record, junit } = runPaths(invocation);
  const problems = new Problems();
  const heals = new Map<string, Pick<Heal, "locator" | "repair">>();

  await ignoreInGit(record);
  await removeOutputs(record);
  const oldResults = await readFileVersions(junit);
  const recorder = new Recorder(config.url, 0, {
    folder: record,
    build: config.build ?? config.ciBuild,
    heal: Boolean(flags.heal),
    forward: supervisor.userProxies,
    onProblem: (problem) => problems.print(problem),
    onAttempt(attempt) {
      for (const { locator, repair } of listHeals([attempt])) {
        supervisor.noteHeal();
        heals.set(findKey(locator), { locator, repair });
      }
    },
  });
  const url = recorder.listen();
  await recorder.startRun();
  const runId = recorder.writer!.start();
  const hasReporters = await installReporters(record).then(() => true, () => false);

  const { hasRun } = await supervisor.runTests({ url, hasReporters });
  await problems.guard("the last screens", () => recorder.stop());
  if (!hasRun) return 0;

  // The command may have removed the folder, as `mvn clean` does.
  await ignoreInGit(record);
  const folder = new RecordFolder(record);
  const isStored = await folder.readHead(runId).catch(() => undefined) !== undefined;
  if (isStored && junit.length > 0) {
    await problems.guard(
      "--junit",
      async () => await storeResults(folder, runId, await readNewResults(junit, oldResults)),
    );
  }
  const apply = await whileLocked(record, async () => {
    for (const path of await removeOutputs(record)) {
      log(`${showPath(path)} is from an earlier run, and cannot be removed.`);
    }
    if (isStored) return await problems.guard("the report", () => report(invocation, runId, problems));
    log("There is no report, because this run is not in the record folder.");
  });
  if (recorder.sessionCount === 0) printError(wordNoSession(recorder.traffic));
  if (heals.size > 0) printError(wordHealedRun([...heals.values()], apply));
  return 0;
};
