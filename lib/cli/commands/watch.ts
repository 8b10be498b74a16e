import { once } from "node:events";
import { waitAtMost } from "../../core/clock.ts";
import { usageError } from "../../core/errors.ts";
import type { Syntax } from "../../core/locator.ts";
import { Passwords } from "../../core/passwords.ts";
import { indent, plural } from "../../core/text.ts";
import { explainRecord } from "../../recorder/explain.ts";
import { isLikely } from "../../recorder/record.ts";
import { Recorder } from "../../recorder/recorder.ts";
import type { Entry } from "../../recorder/store/records.ts";
import { recordLines } from "../../report/text/record.ts";
import { RefBook } from "../../screen/refs.ts";
import { print, type Run } from "../command.ts";
import { parseInteger } from "../options.ts";

/** For the screens of tests that never quit; a CI runner soon kills what does not stop. */
const FLUSH_MS = 3000;

async function printDiagnosis(entry: Entry, passwords: Passwords, syntax?: Syntax): Promise<void> {
  const [first, ...rest] = recordLines(
    await explainRecord(entry, (screen) => new RefBook().view(screen), passwords),
    syntax,
  );
  await print([first, ...rest.map(indent), ""].join("\n"));
}

export const run: Run = async ({ operands, config, stop }) => {
  if (operands.length !== 1) throw usageError("watch takes one PORT, on which it listens for tests");
  const port = parseInteger(operands[0], "PORT", 1, 65535);
  const totals = { likely: 0, expected: 0 };
  const passwords = new Passwords();
  let printed = Promise.resolve();
  const recorder: Recorder = new Recorder(config.url, port, {
    passwords,
    onSettled(entry) {
      totals[isLikely(entry.record) ? "likely" : "expected"]++;
      const copy = { ...entry };
      // Nobody asks for it later, and it would crowd out those not yet printed.
      recorder.records.remove(entry);
      printed = printed.then(() => printDiagnosis(copy, passwords, config.syntax)).catch((error) =>
        console.error(error)
      );
    },
  });
  console.error(`Recording: point the tests at ${recorder.listen()}, which forwards to ${recorder.server.address}.`);

  if (!stop.aborted) await once(stop, "abort");
  await waitAtMost(FLUSH_MS, recorder.flush());
  recorder.close();
  await printed;
  const found = `${plural(totals.likely, "likely failure")}, ${totals.expected} possibly expected`;
  console.error(`Stopped after ${plural(recorder.sessionCount, "session")}: ${found}.`);
  return 0;
};
