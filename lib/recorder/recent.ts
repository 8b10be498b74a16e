// The latest failures that this process has seen, for a recorder that has no record folder or cannot write to it.
import type { Attempt } from "./analyze/attempt.ts";
import { reviewAttempt, type Reviewed } from "./analyze/review.ts";
import type { CaptureInMemory } from "./capture/session_screens.ts";

export const MAX_RECORDS = 20;
export const MAX_BYTES = 64 * 1024 * 1024;

/** A wait that timed out is often a failure whose teardown looked like carrying on, so it outlasts a last screen. */
function rankToKeep({ grade, recorded: { record } }: Reviewed): number {
  return grade === "likely" ? 2 : Number(record.kind === "miss" && record.count >= 3);
}

export class RecentFailures {
  /** Oldest first. */
  readonly failures: Reviewed[] = [];
  /** How many were dropped for lack of space. */
  dropped = 0;

  get bytes(): number {
    const captures = this.failures.flatMap(({ attempt }) => attempt.slices).flatMap(({ session }) => session.captures);
    return [...new Set(captures)].reduce((sum, capture) => sum + (capture as CaptureInMemory).bytes, 0);
  }

  add(attempt: Attempt): void {
    this.failures.push(...reviewAttempt(attempt, `live/test-${attempt.startedAt}`).failures);
    while (this.failures.length > MAX_RECORDS || this.bytes > MAX_BYTES) {
      const ranks = this.failures.map(rankToKeep);
      this.failures.splice(ranks.indexOf(Math.min(...ranks)), 1);
      this.dropped++;
    }
  }
}
