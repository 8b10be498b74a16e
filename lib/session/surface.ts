import { UserError } from "../core/errors.ts";
import type { RefBook, View } from "../screen/refs.ts";
import type { Screen } from "../screen/screen.ts";
import type { Device } from "./device.ts";

/** What the reading tools work on: a live session or a frozen screen. */
export interface Surface {
  read(): Promise<View>;
  /** PNG or JPEG bytes. */
  screenshot(): Promise<Uint8Array>;
  /** Absent when there is no driver to ask. */
  device?: Device;
}

/** A screen that no longer changes: saved to a file, recorded from a test, or the built-in sample. */
export interface FrozenScreen {
  /** Starts every reply about it, so that it is never taken for the live screen. */
  label: string;
  screen: Screen;
  /** Undefined when none was kept. */
  screenshot(): Promise<Uint8Array | undefined>;
}

export function frozenSurface(frozen: FrozenScreen, refs: RefBook): Surface {
  const view = refs.view(frozen.screen);
  return {
    read: () => Promise.resolve(view),
    async screenshot() {
      const bytes = await frozen.screenshot();
      if (bytes) return bytes;
      throw new UserError(
        "This screen has no screenshot (for a saved one, a PNG or JPEG of the same name)",
        "use get_page_source",
      );
    },
  };
}
