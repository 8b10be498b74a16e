import { UserError } from "../core/errors.ts";

export const SUITE_LIMITS = { fileBytes: 2 * 1024 * 1024, files: 50_000 } as const;

export type SuiteProblem =
  | { code: "too_many_files"; path: string; limit: number }
  | { code: "outside_tests"; path: string; folder: string };

export class SuiteError extends UserError<SuiteProblem> {}

/** A file or folder that the audit skipped, or could read only in part. */
export type SuiteNotice =
  & { path: string }
  & (
    | { code: "syntax_error"; line: number }
    | { code: "large_file"; limit: number }
    | { code: "unreadable"; detail: string }
    | {
      code:
        | "unknown_encoding"
        | "unknown_language"
        | "link_out"
        | "too_deep"
        | "generated"
        | "no_screen"
        | "no_screens"
        | "other_build"
        | "damaged_record";
    }
  );
