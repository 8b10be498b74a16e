// The rules that keep a failed test from being shown with another test's screen. Times are seconds after `START`.
import { matchTests } from "../../lib/recorder/junit/match.ts";
import { assertEquals } from "../support/assert.ts";

const START = Date.parse("2026-03-01T10:00:00Z");
const time = (seconds) => START + seconds * 1000;
const stamp = (seconds) => new Date(time(seconds)).toISOString();

function session(id, from, to) {
  return { session: { id }, startedAt: time(from), endedAt: time(to), teardowns: [], readings: [] };
}

/** The record of a failed find. Its id is the locator's value. */
function failedFind(value, at, more = {}) {
  const subject = { kind: "find", verb: "find", target: { using: "id", value } };
  return {
    id: value,
    record: { kind: "miss", session: { id: "s1" }, subject, count: 1, at: time(at), steps: [], ...more },
  };
}

function test(name, seconds, message = undefined) {
  return { name, ms: seconds * 1000, failure: message && { message, detail: "" } };
}

/** Returns the id of the record that each test was given, by the test's name. */
function match(suite, records, sessions = [session("s1", 0, 20)]) {
  const { recordOf } = matchTests([suite], { id: "run", sessions, records });
  return Object.fromEntries([...recordOf].map(([{ name }, { id }]) => [name, id]));
}

const untimed = (...tests) => ({ timestamp: "unknown", tests });
const timed = (...tests) => ({ timestamp: stamp(0), tests });

Deno.test("a failure that names its session gets no record from another session", () => {
  const sessions = [session("s1", 0, 20), session("s2", 0, 20)];
  const records = [failedFind("pay", 5), failedFind("cart", 5, { session: { id: "s2" } })];
  assertEquals(match(untimed(test("a", 1, "No pay. Session ID: s2")), records, sessions), { a: "cart" });
});

Deno.test("a locator counts as quoted only as a whole word", () => {
  assertEquals(match(untimed(test("a", 1, "No pay button")), [failedFind("pay", 5)]), { a: "pay" });
  assertEquals(match(untimed(test("a", 1, "No payment button")), [failedFind("pay", 5)]), {});
  assertEquals(match(untimed(test("a", 1, "No prepay button")), [failedFind("pay", 5)]), {});
});

Deno.test("two tests share a record only if its find failed repeatedly and both quote its locator", () => {
  const quoting = untimed(test("a", 1, "No pay"), test("b", 1, "No pay"));
  assertEquals(match(quoting, [failedFind("pay", 5)]), { a: "pay" });
  assertEquals(match(quoting, [failedFind("pay", 5, { count: 2 })]), { a: "pay", b: "pay" });
  const silent = timed(test("a", 10, "No pay"), test("b", 10, "Failed"));
  assertEquals(match(silent, [failedFind("pay", 9.5, { count: 2 })]), { a: "pay" });
});

Deno.test("a record is matched by time up to 1.5 s outside the test", () => {
  const suite = timed(test("a", 10, "Failed"), test("b", 10));
  assertEquals(match(suite, [failedFind("pay", 11.4)]), { a: "pay" });
  assertEquals(match(suite, [failedFind("pay", 11.6)]), {});
});

Deno.test("a likely failure just after a test does not outrank a record inside that test", () => {
  const records = [failedFind("inside", 5, { excuse: "existence_check" }), failedFind("after", 10.2)];
  assertEquals(match(timed(test("a", 10, "Failed"), test("b", 10)), records), { a: "inside" });
});

Deno.test("times are not used when a quoted locator shows that the report is in another order", () => {
  const suite = timed(test("a", 10, "No pay"), test("b", 10, "Failed"));
  assertEquals(match(suite, [failedFind("pay", 5), failedFind("cart", 15)]), { a: "pay", b: "cart" });
  assertEquals(match(suite, [failedFind("pay", 15), failedFind("cart", 16)]), { a: "pay" });
});

Deno.test("times are not used for tests that ran in parallel", () => {
  const suite = timed(test("a", 10, "Failed"), test("b", 10));
  assertEquals(match({ ...suite, ms: 20_000 }, [failedFind("pay", 5)]), { a: "pay" });
  assertEquals(match({ ...suite, ms: 10_000 }, [failedFind("pay", 5)]), {});
});

Deno.test("times are used only if the suite ends within 5 s of a session", () => {
  const suite = { timestamp: stamp(0), tests: [test("a", 10, "Failed"), test("b", 10)] };
  assertEquals(match(suite, [failedFind("pay", 8)], [session("s1", 6, 15.1)]), { a: "pay" });
  assertEquals(match(suite, [failedFind("pay", 8)], [session("s1", 6, 14.9)]), {});
});

Deno.test("with no evidence, a test gets a record only if it failed on a find and each is the only one left", () => {
  const notFound = test("a", 1, "NoSuchElementException");
  assertEquals(match(untimed(notFound), [failedFind("pay", 5)]), { a: "pay" });
  assertEquals(match(untimed(test("a", 1, "Wrong total")), [failedFind("pay", 5)]), {});
  assertEquals(match(untimed(notFound), [failedFind("pay", 5), failedFind("cart", 6)]), {});
  assertEquals(match(untimed(notFound, test("b", 1, "Wrong total")), [failedFind("pay", 5)]), {});
  assertEquals(match(untimed(notFound), [failedFind("pay", 5, { excuse: "carried_on" })]), {});
});

Deno.test("a test whose time is known does not get the only record left if that lies in another test", () => {
  assertEquals(match(timed(test("a", 10, "NoSuchElementException"), test("b", 10)), [failedFind("pay", 18)]), {});
});
