// Lists the finds that `--heal` repaired in a build, and whether the tests then proved each repair.
import { type Find, findKey, findOf } from "../trace/subject.ts";
import type { Attempt } from "./attempt.ts";

export interface Heal {
  locator: Find;
  repair: Find;
  /** The attempts that used the repair. */
  attempts: Attempt[];
  /** Every one of those attempts passed. */
  verified: boolean;
}

export function listHeals(attempts: Attempt[]): Heal[] {
  const heals = new Map<string, Heal>();
  for (const attempt of attempts) {
    for (const command of attempt.slices.flatMap(({ commands }) => commands.filter(({ healedBy }) => healedBy))) {
      const locator = findOf(command)!;
      const repair = command.healedBy!;
      const heal = heals.getOrInsert(findKey(locator) + findKey(repair), {
        locator,
        repair,
        attempts: [],
        verified: true,
      });
      if (heal.attempts.at(-1) !== attempt) heal.attempts.push(attempt);
      heal.verified &&= attempt.outcome === "passed";
    }
  }
  return [...heals.values()];
}
