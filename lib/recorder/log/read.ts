// Reads Appium's own server logs into the model of a trace, so that a team that has recorded nothing gets a report.
//
// Input: the paths of logs of Appium 1, 2 or 3, in text or JSON. Output: a build with one run for each log.
//
// 1. Read the file line by line, once (lines.ts), and pick out the lines that tell of a request (entries.ts).
// 2. Pair each request with its reply (exchanges.ts), and work out what the test got (replies.ts).
// 3. Add it to its session as the recorder would have (run.ts, session.ts).
//
// Example: `--> POST /session/7/element {"using":"id","value":"pay"}` and `<-- POST /session/7/element 404 83 ms - 444`
// give a find of `id=pay` in session 7 that took 83 ms and had no match.
import { resolve } from "node:path";
import type { Build, Run } from "../trace/model.ts";
import { EntryReader } from "./entries.ts";
import { readLines } from "./lines.ts";
import { LogError, type LogProblem, type OtherFile } from "./problems.ts";
import { LoggedRun } from "./run.ts";
import { LogMemory } from "./session.ts";

/** A file with no line of Appium's in this many bytes is refused without being read to its end. */
const MAX_BYTES_BEFORE_FIRST_ENTRY = 32 * 1024 * 1024;
/** The rest of a log is not read. */
const MAX_COMMANDS = 1_000_000;

function identifyFile(start: string): OtherFile {
  if (start.trim() === "") return "empty";
  if (start.includes("\0")) return "binary";
  if (/^\{"type":"(run|session)"/.test(start)) return "trace";
  return /\b(INFO|DEBUG) (webdriver|@wdio\/)|selenium\.webdriver\.remote/.test(start) ? "client_log" : "text";
}

async function readLog(id: string, path: string, memory: LogMemory): Promise<Run> {
  const run = new LoggedRun(id, path, memory);
  const entries = new EntryReader((entry) => run.add(entry));
  let start = "";
  let bytesRead = 0;
  for await (const { lines, bytes } of readLines(path)) {
    start ||= lines.join("\n");
    for (const line of lines) entries.add(line);
    bytesRead += bytes;
    if (run.commandCount > MAX_COMMANDS || (!run.isOfAppium && bytesRead > MAX_BYTES_BEFORE_FIRST_ENTRY)) break;
  }
  if (!run.isOfAppium) {
    throw new LogError({
      code: "not_an_appium_log",
      path,
      what: bytesRead > 3 && !start ? "text" : identifyFile(start),
    });
  }
  const read = run.finish();
  const tooLong: LogProblem = { code: "log_too_long", path, limit: MAX_COMMANDS };
  return run.commandCount > MAX_COMMANDS ? { ...read, problems: [tooLong, ...read.problems] } : read;
}

/** Throws a UserError for a file that cannot be read or is no Appium log, and if no log holds a session. */
export async function readLogs(paths: string[]): Promise<Build> {
  const memory = new LogMemory();
  const distinct = new Map(paths.map((path) => [path === "/dev/stdin" ? path : resolve(path), path]));
  const runs: Run[] = [];
  for (const path of distinct.values()) runs.push(await readLog(`log-${runs.length + 1}`, path, memory));
  if (runs.every(({ sessions }) => sessions.length === 0)) {
    throw new LogError({ code: "log_has_no_sessions", path: paths.join(", ") });
  }
  return { runs: runs.sort((a, b) => a.startedAt - b.startedAt) };
}
