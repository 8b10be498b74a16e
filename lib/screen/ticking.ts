// Tells a running clock from a time that someone picked, so that a clock is not reported as a change on the screen.
//
// Input: the times that a text showed in two reads, and how long passed between the reads. A time is running if it
// moved by about as much as passed. For example, with one second between the reads, "09:41" to "09:42" is a clock,
// and "09:00" to "09:30" is a real change.
import { cached } from "../core/collections.ts";
import { CLOCK } from "../core/naming.ts";

/** When a page source was requested and when it arrived, in milliseconds. It shows the screen at some time between. */
export interface Moment {
  from: number;
  to: number;
}

/** The bounds on the time between two reads, in seconds. */
export interface Elapsed {
  min: number;
  max: number;
}

const TIME = new RegExp(`${CLOCK.source}|\\b\\d{1,2} ?(?:m|mins?|minutes?) ago\\b`, "gi");
const MINUTE = 60;
const HALF_DAY = 12 * 3600;
const DAY = 24 * 3600;
/** An app may redraw its clock this many seconds late. */
const MAX_REDRAW_LAG = 0.5;

export function elapsedBetween(before: Moment, after: Moment): Elapsed {
  return { min: Math.max(0, after.from - before.to) / 1000, max: (after.to - before.from) / 1000 };
}

export function withoutTimes(text: string): string {
  return text.replace(TIME, "\0");
}

export function timesIn(text: string): string[] {
  return text.match(TIME) ?? [];
}

/** One way to read a displayed time. All values are in seconds. */
interface Reading {
  seconds: number;
  /** The smallest change that the display can show. */
  step: number;
  /** Set for a time that only goes forward: the value at which it starts again from zero. */
  wrapsAt?: number;
}

/** Returns every way to read the time: `7:30` may be a time of day, or a timer at seven and a half minutes. */
function parseTime(time: string): Reading[] {
  const [first, second, third] = time.replace(/[.,]\d+/, "").match(/\d+/g)!.map(Number);
  if (/ago$/i.test(time)) return [{ seconds: first * MINUTE, step: MINUTE, wrapsAt: Infinity }];
  if (second === undefined) return [{ seconds: first, step: 1 }];
  const amOrPm = /([ap])\.?m/i.exec(time)?.[1].toLowerCase();
  const hours = amOrPm ? first % 12 + (amOrPm === "p" ? 12 : 0) : first;
  const seconds = (hours * 60 + second) * MINUTE + (third ?? 0);
  const timeOfDay = { seconds, step: third === undefined ? MINUTE : 1, wrapsAt: amOrPm ? DAY : HALF_DAY };
  const timer = { seconds: third === undefined ? first * MINUTE + second : seconds, step: 1 };
  return amOrPm ? [timeOfDay] : [timeOfDay, timer];
}

// The same times are compared for every control near them, and against each remembered read.
const parsedTimes = new WeakMap<string[], Reading[][]>();
const parseTimes = (times: string[]) => cached(parsedTimes, times, () => times.map(parseTime));

/** A timer may count up or down. A time of day only goes forward, so 12:59 to 1:00 is one minute. */
function secondsMoved(earlier: Reading, later: Reading): number {
  const difference = later.seconds - earlier.seconds;
  if (!earlier.wrapsAt) return Math.abs(difference);
  return difference < 0 ? difference % earlier.wrapsAt + earlier.wrapsAt : difference;
}

/** True when, under at least one reading, the time moved by about as much as passed. */
function movedLikeClock(earlier: Reading[], later: Reading[], { min, max }: Elapsed): boolean {
  return earlier.some((reading, i) => {
    const { step, wrapsAt } = reading;
    if (later[i]?.step !== step || later[i].wrapsAt !== wrapsAt) return false;
    const moved = secondsMoved(reading, later[i]);
    return (moved > 0 || step === 1) && moved <= max + step + MAX_REDRAW_LAG && moved >= min - step - MAX_REDRAW_LAG;
  });
}

/** True when each of the times is the same, or has moved as far as a clock would have. */
export function haveKeptTime(before: string[], after: string[], elapsed: Elapsed): boolean {
  return before.length === after.length &&
    before.every((time, i) =>
      time === after[i] || movedLikeClock(parseTimes(before)[i], parseTimes(after)[i], elapsed)
    );
}

/** True when the two texts differ in nothing but running clocks. */
export function isClockStep(before: string, after: string, elapsed: Elapsed): boolean {
  return withoutTimes(before) === withoutTimes(after) && haveKeptTime(timesIn(before), timesIn(after), elapsed);
}
