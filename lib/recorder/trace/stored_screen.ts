import type { Coded } from "../../core/errors.ts";
import type { Screen } from "../../screen/screen.ts";
import type { ShortField } from "./events.ts";

/** A screen on disk or in memory. Its page source is parsed only when it is asked for. */
export interface StoredScreen {
  hasSource: boolean;
  /** The path of the page source, for a screen on disk. */
  path?: string;
  /** Why the page source or the screenshot is absent. */
  problem?: Coded;
  shortFields?: ShortField[];
  /** Resolves to the screen, or to the problem that explains why there is none. */
  screen(): Promise<Screen | Coded>;
  screenshot(): Promise<Uint8Array | undefined>;
}

export function missingScreen(problem: Coded): StoredScreen {
  return {
    hasSource: false,
    problem,
    screen: () => Promise.resolve(problem),
    screenshot: () => Promise.resolve(undefined),
  };
}
