// The commands that the driver received, and the state of each session. They are kept in files, so that a test can read
// them without sending a command, even after the session or the server has ended.
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";

const folder = () => Deno.env.get("SHOP_DRIVER_JOURNAL");
let commandCount = 0;

function append(name, record) {
  appendFileSync(join(folder(), `${name}.jsonl`), JSON.stringify(record) + "\n");
}

function readLines(journal, name) {
  const path = join(journal, `${name}.jsonl`);
  // What follows the last newline may be half written.
  return existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(0, -1) : [];
}

/** Records a command as it arrives, and returns a function that adds its outcome. */
export function recordCommand(sessionId, name, args = []) {
  const number = commandCount++;
  append("commands", { number, sessionId, name, args, at: Date.now() });
  return (outcome) => append("commands", { number, ...outcome });
}

/**
 * Records a call of a driver's `executeCommand`, with its error and, for a find, whether it found nothing (`missed`).
 */
export async function recordExecution(sessionId, name, args, execute) {
  // Appium passes the session id after the command's own arguments.
  const ownArgs = args.includes(sessionId) ? args.slice(0, args.lastIndexOf(sessionId)) : args;
  const finish = recordCommand(sessionId, name, ownArgs);
  const missed = (value) => name.startsWith("findElement") ? { missed: value } : {};
  try {
    const result = await execute();
    finish(missed(result?.length === 0));
    return result;
  } catch (failure) {
    finish({ error: failure.error ?? "unknown error", ...missed(failure.error === "no such element") });
    throw failure;
  }
}

export function recordState(sessionId, state) {
  append(sessionId, state);
}

export function readCommands(journal, sessionId) {
  const commands = [];
  for (const line of readLines(journal, "commands")) {
    const { number, ...fields } = JSON.parse(line);
    commands[number] = { ...commands[number], ...fields };
  }
  return commands.filter((command) => !sessionId || command.sessionId === sessionId);
}

export function clearJournal(journal) {
  for (const name of readdirSync(journal)) rmSync(join(journal, name));
}

export function readState(journal, sessionId) {
  const last = readLines(journal, sessionId).at(-1);
  if (!last) throw new Error(`The test driver never had a session ${sessionId}`);
  return JSON.parse(last);
}
