// Picks the app's errors and its last crash out of the iOS crash log and system log.
import { asObject, asText, type JsonObject } from "../../core/json.ts";
import type { AppErrors, LogEntry, LoggedApp, Logs } from "../logs.ts";

/** A simulator marks an error or fault with a letter after the time, and a device with a word after the process. */
const ERROR = /^\S+ \S+ +[EF] |<(Error|Fault)>/;
/** The message that an app logs as it crashes. It may have any log level. */
const FATAL_MESSAGE = /Terminating app due to|Fatal error: /;
const PROCESS = /\[(\d+)(:\w+)?\]/;

interface CrashReport {
  app: string;
  pid: string;
  time: string;
  reason: string[];
}

function parseObject(text: string): JsonObject {
  try {
    return asObject(JSON.parse(text));
  } catch {
    return {};
  }
}

/** A crash report has a header line of JSON. Its body is JSON too, or plain text before iOS 15. */
function readReport({ message }: LogEntry): CrashReport {
  const [header] = message.split("\n", 1);
  const { pid, exception, termination, asi } = parseObject(message.slice(header.length));
  const { type, signal } = asObject(exception);
  const reason = [
    [type, signal].filter(Boolean).join(" "),
    asObject(termination).indicator,
    ...Object.values(asObject(asi)),
  ];
  return {
    app: asText(parseObject(header).bundleID),
    time: asText(parseObject(header).timestamp),
    pid: String(pid ?? PROCESS.exec(message)?.[1]),
    reason: message.match(/^(Exception Type|Termination Reason):.*/gm) ?? reason.flat().map(asText).filter(Boolean),
  };
}

function sift([reports, syslog]: LogEntry[][], { id, elements }: LoggedApp): AppErrors {
  const crashes = reports.map(readReport).filter(({ app }) => !id || app === id);
  const { bundleId, processId } = elements[0]?.attrs ?? {};
  const processes = [...crashes.map(({ pid }) => pid), ...processId && bundleId === id ? [processId] : []];
  const isMixed = processes.length === 0;
  const own = syslog.map(({ message }) => message)
    .filter((line) => isMixed || processes.includes(PROCESS.exec(line)?.[1] ?? ""));
  const fatalMessage = own.findLast((line) => FATAL_MESSAGE.test(line));
  return {
    crash: [...fatalMessage ? [fatalMessage] : [], ...crashes.at(-1)?.reason ?? []],
    crashTime: crashes.at(-1)?.time || undefined,
    errors: own.filter((line) => line !== fatalMessage && ERROR.test(line)),
    isMixed,
  };
}

export const IOS_LOGS: Logs = { types: ["crashlog", "syslog"], sift };
