// Reads the JUnit XML that the test command wrote, and never a file that an earlier run left.
import { join, resolve, sep } from "node:path";
import { usageError } from "../../core/errors.ts";
import { escapeInvisible } from "../../core/text.ts";
import { listReportFiles, readJUnit, type TestSuite } from "../../recorder/junit/read.ts";

/** Maps each file to a text that changes when the file is written. A clock is not used: a mount may have its own. */
export type FileVersions = Map<string, string>;

/** `paths` are files, or folders of reports. They need not exist. */
export async function readFileVersions(paths: string[]): Promise<FileVersions> {
  const versions: FileVersions = new Map();
  for (const path of paths) {
    for (const file of [path, ...await listReportFiles(path).catch(() => [])]) {
      const info = await Deno.stat(file).catch(() => undefined);
      if (info?.isFile) versions.set(file, `${info.mtime?.getTime()} ${info.size} ${info.ino}`);
    }
  }
  return versions;
}

/** Reads the files that have changed since `before` was read. Throws a UserError if there is none. */
export async function readNewResults(paths: string[], before: FileVersions): Promise<TestSuite[]> {
  const after = await readFileVersions(paths);
  const written = [...after.keys()].filter((file) => after.get(file) !== before.get(file));
  if (written.length === 0) {
    const stale = after.size > 0 ? "; what is there is from an earlier run, and was not used" : "";
    throw usageError(
      `The command wrote no JUnit XML to ${escapeInvisible(paths.join(", "))}${stale}`,
      "give --junit the file or folder that the test runner writes",
    );
  }
  const isIn = (file: string, path: string) => `${resolve(file)}${sep}`.startsWith(join(resolve(path), sep));
  const hasNewFile = (path: string) => written.some((file) => isIn(file, path));
  return await readJUnit(paths.filter(hasNewFile), (file) => written.includes(file));
}
