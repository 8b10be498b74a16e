import { UserError } from "../core/errors.ts";
import { oneLine } from "../core/text.ts";
import { VERSION } from "../core/version.ts";
import { type Command, print } from "./command.ts";
import { HELP } from "./help.ts";
import { parseArguments, resolveConfig, usageError } from "./options.ts";

/** Each is loaded only when it runs, so that none pays for the others' imports. */
const COMMANDS = new Map<string | undefined, () => Promise<Command>>([
  [undefined, async () => (await import("./serve.ts")).serve],
  ["tree", async () => (await import("./screen_commands.ts")).tree],
  ["locators", async () => (await import("./screen_commands.ts")).locators],
  ["check", async () => (await import("./screen_commands.ts")).check],
]);

/** Runs the command line, and resolves to the exit status. */
export async function run(args: string[], stop: AbortSignal): Promise<number> {
  try {
    const { flags, words: [name, ...operands] } = parseArguments(args);
    if (flags.help || flags.version) {
      await print(flags.help ? HELP : VERSION);
      return 0;
    }
    const load = COMMANDS.get(name);
    if (!load) throw usageError(`There is no command ${oneLine(name, 60)}`);
    const config = resolveConfig(flags, (variable) => Deno.env.get(variable));
    return await (await load())({ operands, flags, config, stop });
  } catch (error) {
    if (stop.aborted) return 130;
    if (!(error instanceof UserError)) throw error;
    console.error(`${error.message}\nNext: ${error.next}`);
    return 2;
  }
}
