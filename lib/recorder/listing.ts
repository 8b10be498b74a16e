// Chooses the records to show an assistant: those of this process's recorder, or those of a newer run in the folder.
import type { Coded } from "../core/errors.ts";
import { Baselines } from "./memory/baseline.ts";
import { byUrgency } from "./record.ts";
import type { Recorded } from "./recorded.ts";
import type { Recorder } from "./recorder.ts";
import { regrade } from "./review.ts";
import { runIdStart } from "./store/layout.ts";
import { RecordFolder } from "./store/folder.ts";

export interface Listing {
  /** Likely failures first, then newest first. */
  records: Recorded[];
  /** Set when the records come from the folder. */
  runId?: string;
  /** How many records were left out. */
  dropped: number;
  baselines?: Baselines;
  problems: Coded[];
}

const MAX_LISTED = 40;

/** Returns undefined when the folder has no run that is newer than what this process's recorder has seen. */
async function readNewerRun(folder: RecordFolder, recorder?: Recorder): Promise<Partial<Listing> | undefined> {
  const [newest = ""] = await folder.runIds();
  if (recorder?.sessionCount && (newest === recorder.writer?.id || newest < runIdStart(recorder.lastHeard))) {
    return undefined;
  }
  const run = await folder.newestRun();
  return run && { records: run.records, runId: run.id, dropped: 0 };
}

export async function listRecords(path?: string, recorder?: Recorder): Promise<Listing> {
  const folder = path === undefined ? undefined : new RecordFolder(path);
  const baselines = folder && new Baselines(folder);
  const stored = folder && await readNewerRun(folder, recorder);
  const { records = recorder?.recorded() ?? [], runId, dropped = recorder?.records.evicted ?? 0 } = stored ?? {};
  const sorted = (await regrade(records, baselines)).sort(byUrgency);
  return {
    records: sorted.slice(0, MAX_LISTED),
    runId,
    dropped: dropped + Math.max(0, sorted.length - MAX_LISTED),
    baselines,
    problems: [
      ...[...recorder?.problems.values() ?? []].filter((each) => !("path" in each)),
      ...folder?.flaws.values() ?? [],
    ],
  };
}
