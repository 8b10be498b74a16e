// The main thread of `run`. It is the only code that starts a program, and it never reads the tests' traffic.
//
// 1. Start the recorder in a worker (commands/run.ts), and wait until it listens.
// 2. Start the test command with variables that point at the recorder, and pass signals on to the command.
// 3. When the command has ended, let the worker write the report, and exit with the command's status.
//
// Only a heal lets the worker change the status. If the worker fails in step 1, the tests run unrecorded. If it fails
// in step 3, there is no report.
import { systemClock, waitAtMost } from "../../core/clock.ts";
import { messageOf, usageError } from "../../core/errors.ts";
import { oneLine } from "../../core/text.ts";
import { readUserProxies } from "../../recorder/proxy/environment.ts";
import { type Job, log, printError } from "../command.ts";
import { missingFlagError, requirePermission } from "../launch.ts";
import { queryPermission, RUN_KINDS } from "../permissions.ts";
import { runPaths } from "../run_paths.ts";
import type { ToGuest, ToHost } from "../sandbox/messages.ts";
import { listChangedVariables, setsJavaProxy } from "./environment.ts";
import type { Ending, RecorderAddress } from "./interface.ts";
import { startCommand, wordStartError } from "./process.ts";
import { forwardSignals } from "./signals.ts";

const CANNOT_START = 127;
const START_MS = 60_000;
const REPORT_MS = 10 * 60_000;
/** A signal this soon after the command's end may be the one that ended the command, so it does not cancel the report. */
const SAME_SIGNAL_MS = 1000;
const EXAMPLE = "for example: mcp-appium run --record FOLDER -- pytest -x";

/** Throws a UserError for bad arguments or a missing permission, before anything is started. */
async function checkJob(job: Job): Promise<void> {
  const { record, tests, junit, stray } = runPaths(job);
  if (!job.afterDashes?.[0] || job.operands.length < job.afterDashes.length) {
    throw usageError("run needs the test command after --", EXAMPLE);
  }
  if (stray.length > 0) throw usageError(`run takes only options before --, not ${oneLine(stray[0], 60)}`, EXAMPLE);
  if (job.config.records.length > 1) throw usageError("run writes into one --record folder", EXAMPLE);
  for (const kind of RUN_KINDS) {
    if (queryPermission(kind) !== "granted") throw await missingFlagError(`--allow-${kind}`, job);
  }
  await requirePermission("read", [record, tests, ...junit], job);
  await requirePermission("write", [record], job);
}

interface RecorderThread {
  /** Resolves to undefined if the recorder could not be started. */
  listening: Promise<RecorderAddress | undefined>;
  hasHealed: boolean;
  /** Has the worker stop the recorder and write the report. Resolves to false if the worker failed. */
  finish(ending: Ending): Promise<boolean>;
}

function startRecorderThread(job: Job, createWorker: () => Worker, env: Record<string, string>): RecorderThread {
  const listening = Promise.withResolvers<RecorderAddress | undefined>();
  const finished = Promise.withResolvers<boolean>();
  let worker: Worker | undefined;
  const send = (message: ToGuest) => worker?.postMessage(message);
  const settle = (isDone: boolean) => {
    listening.resolve(undefined);
    finished.resolve(isDone);
  };
  const fail = (message: string) => {
    log(`mcp-appium had an internal error: ${message}`);
    settle(false);
  };
  const thread: RecorderThread = {
    listening: listening.promise,
    hasHealed: false,
    finish(ending) {
      send({ ending });
      return finished.promise;
    },
  };
  try {
    worker = createWorker();
    worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message);
    };
    worker.onmessage = ({ data }: MessageEvent<ToHost>) => {
      if (data === "ready") send({ job, userProxies: readUserProxies(env) });
      else if (data === "healed") thread.hasHealed = true;
      else if (typeof data === "number") settle(data === 0);
      else listening.resolve(data.recorder);
    };
  } catch (error) {
    fail(messageOf(error));
  }
  return thread;
}

/** Runs the command to its end. `onSignal` is called for each signal that this process gets from now on. */
async function runCommand(command: string[], changes: Record<string, string>, onSignal: () => void): Promise<Ending> {
  let child: Deno.ChildProcess;
  try {
    child = startCommand(command, changes);
  } catch (error) {
    printError(wordStartError(command, error));
    return { status: CANNOT_START, hasRun: false };
  }
  // This comes second, because a command inherits that nohup ignores SIGHUP only until Deno listens for any signal.
  forwardSignals(child, onSignal);
  return { status: (await child.status).code, hasRun: true };
}

/** Resolves to the exit status of `run`. */
export async function supervise(job: Job, createWorker: () => Worker): Promise<number> {
  await checkJob(job);
  const env = Deno.env.toObject();
  const thread = startRecorderThread(job, createWorker, env);
  const recorder = await waitAtMost(START_MS, thread.listening);
  if (!recorder) log("The recorder could not be started, so the tests run without it.");
  if (setsJavaProxy(job.afterDashes!)) {
    printError([
      "The command sets -Dhttp.proxyHost, so the sessions of a Java client will not be recorded.",
      "move the proxy options into JAVA_TOOL_OPTIONS or MAVEN_OPTS, where the recorder reads and follows them",
    ]);
  }
  const changes = listChangedVariables(job, env, recorder);

  const cancelled = Promise.withResolvers<false>();
  let endedAt = Infinity;
  const ending = await runCommand(job.afterDashes!, changes, () => {
    if (systemClock.now() - endedAt > SAME_SIGNAL_MS) cancelled.resolve(false);
  });
  endedAt = systemClock.now();

  if (recorder && !await waitAtMost(REPORT_MS, Promise.race([thread.finish(ending), cancelled.promise]))) {
    const healed = thread.hasHealed ? " Locators were healed, so this run has not passed." : "";
    printError([`The report was not finished.${healed}`, "run mcp-appium report on the record folder"]);
  }
  const wasInterrupted = ending.status > 128;
  return thread.hasHealed && !wasInterrupted ? 1 : ending.status;
}
