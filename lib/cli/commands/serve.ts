import { systemClock } from "../../core/clock.ts";
import type { Config } from "../../core/config.ts";
import { saveScreenTool } from "../../mcp/tools/save.ts";
import { type Coded, UserError } from "../../core/errors.ts";
import { Passwords } from "../../core/passwords.ts";
import { Dispatcher } from "../../mcp/dispatcher.ts";
import { serve } from "../../mcp/server.ts";
import { auditTests } from "../../mcp/tools/audit.ts";
import { executeTool } from "../../mcp/tools/execute.ts";
import { getTestFailures } from "../../mcp/tools/failures.ts";
import { TOOLS } from "../../mcp/tools/mod.ts";
import type { Recorder } from "../../recorder/recorder.ts";
import { wordProblem } from "../../report/text/problems/mod.ts";
import { Connections } from "../../session/connect/connections.ts";
import { Focus } from "../../session/focus.ts";
import { printError, type Run } from "../command.ts";

async function startRecorder({ url, watch, record, build }: Config, passwords: Passwords): Promise<Recorder> {
  const loaded = await import("../../recorder/recorder.ts");
  const onProblem = (problem: Coded) => printError(wordProblem(problem));
  const recorder = new loaded.Recorder(url, watch!, { passwords, folder: record, build, onProblem });
  try {
    recorder.listen();
  } catch (error) {
    // The other tools work without the recorder, and get_test_failures repeats the reason to the assistant.
    if (!(error instanceof UserError)) throw error;
    onProblem(error.problem);
    if (error.problem.code === "port_taken") recorder.listenWhenFree();
  }
  return recorder;
}

export const run: Run = async ({ config, stop }) => {
  const passwords = new Passwords();
  let recorder: Recorder | undefined;
  // The recorder's start is not awaited, so that the server can answer `initialize` in the meantime.
  const starting = config.watch ? startRecorder(config, passwords).then((started) => recorder = started) : undefined;
  const focus = new Focus(new Connections(config, systemClock, () => recorder?.liveSessions() ?? []), passwords);
  const tools = [...TOOLS];
  if (config.watch || config.record || config.tests) tools.push(getTestFailures(starting, config.tests));
  if (config.record) tools.push(saveScreenTool);
  if (config.tests) tools.push(auditTests(config.tests));
  if (config.allowExecute) tools.push(executeTool);
  await serve(new Dispatcher(tools, config, focus, systemClock), stop);
  // `stop` first records the failures that are still pending. Without a record folder, nobody could read those.
  if (config.record) await (await starting)?.stop();
  else (await starting)?.close();
  return 0;
};
