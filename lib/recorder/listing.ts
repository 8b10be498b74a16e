// Chooses the failures to show an assistant: those of the newest build in the record folder, or those in memory.
import type { Coded } from "../core/errors.ts";
import { regrade, type Review, reviewBuild, type Reviewed } from "./analyze/review.ts";
import { Baselines } from "./baselines/choose.ts";
import type { Recorder } from "./recorder.ts";
import { readBuild } from "./trace/builds.ts";
import { RecordFolder } from "./trace/folder.ts";
import { parseRunStart } from "./trace/layout.ts";

export interface Listing {
  /** Likely failures first, then newest first. */
  failures: Reviewed[];
  /** Set when the failures come from the folder. */
  review?: Review;
  /** How many failures were left out. */
  dropped: number;
  baselines?: Baselines;
  problems: Coded[];
}

const MAX_LISTED = 40;
const WRITE_PROBLEMS = ["write_not_permitted", "disk_full", "cannot_write"];

function byUrgency(a: Reviewed, b: Reviewed): number {
  return Number(b.grade === "likely") - Number(a.grade === "likely") || b.recorded.record.at - a.recorded.record.at;
}

/** Returns undefined when the folder has no run, or lacks the newest failures because they could not be written. */
async function reviewFolder(folder: RecordFolder, recorder?: Recorder): Promise<Review | undefined> {
  const [newest] = await folder.runIds();
  // This process's run may have started before another, and still be the last to have seen a test.
  const isOwnNewest = recorder?.writer?.hasStarted && (!newest || parseRunStart(newest) <= recorder.lastHeard);
  if (isOwnNewest && WRITE_PROBLEMS.some((code) => recorder.problems.has(code))) return undefined;
  const build = await readBuild([folder], { run: isOwnNewest ? recorder.writer!.start() : undefined });
  return build && await reviewBuild(build, [folder]);
}

export async function listFailures(path?: string, recorder?: Recorder): Promise<Listing> {
  const folder = path === undefined ? undefined : new RecordFolder(path);
  const review = folder && await reviewFolder(folder, recorder);
  const baselines = review?.baselines ?? (folder && new Baselines([folder]));
  const all = (review?.failures ?? await regrade(recorder?.listFailures() ?? [], baselines)).toReversed().sort(
    byUrgency,
  );
  const problems = [...recorder?.problems.values() ?? []].filter((each) => !("path" in each));
  return {
    failures: all.slice(0, MAX_LISTED),
    review,
    dropped: (review ? 0 : recorder?.recent.dropped ?? 0) + Math.max(0, all.length - MAX_LISTED),
    baselines,
    problems: [...problems, ...folder?.flaws.values() ?? []],
  };
}
