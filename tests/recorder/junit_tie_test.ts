// The rules that tie a test to its commands, and the guards that keep it from getting another test's.
import { reviewAttempt } from "../../lib/recorder/analyze/review.ts";
import { assertEquals } from "../support/assert.ts";
import { xml } from "../support/screens.ts";
import { buildOf, HOUR_MS, parse, play, split, START, withZone, zoneless } from "./junit_builds.ts";

/** Their messages quote nothing. */
const TESTS = [
  { name: "pays", taps: 9, misses: "pay", message: "Failed" },
  { name: "lists", taps: 20, finds: "pay" },
  { name: "sums", taps: 4, reads: "Total: 12", message: "Failed" },
  { name: "helps", taps: 14, misses: "error" },
];
const NAMES = TESTS.map(({ name }) => name);
const quoting = (name, misses, taps = 3) => ({ name, taps, misses, message: `no such element: id=${misses}` });
const reversed = (all) => all.toReversed();

const tie = (played, report = {}) => split(buildOf(played), played.report(report));
const tieAll = (...plays) => split(buildOf(...plays), plays.flatMap((each) => each.report()));
/** What each failed attempt is said to have failed on. */
const causesOf = ({ attempts }) =>
  attempts.filter(({ outcome }) => outcome === "failed").map((attempt) => {
    const { kind, subject } = reviewAttempt(attempt).failures[0].recorded.record;
    return `${attempt.name}: ${subject.target?.value ?? kind}`;
  });

Deno.test("tests are tied by their times, whatever form the report's stamp has", () => {
  for (const sharing of ["none", "app", "all"]) {
    const played = play(TESTS, { sharing, runner: sharing === "all" ? "pytest" : "other" });
    const { from, to } = played;
    const stamps = [
      withZone(from),
      withZone(from + 2 * HOUR_MS).replace("Z", "+02:00"),
      withZone(from - 8 * HOUR_MS).slice(0, -1),
    ];
    const rough = [
      zoneless(from + 5.5 * HOUR_MS),
      `${zoneless(to + 5.5 * HOUR_MS)} IST`,
      new Date(to).toUTCString().slice(5),
    ];
    for (const timestamp of sharing === "all" ? stamps : [...stamps, ...rough, undefined, "soon"]) {
      const result = tie(played, { timestamp });
      assertEquals([result.tied, result.areFailuresKnown], [NAMES, true], `${sharing}, ${timestamp}`);
      assertEquals(causesOf(result), ["pays: pay", "sums: last screen"]);
    }
  }
});

Deno.test("the time that a runner spends between tests does not add up in a shared session", () => {
  const tests = Array.from({ length: 300 }, (_, i) => ({ name: `t${i}`, taps: 3 + i % 7, message: "Failed" }));
  assertEquals(tie(play(tests, { sharing: "all", runner: "pytest", gapMs: 20 })).tied, tests.map(({ name }) => name));
});

Deno.test("a shared session is not cut by time where hooks of unknown length lie between the tests", () => {
  const result = tie(play(TESTS, { sharing: "all", runner: "surefire", hookMs: 3000 }));
  assertEquals([result.tied, result.areFailuresKnown], [[], false]);
  assertEquals(tie(play(TESTS, { runner: "surefire", hookMs: 3000 })).tied, NAMES);
});

Deno.test("a test with no session does not shift the others", () => {
  const quick = { name: "imports", taps: null, message: "ImportError" };
  assertEquals(tie(play([quick, ...TESTS])).tied, NAMES);
});

Deno.test("a report in another order is not paired with the sessions in order", () => {
  const byDuration = play([{ name: "a", taps: 5, message: "Failed" }, { name: "b", taps: 25 }], { runner: "surefire" });
  assertEquals(tie(byDuration, { arrange: reversed, timestamp: undefined }).tied, []);
  const byQuote = play([quoting("a", "pay"), { name: "b", taps: 4 }]);
  assertEquals(tie(byQuote, { arrange: reversed }).tied, ["a"]);
});

