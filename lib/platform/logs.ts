// Which of a driver's logs hold the app's errors, and how to pick those errors out.
import type { UiElement } from "../core/element.ts";

export interface LogEntry {
  level: string;
  message: string;
  /** When the server received the entry, in epoch milliseconds. */
  timestamp?: number;
}

export interface DeviceTime {
  /** What the device's clock showed, such as `2027-01-15T13:45:00`. */
  local: string;
  /** Our own time when it answered, in epoch milliseconds. */
  askedAt: number;
}

/** The app whose log lines are wanted. */
export interface LoggedApp {
  id?: string;
  /** The elements of the last screen that was read. */
  elements: UiElement[];
}

export interface AppErrors {
  /** The lines that explain the app's last crash. */
  crash: string[];
  /** When the app crashed, by the device's clock. */
  crashTime?: string;
  /** True when the crash happened before the session began. */
  isCrashOld?: boolean;
  /** The app's errors from before the session began, oldest first. */
  oldErrors?: string[];
  /** The app's other errors, oldest first. */
  errors: string[];
  /** True when the log does not identify the app's process, so `errors` includes those of other processes. */
  isMixed?: boolean;
}

export interface Logs {
  types: string[];
  /** True when the log can hold lines from before the session, so `sift` needs the device's time. */
  replaysOldLines?: boolean;
  /** Picks out the app's errors. `logs` has the entries of each of `types`, in that order. */
  sift(logs: LogEntry[][], app: LoggedApp, deviceTime?: DeviceTime): AppErrors;
}

/** A browser's console has the lines of one page only, so they need no filtering by app. */
export function consoleLogs(type: string): Logs {
  return {
    types: [type],
    sift: ([entries]) => ({
      crash: [],
      errors: entries.filter(({ level }) => /^(SEVERE|WARNING)$/.test(level))
        .map(({ level, message }) => `${level} ${message}`),
    }),
  };
}
