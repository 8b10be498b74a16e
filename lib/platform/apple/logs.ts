import { asObject, asText, type JsonObject } from "../../core/json.ts";
import type { AppErrors, LogEntry, LoggedApp, Logs } from "../logs.ts";

/** A simulator marks an error or fault with a letter after the time, and a device with a word after the process. */
const ERROR = /^\S+ \S+ +[EF] |<(Error|Fault)>/;
/** An app's last words may be logged at any level. */
const LAST_WORDS = /Terminating app due to|Fatal error: /;
const PROCESS = /\[(\d+)(:\w+)?\]/;

interface Report {
  app: string;
  pid: string;
  reason: string[];
}

function objectIn(text: string): JsonObject {
  try {
    return asObject(JSON.parse(text));
  } catch {
    return {};
  }
}

/** A line of JSON, and then more JSON or, before iOS 15, text. */
function readReport({ message }: LogEntry): Report {
  const [header] = message.split("\n", 1);
  const { pid, exception, termination, asi } = objectIn(message.slice(header.length));
  const { type, signal } = asObject(exception);
  const reason = [
    [type, signal].filter(Boolean).join(" "),
    asObject(termination).indicator,
    ...Object.values(asObject(asi)),
  ];
  return {
    app: asText(objectIn(header).bundleID),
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
  const lastWords = own.findLast((line) => LAST_WORDS.test(line));
  return {
    crash: [...lastWords ? [lastWords] : [], ...crashes.at(-1)?.reason ?? []],
    errors: own.filter((line) => line !== lastWords && ERROR.test(line)),
    isMixed,
  };
}

export const IOS_LOGS: Logs = { types: ["crashlog", "syslog"], sift };
