import { LIMITS } from "../../../core/limits.ts";
import { costly } from "./problems.ts";

const WORK_BETWEEN_CLOCK_READS = 20_000;
const CHARS_PER_UNIT = 16;

/**
 * Limits the time for matching one locator. An engine calls `spend` as it works, with about one unit for each node that
 * it visits. `spend` throws once the time is up.
 */
export class Budget {
  readonly #deadline = performance.now() + LIMITS.matchMs;
  #work = 0;

  get isSpent(): boolean {
    return performance.now() > this.#deadline;
  }

  spend(work = 1): void {
    this.#work += work;
    if (this.#work < WORK_BETWEEN_CLOCK_READS) return;
    this.#work = 0;
    if (this.isSpent) {
      throw costly(
        `Matching took more than ${LIMITS.matchMs / 1000} s on this screen and would stall the device too. ` +
          "Anchor the locator on an identifier and remove nested searches",
      );
    }
  }

  /** Spends the work of reading a text once, and returns the text. */
  read(text: string): string {
    this.spend(1 + text.length / CHARS_PER_UNIT);
    return text;
  }
}
