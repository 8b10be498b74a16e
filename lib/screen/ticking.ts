// Tells a running clock from a time that someone picked: a clock moves with the time that passed.
import { cached } from "../core/collections.ts";
import { CLOCK } from "../core/naming.ts";

/** When a read was asked for, and when it arrived. The screen is as it was at some moment between. */
export interface Moment {
  from: number;
  to: number;
}

/** The bounds on the time between two reads, in seconds. */
export interface Elapsed {
  least: number;
  most: number;
}

const TICKING = new RegExp(`${CLOCK.source}|\\b\\d{1,2} ?(?:m|mins?|minutes?) ago\\b`, "gi");
const [MINUTE, HALF_DAY, DAY] = [60, 12 * 3600, 24 * 3600];
/** An app redraws its clock a little late. */
const LAG = 0.5;

export function elapsedBetween(before: Moment, after: Moment): Elapsed {
  return { least: Math.max(0, after.from - before.to) / 1000, most: (after.to - before.from) / 1000 };
}

export function withoutTimes(text: string): string {
  return text.replace(TICKING, "\0");
}

export function timesIn(text: string): string[] {
  return text.match(TICKING) ?? [];
}

/** A time in seconds, with the step in which it moves. */
interface Reading {
  seconds: number;
  step: number;
  wrapsAt?: number;
}

/** `7:30` may be a time of day or a timer. */
function readingsOf(time: string): Reading[] {
  const [first, second, third] = time.replace(/[.,]\d+/, "").match(/\d+/g)!.map(Number);
  if (/ago$/i.test(time)) return [{ seconds: first * MINUTE, step: MINUTE, wrapsAt: Infinity }];
  if (second === undefined) return [{ seconds: first, step: 1 }];
  const half = /([ap])\.?m/i.exec(time)?.[1].toLowerCase();
  const hours = half ? first % 12 + (half === "p" ? 12 : 0) : first;
  const seconds = (hours * 60 + second) * MINUTE + (third ?? 0);
  const ofDay = { seconds, step: third === undefined ? MINUTE : 1, wrapsAt: half ? DAY : HALF_DAY };
  return half ? [ofDay] : [ofDay, { seconds: third === undefined ? first * MINUTE + second : seconds, step: 1 }];
}

function keptTime(earlier: Reading[], later: Reading[], { least, most }: Elapsed): boolean {
  return earlier.some(({ seconds, step, wrapsAt }, i) => {
    if (later[i]?.step !== step || later[i].wrapsAt !== wrapsAt) return false;
    const difference = later[i].seconds - seconds;
    // A timer may count down; a time of day only goes on.
    const moved = wrapsAt ? difference < 0 ? difference % wrapsAt + wrapsAt : difference : Math.abs(difference);
    return (moved > 0 || step === 1) && moved <= most + step + LAG && moved >= least - step - LAG;
  });
}

// One clock is compared again for every control near it, and for each earlier read that is remembered.
const knownReadings = new WeakMap<string[], Reading[][]>();
const readingsOfEach = (times: string[]) => cached(knownReadings, times, () => times.map(readingsOf));

/** True when each of the times is the same, or has moved as far as a clock would have. */
export function haveKeptTime(before: string[], after: string[], elapsed: Elapsed): boolean {
  return before.length === after.length &&
    before.every((time, i) =>
      time === after[i] || keptTime(readingsOfEach(before)[i], readingsOfEach(after)[i], elapsed)
    );
}

export function isClockStep(before: string, after: string, elapsed: Elapsed): boolean {
  return withoutTimes(before) === withoutTimes(after) && haveKeptTime(timesIn(before), timesIn(after), elapsed);
}
