import type { Syntax } from "./locator.ts";

/** The settings from command-line flags and environment variables. Paths are absolute. */
export interface Config {
  /** The Appium server's URL, which may contain credentials. */
  url: string;
  capsJson?: string;
  capsFile: string;
  platform?: string;
  screens?: string;
  tests?: string;
  syntax?: Syntax;
  readOnly: boolean;
  /** Lists the `execute` tool, unless `readOnly` is set. */
  allowExecute: boolean;
  maxChars: number;
  watch?: number;
  /** The record folder, which is the only folder that we may write to. */
  record?: string;
  /** Every --record that was given. `audit` and `report` read them all, and the other commands use the last. */
  records: string[];
  /** The id that the shards of one build share. */
  build?: string;
  /** The CI service's own id for the build. A recorder uses it when `build` is not set. */
  ciBuild?: string;
  demo: boolean;
}
