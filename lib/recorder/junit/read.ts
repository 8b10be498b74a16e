// Finds and reads JUnit reports: files, or folders such as `target`, `build/test-results` and `test-output`.
import { basename, join, resolve } from "node:path";
import { fileError, isFolder, readFile } from "../../session/files.ts";
import { RecorderError } from "../problems.ts";
import { removeCopies } from "./copies.ts";
import { findRefusal, HEAD_BYTES } from "./elements.ts";
import type { TestSuite } from "./model.ts";
import { parseJUnit } from "./parse.ts";

export type { TestSuite };

/** A longer text than this does not fit in a string. */
const MAX_REPORT_BYTES = 500 * 1024 * 1024;
/** WebdriverIO's reports end in `.log`. */
const REPORT_NAME = /\.(xml|log|trx)$/i;
/** Folders whose XML is not a result, though it may look like one, as a library's own test data does. */
const SKIPPED_FOLDER = /^(\..*|node_modules|site-packages|(test-)?classes)$/;

/** Lists the files in a folder, at any depth, that have the name of a report. A link to a folder is not followed. */
export async function listReportFiles(folder: string): Promise<string[]> {
  const entries = await Array.fromAsync(Deno.readDir(folder)).catch((error) => {
    throw fileError(error, "JUnit report", folder);
  });
  const lists: string[][] = [];
  for (const { name, isDirectory, isFile } of entries.sort((a, b) => a.name < b.name ? -1 : 1)) {
    if (isDirectory && !SKIPPED_FOLDER.test(name)) lists.push(await listReportFiles(join(folder, name)));
    else if (isFile && REPORT_NAME.test(name)) lists.push([join(folder, name)]);
  }
  return lists.flat();
}

async function readHead(path: string): Promise<Uint8Array> {
  try {
    using file = await Deno.open(path);
    const head = new Uint8Array(HEAD_BYTES);
    return head.subarray(0, await file.read(head) ?? 0);
  } catch (error) {
    throw fileError(error, "JUnit report", path);
  }
}

/** Leaves out the files that are not reports, such as pom.xml. Throws a UserError if none is left. */
async function findReports(folder: string): Promise<string[]> {
  const reports: string[] = [];
  let refusal = new RecorderError({ code: "not_junit", path: folder, why: "no_tests" });
  for (const path of await listReportFiles(folder)) {
    const head = await readHead(path);
    const why = findRefusal(head);
    // A Java runner that crashes leaves an empty report, whose tests must not be taken for passed.
    if (head.length === 0 && /^TEST-.*\.xml$/.test(basename(path))) {
      throw new RecorderError({ code: "not_junit", path, why: "cut_short" });
    }
    if (why === undefined) reports.push(path);
    else if (why !== "no_tests") refusal = new RecorderError({ code: "not_junit", path, why });
  }
  if (reports.length === 0) throw refusal;
  return reports;
}

async function readReport(path: string): Promise<TestSuite[]> {
  const suites = parseJUnit(await readFile(path, "JUnit report", MAX_REPORT_BYTES), path);
  const info = await Deno.stat(path).catch(() => undefined);
  return suites.map((suite) => ({ ...suite, writtenAt: info?.isFile ? info.mtime?.getTime() : undefined }));
}

/** Reads reports and folders of reports. In a folder, only the files that `isWanted` accepts are read. */
export async function readJUnit(paths: string[], isWanted = (_file: string) => true): Promise<TestSuite[]> {
  const files = new Map<string, string>();
  for (const path of paths) {
    const found = await isFolder(path) ? (await findReports(path)).filter((file) => isWanted(file)) : [path];
    for (const file of found) files.getOrInsert(resolve(file), file);
  }
  const suites: TestSuite[][] = [];
  for (const file of files.values()) suites.push(await readReport(file));
  return removeCopies(suites.flat());
}
