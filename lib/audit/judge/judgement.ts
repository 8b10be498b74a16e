// What the audit says about one locator.
import type { Locator, Suggestion } from "../../core/locator.ts";
import type { Cause } from "../../locator/cause.ts";
import type { Repair, TextChange } from "../../locator/finding.ts";
import type { SuiteLocator } from "../finds/find.ts";
import type { ExpectedMatches } from "./expected_matches.ts";
import type { NamedScreen } from "./screens.ts";

/** The most urgent status comes first. */
export const STATUSES = ["broken", "invalid", "ambiguous", "fragile", "unverified", "ok", "unseen", "dynamic"] as const;
export type Status = (typeof STATUSES)[number];

/** Why the audit gave its status. The causes of a finding are about one screen, and a reason is about all of them. */
export type Reason =
  /** A recorded test failed on the locator. */
  | { code: "failed" }
  /** The locator worked on the baseline. On the current version of that screen it finds nothing, or another element. */
  | { code: "missed" | "other_element"; baseline: string }
  /** `clientThrows` is true when the client refuses several matches, where most clients take the first. */
  | { code: "several"; count: number; clientThrows: boolean }
  | { code: "positional" }
  | { code: "volatile"; value: string }
  /** Another locator in the same list of fallbacks finds the element. */
  | { code: "fallback" }
  /** The run never reached a screen on which the locator is known to work. */
  | { code: "not_reached" }
  /** A test failed on the locator, but the part of the app that it is for was not in view. */
  | { code: "wrong_screen" }
  /** No test used the locator. It finds nothing on a screen that a test left in some state of its own. */
  | { code: "other_state" };

export interface Judgement {
  of: SuiteLocator;
  status: Status;
  /** The screens on which the locator works. For a broken locator, the screens on which it fails. */
  screens: NamedScreen[];
  reason?: Reason;
  causes: Cause[];
  /** A judgement has a repair or a text change, never both. */
  repair?: Repair;
  textChange?: TextChange;
  /** `--heal` tried a repair, and the test then went astray on that step. */
  hasLedAstray?: boolean;
  corrected?: Locator;
  /** A more durable locator, which is proven on each of `screens`. */
  better?: Suggestion;
  /** Set in place of `better` when one screen has a more durable locator that would fail on this other screen. */
  neededOn?: NamedScreen;
  /** What a replacement must find. The first entry holds the element of `repair`, `textChange` or `better`. */
  expectedMatches: ExpectedMatches;
}

/** True when the audit exits with 1 because of this locator. */
export function isFault({ status, reason }: Pick<Judgement, "status" | "reason">, isStrict: boolean): boolean {
  if (status === "broken" || status === "invalid") return true;
  if (reason?.code === "several" && reason.clientThrows) return true;
  return isStrict && (status === "fragile" || status === "ambiguous");
}
