// Chooses the failures to show an assistant: those of the newest build in the record folder, or those in memory.
import type { Coded } from "../core/errors.ts";
import { regrade, type Review, reviewBuild } from "./analyze/review.ts";
import { Baselines } from "./baselines/choose.ts";
import type { Recorder } from "./recorder.ts";
import { readBuild } from "./trace/builds.ts";
import { RECORD_FORMAT } from "./trace/events.ts";
import { RecordFolder } from "./trace/folder.ts";
import { parseRunStart } from "./trace/layout.ts";

export interface Listing {
  review: Review;
  /** The recorder's memory holds only the latest failures, and so gives no history and no time profile. */
  isFromMemory?: boolean;
  /** How many failures the recorder's memory had no space for. */
  dropped: number;
  problems: Coded[];
}

const WRITE_PROBLEMS = ["write_not_permitted", "disk_full", "cannot_write"];

/** Returns undefined when the folder has no run, or lacks the newest failures because they could not be written. */
async function reviewFolder(folder: RecordFolder, recorder?: Recorder): Promise<Review | undefined> {
  const [newest] = await folder.runIds();
  // This process's run may have started before another, and still be the last to have seen a test.
  const isOwnNewest = recorder?.writer?.hasStarted && (!newest || parseRunStart(newest) <= recorder.lastHeard);
  if (isOwnNewest && WRITE_PROBLEMS.some((code) => recorder.problems.has(code))) return undefined;
  const build = await readBuild([folder], { run: isOwnNewest ? recorder.writer!.start() : undefined });
  return build && await reviewBuild(build, [folder]);
}

async function reviewMemory(folders: RecordFolder[], recorder?: Recorder): Promise<Review> {
  const baselines = new Baselines(folders);
  const failures = await regrade(recorder?.listFailures() ?? [], baselines);
  const attempts = [...new Set(failures.map(({ attempt }) => attempt))];
  const sessions = attempts.flatMap(({ slices }) => slices.map(({ session }) => session));
  const run = { id: "live", format: RECORD_FORMAT, startedAt: 0, endedAt: 0, sessions, testEvents: [], problems: [] };
  return { build: { runs: [run] }, folders, baselines, attempts, failures, harmless: [], problems: [] };
}

export async function listFailures(path?: string, recorder?: Recorder): Promise<Listing> {
  const folders = path === undefined ? [] : [new RecordFolder(path)];
  const review = folders.length > 0 ? await reviewFolder(folders[0], recorder) : undefined;
  const problems = [...recorder?.problems.values() ?? []].filter((each) => !("path" in each));
  if (review) return { review, dropped: 0, problems };
  const dropped = recorder?.recent.dropped ?? 0;
  return { review: await reviewMemory(folders, recorder), isFromMemory: true, dropped, problems };
}
