import { systemClock } from "../../core/clock.ts";
import { UserError } from "../../core/errors.ts";
import { Passwords } from "../../core/passwords.ts";
import { Dispatcher } from "../../mcp/dispatcher.ts";
import { serve } from "../../mcp/server.ts";
import { getTestFailures } from "../../mcp/tools/failures.ts";
import { TOOLS } from "../../mcp/tools/mod.ts";
import type { Recorder } from "../../recorder/recorder.ts";
import { wordProblem } from "../../report/text/problems/mod.ts";
import { Connections } from "../../session/connect/connections.ts";
import { Focus } from "../../session/focus.ts";
import { printError, type Run } from "../command.ts";

async function startRecorder(url: string, port: number, passwords: Passwords): Promise<Recorder> {
  const { Recorder } = await import("../../recorder/recorder.ts");
  const recorder = new Recorder(url, port, { passwords });
  try {
    recorder.listen();
  } catch (error) {
    // The other tools work without it, and get_test_failures gives the reason again.
    if (!(error instanceof UserError)) throw error;
    printError(wordProblem(error.problem));
  }
  return recorder;
}

export const run: Run = async ({ config, stop }) => {
  const passwords = new Passwords();
  let recorder: Recorder | undefined;
  // Not awaited, so that `initialize` is answered meanwhile.
  const starting = config.watch &&
    startRecorder(config.url, config.watch, passwords).then((started) => recorder = started);
  const focus = new Focus(new Connections(config, systemClock, () => recorder?.liveSessions() ?? []), passwords);
  await serve(
    new Dispatcher(starting ? [...TOOLS, getTestFailures(starting)] : TOOLS, config, focus, systemClock),
    stop,
  );
  if (starting) (await starting).close();
  return 0;
};
