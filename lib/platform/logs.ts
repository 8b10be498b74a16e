// Which of a driver's logs hold the app's errors, and how to pick those errors out.
import type { UiElement } from "../core/element.ts";

export interface LogEntry {
  level: string;
  message: string;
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
  /** The app's other errors, oldest first. */
  errors: string[];
  /** True when the log does not identify the app's process, so `errors` includes those of other processes. */
  isMixed?: boolean;
}

export interface Logs {
  types: string[];
  /** Picks out the app's errors. `logs` has the entries of each of `types`, in that order. */
  sift(logs: LogEntry[][], app: LoggedApp): AppErrors;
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