Deno.test("tests that ran in parallel are tied only by what their failures say", () => {
  const plays = [
    play([quoting("a", "pay"), { name: "b", misses: "cart", message: "Failed" }]),
    play([{ name: "c", misses: "cart", message: "Failed" }, { name: "d", message: "Session ID: $SESSION" }], {
      from: START + 1,
      seed: 5,
    }),
    play([{ name: "e", reads: "Total: 9", message: "expected <Total: 1> but was <Total: 9>" }], {
      from: START + 2,
      seed: 9,
    }),
  ];
  const result = split(
    buildOf(...plays),
    plays[0].report({ arrange: () => plays.flatMap(({ attempts }) => attempts), time: 20 }),
  );
  assertEquals([result.tied, result.areFailuresKnown], [["a", "d", "e"], false]);
  const untied = result.attempts.filter(({ key }) => !key).flatMap((attempt) => reviewAttempt(attempt).failures);
  assertEquals(untied.map(({ grade }) => grade), ["likely", "likely"]);
});

Deno.test("parallel tests that last as long as their sessions are tied if no other lasts about as long", () => {
  const tieWith = (change) => {
    const plays = [5, 20, 20, 35].map((taps, i) =>
      play([{ name: `t${i}`, taps, message: "Failed" }], { from: START + i })
    );
    const arrange = () => change(plays.flatMap(({ attempts }) => attempts));
    return split(buildOf(...plays), plays[3].report({ arrange, timestamp: withZone(START) })).tied;
  };
  assertEquals(tieWith((all) => all), ["t0", "t3"]);
  assertEquals(tieWith((all) => all.with(0, { ...all[0], ms: all[0].ms + 1500 })), []);
  assertEquals(tieWith((all) => all.slice(1)), []);
});

/** Nothing but the failures' texts can tie the tests of this report. */
function tieByText(tests, options = {}) {
  const played = play([...tests, { name: "unlisted" }, { name: "unlisted too" }], options);
  return tie(played, { arrange: (all) => all.slice(0, -2), timestamp: undefined, time: undefined }).tied;
}

Deno.test("a quote ties a test only if it can mean one command", () => {
  const says = (message, more = { misses: "pay" }) => ({ name: "a", message, ...more });
  const cases = {
    "a whole word": [[says("No pay button")], "a"],
    "part of a word": [[says("No payment button")]],
    "escaped quotes": [[says('no such element: [@text=\\"Pay\\"]', { misses: '[@text="Pay"]' })], "a"],
    "another test missed it too": [[quoting("a", "pay"), { name: "b", misses: "pay" }]],
    "two tests in turn": [[quoting("a", "pay"), quoting("b", "pay")], "a", "b"],
    "an element that was found": [[says("pay should be enabled", { finds: "pay" }), { name: "b", misses: "pay" }]],
    "a value that is only mentioned": [[says("Total: 12 is odd", { reads: "Total: 12" })]],
    "a value that any test may read": [[says("expected [true] but found [false]", {}), { name: "b", reads: "false" }]],
    "values the wrong way round": [[says("assert 'Cart: 1' == 'Cart: 2'", { reads: "Cart: 2" }), {
      name: "b",
      reads: "Cart: 1",
    }]],
  };
  for (const [name, [tests, ...tied]] of Object.entries(cases)) assertEquals(tieByText(tests), tied, name);
});

Deno.test("a timeout is kept when the next test in the session finds the element at once", () => {
  const played = play([quoting("a", "pay"), { name: "b", finds: "pay" }], {
    sharing: "all",
    runner: "surefire",
    hookMs: 3000,
  });
  assertEquals(causesOf(tie(played)), ["a: pay"]);
});

