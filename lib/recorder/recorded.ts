import type { Coded } from "../core/errors.ts";
import type { Screen } from "../screen/screen.ts";
import type { TestRecord } from "./record.ts";

/** A record in memory or on disk. Its screen is parsed only when it is asked for. */
export interface Recorded {
  /** The run's id, a slash, and the record's name in that run. */
  id: string;
  record: TestRecord;
  /** The path of the page source, for a record on disk. */
  path?: string;
  /** Why the source or the screenshot is absent. */
  problem?: Coded;
  /** Resolves to the screen, or to the problem that explains why there is none. */
  screen(): Promise<Screen | Coded>;
  screenshot(): Promise<Uint8Array | undefined>;
}
