import { usageError } from "../core/errors.ts";
import { oneLine } from "../core/text.ts";
import type { Flags } from "./options.ts";

/** Returns the output format that `--format` or `--json` asks for. The first of `formats` is the default. */
export function chooseFormat(flags: Flags, formats: string[]): string {
  const format = flags.format?.toLowerCase() ?? (flags.json ? "json" : formats[0]);
  if (!formats.includes(format)) {
    throw usageError(`--format must be one of ${formats.join(", ")}, not ${oneLine(format, 40)}`);
  }
  if (flags.json && format !== "json") throw usageError(`--json and --format ${format} cannot both be given`);
  return format;
}
