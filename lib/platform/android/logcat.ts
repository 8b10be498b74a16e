import type { AppErrors, LogEntry, LoggedApp, Logs } from "../logs.ts";

/** The driver's default format, `threadtime`, and then `brief` and `time`. */
const FORMATS = [
  /^\S+ (?<time>\S+) +(?<pid>\d+) +\d+ (?<level>[A-Z]) (?<tag>.*?): (?<text>.*)/s,
  /^(\S+ (?<time>\S+) )?(?<level>[A-Z])\/(?<tag>.*?)\( *(?<pid>\d+)\): (?<text>.*)/s,
];
const FRAME = /^\s*(at |#\d+ pc |\.\.\. \d+ more)/;
/** The top of a stack says where; the rest is the framework's. */
const FRAMES_KEPT = 4;

type Line = Record<"pid" | "level" | "tag" | "text", string> & { time?: string };

function parse({ message }: LogEntry): Line[] {
  const groups = FORMATS.map((format) => format.exec(message)?.groups).find(Boolean);
  return groups ? [{ ...groups, tag: groups.tag.trim() } as Line] : [];
}

/** A line has only its process's number, which the system ties to a package when that starts or dies. */
function processesOf(lines: Line[], app: string): Set<string> {
  const name = `${RegExp.escape(app)}(?![\\w.])`;
  const naming = new RegExp(`^Start proc (\\d+):${name}|^Process: ${name}.*PID: (\\d+)|^pid: (\\d+),.*>>> ${name}`);
  return new Set(lines.flatMap(({ text }) => naming.exec(text)?.slice(1).filter(Boolean) ?? []));
}

function withShortStacks(lines: Line[]): Line[] {
  let depth = 0;
  return lines.filter(({ text }) => (depth = FRAME.test(text) ? depth + 1 : 0) <= FRAMES_KEPT);
}

/** The runtime reports an exception from the dying process, and the system a native crash from a process of its own. */
function lastCrash(lines: Line[], app = ""): Line[] {
  const name = app ? `${RegExp.escape(app)}(?![\\w.])` : "";
  const heading = new RegExp(`^(Process: |pid: .*>>> |ANR in )${name}`);
  const start = lines.findLastIndex(({ text }) => heading.test(text));
  if (start < 0) return [];
  const first = lines[start - 1]?.text.startsWith("FATAL EXCEPTION") ? start - 1 : start;
  return lines.slice(first).filter(({ pid, tag }) => pid === lines[start].pid && tag === lines[start].tag);
}

function sift([entries]: LogEntry[][], { id }: LoggedApp): AppErrors {
  const lines = entries.flatMap(parse);
  const processes = id ? processesOf(lines, id) : new Set();
  const isMixed = processes.size === 0;
  const errors = lines.filter(({ level }) => level === "E" || level === "F");
  const crash = new Set(lastCrash(errors, id));
  const own = errors.filter((line) => !crash.has(line) && (isMixed || processes.has(line.pid)));
  return {
    crash: withShortStacks([...crash]).map(({ text }) => text),
    errors: withShortStacks(own).map(({ time = "", tag, text }) => `${time} ${tag}: ${text}`),
    isMixed,
  };
}

export const LOGCAT: Logs = { types: ["logcat"], sift };
