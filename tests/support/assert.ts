// Wraps node:assert under the names of @std/assert, so that changing the assertion library touches only this file.
import strict from "node:assert/strict";
import { wordProblem } from "../../lib/report/text/problems/mod.ts";

export function assert(value, message = "Expected a truthy value") {
  strict.ok(value, message);
}

export function assertEquals(actual, expected, message = undefined) {
  strict.deepEqual(actual, expected, ...(message ? [message] : []));
}

export function assertNotEquals(actual, expected, message = undefined) {
  strict.notDeepEqual(actual, expected, ...(message ? [message] : []));
}

export function assertMatch(text, pattern) {
  strict.ok(pattern.test(text), `Expected to match ${pattern}:\n${text}`);
}

export function assertNotMatch(text, pattern) {
  strict.ok(!pattern.test(text), `Expected not to match ${pattern}:\n${text}`);
}

export function assertStringIncludes(text, part) {
  strict.ok(text.includes(part), `Expected to contain ${JSON.stringify(part)}:\n${text}`);
}

/** Returns the message that a user would see for an error. */
export function wordsOf(error) {
  return error.problem ? wordProblem(error.problem)[0] : error.message;
}

function assertError(error, type, part) {
  strict.ok(error instanceof type, `Expected ${type.name}, got ${error?.stack ?? error}`);
  assertStringIncludes(wordsOf(error), part);
  return error;
}

export function assertThrows(run, type = Error, part = "") {
  try {
    run();
  } catch (error) {
    return assertError(error, type, part);
  }
  strict.fail("Expected a throw");
}

export async function assertRejects(run, type = Error, part = "") {
  try {
    await run();
  } catch (error) {
    return assertError(error, type, part);
  }
  strict.fail("Expected a rejection");
}
