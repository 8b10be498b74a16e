// Tells which logcat lines were written before the session began.
//
// The driver starts logcat with the session, and logcat first replays the device's whole buffer. So the log can hold
// yesterday's crash. Each entry has two times: when the device wrote it, in the device's time zone and with no year,
// and when the server received it.
//
// 1. Take each entry's delay: the time of receipt minus the time of writing, read as UTC.
// 2. The smallest delay belongs to a line that arrived at once. It is the offset between the two clocks.
// 3. A line is old if it arrived with the first entries and, with that offset added, was written before them.
//
// Example: a line written at 09:00:00 arrives at 10:00:00, and one written at 12:00:05 arrives at 10:00:05. The device
// is two hours ahead, so the first line was written at 07:00:00 by the server's clock, before the log began.
import type { DeviceTime, LogEntry } from "../logs.ts";

const STAMP = /^(?:\d{4}-)?(\d\d-\d\d) (\d\d:\d\d:\d\d(?:\.\d{3})?)/;
const DAY_MS = 24 * 60 * 60_000;
/** How long a new line may take to reach the server. */
const MAX_TRANSIT_MS = 5000;
/** How long logcat may take to replay its buffer. A later line is never old, even if the device's clock was reset. */
const MAX_REPLAY_MS = 30_000;
/** How far our clock may differ from the server's. */
const MAX_CLOCK_ERROR_MS = 60_000;

/** Undefined if the entry lacks either time. The year is the latest that does not put the line in the future. */
function measureDelay({ message, timestamp }: LogEntry): number | undefined {
  const [, day, time] = STAMP.exec(message) ?? [];
  if (!day || !timestamp) return undefined;
  const year = new Date(timestamp).getUTCFullYear();
  const delays = [year + 1, year, year - 1].map((each) => timestamp - Date.parse(`${each}-${day}T${time}Z`));
  return delays.find((delay) => delay > -DAY_MS);
}

/** `deviceTime` gives the clocks' offset even if the log has no new line, as when the session filters its log. */
export function findOldEntries(entries: LogEntry[], deviceTime?: DeviceTime): Set<LogEntry> {
  const timed = entries.flatMap((entry) => {
    const delay = measureDelay(entry);
    return delay === undefined ? [] : [{ entry, delay, received: entry.timestamp! }];
  });
  const deviceDelay = deviceTime ? deviceTime.askedAt - Date.parse(`${deviceTime.local}Z`) + MAX_CLOCK_ERROR_MS : NaN;
  const offset = timed.reduce((least, { delay }) => Math.min(least, delay), deviceDelay || Infinity);
  const start = timed.reduce((first, { received }) => Math.min(first, received), Infinity);
  const old = timed.filter(({ delay, received }) =>
    received < start + MAX_REPLAY_MS && received - delay + offset < start - MAX_TRANSIT_MS
  );
  return new Set(old.map(({ entry }) => entry));
}
