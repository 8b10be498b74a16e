// The screens that a suite is judged on, and what a record folder says of its last run.
import { join } from "node:path";
import { type Call, mapPaced } from "../../core/call.ts";
import { UserError } from "../../core/errors.ts";
import { Baselines } from "../../recorder/memory/baseline.ts";
import { findOf, isLikely, type TestRecord } from "../../recorder/record.ts";
import { regrade } from "../../recorder/review.ts";
import { RecordFolder } from "../../recorder/store/folder.ts";
import type { Screen } from "../../screen/screen.ts";
import { isSourceName, readScreenFile, SAVED_FOLDER } from "../../session/saved.ts";
import { listFiles, shownPath } from "../files.ts";
import type { SuiteNotice } from "../problems.ts";
import type { Progress } from "../read.ts";

export interface NamedScreen {
  name: string;
  screen: Screen;
  /**
   * `present`: the app as it is. `passing`: the same, but caught in some state that proves nothing missing.
   * `baseline`: the app as it was. `kept`: a baseline that stands for the present until a newer form of it is seen.
   */
  age: "present" | "passing" | "baseline" | "kept";
  /** For a record's screen: by `keyOf`, what its test had found on the way there. */
  found?: Set<string>;
  /** For a failure's screen: the name of the kept screen on which the failed find once worked. */
  workedOn?: string;
}

export interface Observed {
  screens: NamedScreen[];
  /** By `keyOf`, the locators that tests of the last run failed on, each with its screens. */
  failures: Map<string, NamedScreen[]>;
  /** The locators that the last run was seen to find. */
  worked: Set<string>;
  notices: SuiteNotice[];
}

export interface ScreenSources {
  screens?: string;
  baseline?: string;
  record?: string;
  /** The screen that the assistant is looking at. */
  live?: { name: string; screen: Screen };
  call?: Call;
  progress?: Progress;
}

export const keyOf = ({ using, value }: { using: string; value: string }): string => `${using}=${value}`;

export const isBaseline = ({ age }: NamedScreen): boolean => age === "baseline" || age === "kept";

async function addFolder(
  observed: Observed,
  folder: string,
  age: NamedScreen["age"],
  sources: ScreenSources,
): Promise<void> {
  const { files, notices } = listFiles([folder], age === "present" ? "--screens folder" : "--baseline folder", false);
  // The baseline's folder may lie inside the other.
  const taken = new Set(observed.screens.map(({ name }) => name));
  const wanted = files.filter((file) => isSourceName(file) && !taken.has(shownPath(file)));
  observed.notices.push(...notices);
  let done = 0;
  await mapPaced(wanted, async (file) => {
    sources.progress?.("screens", ++done, wanted.length);
    const name = shownPath(file);
    try {
      observed.screens.push({ name, screen: await readScreenFile(file), age });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      observed.notices.push({ code: "no_screen", path: name });
    }
  }, sources.call);
}

function foundIn({ steps }: TestRecord): Set<string> {
  return new Set(steps.flatMap((step) => !step.error && step.matches !== 0 && findOf(step) || []).map(keyOf));
}

async function addRecords({ screens, failures, worked, notices }: Observed, path: string, call?: Call): Promise<void> {
  const folder = await RecordFolder.open(path);
  const baselines = new Baselines(folder);
  const records = await regrade((await folder.newestRun())?.records ?? [], baselines);
  await mapPaced(records, async ({ record, path, screen: read }) => {
    const isFailure = record.kind === "miss" && isLikely(record) && !record.arrivedAt;
    const [screen, found] = [await read(), foundIn(record)];
    const shown: NamedScreen[] = [];
    if (path && !("code" in screen)) {
      const workedOn = isFailure ? (await baselines.of(record, screen))?.path : undefined;
      const age = isFailure ? "present" : "passing";
      shown.push({ name: shownPath(path), screen, age, found, workedOn: workedOn && shownPath(workedOn) });
    }
    screens.push(...shown);
    for (const key of found) worked.add(key);
    const missed = isFailure && findOf(record.subject);
    if (missed && !missed.within) failures.set(keyOf(missed), [...failures.get(keyOf(missed)) ?? [], ...shown]);
  }, call);
  const kept = new Map((await folder.keptScreens()).map((each) => [each.path, each]));
  await mapPaced([...kept.values()], async ({ path, screen: read }) => {
    const screen = await read();
    if (screen) screens.push({ name: shownPath(path), screen, age: "kept" });
  }, call);
  for (const path of folder.flaws.keys()) notices.push({ code: "damaged_record", path: shownPath(path) });
}

async function addRecordFolder(observed: Observed, path: string, sources: ScreenSources): Promise<void> {
  await addRecords(observed, path, sources.call);
  const saved = join(path, SAVED_FOLDER);
  if (await Deno.lstat(saved).then(({ isDirectory }) => isDirectory, () => false)) {
    await addFolder(observed, saved, "kept", sources);
  }
}

export async function observe(sources: ScreenSources): Promise<Observed> {
  const screens: NamedScreen[] = sources.live ? [{ ...sources.live, age: "present" }] : [];
  const observed: Observed = { screens, failures: new Map(), worked: new Set(), notices: [] };
  const adding = async (path: string, add: (path: string) => Promise<void>) => {
    const count = screens.length;
    await add(path);
    // An audit with no screens passes, so a wrong path must not go unseen.
    if (screens.length === count) observed.notices.push({ code: "no_screens", path: shownPath(path) });
  };
  if (sources.baseline) await adding(sources.baseline, (path) => addFolder(observed, path, "baseline", sources));
  if (sources.screens) await adding(sources.screens, (path) => addFolder(observed, path, "present", sources));
  if (sources.record) await adding(sources.record, (path) => addRecordFolder(observed, path, sources));
  return observed;
}
