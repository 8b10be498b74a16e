import type { Clock } from "../core/clock.ts";
import type { Coded } from "../core/errors.ts";
import type { Passwords } from "../core/passwords.ts";
import type { Attempt } from "./analyze/attempt.ts";
import type { BaselineStore } from "./baselines/store.ts";
import type { Find } from "./trace/subject.ts";
import type { RunWriter } from "./trace/writer.ts";

/** What the sessions of one recorder share. */
export interface Recording {
  clock: Clock;
  passwords: Passwords;
  stop: AbortSignal;
  /** Both are absent without a record folder. */
  writer?: RunWriter;
  loadBaselines?(appFolder: string): Promise<BaselineStore>;
  /** Whether a find that has a sure repair is healed. */
  heals: boolean;
  /** Called at the moment of each heal. */
  onHeal?(locator: Find, repair: Find): void;
  /** Called when a test has ended, with the last of its commands and captures. */
  onAttempt(attempt: Attempt): void;
  /** Called with what the user should hear of, and the test must not. */
  onProblem(problem: Coded): void;
}
