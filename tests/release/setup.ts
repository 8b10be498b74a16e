import { runCommand } from "../support/mcp.ts";

/** Runs a command of a test's set-up, and resolves to its standard output. Throws if the command fails. */
export async function mustRun(command, options = {}) {
  const { code, stdout, stderr } = await runCommand(command, options);
  if (code !== 0) throw new Error(`${command.join(" ")} exited with ${code}:\n${stderr}`);
  return stdout;
}
