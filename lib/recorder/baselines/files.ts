// The files of the baselines, and reading them. A baseline is a screen on which a passing test found its elements.
import { join } from "node:path";
import { z } from "zod";
import type { Screen } from "../../screen/screen.ts";
import type { ScreenFiles } from "../trace/events.ts";
import type { RecordFolder } from "../trace/folder.ts";
import { BASELINES, NAMES } from "../trace/layout.ts";
import { count, FIND, flag, SCREEN_FACTS, STEP_BEFORE, text, time } from "../trace/schema.ts";
import type { FindAtStep, StepBefore } from "../trace/subject.ts";
import { changePackage, isSameApp } from "./app.ts";

/** A find that had a match on a baseline. */
export interface BaselineFind extends FindAtStep {
  /** The screen was captured before the find's step, and is only assumed to have stayed. */
  isAssumed?: boolean;
  /** The indexes of the password fields among the find's matches. */
  passwordAt?: number[];
  /** How long the test repeated the find before it had a match. Absent if the first try had one. */
  waitedMs?: number;
}

/** One screen, with the finds that one run saw succeed on it. */
export interface BaselineFile {
  format: number;
  /** When the screen was captured. */
  at: number;
  /** The id of the session's trace, and of its command that followed the capture. Format 1 has neither. */
  session?: string;
  before?: number;
  screen: ScreenFiles & { source: string };
  hits: BaselineFind[];
}

/** A find that had no match in a test that is not known to have failed. */
export interface Absence extends FindAtStep {
  /** The test certainly did without the element. Otherwise its outcome was unknown, and it may have failed here. */
  isExpected?: boolean;
}

/** What one run learned about the steps of an app's tests, apart from their screens. */
export interface StepNotes {
  absences: Absence[];
  /** The commands that failed after the recorder had held them. They are never held again. */
  neverHold: { command?: StepBefore; after?: StepBefore }[];
}

export interface StoredBaseline extends BaselineFile {
  /** The path of the JSON file. */
  file: string;
  /** The path of the page source. Several runs may each have a JSON file for the same one. */
  path: string;
  /** The page source of a new baseline, until its test has ended and it is stored. */
  unstoredSource?: string;
  /** Reads the screen as the flavour `appPackage` would show it. Returns undefined if the file is lost or damaged. */
  read(appPackage?: string): Promise<Screen | undefined>;
}

const BASELINE_FILE: z.ZodType<BaselineFile> = z.object({
  format: count,
  at: time,
  session: text.optional(),
  before: count.optional(),
  screen: z.object({ ...SCREEN_FACTS, source: text.regex(NAMES.source) }),
  hits: z.array(
    z.object({
      ...FIND,
      after: STEP_BEFORE,
      isAssumed: flag,
      passwordAt: z.array(count).optional(),
      waitedMs: time.optional(),
    }),
  ),
});

const STEP_NOTES_FILE: z.ZodType<StepNotes> = z.object({
  absences: z.array(z.object({ ...FIND, after: STEP_BEFORE, isExpected: flag })),
  neverHold: z.array(z.object({ command: STEP_BEFORE, after: STEP_BEFORE })),
});

/** The paths of the folders of an app and its other flavours, or of all apps. */
async function listAppFolders(folder: RecordFolder, app?: string): Promise<string[]> {
  const names = await folder.list(join(folder.path, BASELINES), NAMES.app, "isDirectory");
  return names.filter((name) => !app || isSameApp(name, app)).map((name) => join(folder.path, BASELINES, name));
}

export function openBaseline(folder: RecordFolder, appPath: string, name: string, file: BaselineFile): StoredBaseline {
  const { source, setup } = file.screen;
  async function read(appPackage?: string): Promise<Screen | undefined> {
    const own = setup?.appPackage;
    const stored = appPackage && own && appPackage !== own
      ? folder.openScreen(
        appPath,
        { ...file.screen, setup: { ...setup, appPackage } },
        (text) => changePackage(text, own, appPackage),
      )
      : folder.openScreen(appPath, file.screen);
    const screen = await stored.screen();
    return "code" in screen ? undefined : screen;
  }
  return { ...file, file: join(appPath, name), path: join(appPath, source), read };
}

/** Reads the baselines of an app and its other flavours, or of all apps. The newest come first. */
export async function readBaselines(folder: RecordFolder, app?: string): Promise<StoredBaseline[]> {
  const baselines: StoredBaseline[] = [];
  for (const appPath of await listAppFolders(folder, app)) {
    const sources = new Set(await folder.list(appPath, NAMES.source, "isFile"));
    for (const [name, file] of await folder.readJsonFiles(appPath, NAMES.baseline, BASELINE_FILE)) {
      const baseline = openBaseline(folder, appPath, name, file);
      if (sources.has(file.screen.source)) baselines.push(baseline);
      else folder.flaws.set(baseline.path, { code: "damaged_file", path: baseline.path });
    }
  }
  return baselines.sort((a, b) => b.at - a.at);
}

/** Reads the notes of an app and its other flavours. Within each flavour, the oldest come first. */
export async function readStepNotes(folder: RecordFolder, app: string): Promise<(StepNotes & { file: string })[]> {
  const all: (StepNotes & { file: string })[] = [];
  for (const appPath of await listAppFolders(folder, app)) {
    for (const [name, notes] of await folder.readJsonFiles(appPath, NAMES.stepNotes, STEP_NOTES_FILE)) {
      all.push({ ...notes, file: join(appPath, name) });
    }
  }
  return all;
}
