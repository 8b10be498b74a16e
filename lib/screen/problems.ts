import { UserError } from "../core/errors.ts";

export type ScreenProblem = {
  code:
    | "source_too_large"
    | "too_many_elements"
    | "source_too_deep"
    | "source_empty"
    | "no_markup"
    | "broken_json"
    | "json_lacks_source"
    | "binary_file"
    | "part_of_a_page";
};

export class ScreenError extends UserError<ScreenProblem> {}

/** A warning that the screen may be incomplete or may not be what the user sees. */
export type ScreenNotice =
  | { code: "depth_limit"; limit: number }
  | { code: "system_alert"; text: string }
  | { code: "source_incomplete" | "more_text_follows" | "unknown_encoding" | "inside_frame" };