Deno.test("each test that a dead driver failed gets its own failed request", () => {
  const message = "The instrumentation process is not running";
  const played = play(["a", "b", "c"].map((name) => ({ name, taps: 0, finds: name, message })), { sharing: "all" });
  for (const command of played.sessions[0].commands.slice(1, -1)) {
    Object.assign(command, { matches: undefined, error: "unknown error", message });
  }
  const result = tie(played, { arrange: (all) => all.map((each) => ({ ...each, ms: 60_000 })) });
  assertEquals([result.tied, causesOf(result)], [["a", "b", "c"], ["a: a", "b: b", "c: c"]]);
});

Deno.test("a session's name ties it, unless several tests used the session", () => {
  const named = (name, sessionName) => ({ name, sessionName, message: "Failed" });
  assertEquals(
    tieByText([named("test_a", "tests/test_till.py::test_a"), named("b()", "Till.b"), named("c", "Smoke")]),
    ["test_a", "b()"],
  );
  assertEquals(tieByText([named("a", "a")], { sharing: "all", runner: "pytest" }), []);
});

Deno.test("each shard's tests get that shard's sessions, or none if the shards look alike", () => {
  const other = [{ name: "x", taps: 15, message: "Failed" }, { name: "y", taps: 3 }, { name: "z", taps: 18 }, {
    name: "w",
    taps: 9,
  }];
  assertEquals(tieAll(play(TESTS), play(other, { run: "b", seed: 3 })).tied, [...NAMES, "x", "y", "z", "w"]);
  const twins = [play([{ name: "a", message: "Failed" }]), play([{ name: "b" }], { run: "b" })];
  assertEquals(tieAll(...twins).tied, []);
  const stored = twins.flatMap((each) => each.report().map((suite) => ({ ...suite, runId: each.run })));
  assertEquals(split(buildOf(...twins), stored).tied, ["a", "b"]);
});

Deno.test("a failure outside the reports is not taken for harmless", () => {
  const green = play([{ name: "a", taps: 20 }]);
  const red = (options) => play([quoting("b", "pay", 20)], { seed: 4, ...options });
  assertEquals(tie(green).areFailuresKnown, true);
  for (const other of [red({ run: "b" }), red({ from: START + 1 }), red({ from: green.to + 5000 })]) {
    assertEquals(split(buildOf(green, other), green.report()).areFailuresKnown, false);
  }
});

Deno.test("the results of an earlier or a later run are listed, and never tied", () => {
  const played = play([quoting("a", "pay")]);
  const { from, to } = played;
  const reports = [
    { timestamp: withZone(to + 1000) },
    { timestamp: withZone(from - HOUR_MS) },
    { timestamp: zoneless(from + 7 * 60_000) },
    // This stamp would fit in the zone +01:00, but the file was written when its suite ended.
    { timestamp: zoneless(from + HOUR_MS), writtenAt: to + HOUR_MS },
    { timestamp: undefined, writtenAt: to + HOUR_MS },
    { timestamp: undefined, writtenAt: from - 60_000 },
  ];
  for (const report of reports) {
    const { tied, outcomes, areFailuresKnown, problems } = tie(played, report);
    assertEquals([tied, outcomes, areFailuresKnown], [[], ["a failed"], false], JSON.stringify(report));
    assertEquals(problems.map(({ code }) => code), ["results_of_other_run"]);
  }
});

Deno.test("a late file is still this run's if the run was copied too, or if it names one of the run's sessions", () => {
  const played = play([quoting("a", "pay")]);
  const late = { timestamp: undefined, writtenAt: played.to + HOUR_MS };
  const copied = { runs: buildOf(played).runs.map((run) => ({ ...run, writtenAt: late.writtenAt })) };
  assertEquals(split(copied, played.report(late)).tied, ["a"]);
  assertEquals(tie(play([{ name: "a", message: "Session ID: $SESSION" }]), late).tied, ["a"]);
});

