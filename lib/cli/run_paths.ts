// Works out the command and the paths of `run` from its arguments and its defaults.
import type { Job } from "./command.ts";
import { absolutePath } from "./options.ts";

const DEFAULT_RECORD_FOLDER = "appium-record";

export interface RunPaths {
  record: string;
  tests: string;
  junit: string[];
  /** The operands before `--` that belong to no option. */
  stray: string[];
}

export function runPaths({ operands, afterDashes = [], flags, config }: Job): RunPaths {
  const before = operands.slice(0, Math.max(0, operands.length - afterDashes.length));
  // A shell expands `--junit *.xml` into one value for the flag and several operands.
  const isJUnitReport = (path: string) => flags.junit !== undefined && /\.xml$/i.test(path);
  return {
    record: config.record ?? absolutePath(DEFAULT_RECORD_FOLDER),
    tests: config.tests ?? Deno.cwd(),
    junit: [...flags.junit?.split("\n") ?? [], ...before.filter(isJUnitReport)],
    stray: before.filter((path) => !isJUnitReport(path)),
  };
}
