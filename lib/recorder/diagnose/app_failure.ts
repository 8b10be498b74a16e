// Finds a crash or an error screen, which explains a failure better than anything about the test's own request.
import type { Screen } from "../../screen/screen.ts";
import type { TestRecord } from "../analyze/record.ts";
import type { Baseline } from "../baselines/choose.ts";
import { findOf } from "../trace/subject.ts";
import type { RunCause } from "./cause.ts";
import { findCrashReason, isAppGone } from "./crash_log.ts";
import { readScreenWords } from "./screen_words.ts";

/** The steps with which a test leaves the app on purpose. */
const LEAVES_APP = /\bback\b|background|keycode|pressKey|pressButton|terminate|close/i;
/** A locator with one of these words is looking for an error message, so its test expects an error. */
const SEEKS_ERROR = /error|wrong|fail|retry|try.?again|unavailable/i;

export function findCrash(
  { steps, crashLog }: TestRecord,
  screen: Screen,
): RunCause | undefined {
  const { crashDialog: dialog } = readScreenWords(screen);
  if (dialog?.isOfDevice) return { kind: "device_dialog", title: dialog.title };
  const reason = findCrashReason(crashLog);
  if (dialog) return { kind: "app_crashed", dialog, reason };
  const lastAction = steps.findLast(({ kind }) => kind === "interaction" || kind === "chore");
  const hasLeftApp = LEAVES_APP.test(lastAction?.verb ?? "");
  return reason !== undefined && !hasLeftApp && isAppGone(screen) ? { kind: "app_crashed", reason } : undefined;
}

/** An error is no news if the baseline shows an error too, or, with no baseline, if the test was looking for one. */
export function findErrorScreen({ subject }: TestRecord, screen: Screen, baseline?: Baseline): RunCause | undefined {
  const { errors } = readScreenWords(screen);
  if (errors.length === 0) return undefined;
  const isExpected = baseline
    ? readScreenWords(baseline.screen).errors.length > 0
    : SEEKS_ERROR.test(findOf(subject)?.value ?? "");
  return isExpected ? undefined : { kind: "error_screen", errors };
}
