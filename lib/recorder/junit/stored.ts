// Keeps a run's JUnit results in its folder, so that later reports know its tests without the JUnit files.
import { join } from "node:path";
import { z } from "zod";
import { writeWhole } from "../trace/files.ts";
import type { RecordFolder } from "../trace/folder.ts";
import { RECORD_FORMAT } from "../trace/events.ts";
import { RESULTS_FILE, RUNS } from "../trace/layout.ts";
import { shorten } from "./failure.ts";
import { RUNNERS, type TestResult, type TestSuite } from "./model.ts";

const MAX_MESSAGE_CHARS = 1000;
/** The start of a stack is enough to show which locator the test's code quotes. */
const MAX_DETAIL_CHARS = 1000;
const RESULTS_NAME = new RegExp(`^${RegExp.escape(RESULTS_FILE)}$`);

const text = z.string();
const amount = z.number().nonnegative();

const RESULT = z.object({
  name: text,
  suite: text.optional(),
  series: text,
  row: amount.optional(),
  outcome: z.enum(["passed", "failed", "skipped"]),
  failure: z.object({ message: text, detail: text }).optional(),
  place: z.object({ file: text, line: amount.optional() }).optional(),
  ms: amount.optional(),
  isOutOfOrder: z.boolean().optional(),
  sessionIds: z.array(text).optional(),
  finds: z.object({ count: z.int().positive(), first: text, last: text }).optional(),
});

const FILE = z.object({
  suites: z.array(z.object({
    path: text,
    runner: z.enum(RUNNERS).catch("other"),
    timestamp: text.optional(),
    ms: amount.optional(),
    writtenAt: amount.optional(),
    tests: z.array(RESULT),
  })),
});

type Mask = (text: string) => string;

/** Tests whose names are equal once they are masked become rows of that name, so that none seems a retry of another. */
function createNameMask(mask: Mask): (result: TestResult) => Pick<TestResult, "name" | "row"> {
  const rowsOfName = new Map<string, Map<string, number>>();
  return ({ suite, name, row }) => {
    const masked = mask(name);
    if (masked === name) return { name, row };
    const rows = rowsOfName.getOrInsert(JSON.stringify([suite, masked]), new Map());
    return { name: masked, row: rows.getOrInsert(JSON.stringify([name, row]), rows.size) || undefined };
  };
}

function prepareResult(result: TestResult, series: number, mask: Mask): TestResult {
  const { failure, finds } = result;
  return {
    ...result,
    series: String(series),
    failure: failure && {
      message: shorten(mask(failure.message), MAX_MESSAGE_CHARS),
      detail: shorten(mask(failure.detail), MAX_DETAIL_CHARS),
    },
    finds: finds && { ...finds, first: mask(finds.first), last: mask(finds.last) },
  };
}

/**
 * The secrets that can be recognised in a text were masked when the reports were read. `mask` hides those that only the
 * recorder knows, such as a password that a test typed.
 */
export async function storeResults(
  folder: RecordFolder,
  runId: string,
  suites: TestSuite[],
  mask: Mask = (text) => text,
): Promise<void> {
  const numbers = new Map<string, number>();
  const maskName = createNameMask(mask);
  const prepared = suites.map((suite) => ({
    ...suite,
    tests: suite.tests.map((result) => ({
      ...prepareResult(result, numbers.getOrInsert(result.series, numbers.size), mask),
      ...maskName(result),
    })),
  }));
  const json = JSON.stringify({ format: RECORD_FORMAT, suites: prepared });
  await writeWhole(join(folder.path, RUNS, runId, RESULTS_FILE), json);
}

/** A run may be in several folders. A damaged file is noted in its folder's `flaws`, and skipped. */
async function readResultsOfRun(folders: RecordFolder[], runId: string): Promise<TestSuite[]> {
  for (const folder of folders) {
    const [file] = await folder.readJsonFiles(join(folder.path, RUNS, runId), RESULTS_NAME, FILE);
    if (!file) continue;
    return file[1].suites.map((suite) => ({
      ...suite,
      runId,
      tests: suite.tests.map((result) => ({ ...result, series: `${runId}/${result.series}` })),
    }));
  }
  return [];
}

/** Returns undefined if none of the runs has stored results. */
export async function readStoredResults(folders: RecordFolder[], runIds: string[]): Promise<TestSuite[] | undefined> {
  const suites = (await Promise.all(runIds.map((id) => readResultsOfRun(folders, id)))).flat();
  return suites.length > 0 ? suites : undefined;
}
