import { once } from "node:events";
import { waitAtMost } from "../../core/clock.ts";
import type { Syntax } from "../../core/locator.ts";
import { indent, plural } from "../../core/text.ts";
import { Recorder } from "../../recorder/recorder.ts";
import { type Failure, isLikely } from "../../recorder/store/records.ts";
import { explain } from "../../report/text/record.ts";
import { RefBook } from "../../screen/refs.ts";
import { type Command, print } from "../command.ts";
import { parseInteger, usageError } from "../options.ts";

/** For the screens of tests that never quit; a CI runner soon kills what does not stop. */
const FLUSH_MS = 3000;

async function printDiagnosis(failure: Failure, syntax?: Syntax): Promise<void> {
  const { lines: [first, ...rest] } = await explain(failure, (screen) => new RefBook().view(screen), syntax);
  await print([first, ...rest.map(indent), ""].join("\n"));
}

export const watch: Command = async ({ operands, config, stop }) => {
  if (operands.length !== 1) throw usageError("watch takes one PORT, on which it listens for tests");
  const port = parseInteger(operands[0], "PORT", 1, 65535);
  const totals = { likely: 0, expected: 0 };
  let printed = Promise.resolve();
  const recorder: Recorder = new Recorder(config.url, port, {
    onSettled(failure) {
      totals[isLikely(failure) ? "likely" : "expected"]++;
      const copy = { ...failure };
      // Nobody asks for it later, and it would crowd out those not yet printed.
      recorder.failures.remove(failure);
      printed = printed.then(() => printDiagnosis(copy, config.syntax)).catch((error) => console.error(error));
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
