// Random builds, with shards, shared sessions and reports of every quality. The ties may be few, but never wrong.
import * as fc from "fast-check";
import { usesScreen } from "../../lib/recorder/trace/commands.ts";
import { assert, assertEquals } from "../support/assert.ts";
import { buildOf, HOUR_MS, listSenders, play, split, START, withZone, zoneless } from "./junit_builds.ts";

const locator = fc.constantFrom("pay", "cart", "done", "help");
const total = fc.constantFrom("Total: 10", "Total: 11", "Total: 12", "Total: 13");

const ending = fc.oneof(
  { weight: 4, arbitrary: fc.constant({}) },
  // These pass: a check that something is absent, a read, and a test that has no session.
  locator.map((misses) => ({ misses })),
  total.map((reads) => ({ reads })),
  fc.constant({ taps: null }),
  fc.constant({ taps: null, message: "ImportError" }),
  locator.map((misses) => ({ misses, message: "Failed" })),
  locator.map((misses) => ({ misses, message: `no such element: id=${misses}` })),
  locator.map((misses) => ({ misses, message: "no such element. Session ID: $SESSION" })),
  fc.tuple(total, total).map(([reads, other]) => ({ reads, message: `expected <${other}> but was <${reads}>` })),
  fc.tuple(total, total).map(([reads, other]) => ({ reads, message: `assert '${other}' == '${reads}'` })),
);

const test = fc.tuple(fc.integer({ min: 1, max: 25 }), fc.option(locator, { nil: undefined, freq: 2 }), ending)
  .map(([taps, finds, end]) => ({ taps, finds, ...end }));

const STAMPS = {
  exact: ({ from }) => withZone(from),
  local: ({ from }) => zoneless(from + 5.5 * HOUR_MS),
  none: () => undefined,
};

const suite = fc.record({
  tests: fc.array(test, { minLength: 1, maxLength: 8 }),
  sharing: fc.constantFrom("none", "none", "app", "all"),
  runner: fc.constantFrom("pytest", "surefire", "other"),
  gapMs: fc.constantFrom(0, 3, 40, 400),
  hasHooks: fc.boolean(),
  seed: fc.integer({ min: 1, max: 1e6 }),
  stamp: fc.constantFrom(...Object.keys(STAMPS)),
});

/** A worker runs its suites one after another. Workers run at the same time, through one recorder or through two. */
const worker = fc.record({
  suites: fc.array(suite, { minLength: 1, maxLength: 3 }),
  run: fc.constantFrom("a", "b"),
  delayMs: fc.integer({ min: 0, max: 20_000 }),
});

function playWorkers(workers) {
  let count = 0;
  return workers.flatMap(({ suites, run, delayMs }, w) => {
    let from = START + delayMs * 3 + w;
    return suites.map(({ tests, stamp, hasHooks, ...options }) => {
      const named = tests.map((each) => ({ ...each, name: `test${++count}` }));
      const hookMs = hasHooks && options.runner === "surefire" ? 3000 : 0;
      const played = play(named, { ...options, run, from, hookMs });
      from = played.to + 20;
      return { ...played, suites: played.report({ timestamp: STAMPS[stamp](played), writtenAt: played.to + 10 }) };
    });
  });
}

Deno.test("no failed test is dropped or given another test's commands, and every command is in one attempt", async () => {
  const counts = { failed: 0, tied: 0 };
  const property = fc.property(fc.array(worker, { minLength: 1, maxLength: 3 }), (workers) => {
    const plays = playWorkers(workers);
    const { attempts, outcomes, areFailuresKnown } = split(buildOf(...plays), plays.flatMap(({ suites }) => suites));
    const played = plays.flatMap((each) => each.attempts);
    assertEquals(outcomes, played.map(({ name, message }) => `${name} ${message ? "failed" : "passed"}`));

    const commands = plays.flatMap(({ sessions }) => sessions).flatMap((session) => session.commands);
    const given = attempts.flatMap(({ slices }) => slices).flatMap((slice) => slice.commands);
    assertEquals([given.length, new Set(given).size], [commands.length, commands.length]);

    for (const attempt of attempts.filter(({ key }) => key)) {
      assertEquals(listSenders(attempt).filter((sender) => sender !== attempt.name), [], attempt.name);
      if (attempt.outcome !== "failed") continue;
      counts.failed++;
      assert(attempt.slices.length > 0 || !areFailuresKnown, `the failure of ${attempt.name} may be hidden`);
      if (attempt.slices.length === 0) continue;
      counts.tied++;
      const last = commands.findLast((command) => command.sender === attempt.name && usesScreen(command));
      assert(!last || attempt.slices.some((slice) => slice.commands.includes(last)), `${attempt.name} lacks its end`);
    }
  });
  await fc.assert(property, { seed: 24, numRuns: 400 });
  assert(counts.tied > counts.failed / 4, `Only ${counts.tied} of ${counts.failed} failures were tied`);
});
