// Keeps a run's JUnit results in its folder, so that later reports know its tests without the JUnit files.
import { join } from "node:path";
import { writeWhole } from "../trace/files.ts";
import type { RecordFolder } from "../trace/folder.ts";
import { RESULTS_FILE, RUNS } from "../trace/layout.ts";
import type { TestSuite } from "./read.ts";

export async function storeResults(folder: RecordFolder, runId: string, suites: TestSuite[]): Promise<void> {
  await writeWhole(join(folder.path, RUNS, runId, RESULTS_FILE), JSON.stringify({ format: 2, suites }));
}

/** Returns undefined if none of the runs has stored results. */
export async function readStoredResults(folders: RecordFolder[], runIds: string[]): Promise<TestSuite[] | undefined> {
  const suites: TestSuite[] = [];
  for (const id of runIds) {
    const texts = folders.map(({ path }) => Deno.readTextFile(join(path, RUNS, id, RESULTS_FILE)));
    suites.push(...JSON.parse(await Promise.any(texts).catch(() => "{}")).suites ?? []);
  }
  return suites.length > 0 ? suites : undefined;
}
