// Picks the app's errors and its last crash out of logcat.
import type { AppErrors, DeviceTime, LogEntry, LoggedApp, Logs } from "../logs.ts";
import { findOldEntries } from "./log_times.ts";

/** The first pattern is the driver's default format, `threadtime`. The second is `brief` and `time`. */
const FORMATS = [
  /^(?<day>\S+) (?<time>\S+) +(?<pid>\d+) +\d+ (?<level>[A-Z]) (?<tag>.*?): (?<text>.*)/s,
  /^((?<day>\S+) (?<time>\S+) )?(?<level>[A-Z])\/(?<tag>.*?)\( *(?<pid>\d+)\): (?<text>.*)/s,
];
const FRAME = /^\s*(at |#\d+ pc |\.\.\. \d+ more)/;
/** The top frames of a stack trace show where the app failed. The rest are usually the framework's. */
const MAX_FRAMES = 4;

type Line = Record<"pid" | "level" | "tag" | "text", string> & { day?: string; time?: string; isOld: boolean };

function parse({ message }: LogEntry, isOld: boolean): Line[] {
  const groups = FORMATS.map((format) => format.exec(message)?.groups).find(Boolean);
  return groups ? [{ ...groups, tag: groups.tag.trim(), isOld } as Line] : [];
}

/**
 * Finds the app's process ids. A log line has only a pid, which logcat ties to a package when a process starts or dies.
 */
function findProcessIds(lines: Line[], app: string): Set<string> {
  const name = `${RegExp.escape(app)}(?![\\w.])`;
  const naming = new RegExp(`^Start proc (\\d+):${name}|^Process: ${name}.*PID: (\\d+)|^pid: (\\d+),.*>>> ${name}`);
  return new Set(lines.flatMap(({ text }) => naming.exec(text)?.slice(1).filter(Boolean) ?? []));
}

function withShortStacks(lines: Line[]): Line[] {
  let depth = 0;
  return lines.filter(({ text }) => (depth = FRAME.test(text) ? depth + 1 : 0) <= MAX_FRAMES);
}

/**
 * Returns the lines of the last crash or ANR. They are chosen by the pid and tag of the heading, since an exception is
 * logged by the app's process, but a native crash by a system process.
 */
function findLastCrash(lines: Line[], app = ""): Line[] {
  const name = app ? `${RegExp.escape(app)}(?![\\w.])` : "";
  const heading = new RegExp(`^(Process: |pid: .*>>> |ANR in )${name}`);
  const start = lines.findLastIndex(({ text }) => heading.test(text));
  if (start < 0) return [];
  const first = lines[start - 1]?.text.startsWith("FATAL EXCEPTION") ? start - 1 : start;
  return lines.slice(first).filter(({ pid, tag }) => pid === lines[start].pid && tag === lines[start].tag);
}

function sift([entries]: LogEntry[][], { id }: LoggedApp, deviceTime?: DeviceTime): AppErrors {
  const old = findOldEntries(entries, deviceTime);
  const lines = entries.flatMap((entry) => parse(entry, old.has(entry)));
  const processes = id ? findProcessIds(lines, id) : new Set();
  const isMixed = processes.size === 0;
  const errors = lines.filter(({ level }) => level === "E" || level === "F");
  const crash = new Set(findLastCrash(errors, id));
  const own = errors.filter((line) => !crash.has(line) && (isMixed || processes.has(line.pid)));
  const [heading] = crash;
  const shown = withShortStacks(own);
  return {
    crashTime: heading?.time && `${heading.day} ${heading.time}`,
    isCrashOld: heading?.isOld,
    oldErrors: shown.filter(({ isOld }) => isOld).map(({ day, time, tag, text }) => `${day} ${time} ${tag}: ${text}`),
    crash: withShortStacks([...crash]).map(({ text }) => text),
    errors: shown.filter(({ isOld }) => !isOld).map(({ time = "", tag, text }) => `${time} ${tag}: ${text}`),
    isMixed,
  };
}

export const LOGCAT: Logs = { types: ["logcat"], replaysOldLines: true, sift };
