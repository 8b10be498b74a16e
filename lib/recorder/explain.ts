import type { Coded } from "../core/errors.ts";
import type { Passwords } from "../core/passwords.ts";
import { checkLocator } from "../locator/check.ts";
import type { Finding } from "../locator/finding.ts";
import { printLocator } from "../locator/syntax/target.ts";
import { type Cover, coverOf } from "../screen/cover.ts";
import type { View } from "../screen/refs.ts";
import type { Screen } from "../screen/screen.ts";
import { screenOf } from "./capture.ts";
import { type Find, locatorOf, type TestRecord } from "./record.ts";
import type { Entry } from "./store/records.ts";

/** A record, set against its screen. */
export interface Explanation {
  record: TestRecord;
  view?: View;
  /** Why there is no screen, or else no screenshot. */
  problem?: Coded;
  finding?: Finding;
  /** What it means that the locator matches the screen, or for an action that it does not. */
  cause?: "came_late" | "outside_scope" | "element_gone";
  cover?: Cover;
}

function causeOf({ kind, error }: TestRecord, { within }: Find, { matches }: Finding): Explanation["cause"] {
  if (kind === "action") return matches.length === 0 ? "element_gone" : undefined;
  if (matches.length === 0) return undefined;
  return within ? "outside_scope" : error ? undefined : "came_late";
}

/** `viewOf` gives the screen the refs that a reply will use. */
export async function explainRecord(
  { record, capture }: Entry,
  viewOf: (screen: Screen) => View | Promise<View>,
  passwords?: Passwords,
): Promise<Explanation> {
  const screen = screenOf(capture, passwords);
  if ("code" in screen) return { record, problem: screen };
  const view = await viewOf(screen);
  const find = typeof record.subject.target === "object" ? record.subject.target : undefined;
  const locator = find && locatorOf(find);
  if (!locator) return { record, view, problem: capture?.problem };
  const finding = await checkLocator(printLocator(locator), view);
  const cover = record.kind === "action" && finding.verdict === "unique"
    ? coverOf(screen, finding.matches[0])
    : undefined;
  return { record, view, problem: capture?.problem, finding, cause: causeOf(record, find, finding), cover };
}
