// Compares the names that a JUnit report, a reporter and a session's capabilities give to one test.
import type { TestResult } from "../model.ts";

/** WebdriverIO's reports drop a title's punctuation, and Gradle's add `()` to a method. */
export function plainName(name = ""): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

/** The plain names under which a session or a reporter may know the test: alone, after its class, or after its suite. */
export function listNames({ name, suite = "" }: TestResult): string[] {
  const names = [name, suite.slice(suite.lastIndexOf(".") + 1) + name, suite + name].map(plainName);
  return [...new Set(names)].filter(Boolean);
}

/** The plain form of a name that may be a pytest node id, such as `tests/test_pay.py::test_pays`. */
export function plainGivenName(name = ""): string {
  return plainName(name.replace(/^\S+\.py::/, ""));
}
