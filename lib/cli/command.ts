import type { Config } from "../core/config.ts";
import type { UserError } from "../core/errors.ts";
import { writeAll } from "../core/streams.ts";
import type { Flags } from "./options.ts";

export interface Invocation {
  /** What follows the command's name. */
  operands: string[];
  flags: Flags;
  config: Config;
  /** Aborts on SIGINT or SIGTERM. */
  stop: AbortSignal;
}

/** An invocation as plain data, which can be sent to the sandbox. The MCP server is the command with no name. */
export interface Job extends Omit<Invocation, "stop"> {
  name?: string;
}

/** Resolves to the exit status. A UserError becomes a message and status 2. */
export type Command = (invocation: Invocation) => Promise<number>;

export function printError({ message, next }: UserError): void {
  console.error(`${message}\nNext: ${next}`);
}

export async function print(text: string): Promise<void> {
  await writeAll(Deno.stdout, `${text}\n`).catch((error) => {
    // A reader such as `head` has seen enough.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  });
}
