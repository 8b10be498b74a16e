// Which of a driver's logs tell of the app's errors, and how to pick those out.
import type { UiElement } from "../core/element.ts";

export interface LogEntry {
  level: string;
  message: string;
}

/** What is known of the app whose lines are wanted. */
export interface LoggedApp {
  id?: string;
  /** Of the last screen read. */
  elements: UiElement[];
}

export interface AppErrors {
  /** Why it last crashed. */
  crash: string[];
  /** Oldest first. */
  errors: string[];
  /** The log does not say which process is the app, so other processes' errors are among these. */
  isMixed?: boolean;
}

export interface Logs {
  types: string[];
  /** `logs` has the entries of each of `types`, in that order. */
  sift(logs: LogEntry[][], app: LoggedApp): AppErrors;
}

/** A console has one page's lines only. */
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
