// Tables of commands and the grades that they get. commands.ts explains the notation.
import * as fc from "fast-check";
import { reviewAttempt, reviewBuild } from "../../lib/recorder/analyze/review.ts";
import { assert, assertEquals } from "../support/assert.ts";
import { buildSession } from "./commands.ts";

function describe({ grade, recorded: { record: { kind, subject, expectedReason, count } } }) {
  if (kind === "last screen") return grade === "likely" ? "likely last screen" : kind;
  const reason = grade === "possible" ? ` (${expectedReason})` : "";
  return `${grade} ${subject.target?.value ?? kind}${count > 1 ? ` x${count}` : ""}${reason}`;
}

const reviewSession = (session) =>
  reviewBuild({ runs: [{ id: "run", sessions: [session], testEvents: [], problems: [] }] }, []);

const WITH_NO_OUTCOME = {
  "a test that ends on a failed find": [
    ["tap a, miss b, quit", "likely b"],
    ["tap a, miss b*20, shot, close, quit", "likely b x20"],
    ["miss a, miss b, miss a, miss b, quit", "likely a x2", "likely b x2"],
    ["miss a, swipe, miss a, swipe, miss a, quit", "likely a x3"],
    ["miss a, find b, miss a, find b, miss a, find b, quit", "likely a x3"],
    ["miss a*4", "likely a x4"],
    ["miss a*4, quit, ended a*2", "likely a x4"],
    ["none a*3, quit", "likely a x3"],
    ["none a, shot, quit", "likely a"],
    ["find a, miss a*4, quit", "likely a x4"],
    ["find a, tap b, tap c, miss a, quit", "likely a"],
  ],
  "a wait that succeeds": [
    ["miss a*230, tap a, quit", "last screen"],
    ["miss error, miss a, miss banner, miss error, find a, quit", "last screen"],
    ["miss a, swipe, miss a, swipe, swipe, swipe, tap a, quit", "last screen"],
    ["miss a*5, swipe, tap a, quit", "last screen"],
    ["miss a, tap next, miss a, tap next, tap a, quit", "last screen"],
    ["stale a, tap a, quit", "last screen"],
    ["hidden a*9, shown a, quit", "last screen"],
  ],
  "a check that an element is absent": [
    ["none a, quit", "possible a (empty_list)"],
    ["none a*2, quit", "possible a x2 (existence_check)"],
    ["miss a, none a, quit", "possible a x2 (existence_check)"],
    ["shown a*6, miss a, quit", "possible a (just_there)"],
    ["tap a, miss a*3, quit", "possible a x3 (just_there)"],
    ["miss a*9 !absent, quit", "possible a x9 (absent_before)"],
    ["miss a !absent !found, quit", "possible a (absent_before)"],
    ["miss a*4 !absent !found, quit", "likely a x4"],
    ["miss a, tap b, quit", "possible a (carried_on)", "last screen"],
    ["miss a, shot, tap b, quit", "likely a", "last screen"],
    ["miss a, tap b, shot, quit", "possible a (carried_on)", "last screen"],
  ],
  "a probe between the tries of a wait": [
    [
      "miss a*3, none ad, miss a*3, none ad, miss a*3, none ad, miss a*3, quit",
      "likely a x12",
      "possible ad x3 (probe)",
    ],
    ["miss a*2, miss ad, miss a, miss ad, quit", "likely a x3", "likely ad x2"],
  ],
  "tests that share a session": [
    ["miss a*3, close, launch, tap a, quit", "likely a x3", "last screen"],
    ["tap a, close, launch, tap a, close, quit", "last screen", "last screen"],
    ["close, launch, tap a, quit", "last screen"],
    ["miss a*3, tap home, miss a, tap a, quit", "possible a x3 (carried_on)", "last screen"],
    ["miss a !slow, tap home, tap a, quit", "possible a (carried_on)", "last screen"],
    ["miss a, type, type, type, type, tap a, quit", "possible a (carried_on)", "last screen"],
    ["miss a !found, launch, tap a, quit", "likely a", "last screen"],
    ["miss a, launch, tap b, quit", "possible a (carried_on)", "last screen"],
  ],
  "a wait whose answer never changes": [
    ["tap a, shown spinner*4, quit", "likely spinner x4"],
    ["tap a, shown spinner*3, quit", "last screen"],
    ["tap a, find spinner*8, shot, quit", "likely spinner x8"],
    ["read a=1*5, quit", "likely a x5"],
    ["read a=1*5, read a=2, quit", "last screen"],
    ["find a, find a, find a, find a, find a, quit", "last screen"],
    ["shown spinner*8, tap a, quit", "last screen"],
  ],
  "a session that is refused or lost": [
    ["refused", "likely session"],
    ["tap a, dead b, dead c, dead d, quit", "likely b"],
    ["tap a, ended b, ended b", "likely b"],
  ],
  "a failed action, and several matches": [
    ["stale a, quit", "likely a"],
    ["stale a, tap b, quit", "possible a (carried_on)", "last screen"],
    ["two a, quit", "possible a (counting)"],
    ["two a, tap a, quit", "last screen"],
  ],
};

