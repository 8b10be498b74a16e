import type { Locator, Suggestion } from "../../core/locator.ts";
import type { Cause } from "../../locator/cause.ts";
import type { Repair, TextChange } from "../../locator/finding.ts";
import type { SuiteLocator } from "../finds/find.ts";
import type { Duties } from "./duties.ts";
import type { NamedScreen } from "./screens.ts";

/** The most urgent first. */
export const STATUSES = ["broken", "invalid", "ambiguous", "fragile", "ok", "unseen", "dynamic"] as const;
export type Status = (typeof STATUSES)[number];

/** What the audit adds to a finding's own causes. */
export type Reason =
  | { code: "failed" | "positional" | "fallback" }
  | { code: "volatile"; value: string }
  | { code: "several"; count: number }
  | { code: "missed" | "other_element"; baseline: string };

export interface Judgement {
  of: SuiteLocator;
  status: Status;
  /** Where it works; for a broken one, where it fails. */
  screens: NamedScreen[];
  reason?: Reason;
  causes: Cause[];
  /** A judgement has a repair or a text change, never both. */
  repair?: Repair;
  textChange?: TextChange;
  corrected?: Locator;
  /** Proven on each of `screens`. */
  better?: Suggestion;
  /** In place of `better`, when one screen has a better locator that would fail on this other screen. */
  neededOn?: NamedScreen;
  /** What a locator must find to take its place: the first is the element of `repair`, `textChange` or `better`. */
  duties: Duties;
}

export function isFault(status: Status, isStrict: boolean): boolean {
  return status === "broken" || status === "invalid" || (isStrict && (status === "fragile" || status === "ambiguous"));
}