Deno.test("a pass in another report is a retry only if it came later, on the same device", () => {
  const failed = play([quoting("a", "pay")]);
  const outcomeWith = (options) => tieAll(failed, play([{ name: "a", taps: 12 }], { run: "b", ...options })).outcomes;
  assertEquals(outcomeWith({ from: failed.to + 2000 }), ["a flaky"]);
  assertEquals(outcomeWith({ from: failed.to + 2000, device: "Galaxy" }), ["a failed"]);
  assertEquals(outcomeWith({ from: START }), ["a failed"]);
  assertEquals(outcomeWith({ from: START - 60_000 }), ["a failed"]);
});

/** Adds a reporter's events. With `hasHeader`, each request says which test sent it. */
function reported(played, { hasHeader = true, rename = (name) => name } = {}) {
  const testEvents = played.attempts.flatMap(({ name, message, startedAt, ms }) => [
    { event: "start", id: name, name: rename(name), suite: "Till", at: startedAt },
    { event: "end", id: name, outcome: message ? "failed" : "passed", message, at: startedAt + ms },
  ]);
  for (const { commands } of hasHeader ? played.sessions : []) for (const each of commands) each.test = each.sender;
  return { ...played, testEvents };
}

Deno.test("a result that a reporter has given counts once, under any name", () => {
  for (const rename of [(name) => name, (name) => `Checks that it ${name}`]) {
    const { attempts } = tie(reported(play(TESTS), { rename }));
    assertEquals(
      attempts.map(({ name, outcome }) => [name, outcome]),
      TESTS.map(({ name, message }) => [rename(name), message ? "failed" : "passed"]),
    );
  }
});

Deno.test("a failure that only the report knows of is kept, without the commands of the attempt that passed", () => {
  const result = tie(reported(play([{ name: "a" }])), { arrange: ([a]) => [{ ...a, message: "Teardown failed" }] });
  assertEquals([result.outcomes, causesOf(result)], [["a failed"], ["a: unrecorded"]]);
});

Deno.test("one device's retry does not make up for a failure on another", () => {
  const failed = { name: "a", message: "Failed" };
  const withIds = (played) => ({
    ...played,
    testEvents: played.testEvents.map((event, i) => ({ ...event, id: String(i >> 1) })),
  });
  const red = reported(play([failed], { device: "Galaxy" }));
  const flaky = reported(play([failed, { name: "a" }], { run: "b", from: START + 10 }), { hasHeader: false });
  assertEquals(split(buildOf(red, withIds(flaky)), [...flaky.report(), ...red.report()]).outcomes, ["a failed"]);
});

Deno.test("a reporter's parallel tests get the sessions that can only be theirs", () => {
  const worker = (name, taps, from) => reported(play([{ name, taps }], { from }), { hasHeader: false });
  assertEquals(split(buildOf(worker("long", 40, START), worker("short", 5, START + 5000))).tied, ["long", "short"]);
  assertEquals(split(buildOf(worker("a", 9, START), worker("b", 9, START + 1))).tied, []);
});

Deno.test("a reporter's hook counts as a test only if it has failed", () => {
  const played = reported(play([{ name: "set-up" }, { name: "teardown", message: "Failed" }]));
  for (const event of played.testEvents) event.hook = true;
  assertEquals(split(buildOf(played)).outcomes, ["teardown failed"]);
});

const onCloud = (name, outcome, more = {}) => ({ name, cloud: { outcome }, sessionName: "Smoke", ...more });

Deno.test("sessions that share a name on a device cloud are one test only if the later is a retry", () => {
  const outcomesOf = (...tests) => split(buildOf(play(tests))).outcomes;
  assertEquals(outcomesOf(onCloud("a", "failed"), onCloud("a", "passed")), ["Smoke flaky"]);
  assertEquals(outcomesOf(onCloud("a", "failed"), onCloud("b", "passed")), ["Smoke failed", "Smoke passed"]);
  assertEquals(outcomesOf(onCloud("a", "failed"), onCloud("a", "passed"), onCloud("a", "passed"))[0], "Smoke failed");
});

