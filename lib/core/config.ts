import type { Syntax } from "./locator.ts";

/** The flags and variables, resolved. Paths are absolute. */
export interface Config {
  /** May hold credentials. */
  url: string;
  capsJson?: string;
  capsFile: string;
  platform?: string;
  screens?: string;
  tests?: string;
  syntax?: Syntax;
  readOnly: boolean;
  maxChars: number;
  watch?: number;
  /** The one folder that may be written. */
  record?: string;
  demo: boolean;
}
