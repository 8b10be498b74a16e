import { oneLine } from "../core/text.ts";
import type { Command } from "./command.ts";
import { type Executor, launch } from "./launch.ts";
import { usageError } from "./options.ts";

/** Each is loaded only when it runs, so that none pays for the others' imports. */
const COMMANDS = new Map<string | undefined, () => Promise<Command>>([
  [undefined, async () => (await import("./commands/serve.ts")).serve],
  ["tree", async () => (await import("./commands/screens.ts")).tree],
  ["locators", async () => (await import("./commands/screens.ts")).locators],
  ["check", async () => (await import("./commands/screens.ts")).check],
  ["watch", async () => (await import("./commands/watch.ts")).watch],
  ["doctor", async () => (await import("./commands/doctor.ts")).doctor],
  ["config", async () => (await import("./commands/config.ts")).clientConfig],
]);

export const execute: Executor = async ({ name, ...rest }, stop) => {
  const load = COMMANDS.get(name);
  if (!load) throw usageError(`There is no command ${oneLine(name ?? "", 60)}`);
  return await (await load())({ ...rest, stop });
};

/** Runs the command line with the permissions that Deno was given, and resolves to the exit status. */
export function run(args: string[], stop: AbortSignal): Promise<number> {
  return launch(args, stop, execute);
}
