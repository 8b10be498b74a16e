import type { Config } from "../core/config.ts";
import { type Coded, UserError } from "../core/errors.ts";
import { writeAll } from "../core/streams.ts";
import { escapeLogCommands } from "../core/text.ts";
import type { Message } from "../report/text/wording.ts";
import type { FlagKinds, Flags } from "./options.ts";
import type { Scope } from "./permissions.ts";
import type { Supervisor } from "./supervisor/interface.ts";

export interface Invocation {
  /** The arguments after the command's name, without the flags. */
  operands: string[];
  /** The last of the operands, which followed `--`. Absent if there was no `--`. */
  afterDashes?: string[];
  flags: Flags;
  config: Config;
  /** Aborts on SIGINT or SIGTERM. */
  stop: AbortSignal;
  /** Only `run` has one. */
  supervisor?: Supervisor;
}

/** An invocation as plain data, which can be sent to the sandbox's worker. The MCP server is the job with no name. */
export interface Job extends Omit<Invocation, "stop" | "supervisor"> {
  name?: string;
}

/** Runs a command, and resolves to its exit status. A thrown UserError is printed, and gives status 2. */
export type Run = (invocation: Invocation) => Promise<number>;

export interface Command {
  /** Absent for the MCP server. */
  name?: string;
  /** The command's lines in `--help`: a way to call the command, and what that call does. */
  help: [usage: string, meaning: string][];
  flags?: FlagKinds;
  /** The files and hosts that the command may use. A command with no scope may use none. */
  scope?(job: Job): Scope;
  /** Imports the command's code. This happens only when the command runs, so that other commands start quickly. */
  load(): Promise<{ run: Run }>;
}

/** Writes a line to standard error. If that is closed or on a full disk, the line is dropped. */
export function log(line: string): void {
  try {
    console.error(escapeLogCommands(line));
  } catch {
    // There is nowhere left to report this.
  }
}

export function printError([message, next]: Message): void {
  log(`${message}\nNext: ${next}`);
}

/**
 * Writes to standard output. Bytes are written unchanged. A string gets a line end, and any text in it that a CI
 * service would take for a command is escaped.
 */
export async function print(output: string | Uint8Array): Promise<void> {
  await writeAll(Deno.stdout, typeof output === "string" ? `${escapeLogCommands(output)}\n` : output).catch((error) => {
    // The output was piped to a program such as `head`, which has stopped reading. That is no error.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  });
}

/**
 * Resolves to the exit status of `work`. A UserError is printed in the words that `describe` gives, and gives status 2.
 * Any error after a stop signal gives status 130.
 */
export async function catchUserErrors(
  work: () => Promise<number>,
  describe: (problem: Coded) => Message,
  stop?: AbortSignal,
): Promise<number> {
  try {
    return await work();
  } catch (error) {
    if (stop?.aborted) return 130;
    if (!(error instanceof UserError)) throw error;
    printError(describe(error.problem));
    return 2;
  }
}
