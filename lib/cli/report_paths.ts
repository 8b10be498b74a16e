import type { Job } from "./command.ts";

/** A shell turns `--junit *.xml` into one value and several operands, on either side of the folder. */
export function reportPaths({ operands, flags, config }: Job): { folders: string[]; junit: string[] } {
  const named = flags.junit?.split("\n") ?? [];
  const isReport = (path: string) => named.length > 0 && /\.xml$/i.test(path);
  const folders = operands.filter((path) => !isReport(path));
  return {
    folders: folders.length === 0 && config.record ? [config.record] : folders,
    junit: [...named, ...operands.filter(isReport)],
  };
}
