import type { Expr } from "../code/model.ts";

/** Why the patch leaves a locator alone, although the audit has a replacement for it. */
export type Obstacle =
  /** The code cannot be edited to send the replacement. */
  | { code: "strategy_fixed" | "unwritable" | "not_read_back" }
  /** The replacement is not known to work everywhere that the old locator is used. */
  | { code: "unproven" | "other_platform" }
  | { code: "works_elsewhere"; screen: string }
  /** `--heal` tried the repair, and the test then went astray on that step. */
  | { code: "went_astray" }
  /** The literal is also used by `with`, which must not change. */
  | { code: "shared"; with: Expr }
  /** The replacement would change what the test checks. */
  | { code: "other_meaning" | "text_changed" }
  /** The comment `mcp-appium: keep` is on this line. */
  | { code: "kept"; path: string; line: number };
