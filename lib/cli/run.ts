import { oneLine } from "../core/text.ts";
import type { Command } from "./command.ts";
import { type Executor, launch } from "./launch.ts";
import { usageError } from "./options.ts";

/** Each is loaded only when it runs, so that none pays for the others' imports. */
const COMMANDS = new Map<string | undefined, () => Promise<Command>>([
  [undefined, async () => (await import("./serve.ts")).serve],
  ["tree", async () => (await import("./screen_commands.ts")).tree],
  ["locators", async () => (await import("./screen_commands.ts")).locators],
  ["check", async () => (await import("./screen_commands.ts")).check],
  ["watch", async () => (await import("./watch.ts")).watch],
  ["doctor", async () => (await import("./doctor.ts")).doctor],
  ["config", async () => (await import("./client_config.ts")).clientConfig],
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
