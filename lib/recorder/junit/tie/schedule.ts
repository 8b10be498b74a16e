// Works out the earliest and the latest time at which each test of a suite can have run.
//
// Input: the tests' durations in their order, the suite's window, and the commands in it. Output: bounds for each test.
//
// 1. Lay the tests end to end from the start of the window. No test can have ended earlier than that.
// 2. A test cannot end while it waits for a reply, so an end that falls within a command moves to the command's end.
// 3. If nothing is sent between tests, a command that a move leaves between two tests moves the earlier test as well.
// 4. Do the same backwards from the end of the window, for the latest times.
//
// The bounds only ever move towards the truth, so the time that a runner spends between tests does not add up.
//
// Example: the first test took 10 s, and the window starts at 0 s. A find lasts from 9.8 s to 10.3 s. The test ended no
// earlier than 10.3 s, and the find is not the second test's.
import { firstWhere } from "../../../core/collections.ts";
import type { Span } from "../../analyze/slices.ts";

export interface ScheduledTest {
  ms: number;
  /** The test may have taken this much longer than `ms`. It is infinite if commands may lie between the tests. */
  untimedMs: number;
  /** The test was running at the end of this span or later, and at its start or earlier. */
  covers?: Span;
}

export interface Bounds {
  earliestStart: number;
  latestStart: number;
  earliestEnd: number;
  latestEnd: number;
}

/** Durations and commands' times are both rounded to a millisecond. */
export const ROUNDING_MS = 2;
/** The search gives up after this many moves for each test, and then this many more. */
const MAX_MOVES = { perTest: 50, more: 5000 };

/** Returns undefined if the tests do not fit in the window. */
function findEarliestEnds(tests: ScheduledTest[], commands: Span[], window: Span): number[] | undefined {
  const endOfCommandBefore = (time: number) =>
    commands[firstWhere(commands, ({ from }) => from >= time - ROUNDING_MS) - 1]?.to ?? -Infinity;
  const ends = tests.map(({ covers }) => covers?.to ?? -Infinity);
  let movesLeft = tests.length * MAX_MOVES.perTest + MAX_MOVES.more;
  for (let i = 0; i < tests.length;) {
    const { ms, untimedMs } = tests[i];
    const end = Math.max(ends[i], (ends[i - 1] ?? window.from) + Math.max(0, ms - 1));
    ends[i] = Math.max(end, endOfCommandBefore(end));
    if (ends[i] > window.to + ROUNDING_MS || movesLeft-- === 0) return undefined;
    const leftBehind = endOfCommandBefore(ends[i] - ms - untimedMs);
    if (i > 0 && leftBehind > ends[i - 1]) ends[--i] = leftBehind;
    else i++;
  }
  return ends;
}

const mirror = ({ from, to }: Span): Span => ({ from: -to, to: -from });

/** `commands` follow one another. Returns undefined if no schedule fits them. */
export function findBounds(tests: ScheduledTest[], commands: Span[], window: Span): Bounds[] | undefined {
  const ends = findEarliestEnds(tests, commands, window);
  const mirrored = tests.map((test) => ({ ...test, covers: test.covers && mirror(test.covers) })).reverse();
  const starts = ends && findEarliestEnds(mirrored, commands.map(mirror).reverse(), mirror(window))
    ?.map((end) => -end).reverse();
  if (!starts || tests.some(({ ms, untimedMs }, i) => ends[i] - starts[i] > ms + untimedMs)) return undefined;
  return tests.map((_, i) => ({
    earliestStart: ends[i - 1] ?? window.from,
    latestStart: starts[i],
    earliestEnd: ends[i],
    latestEnd: starts[i + 1] ?? window.to,
  }));
}
