import { until } from "./time.ts";

/** A clock that moves only when a test moves it, or when the product sleeps. */
export function fakeClock() {
  const start = Date.now();
  const timers = new Set();
  let now = 0;
  const nextTimer = () => [...timers].sort((a, b) => a.at - b.at)[0];

  const clock = {
    /** Each call of `now` advances the clock by this much, to simulate a slow machine. */
    msPerRead: 0,
    now() {
      clock.advance(clock.msPerRead);
      return now;
    },
    date: () => start + now,
    after(ms, work) {
      const timer = { at: now + ms, work };
      timers.add(timer);
      return () => timers.delete(timer);
    },
    sleep(ms, signal) {
      clock.advance(ms);
      return signal?.aborted ? Promise.reject(signal.reason) : Promise.resolve();
    },
    advance(ms) {
      const end = now + ms;
      for (let timer; (timer = nextTimer())?.at <= end;) {
        timers.delete(timer);
        now = Math.max(now, timer.at);
        timer.work();
      }
      now = Math.max(now, end);
    },
    /** Waits until the product has a timer that is due within `ms`, then advances the clock to fire that timer. */
    async endWaitOfAtMost(ms) {
      await until(() => nextTimer()?.at <= now + ms);
      clock.advance(nextTimer().at - now);
    },
    /** Use as a mock's response: a minute passes on the clock, and the response never comes. */
    hang() {
      clock.advance(60_000);
      return new Promise(() => {});
    },
  };
  return clock;
}
