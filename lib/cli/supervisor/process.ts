// Starts the test command, with this process's input, output and terminal.
import { messageOf } from "../../core/errors.ts";
import { oneLine } from "../../core/text.ts";
import type { Message } from "../../report/text/wording.ts";
import { wrapBatchFile } from "./windows.ts";

function isFile(path: string): boolean {
  try {
    return Deno.statSync(path).isFile;
  } catch {
    return false;
  }
}

/** `changes` are added to this process's environment. Throws if the command cannot be started. */
export function startCommand(command: string[], changes: Record<string, string>): Deno.ChildProcess {
  const wrapped = Deno.build.os === "windows"
    ? wrapBatchFile(command, { variable: (name) => Deno.env.get(name), isFile })
    : undefined;
  const [program, ...args] = wrapped ?? command;
  return new Deno.Command(program, { args, env: changes, windowsRawArguments: wrapped !== undefined }).spawn();
}

export function wordStartError([program]: string[], error: unknown): Message {
  const cannotStart = `Cannot start ${oneLine(program, 200)}`;
  if (error instanceof Deno.errors.PermissionDenied) {
    return [
      `${cannotStart}: it is not an executable file`,
      "make it executable with chmod +x, or name its interpreter",
    ];
  }
  if (!(error instanceof Deno.errors.NotFound)) {
    return [`${cannotStart}: ${oneLine(messageOf(error), 300)}`, "check that the command runs without mcp-appium"];
  }
  const needsShell = /\s|^\w+=/.test(program);
  return [
    `${cannotStart}: there is no such program`,
    needsShell
      ? "run uses no shell, so give each word by itself after --, or write: -- sh -c 'COMMAND'"
      : "check its name and the PATH, and that its virtual environment is active",
  ];
}
