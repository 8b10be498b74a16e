import { UserError } from "../../core/errors.ts";
import { Dispatcher } from "../../mcp/dispatcher.ts";
import { serve as serveMcp } from "../../mcp/server.ts";
import { getTestFailures } from "../../mcp/tools/failures.ts";
import { TOOLS } from "../../mcp/tools/mod.ts";
import { Workspace } from "../../session/focus.ts";
import type { Recorder } from "../../recorder/recorder.ts";
import { type Command, printError } from "../command.ts";

async function startRecorder(workspace: Workspace, port: number): Promise<Recorder> {
  const { Recorder } = await import("../../recorder/recorder.ts");
  const recorder = new Recorder(workspace.config.url, port);
  workspace.seenSessions = () => recorder.liveSessions();
  try {
    recorder.listen();
  } catch (error) {
    // The other tools work without it, and get_test_failures gives the reason again.
    if (!(error instanceof UserError)) throw error;
    printError(error);
  }
  return recorder;
}

export const serve: Command = async ({ config, stop }) => {
  const workspace = new Workspace(config);
  // Not awaited, so that `initialize` is answered meanwhile.
  const recorder = config.watch === undefined ? undefined : startRecorder(workspace, config.watch);
  await serveMcp(new Dispatcher(recorder ? [...TOOLS, getTestFailures(recorder)] : TOOLS, workspace), stop);
  (await recorder)?.close();
  return 0;
};
