import { usageError } from "../core/errors.ts";
import { oneLine } from "../core/text.ts";
import { wordCommandProblem } from "../report/text/problems/command_line.ts";
import { catchUserErrors, type Job } from "./command.ts";
import { commandNamed } from "./commands/mod.ts";
import type { Supervisor } from "./supervisor/interface.ts";

/** Runs a job's command in this thread, and resolves to the exit status. */
export function execute({ name, ...rest }: Job, stop: AbortSignal, supervisor?: Supervisor): Promise<number> {
  return catchUserErrors(
    async () => {
      const command = commandNamed(name);
      if (!command) throw usageError(`There is no command ${oneLine(name ?? "", 60)}`);
      return await (await command.load()).run({ ...rest, stop, supervisor });
    },
    wordCommandProblem,
    stop,
  );
}
