// What the two threads of `run` offer each other.
import type { UserProxies } from "../../recorder/proxy/environment.ts";

/** Where the tests find the recorder. */
export interface RecorderAddress {
  url: string;
  /** False if the reporters' files could not be written. The tests must then not be told to load them. */
  hasReporters: boolean;
}

/** How the test command ended. */
export interface Ending {
  /** The exit status, as a shell gives it. */
  status: number;
  /** False if the command could not be started. */
  hasRun: boolean;
}

/** The main thread of `run`, as the worker sees it. The worker cannot choose what is started. */
export interface Supervisor {
  /** The user's proxy settings. The worker cannot read the environment itself. */
  userProxies: UserProxies;
  /** Starts the test command, and resolves when that has ended. */
  runTests(recorder: RecorderAddress): Promise<Ending>;
  /** Makes the run exit with 1, whatever happens to the worker afterwards. */
  noteHeal(): void;
}
