import { once } from "node:events";
import { messageOf, usageError } from "../../core/errors.ts";
import { escapeInvisible, indent, plural } from "../../core/text.ts";
import { explainRecord } from "../../recorder/diagnose/explain.ts";
import { Baselines } from "../../recorder/baselines/choose.ts";
import type { Attempt } from "../../recorder/analyze/attempt.ts";
import { regrade, reviewAttempt } from "../../recorder/analyze/review.ts";
import { Recorder } from "../../recorder/recorder.ts";
import { RecordFolder } from "../../recorder/trace/folder.ts";
import { wordCommandProblem } from "../../report/text/problems/command_line.ts";
import { detailLines } from "../../report/text/recorder/record.ts";
import { failureTitle } from "../../report/text/recorder/run.ts";
import { log, print, printError, type Run } from "../command.ts";
import { parseInteger } from "../options.ts";
import { surviveOwnFaults } from "../survive.ts";

export const run: Run = async ({ operands, config, stop }) => {
  if (operands.length !== 1) throw usageError("watch takes one PORT, on which it listens for tests");
  const port = parseInteger(operands[0], "PORT", 1, 65535);
  using _ = surviveOwnFaults();
  const totals = { likely: 0, possible: 0, "last screen": 0 };

  /** Prints only likely failures, so that a passing test prints nothing. */
  async function printFailures(attempt: Attempt): Promise<void> {
    const { failures } = reviewAttempt(attempt);
    if (failures.length === 0) return;
    await recorder.writer?.idle();
    const baselines = config.record ? new Baselines([new RecordFolder(config.record)]) : undefined;
    for (const failure of await regrade(failures, baselines)) {
      totals[failure.grade]++;
      if (failure.grade !== "likely") continue;
      const details = detailLines(await explainRecord(failure.recorded, { baselines }), config.syntax);
      await print([failureTitle(failure), ...details.map(indent), ""].join("\n"));
    }
  }

  let printed = Promise.resolve();
  const recorder: Recorder = new Recorder(config.url, port, {
    folder: config.record,
    build: config.build ?? config.ciBuild,
    onProblem: (problem) => printError(wordCommandProblem(problem)),
    onAttempt(attempt) {
      printed = printed.then(() => printFailures(attempt)).catch((error) =>
        log(`A failure was not printed: ${messageOf(error)}`)
      );
    },
  });
  const url = recorder.listen();
  // Start the run before saying that the recorder is ready, since the first use of the disk would delay a test.
  await recorder.startRun();
  const into = config.record ? ` into ${escapeInvisible(config.record)}` : "";
  log(`Recording${into}: point the tests at ${url}, which forwards to ${recorder.server.address}.`);

  if (!stop.aborted) await once(stop, "abort");
  await recorder.stop();
  await printed;
  const found = `${plural(totals.likely, "likely failure")}, ${totals.possible} possibly expected`;
  log(`Stopped after ${plural(recorder.sessionCount, "session")}: ${found}.`);
  return 0;
};
