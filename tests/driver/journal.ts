// What the driver saw, kept in files: they outlive the session and the server, and reading them sends no command.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const folder = () => Deno.env.get("SHOP_DRIVER_JOURNAL");
let commandCount = 0;

function append(name, record) {
  appendFileSync(join(folder(), `${name}.jsonl`), JSON.stringify(record) + "\n");
}

function readLines(from, name) {
  const path = join(from, `${name}.jsonl`);
  // What follows the last newline may be half written.
  return existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(0, -1) : [];
}

/** Records a command as it arrives, and returns a function that adds its outcome. */
export function recordCommand(sessionId, name, args = []) {
  const number = commandCount++;
  append("commands", { number, sessionId, name, args, at: Date.now() });
  return (outcome) => append("commands", { number, ...outcome });
}

export function recordState(sessionId, state) {
  append(sessionId, state);
}

export function readCommands(from, sessionId) {
  const commands = [];
  for (const line of readLines(from, "commands")) {
    const { number, ...fields } = JSON.parse(line);
    commands[number] = { ...commands[number], ...fields };
  }
  return commands.filter((command) => !sessionId || command.sessionId === sessionId);
}

export function readState(from, sessionId) {
  const last = readLines(from, sessionId).at(-1);
  if (!last) throw new Error(`The test driver never had a session ${sessionId}`);
  return JSON.parse(last);
}