for (const [title, rows] of Object.entries(WITH_NO_OUTCOME)) {
  Deno.test(`with no outcome known: ${title}`, async () => {
    for (const [script, ...expected] of rows) {
      const { failures } = await reviewSession(buildSession(script));
      assertEquals([script, ...failures.map(describe)], [script, ...expected]);
    }
  });
}

function gradeWithOutcome(script, outcome, message = "", change = (command) => command) {
  const session = buildSession(script);
  const slices = [{ session, commands: session.commands.map(change) }];
  return reviewAttempt({ outcome, failure: { message, detail: "" }, ms: 0, slices }).failures.map(describe);
}

Deno.test("a failed test gets the one request or screen that it failed on", () => {
  const rows = [
    ["tap a, none b, quit", "Element not found", "likely b"],
    ["miss popup, tap a, miss b, quit", "", "likely b"],
    ["miss popup, tap a, read total=13, quit", "expected 12 but was 13", "likely last screen"],
    ["find spinner, miss spinner, read total=13, quit", "expected 12 but was 13", "likely last screen"],
    ["miss pay*5, tap menu, tap logout, quit", "no such element: pay", "likely pay x5"],
    ["miss pay*5, tap menu, tap logout, quit", "NoSuchElementException", "likely pay x5"],
    ["miss pay*5, tap menu, miss logout, quit", "pay still not existing", "likely pay x5"],
    ["read total=13, miss error !absent, quit", "assert False", "likely last screen"],
    ["tap a, shown spinner*8, quit", "Timed out", "likely spinner x8"],
    ["refused", "SessionNotCreatedException", "likely session"],
  ];
  for (const [script, message, expected] of rows) {
    assertEquals([script, ...gradeWithOutcome(script, "failed", message)], [script, expected]);
  }
});

Deno.test("a request of the teardown is not what the test failed on", () => {
  const inTeardown = (command) => ({ ...command, inTeardown: command.id > 2 });
  assertEquals(gradeWithOutcome("read total=13, miss logout, quit", "failed", "", inTeardown), ["likely last screen"]);
});

Deno.test("whatever its commands, a failed test has one likely failure and a test that passed has none", () => {
  const steps = ["find", "miss", "none", "tap", "stale", "shown", "dead", "two"].flatMap((word) =>
    ["a", "b", "a*4"].map((operand) => `${word} ${operand}`)
  );
  const scripts = fc.array(fc.constantFrom(...steps, "swipe", "shot", "close", "launch", "read a=1"), { minLength: 1 });
  fc.assert(
    fc.property(scripts, (list) => {
      const failures = gradeWithOutcome(list.join(", "), "failed");
      assert(failures.length === 1 && failures[0].startsWith("likely"), failures.join());
      assertEquals(gradeWithOutcome(list.join(", "), "passed"), []);
    }),
    { seed: 24, numRuns: 500 },
  );
});

Deno.test("only a silence longer than newCommandTimeout is an idle timeout", async () => {
  const idleOf = async (pause, idleLimitMs) =>
    (await reviewSession(buildSession(`tap a, pause ${pause}, ended b`, { idleLimitMs }))).failures[0].recorded.record
      .idle;
  assertEquals(await idleOf(2000, 2000), { ms: 2000, limitMs: 2000 });
  assertEquals(await idleOf(60_000, undefined), { ms: 60_000, limitMs: 60_000 });
  assertEquals([await idleOf(1999, 2000), await idleOf(90_000, 0)], [undefined, undefined]);
});

Deno.test("a record gets the capture of its own screen, and never one from after the test went on", () => {
  const capture = (before, why) => ({ before, why, at: 0, ms: 0, hasSource: true, path: `${why} ${before}` });
  const rows = [
    ["miss a, quit", [capture(2, "end")], ["end 2", undefined]],
    ["miss a, tap b, quit", [capture(3, "failure"), capture(4, "end")], ["failure 3", undefined]],
    ["miss a, tap b, quit", [capture(4, "end")], [undefined, undefined]],
    ["miss a, swipe, miss a, quit", [capture(2, "failure"), capture(4, "end")], ["end 4", undefined]],
    ["miss a, swipe, miss a", [capture(2, "failure")], ["failure 2", "earlier_screen"]],
    ["tap b, miss a", [capture(2, "baseline")], [undefined, undefined]],
  ];
  for (const [script, captures, expected] of rows) {
    const session = buildSession(script, { captures });
    const [{ recorded }] = reviewAttempt({ ms: 0, slices: [{ session, commands: session.commands }] }).failures;
    assertEquals([script, recorded.path, recorded.record.note], [script, ...expected]);
  }
});
