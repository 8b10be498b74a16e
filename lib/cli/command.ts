import type { Config } from "../core/config.ts";
import { writeAll } from "../core/streams.ts";
import type { Message } from "../report/text/wording.ts";
import type { FlagKinds, Flags } from "./options.ts";
import type { Scope } from "./permissions.ts";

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
export type Run = (invocation: Invocation) => Promise<number>;

export interface Command {
  /** Absent for the MCP server. */
  name?: string;
  /** Lines of the help: a way to call it, and what that does. */
  help: [usage: string, meaning: string][];
  flags?: FlagKinds;
  /** The files and hosts that it may touch, if any. */
  scope?(job: Job): Scope;
  /** Loaded only when it runs, so that no command pays for another's imports. */
  load(): Promise<{ run: Run }>;
}

export function printError([message, next]: Message): void {
  console.error(`${message}\nNext: ${next}`);
}

/** Bytes go out as they are; a text gets a line end. */
export async function print(output: string | Uint8Array): Promise<void> {
  await writeAll(Deno.stdout, typeof output === "string" ? `${output}\n` : output).catch((error) => {
    // A reader such as `head` has seen enough.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  });
}
