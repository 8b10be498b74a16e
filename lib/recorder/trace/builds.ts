// Chooses the runs that make up one build, from one record folder or several.
//
// A build is all runs with the same build id. Runs with no build id form a build when they overlap in time, as shards
// do. For example, two shards from 10:00 to 10:20 and from 10:01 to 10:15 are one build, and yesterday's run is not.
// A third shard from 10:16 to 10:19 is of that build too, although the second had ended by then.
import { RecorderError } from "../problems.ts";
import { RECORD_FORMAT } from "./events.ts";
import type { RecordFolder, RunHead } from "./folder.ts";
import { parseRunStart } from "./layout.ts";
import { type Build, endOf, type Run } from "./model.ts";

export interface BuildChoice {
  /** The id of one run, or the start of that id. */
  run?: string;
  build?: string;
}

/** A run that started this long before another is never taken for a shard of the same build. */
const MAX_OVERLAP_MS = 24 * 3_600_000;

export interface ListedRun {
  folder: RecordFolder;
  id: string;
}

/** Newest first. A run that is in several folders, because each was restored from one cache, is listed once. */
export async function listRuns(folders: RecordFolder[]): Promise<ListedRun[]> {
  const runs = new Map<string, ListedRun>();
  for (const folder of folders) for (const id of await folder.runIds()) runs.getOrInsert(id, { folder, id });
  return [...runs.values()].sort((a, b) => a.id < b.id ? 1 : -1);
}

async function* readHeads(listed: ListedRun[]): AsyncGenerator<[RecordFolder, RunHead]> {
  for (const { folder, id } of listed) {
    const head = await folder.readHead(id);
    if (head) yield [folder, head];
  }
}

async function readRunsOfBuild(listed: ListedRun[], build: string): Promise<Run[]> {
  const runs: Run[] = [];
  for await (const [folder, head] of readHeads(listed)) if (head.build === build) runs.push(await folder.readRun(head));
  return runs;
}

/** When the run's first session started, if the run was sending commands at the time `at`. Otherwise `at`. */
function findStartOfWork({ sessions }: Run, at: number): number {
  const wasWorking = sessions.some(({ commands }) => endOf(commands.at(-1)!) > at);
  return wasWorking ? Math.min(at, sessions[0].commands[0].at) : at;
}

/** Reads the runs with no build id that overlap the newest, or that overlap a shard that does. Newest first. */
async function readOverlappingRuns(listed: ListedRun[], newest: Run): Promise<Run[]> {
  const recent = listed.filter(({ id }) => id < newest.id && newest.startedAt - parseRunStart(id) < MAX_OVERLAP_MS);
  let others = (await Array.fromAsync(readHeads(recent))).filter(([, head]) => head.build === undefined);
  const read = new Map<RunHead, Run>();
  const runs: Run[] = [];
  let buildStart = newest.startedAt;
  for (let checkedFrom = Infinity; buildStart < checkedFrom;) {
    checkedFrom = buildStart;
    for (const [folder, head] of others) {
      if ((head.endedAt ?? Infinity) <= checkedFrom) continue;
      const run = read.get(head) ?? await folder.readRun(head);
      read.set(head, run);
      if (run.endedAt <= checkedFrom) continue;
      runs.push(run);
      // A recorder that was only left open, as in an editor, must not join all the runs of a day.
      buildStart = Math.min(buildStart, findStartOfWork(run, checkedFrom));
    }
    others = others.filter(([, { id }]) => !runs.some((run) => run.id === id));
  }
  return runs.sort((a, b) => a.id < b.id ? 1 : -1);
}

/** Reads the first of the runs. A run that cannot be read is never passed over for an older one. */
async function readFirstRun(listed: ListedRun[]): Promise<Run | undefined> {
  for await (const [folder, head] of readHeads(listed)) {
    const run = await folder.readRun(head);
    const flaw = folder.flaws.values().find(({ path }) => path.includes(run.id));
    const isUnreadable = run.format > RECORD_FORMAT || (run.sessions.length === 0 && flaw);
    if (isUnreadable) throw new RecorderError(flaw!);
    return run;
  }
  return undefined;
}

/** A folder with no run at all is not listed, since it may be given only for its baselines. */
async function listFoldersLeftOut(folders: RecordFolder[], runs: Run[]): Promise<string[]> {
  const paths: string[] = [];
  for (const folder of folders) {
    const ids = await folder.runIds();
    if (ids.length > 0 && !runs.some(({ id }) => ids.includes(id))) paths.push(folder.path);
  }
  return paths;
}

/** Reads the chosen build, or else the newest. Returns undefined if nothing was chosen and the folders hold no run. */
export async function readBuild(folders: RecordFolder[], choice: BuildChoice = {}): Promise<Build | undefined> {
  const listed = await listRuns(folders);
  if (choice.run !== undefined) {
    const run = await readFirstRun(listed.filter(({ id }) => id.startsWith(choice.run!)));
    if (!run) throw new RecorderError({ code: "unknown_run", id: choice.run, ids: listed.map(({ id }) => id) });
    return { id: run.build, runs: [run] };
  }
  if (choice.build !== undefined) {
    const runs = await readRunsOfBuild(listed, choice.build);
    if (runs.length > 0) return { id: choice.build, runs: runs.reverse() };
    const builds = (await Array.fromAsync(readHeads(listed))).flatMap(([, { build }]) => build ?? []);
    throw new RecorderError({ code: "unknown_build", id: choice.build, ids: [...new Set(builds)] });
  }
  const newest = await readFirstRun(listed);
  if (!newest) return undefined;
  const others = newest.build === undefined
    ? await readOverlappingRuns(listed, newest)
    : await readRunsOfBuild(listed.filter(({ id }) => id < newest.id), newest.build);
  const runs = [newest, ...others].reverse();
  return { id: newest.build, runs, foldersLeftOut: await listFoldersLeftOut(folders, runs) };
}

/** Like `readBuild`, but throws a UserError if the folders hold no run. */
export async function requireBuild(folders: RecordFolder[], choice: BuildChoice = {}): Promise<Build> {
  const build = await readBuild(folders, choice);
  if (!build) throw new RecorderError({ code: "no_runs", folder: folders.map(({ path }) => path).join(", ") });
  return build;
}
