// The screens that a suite is judged on, and what a record folder says of its last run.
import { join } from "node:path";
import { type Call, mapPaced } from "../../core/call.ts";
import { UserError } from "../../core/errors.ts";
import { findOf, isLikely } from "../../recorder/record.ts";
import { RecordFolder } from "../../recorder/store/folder.ts";
import type { Screen } from "../../screen/screen.ts";
import { readScreenFile, SAVED_FOLDER, SOURCE_ENDINGS } from "../../session/saved.ts";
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
  const wanted = files.filter((file) =>
    SOURCE_ENDINGS.some((end) => file.endsWith(end)) && !taken.has(shownPath(file))
  );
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

async function addRecords({ screens, failures, worked, notices }: Observed, path: string, call?: Call): Promise<void> {
  const folder = await RecordFolder.open(path);
  const run = await folder.newestRun();
  await mapPaced(run?.records ?? [], async ({ record, path, screen: read }) => {
    const isFailure = record.kind === "miss" && isLikely(record) && !record.arrivedAt;
    const screen = await read();
    const shown: NamedScreen[] = path && !("code" in screen)
      ? [{ name: shownPath(path), screen, age: isFailure ? "present" : "passing" }]
      : [];
    screens.push(...shown);
    const missed = isFailure && findOf(record.subject);
    if (missed && !missed.within) failures.set(keyOf(missed), [...failures.get(keyOf(missed)) ?? [], ...shown]);
    for (const step of record.steps) {
      const found = !step.error && step.matches !== 0 && findOf(step);
      if (found) worked.add(keyOf(found));
    }
  }, call);
  const startedAt = run?.sessions[0]?.startedAt ?? Infinity;
  // The list has the newest first, so a screen that was kept twice has its older date.
  const kept = new Map((await folder.keptScreens()).map((each) => [each.path, each]));
  await mapPaced([...kept.values()], async ({ path, at, screen: read }) => {
    const screen = await read();
    if (screen) screens.push({ name: shownPath(path), screen, age: at >= startedAt ? "passing" : "kept" });
  }, call);
  for (const path of folder.flaws.keys()) notices.push({ code: "damaged_record", path: shownPath(path) });
}

export async function observe(sources: ScreenSources): Promise<Observed> {
  const screens: NamedScreen[] = sources.live ? [{ ...sources.live, age: "present" }] : [];
  const observed: Observed = { screens, failures: new Map(), worked: new Set(), notices: [] };
  if (sources.baseline) await addFolder(observed, sources.baseline, "baseline", sources);
  if (sources.screens) await addFolder(observed, sources.screens, "present", sources);
  if (sources.record) {
    await addRecords(observed, sources.record, sources.call);
    const saved = join(sources.record, SAVED_FOLDER);
    if (await Deno.lstat(saved).then(({ isDirectory }) => isDirectory, () => false)) {
      await addFolder(observed, saved, "kept", sources);
    }
  }
  return observed;
}
