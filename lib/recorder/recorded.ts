import type { Coded } from "../core/errors.ts";
import type { Screen } from "../screen/screen.ts";
import type { TestRecord } from "./record.ts";

/** A record, in memory or on disk, whose screen is read only when someone looks. */
export interface Recorded {
  /** Its run, a slash, and its name in that run. */
  id: string;
  record: TestRecord;
  /** Of its source, on disk. */
  path?: string;
  /** Why the source or the screenshot is absent. */
  problem?: Coded;
  /** The screen, or why there is none. */
  screen(): Promise<Screen | Coded>;
  screenshot(): Promise<Uint8Array | undefined>;
}