Deno.test("a report gives a device cloud's attempts their names, and hides none of their failures", () => {
  const tests = [onCloud("a", "failed", { message: "Failed" }), onCloud("b", "passed", { taps: 12 })];
  const result = tie(play(tests));
  assertEquals([result.tied, result.outcomes], [["a", "b"], ["a failed", "b passed"]]);
  assertEquals(tie(play([onCloud("a", "failed")])).outcomes, ["Smoke failed", "a passed"]);
});

Deno.test("WebdriverIO's log of commands cuts a shared session, unless it disagrees with the trace", () => {
  const played = play(TESTS.slice(0, 2), { sharing: "all", hookMs: 3000 });
  const [{ summary, commands }] = played.sessions;
  const tieLogged = (change) => {
    const cases = played.attempts.map(({ name }) => {
      const lines = change(commands.filter(({ kind, sender }) => kind === "find" && sender === name))
        .map(({ target }) => `COMMAND: POST /session/${summary.id}/element - ${JSON.stringify(target)}\n`);
      return xml("testcase", { name }, xml("system-out", {}, lines));
    });
    return split(buildOf(played), parse(xml("testsuite", {}, cases))).tied;
  };
  assertEquals(tieLogged((finds) => finds), ["pays", "lists"]);
  assertEquals(tieLogged((finds) => finds.slice(1)), []);
});

Deno.test("one quote that is out of place shows that the order of equally long tests cannot be trusted", () => {
  const played = play([quoting("a", "pay"), { name: "b", misses: "cart", message: "Failed" }]);
  assertEquals(tie(played, { arrange: (all) => reversed(all).map((each) => ({ ...each, ms: 7000 })) }).tied, ["a"]);
});

Deno.test("sessions are not paired in order with tests that took longer in all than their suite", () => {
  assertEquals(tie(play(TESTS.slice(0, 2)), { timestamp: undefined, time: 5 }).tied, []);
});

Deno.test("a suite that does not fit its own shard does not get another that fits roughly", () => {
  const own = play([{ name: "a", taps: 6, message: "Failed" }, { name: "unlisted" }]);
  const other = play([{ name: "b", taps: 7 }], { run: "b" });
  assertEquals(split(buildOf(own, other), own.report({ arrange: ([a]) => [a] })).tied, []);
});

Deno.test("a session that another worker is starting is not cut into a suite's tests", () => {
  const shared = play([{ name: "a", message: "Failed" }, { name: "b" }], { sharing: "all", runner: "pytest" });
  const other = play([{ name: "c" }], { from: shared.to - 2000 });
  other.sessions[0].commands[0].ms = 2500;
  assertEquals(split(buildOf(shared, other), shared.report()).tied, []);
});

Deno.test("a session or a wait that two tests may have used goes to neither", () => {
  const message = `Session ID: session-a-${START}-1`;
  assertEquals(tieByText([{ name: "a", message }, { name: "b", taps: 9, message }]), []);
  assertEquals(tieByText([quoting("a", "pay", 0), { name: "b", taps: 0, misses: "pay" }], { sharing: "all" }), []);
  const shared = play([{ name: "a", message }, { name: "b" }], { sharing: "all" });
  assertEquals(tie(shared, { arrange: (all) => all.map((each) => ({ ...each, ms: NaN })) }).tied, []);
});

Deno.test("a wait that two suites quote does not decide which shard is whose", () => {
  const first = play([quoting("a", "pay"), { name: "b" }]);
  const second = play([{ name: "c", taps: 4, message: "No pay" }, { name: "d" }], { run: "b" });
  const suites = [...first.report({ arrange: reversed }), ...second.report({ time: 60 })];
  assertEquals(split(buildOf(first, second), suites).tied.filter((each) => each.includes(" got ")), []);
});

Deno.test("a report's failure is not taken for a reporter's failure that says something else", () => {
  const played = reported(play([{ name: "a", message: "No pay" }]));
  const { outcomes } = tie(played, { arrange: ([a]) => [{ ...a, name: "b", message: "ImportError" }] });
  assertEquals(outcomes, ["a failed", "b failed"]);
});
