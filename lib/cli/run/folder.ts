// Looks after the files that `run` leaves at the top of the record folder.
import { join } from "node:path";
import { REPORTERS_FOLDER } from "../../recorder/reporters/environment.ts";
import { remove } from "../../recorder/trace/files.ts";
import { BASELINES, NAMES, RUNS } from "../../recorder/trace/layout.ts";
import { SAVED_FOLDER } from "../../session/saved.ts";

export const OUTPUT_FILES = { html: "report.html", markdown: "report.md", patch: "repairs.patch" } as const;

/** The files that macOS and Windows leave in a folder that was opened. */
const SYSTEM_FILE = /^(\.DS_Store|Thumbs\.db|desktop\.ini)$/;

async function listNames(folder: string): Promise<string[]> {
  return (await Array.fromAsync(Deno.readDir(folder))).map(({ name }) => name)
    .filter((name) => !SYSTEM_FILE.test(name) && !NAMES.unfinished.test(name));
}

/** A user's own folder may also be called `runs` or `memory`, so the names inside those are checked too. */
async function holdsOnlyOurFiles(folder: string): Promise<boolean> {
  const names = await listNames(folder);
  const hasRecorded = names.includes(RUNS) || names.includes(BASELINES);
  const ours: string[] = [REPORTERS_FOLDER, SAVED_FOLDER, ...hasRecorded ? Object.values(OUTPUT_FILES) : []];
  for (const name of names.filter((each) => !ours.includes(each))) {
    const pattern = name === RUNS ? NAMES.run : name === BASELINES ? NAMES.app : undefined;
    if (!pattern || !(await listNames(join(folder, name))).every((each) => pattern.test(each))) return false;
  }
  return true;
}

/** Creates the folder and has git ignore it, unless that would hide files of the user's. Never throws. */
export async function ignoreInGit(folder: string): Promise<void> {
  try {
    await Deno.mkdir(folder, { recursive: true });
    if (folder === Deno.cwd() || !await holdsOnlyOurFiles(folder)) return;
    await Deno.writeTextFile(join(folder, ".gitignore"), "*\n", { createNew: true });
  } catch {
    // The recorder reports a folder that cannot be written.
  }
}

/** Removes the report and the patch, and resolves to the paths of those that are still there. */
export async function removeOutputs(folder: string): Promise<string[]> {
  const left: string[] = [];
  for (const path of Object.values(OUTPUT_FILES).map((name) => join(folder, name))) {
    await remove(path);
    if (await Deno.lstat(path).then(({ isDirectory }) => !isDirectory, () => false)) left.push(path);
  }
  return left;
}

/**
 * Makes runs that share a folder write their reports one after the other, so that the last report has all the runs.
 * Where a folder cannot be locked, as on Windows, `work` is done without the lock.
 */
export async function whileLocked<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const handle = await Deno.open(folder).catch(() => undefined);
  try {
    await handle?.lock(true).catch(() => {});
    return await work();
  } finally {
    handle?.close();
  }
}
