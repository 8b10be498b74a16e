import { once } from "node:events";
import { usageError } from "../../core/errors.ts";
import { escapeInvisible, indent, plural } from "../../core/text.ts";
import { explainRecord } from "../../recorder/diagnose/explain.ts";
import { Baselines } from "../../recorder/memory/baseline.ts";
import { isLikely, lastReadings } from "../../recorder/record.ts";
import type { Recorded } from "../../recorder/recorded.ts";
import { Recorder } from "../../recorder/recorder.ts";
import { RecordFolder } from "../../recorder/store/folder.ts";
import { wordCommandProblem } from "../../report/text/problems/command_line.ts";
import { detailLines, headline } from "../../report/text/recorder/record.ts";
import { print, printError, type Run } from "../command.ts";
import { parseInteger } from "../options.ts";

export const run: Run = async ({ operands, config, stop }) => {
  if (operands.length !== 1) throw usageError("watch takes one PORT, on which it listens for tests");
  const port = parseInteger(operands[0], "PORT", 1, 65535);
  const baselines = config.record ? new Baselines(new RecordFolder(config.record)) : undefined;
  const totals = { likely: 0, expected: 0 };

  async function printRecord(recorded: Recorded): Promise<void> {
    if (recorded.record.kind === "last screen") {
      // The recorder cannot tell whether the last value that the test read was right, so it prints only one line.
      if (lastReadings(recorded.record).length > 0) await print(`${headline(recorded.record)}\n`);
      return;
    }
    const explanation = await explainRecord(recorded, { baselines });
    totals[isLikely(explanation.record) ? "likely" : "expected"]++;
    await print([headline(explanation.record), ...detailLines(explanation, config.syntax).map(indent), ""].join("\n"));
  }

  let printed = Promise.resolve();
  const recorder: Recorder = new Recorder(config.url, port, {
    folder: config.record,
    onProblem: (problem) => printError(wordCommandProblem(problem)),
    onSettled(entry) {
      const recorded = recorder.recordedOf({ ...entry });
      // Free the record's memory now. Otherwise printed records could push out records that are not printed yet.
      recorder.records.remove(entry);
      printed = printed.then(() => printRecord(recorded)).catch((error) => console.error(error));
    },
  });
  const url = recorder.listen();
  // Check the folder before saying that the recorder is ready, since the first use of the disk would delay a test.
  await recorder.checkFolder();
  const into = config.record ? ` into ${escapeInvisible(config.record)}` : "";
  console.error(`Recording${into}: point the tests at ${url}, which forwards to ${recorder.server.address}.`);

  if (!stop.aborted) await once(stop, "abort");
  await recorder.stop();
  await printed;
  const found = `${plural(totals.likely, "likely failure")}, ${totals.expected} possibly expected`;
  console.error(`Stopped after ${plural(recorder.sessionCount, "session")}: ${found}.`);
  return 0;
};
