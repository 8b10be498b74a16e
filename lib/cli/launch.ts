// From arguments to a job. It imports no command, so that the sandbox's main thread stays small.
import { type Coded, usageError, type UsageProblem, UserError } from "../core/errors.ts";
import { redactUrls } from "../core/redact.ts";
import { VERSION } from "../core/version.ts";
import { SERVER_PROBLEMS } from "../report/text/session/server_problems.ts";
import { type Message, word } from "../report/text/wording.ts";
import type { ServerProblem } from "../webdriver/errors.ts";
import { type Job, print, printError } from "./command.ts";
import { COMMAND_FLAGS, scopeOfJob } from "./commands/mod.ts";
import { HELP } from "./help.ts";
import { parseArguments, resolveConfig, VARIABLES } from "./options.ts";
import { flagFor, type Scope, stateOf } from "./permissions.ts";

/** Resolves to the exit status. */
export type Executor = (job: Job, stop: AbortSignal) => Promise<number>;

/** Turns a UserError into the message that `say` gives it, and status 2. */
export async function statusOf(
  work: () => Promise<number>,
  stop: AbortSignal,
  say: (problem: Coded) => Message,
): Promise<number> {
  try {
    return await work();
  } catch (error) {
    if (stop.aborted) return 130;
    if (!(error instanceof UserError)) throw error;
    printError(say(error.problem));
    return 2;
  }
}

/** Refuses to start without these, and gives the whole command that has all that the job needs. */
export async function demand(kind: keyof Scope, items: string[], job: Job): Promise<void> {
  if (items.every((item) => stateOf(kind, item) !== "prompt")) return;
  const { commandLine, shellWords, thisProgram } = await import("./program.ts");
  const command = [...commandLine(thisProgram(), scopeOfJob(job), "deno"), ...Deno.args.map(redactUrls)];
  throw usageError(`Deno has not been given ${flagFor(kind, items)}`, `run\n  ${shellWords(command)}`);
}

export function launch(args: string[], stop: AbortSignal, execute: Executor): Promise<number> {
  return statusOf(
    async () => {
      const { flags, words: [name, ...operands] } = parseArguments(args, COMMAND_FLAGS);
      if (flags.help || flags.version) {
        await print(flags.help ? HELP : VERSION);
        return 0;
      }
      const read = (variable: string) => stateOf("env", variable) === "granted" ? Deno.env.get(variable) : undefined;
      const job = { name, operands, flags, config: resolveConfig(flags, read) };
      // Going on without the variables could ignore MCP_APPIUM_READ_ONLY. A file or a server is asked for when it is used.
      await demand("env", VARIABLES, job);
      return await execute(job, stop);
    },
    stop,
    (problem) => word(SERVER_PROBLEMS, problem as ServerProblem | UsageProblem),
  );
}
