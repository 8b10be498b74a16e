// A trace as it is read. Format 2 folders, format 1 folders and the recorder's own memory all give this model.
import type { Coded } from "../../core/errors.ts";
import type { Recorded } from "../analyze/record.ts";
import { mayLeadElsewhere } from "./commands.ts";
import type { CaptureMoment, CommandEvent, SessionFacts, TestEvent } from "./events.ts";
import type { StoredScreen } from "./stored_screen.ts";
import type { StepBefore } from "./subject.ts";

export interface Command extends CommandEvent {
  /** The last step before this command that may have led to another screen. It is worked out, and not stored. */
  after?: StepBefore;
}

export type StoredCapture = CaptureMoment & StoredScreen;

export interface SessionTrace extends SessionFacts {
  /** The run's id, a slash, and the session's number in that run. */
  id: string;
  /** In the order of their ids. */
  commands: Command[];
  /** In the order in which they were taken. */
  captures: StoredCapture[];
  /** The app's last crash in this session, from the device's log. */
  crashLog?: string[];
  /** The session was read from a server log, which has no screens. */
  isFromLog?: boolean;
  /**
   * Format 1 stored graded records and only the last few commands before each, which cannot be graded again. Each
   * record is listed here with the command that stands for it.
   */
  graded?: { command: Command; recorded: Recorded }[];
}

/** What one recorder process saw, from its start to its stop. */
export interface Run {
  id: string;
  format: number;
  build?: string;
  startedAt: number;
  /** The time of the stop, or of the last event if the recorder was killed or is still running. */
  endedAt: number;
  /** When the run's folder was last changed. It is long after `endedAt` if the folder was copied or unpacked. */
  writtenAt?: number;
  /** In the order in which they started. */
  sessions: SessionTrace[];
  testEvents: TestEvent[];
  problems: Coded[];
}

/** The runs that are reported together, such as the shards of one CI job. */
export interface Build {
  id?: string;
  /** Oldest first. There is at least one. */
  runs: Run[];
  /** The given folders that hold runs, but none of this build. Absent if the user chose the build or the run. */
  foldersLeftOut?: string[];
}

/** The value of `after` for the command that follows this one. */
export function nextStepBefore(command?: Command): StepBefore | undefined {
  if (!command || command.error !== undefined || !mayLeadElsewhere(command)) return command?.after;
  return { verb: command.verb, target: command.target };
}

/** When the test received the command's reply. */
export function endOf({ at, ms }: Command): number {
  return at + ms;
}
