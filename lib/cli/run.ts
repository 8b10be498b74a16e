import { usageError } from "../core/errors.ts";
import { oneLine } from "../core/text.ts";
import { wordCommandProblem } from "../report/text/problems/command_line.ts";
import { commandNamed } from "./commands/mod.ts";
import { catchUserErrors, type Executor, launch } from "./launch.ts";

export const execute: Executor = ({ name, ...rest }, stop) =>
  catchUserErrors(
    async () => {
      const command = commandNamed(name);
      if (!command) throw usageError(`There is no command ${oneLine(name ?? "", 60)}`);
      return await (await command.load()).run({ ...rest, stop });
    },
    stop,
    wordCommandProblem,
  );

/** Runs the command line with the permissions that Deno was given, and resolves to the exit status. */
export function run(args: string[], stop: AbortSignal): Promise<number> {
  return launch(args, stop, execute);
}
