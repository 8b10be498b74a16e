// Sorts the operands of `report` and `audit` into JUnit reports and the command's own paths.
import { WEBDRIVERIO_FILES } from "../audit/judge/webdriverio_files.ts";
import type { Job } from "./command.ts";

/** A shell expands `--junit *.xml` into one value for the flag and several operands, which end in `.xml` too. */
function splitOperands({ operands, flags }: Job): { own: string[]; junit: string[] } {
  const flagValues = flags.junit?.split("\n") ?? [];
  const isJUnitReport = (path: string) => flagValues.length > 0 && /\.xml$/i.test(path);
  return {
    own: operands.filter((path) => !isJUnitReport(path)),
    junit: [...flagValues, ...operands.filter(isJUnitReport)],
  };
}

/** The operands of `report` are record folders, with the `--record` setting as the default. After `--log` they are logs. */
export function reportPaths(job: Job): { folders: string[]; logs: string[]; junit: string[] } {
  const { own, junit } = splitOperands(job);
  if (job.flags.log !== undefined) return { folders: [], logs: [...job.flags.log.split("\n"), ...own], junit };
  return { folders: own.length === 0 ? job.config.records : own, logs: [], junit };
}

/** The test code is in the operands of `audit`, or else in the `--tests` setting. */
export function auditPaths(job: Job): { tests: string[]; junit: string[] } {
  const { own, junit } = splitOperands(job);
  return { tests: own.length === 0 && job.config.tests ? [job.config.tests] : own, junit };
}

/** The audit reads these in the folders above the tests, to learn what git ignores and how WebdriverIO is set up. */
export function settingsFilesAbove(path: string): string[] {
  const folders = [...path.matchAll(/[/\\]/g)].map(({ index }) => path.slice(0, index + 1));
  return folders.flatMap((folder) =>
    [".gitignore", ".git/info/exclude", ...WEBDRIVERIO_FILES].map((name) => folder + name)
  );
}
