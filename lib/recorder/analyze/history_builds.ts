// Reads the builds that came before the reported one, no further than a history needs.
//
// Runs are grouped as in trace/builds.ts: by their build id, or else by overlapping in time. A reporter's events and
// stored JUnit results give a build's outcomes without its sessions, which are large and are read only on demand.
import { once } from "../../core/collections.ts";
import { readStoredResults } from "../junit/stored.ts";
import { listRuns } from "../trace/builds.ts";
import { RecordFolder, type RunHead } from "../trace/folder.ts";
import type { Run } from "../trace/model.ts";
import { type Attempt, collectTests, type Test } from "./attempt.ts";
import type { Review } from "./review.ts";
import { splitIntoAttempts } from "./split.ts";

/** With the reported build, a history has up to 30 builds. */
const MAX_EARLIER_BUILDS = 29;
const MAX_RUNS = 500;
/** No more sessions of earlier builds are read after this many commands, which take a second or two to parse. */
const MAX_COMMANDS = 200_000;

export interface BuildResults {
  attempts: Attempt[];
  /** By `Test.key`. */
  tests: Map<string, Test>;
}

export interface EarlierBuild {
  startedAt: number;
  /** Its tests' outcomes. Their attempts may lack their commands. */
  tests: Map<string, Test>;
  /** Reads the build with its commands. Resolves to undefined once too many commands have been read. */
  readWhole(): Promise<BuildResults | undefined>;
}

interface ListedHead {
  folder: RecordFolder;
  head: RunHead;
}

function findEnd({ endedAt, testEvents, startedAt }: RunHead): number {
  return endedAt ?? testEvents.at(-1)?.at ?? startedAt;
}

function isOfSameBuild(head: RunHead, later: RunHead): boolean {
  return head.build === later.build && (head.build !== undefined || findEnd(head) > later.startedAt);
}

function hasFailedAndPassed({ attempts }: Test): boolean {
  return attempts.some(({ outcome }) => outcome === "failed") && attempts.some(({ outcome }) => outcome === "passed");
}

/** Returns the runs of each earlier build. The newest build comes first, and so does the newest run in each. */
async function groupEarlierRuns({ build, folders }: Review): Promise<ListedHead[][]> {
  const own = new Set(build.runs.map(({ id }) => id));
  const newest = build.runs.at(-1)!.id;
  const listed = (await listRuns(folders)).filter(({ id }) => id < newest && !own.has(id));
  const groups: ListedHead[][] = [];
  for (const { folder, id } of listed.slice(0, MAX_RUNS)) {
    const head = await folder.readHead(id);
    // Another shard of this build is not an earlier build, even when the report is about one run alone.
    if (!head || isOfSameBuild(head, build.runs.at(-1)!)) continue;
    const group = groups.find(([latest]) => isOfSameBuild(head, latest.head));
    if (group) group.push({ folder, head });
    else if (groups.length === MAX_EARLIER_BUILDS) break;
    else groups.push([{ folder, head }]);
  }
  return groups;
}

/** Newest first. */
export async function readEarlierBuilds(review: Review): Promise<EarlierBuild[]> {
  // A damaged file of an earlier build is no flaw of this report, so the folders are opened afresh.
  const folders = review.folders.map((folder) => new RecordFolder(folder.path));
  let commandsRead = 0;
  const builds: EarlierBuild[] = [];
  for (const group of await groupEarlierRuns({ ...review, folders })) {
    const listed = group.toReversed();
    const suites = await readStoredResults(folders, listed.map(({ head }) => head.id));
    const split = (runs: Run[]): BuildResults => {
      const { attempts } = splitIntoAttempts({ runs }, suites);
      return { attempts, tests: new Map(collectTests(attempts).map((test) => [test.key, test])) };
    };
    const readWhole = once(async () => {
      if (commandsRead > MAX_COMMANDS) return undefined;
      const runs: Run[] = [];
      for (const { folder, head } of listed) runs.push(await folder.readRun(head));
      for (const { commands } of runs.flatMap(({ sessions }) => sessions)) commandsRead += commands.length;
      return split(runs);
    });
    let { tests } = split(listed.map(({ head }) => ({ ...head, endedAt: findEnd(head), sessions: [] })));
    // A device cloud's statuses are in the sessions. So is the device, which tells a retry from another shard.
    if (tests.size === 0 || tests.values().some(hasFailedAndPassed)) tests = (await readWhole())?.tests ?? tests;
    builds.push({ startedAt: listed[0].head.startedAt, tests, readWhole });
  }
  return builds;
}
