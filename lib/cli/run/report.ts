// Makes the report and the patch of the build that a run belongs to, and writes them into the record folder.
import { join } from "node:path";
import { usageError } from "../../core/errors.ts";
import type { Passwords } from "../../core/passwords.ts";
import { matchBaselinesOfFailures, type Review, reviewBuild } from "../../recorder/analyze/review.ts";
import { readBaselines } from "../../recorder/baselines/files.ts";
import { readBuild, requireBuild } from "../../recorder/trace/builds.ts";
import { remove, writeError, writeWhole } from "../../recorder/trace/files.ts";
import type { RecordFolder } from "../../recorder/trace/folder.ts";
import { REPORT_FORMATS } from "../../report/build/formats.ts";
import type { BuildReport } from "../../report/build/model.ts";
import type { Message } from "../../report/text/wording.ts";
import { OUTPUT_FILES } from "./folder.ts";

/** Reviews the run together with the other shards of its build. */
export async function reviewRun(folder: RecordFolder, runId: string, buildId?: string): Promise<Review> {
  // With no build id, this gives the newest build, which may be that of another `run` in the same folder.
  const newest = await readBuild([folder], { build: buildId }).catch(() => undefined);
  const build = newest?.runs.some(({ id }) => id === runId) ? newest : await requireBuild([folder], { run: runId });
  return await reviewBuild(build, [folder]);
}

/** Without a reporter, the recorder could not know that a test had failed, and kept that test's screens as baselines. */
export async function removeBaselinesOfFailures(folder: RecordFolder, { attempts }: Review): Promise<void> {
  if (!attempts.some(({ outcome }) => outcome === "failed")) return;
  const isOfFailure = matchBaselinesOfFailures(attempts);
  const baselines = await readBaselines(folder);
  const neededSources = new Set(baselines.filter((each) => !isOfFailure(each)).map(({ path }) => path));
  for (const { file, path } of baselines.filter(isOfFailure)) {
    await remove(file);
    if (!neededSources.has(path)) await remove(path);
  }
}

/** The warning comes before the report's own. */
export function addWarning(report: BuildReport, [text, next]: Message): BuildReport {
  return { ...report, problems: () => [usageError(text.replace(/\.$/, ""), next).problem, ...report.problems()] };
}

/**
 * A patch quotes the lines around its changes, which may hold a password that the test types. The patch's own file must
 * be exact, but a report is shared, so it gets masked diffs and no copy of such a patch.
 */
export function maskPatches(report: BuildReport, passwords: Passwords): BuildReport {
  const whole = new TextDecoder().decode(report.patch);
  if (passwords.mask(whole) === whole) return report;
  const groups = report.groups.map((group) => ({ ...group, patch: group.patch && passwords.mask(group.patch) }));
  return { ...report, groups, patch: undefined };
}

/** Resolves to the path of the file, or to undefined if the report has no patch. */
export async function writeOutput(
  folder: string,
  kind: keyof typeof OUTPUT_FILES,
  report: BuildReport,
): Promise<string | undefined> {
  const content = kind === "patch" ? report.patch : await REPORT_FORMATS[kind](report);
  if (!content?.length) return undefined;
  const path = join(folder, OUTPUT_FILES[kind]);
  await writeWhole(path, typeof content === "string" ? `${content}\n` : content).catch((error) => {
    throw writeError(error, folder);
  });
  return path;
}
