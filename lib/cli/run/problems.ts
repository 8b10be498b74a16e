import { type Coded, messageOf, UserError } from "../../core/errors.ts";
import { oneLine } from "../../core/text.ts";
import { wordCommandProblem } from "../../report/text/problems/command_line.ts";
import { log, printError } from "../command.ts";

/** Prints each kind of problem once, and keeps a failed step from ending the run. */
export class Problems {
  /** `run` has its own, longer words for a run with no session. */
  readonly #printed = new Set<string>(["no_sessions"]);

  isNew({ code }: Coded): boolean {
    // Usage errors share one code, and each has its own message.
    return code === "bad_usage" || !this.#printed.has(code);
  }

  print(problem: Coded): void {
    if (this.isNew(problem)) printError(wordCommandProblem(problem));
    this.#printed.add(problem.code);
  }

  /** Resolves to undefined if `step` fails. `what` names the step's product, such as "the patch". */
  async guard<T>(what: string, step: () => Promise<T>): Promise<T | undefined> {
    try {
      return await step();
    } catch (error) {
      if (error instanceof UserError) this.print(error.problem);
      else log(`mcp-appium had an internal error with ${what}: ${oneLine(messageOf(error))}`);
    }
  }
}
