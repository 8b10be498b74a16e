// Reads JUnit XML, as pytest, JUnit, Surefire, Gradle, Robot Framework and WebdriverIO write it.
import { join } from "node:path";
import { decodeText } from "../../core/decode.ts";
import type { SourceNode } from "../../core/element.ts";
import { problemOf, UserError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { readMarkup } from "../../screen/markup.ts";
import { fileError, isFolder, readFile } from "../../session/files.ts";
import { SessionError } from "../../session/problems.ts";
import type { Failure } from "../analyze/attempt.ts";
import { RecorderError } from "../problems.ts";
import { namesIn } from "../trace/files.ts";

export interface TestResult {
  name: string;
  /** The test's class name, or else the name of its suite. */
  suite?: string;
  ms: number;
  /** The test's own `timestamp` attribute as written, if it has one. */
  timestamp?: string;
  /** Absent if the test passed. */
  failure?: Failure;
}

export interface TestSuite {
  timestamp?: string;
  ms?: number;
  /** The tests that were not skipped, in the order of the file. */
  tests: TestResult[];
}

/** Parses seconds into milliseconds. Some tools write a decimal comma ("0,5"), and Surefire writes "1,234.5". */
function parseDuration(time = ""): number | undefined {
  const ms = parseFloat(time.includes(".") ? time.replaceAll(",", "") : time.replace(",", ".")) * 1000;
  return ms >= 0 && Number.isFinite(ms) ? ms : undefined;
}

const isNamed = (...names: string[]) => ({ tag }: SourceNode) => names.includes(tag.replace(/^.*:/, ""));

function readTestCase({ attrs, children, parent }: SourceNode): TestResult {
  const failed = children.find(isNamed("failure", "error"));
  const detail = failed?.content?.filter((part) => typeof part === "string").join("").trim() ?? "";
  return {
    name: attrs.name || "(unnamed)",
    suite: attrs.classname || parent?.attrs.name || undefined,
    ms: parseDuration(attrs.time) ?? 0,
    timestamp: attrs.timestamp,
    failure: failed && { message: failed.attrs.message?.trim() || detail, detail },
  };
}

export function parseJUnit(bytes: Uint8Array, path: string): TestSuite[] {
  const refuse = (why: "no_tests" | "cut_short" | "robot_output" | "encoding") =>
    new RecorderError({ code: "not_junit", path, why });
  const { text } = decodeText(bytes);
  if (text.startsWith("<\0") || text.startsWith("\0<")) throw refuse("encoding");
  const { nodes, unclosed } = readMarkup(text);
  if (nodes[0]?.tag === "robot") throw refuse("robot_output");
  if (!nodes.some(isNamed("testsuites", "testsuite", "testcase"))) throw refuse("no_tests");
  // A file that is cut short is refused, since the missing part may hold the failures.
  if (unclosed > 0) throw refuse("cut_short");
  const ran = nodes.filter(isNamed("testcase")).filter(({ children }) => !children.some(isNamed("skipped")));
  return [...Map.groupBy(ran, ({ parent }) => parent)].map(([suite, cases]) => ({
    timestamp: suite?.attrs.timestamp,
    ms: parseDuration(suite?.attrs.time),
    tests: cases.map(readTestCase),
  }));
}

async function readReport(path: string): Promise<TestSuite[]> {
  const bytes = await readFile(path, "JUnit report", LIMITS.sourceBytes);
  try {
    return parseJUnit(bytes, path);
  } catch (error) {
    if (error instanceof RecorderError || !(error instanceof UserError)) throw error;
    throw new SessionError({ code: "bad_screen_file", path, cause: error.problem });
  }
}

/** Reads a report, or every report in a folder. Other XML files in a folder, such as pom.xml, are skipped. */
async function readPath(path: string): Promise<TestSuite[]> {
  if (!await isFolder(path)) return await readReport(path);
  const names = await namesIn(path, /\.xml$/i, "isFile").catch((error) => {
    throw fileError(error, "JUnit report", path);
  });
  const suites: TestSuite[] = [];
  for (const name of names) {
    suites.push(
      ...await readReport(join(path, name)).catch((error) => {
        const refusal = problemOf(error, RecorderError, "not_junit");
        if (refusal && refusal.why !== "cut_short") return [];
        throw error;
      }),
    );
  }
  if (suites.length === 0) throw new RecorderError({ code: "not_junit", path, why: "no_tests" });
  return suites;
}

export async function readJUnit(paths: string[]): Promise<TestSuite[]> {
  return (await Promise.all([...new Set(paths)].map(readPath))).flat();
}
