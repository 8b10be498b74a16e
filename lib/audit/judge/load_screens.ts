// Reads the screens for an audit from folders of page sources and from record folders.
import { join } from "node:path";
import { mapPaced } from "../../core/call.ts";
import { UserError } from "../../core/errors.ts";
import { isSourceName, readScreenFile, SAVED_FOLDER } from "../../session/saved.ts";
import { listFiles, shownPath } from "../files.ts";
import type { Progress } from "../read.ts";
import { addRecordFolders, type RunChoice } from "./recorded_run.ts";
import type { NamedScreen, Observed } from "./screens.ts";

export interface ScreenSources extends RunChoice {
  screens?: string;
  baseline?: string;
  /** The record folders. */
  records?: string[];
  /** The screen that the assistant is looking at. */
  live?: NamedScreen;
  progress?: Progress;
}

async function addFolder(
  observed: Observed,
  folder: string,
  traits: Pick<NamedScreen, "kind" | "isUnreached">,
  sources: ScreenSources,
): Promise<void> {
  const option = traits.kind === "current" ? "--screens folder" : "--baseline folder";
  const { files, notices } = listFiles([folder], option, false);
  // The --baseline folder may lie inside the --screens folder.
  const alreadyRead = new Set(observed.screens.map(({ name }) => name));
  const wanted = files.filter((file) => isSourceName(file) && !alreadyRead.has(shownPath(file)));
  observed.notices.push(...notices);
  let done = 0;
  await mapPaced(wanted, async (file) => {
    sources.progress?.("screens", ++done, wanted.length);
    const name = shownPath(file);
    try {
      observed.screens.push({ name, screen: await readScreenFile(file), ...traits });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      observed.notices.push({ code: "no_screen", path: name });
    }
  }, sources.call);
}

/** The screens that a user has saved in the record folder are baselines too. */
async function addRecordsAndSavedScreens(observed: Observed, paths: string[], sources: ScreenSources): Promise<void> {
  const hasRun = await addRecordFolders(observed, paths, sources);
  for (const saved of paths.map((path) => join(path, SAVED_FOLDER))) {
    if (await Deno.lstat(saved).then(({ isDirectory }) => isDirectory, () => false)) {
      await addFolder(observed, saved, { kind: "stored", isUnreached: hasRun }, sources);
    }
  }
}

export async function loadScreens(sources: ScreenSources): Promise<Observed> {
  const { live, baseline, screens, records = [] } = sources;
  const observed: Observed = {
    screens: live ? [live] : [],
    failures: new Map(),
    found: new Set(),
    astray: new Set(),
    notices: [],
  };
  async function load(path: string, add: () => Promise<void>): Promise<void> {
    const countBefore = observed.screens.length;
    await add();
    // An audit with no screens passes, so the user must hear of a wrong path.
    if (observed.screens.length === countBefore) observed.notices.push({ code: "no_screens", path: shownPath(path) });
  }
  if (baseline) await load(baseline, () => addFolder(observed, baseline, { kind: "baseline" }, sources));
  if (screens) await load(screens, () => addFolder(observed, screens, { kind: "current" }, sources));
  if (records.length > 0) await load(records[0], () => addRecordsAndSavedScreens(observed, records, sources));
  return observed;
}
