// Turns the command line into a job, and passes the job to an executor. The sandbox's main thread runs this file, so
// the file imports no command's code.
import { usageError, type UsageProblem, type UserError } from "../core/errors.ts";
import { redactUrls } from "../core/redact.ts";
import { VERSION } from "../core/version.ts";
import { SERVER_PROBLEMS } from "../report/text/session/server_problems.ts";
import { word } from "../report/text/wording.ts";
import type { ServerProblem } from "../webdriver/errors.ts";
import { catchUserErrors, type Job, print } from "./command.ts";
import { COMMAND_FLAGS, scopeOfJob } from "./commands/mod.ts";
import { HELP } from "./help.ts";
import { parseArguments, resolveConfig, VARIABLES } from "./options.ts";
import { formatPermissionFlag, type ListedKind, queryPermission } from "./permissions.ts";

/** Runs a job, in this thread or in the sandbox's worker, and resolves to the exit status. */
export type Executor = (job: Job) => Promise<number>;

/** The error for a flag that Deno lacks. It gives a whole command line, with every permission that the job needs. */
export async function missingFlagError(flag: string, job: Job): Promise<UserError> {
  const { commandLine, shellWords, thisProgram } = await import("./program.ts");
  const command = [...commandLine(thisProgram(), scopeOfJob(job), "deno"), ...Deno.args.map(redactUrls)];
  return usageError(`Deno has not been given ${flag}`, `run\n  ${shellWords(command)}`);
}

/** Throws if Deno's flags neither grant nor deny one of `items`. */
export async function requirePermission(kind: ListedKind, items: string[], job: Job): Promise<void> {
  if (items.every((item) => queryPermission(kind, item) !== "prompt")) return;
  throw await missingFlagError(formatPermissionFlag(kind, items), job);
}

export function launch(args: string[], execute: Executor): Promise<number> {
  return catchUserErrors(
    async () => {
      const { flags, words: [name, ...operands] } = parseArguments(args, COMMAND_FLAGS);
      if (flags.help || flags.version) {
        await print(flags.help ? HELP : VERSION);
        return 0;
      }
      const read = (variable: string) =>
        queryPermission("env", variable) === "granted" ? Deno.env.get(variable) : undefined;
      const afterDashes = args.includes("--") ? args.slice(args.indexOf("--") + 1) : undefined;
      const job = { name, operands, afterDashes, flags, config: resolveConfig(flags, read) };
      // Without this permission, a setting such as MCP_APPIUM_READ_ONLY would be ignored in silence. A missing
      // permission for a file or a server is reported later, when that file or server is used.
      await requirePermission("env", VARIABLES, job);
      return await execute(job);
    },
    (problem) => word(SERVER_PROBLEMS, problem as ServerProblem | UsageProblem),
  );
}
