// The time profile as text. The texts are plain, and not yet escaped for Markdown or HTML.
import { escapeInvisible, excerpt, firstOf, indent, plural } from "../../../core/text.ts";
import { printLocator } from "../../../locator/syntax/target.ts";
import { type Advice, TIME_PARTS, type TimePart, type TimeProfile } from "../../../recorder/analyze/time_types.ts";
import type { Find } from "../../../recorder/trace/subject.ts";
import { findText, subjectText } from "./steps.ts";

const MAX_SUMMARY = { parts: 3, advice: 3 };

export const TIME_PART_NAMES: Record<TimePart, string> = {
  sessions: "starting and quitting sessions",
  hits: "finding elements",
  misses: "waiting for elements that were not found",
  actions: "taps, typing and other actions",
  reads: "reading elements and screens",
  idle: "pauses in the tests",
  recorder: "the recorder's captures",
};

/** Such as "80 ms", "12.5 s", "3 min 20 s" or "1 h 5 min". */
export function durationText(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 100_000) return `${Number((ms / 1000).toFixed(1))} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  const minutes = Math.round(seconds / 60);
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

const locatorText = (find: Find) => excerpt(findText(find), 200);
const timesText = (count: number) => count === 1 ? "once" : `${count} times`;

function absenceText({ find, count, timeout, neededMs, savingMs, mayBeFailure }: Advice): string {
  const isImplicit = timeout!.kind === "implicit";
  const wait = `${isImplicit ? "the implicit wait" : "an explicit wait"} of ${durationText(timeout!.ms)}`;
  const look = isImplicit ? "set the implicit wait to 0 for this check" : "look once, when the screen has loaded";
  const cure = neededMs === undefined
    ? look
    : `wait just over ${durationText(neededMs)}, the longest that it took to appear`;
  return `${locatorText(find!)} was not found after ${wait}${count > 1 ? `, ${count} times,` : ""} ` +
    `and the test went on. ${mayBeFailure ? "If" : "Since"} the test can do without it, ${cure}, ` +
    `to save up to ${durationText(savingMs)}.`;
}

function xpathText({ find, count, ms, faster, savingMs }: Advice): string {
  const saving = savingMs > 0
    ? `, to save about ${durationText(savingMs)}`
    : "; this build has no find by another strategy to measure the saving against";
  return `${locatorText(find!)} took ${durationText(ms)} in ${plural(count, "find")}. ` +
    `Use ${escapeInvisible(printLocator(faster!))}, which selects the same element on the recorded screens${saving}.`;
}

function sleepText({ find, after, count, ms, savingMs }: Advice): string {
  const step = after ? ` after ${after.kind === "session" ? "the session started" : subjectText(after)}` : "";
  return `The test paused for ${durationText(ms / count)}${step}${count > 1 ? `, ${count} times` : ""}. ` +
    `If that is a fixed sleep, wait for ${find ? locatorText(find) : "an element"} instead, ` +
    `to save up to ${durationText(savingMs)}.`;
}

function timeoutText({ find, ms, timeout }: Advice): string {
  const limit = timeout!.kind === "implicit" ? "the implicit wait is" : "its wait ran out in this build after";
  return `${locatorText(find!)} was found only after ${durationText(ms)}, and ${limit} ${durationText(timeout!.ms)}. ` +
    "Give it a longer wait, or the test may fail on a slower device.";
}

function sessionStartText({ count, ms, savingMs }: Advice): string {
  return `A new session followed another on the same device ${timesText(count)}, which took ${
    durationText(ms / count)
  }${count > 1 ? " each" : ""}. ` +
    `Share one session and restart the app between tests, to save up to ${durationText(savingMs)}.`;
}

const ADVICE_TEXTS: Record<Advice["kind"], (advice: Advice) => string> = {
  absence_wait: absenceText,
  slow_xpath: xpathText,
  fixed_sleep: sleepText,
  near_timeout: timeoutText,
  session_start: sessionStartText,
};

/** What the trace shows, what to do about it, and what that saves. */
export function adviceText(advice: Advice): string {
  const { kind, place } = advice;
  const where = place ? ` (${excerpt(place.file, 200)}${place.line ? `:${place.line}` : ""})` : "";
  return ADVICE_TEXTS[kind](advice) + where;
}

/** The parts that took any time, largest first. */
export function listTimeParts({ parts, totalMs }: TimeProfile): { part: TimePart; ms: number; percent: number }[] {
  return TIME_PARTS.map((part) => ({ part, ms: parts[part], percent: Math.round(100 * parts[part] / totalMs) }))
    .filter(({ ms }) => ms > 0).sort((a, b) => b.ms - a.ms);
}

/** Such as "17 s in 2 sessions". */
export function totalTimeText({ totalMs, counts, lacksPauses }: TimeProfile): string {
  const total = `${durationText(totalMs)} in ${plural(counts.sessions, "session")}`;
  return lacksPauses ? `${total}, not counting the pauses between commands` : total;
}

/** A line on the largest parts, and one for each of the best pieces of advice. Empty if no time was recorded. */
export function timeSummaryLines(profile: TimeProfile): string[] {
  if (profile.totalMs === 0) return [];
  const parts = listTimeParts(profile).slice(0, MAX_SUMMARY.parts).filter(({ percent }) => percent > 0)
    .map(({ part, percent }) => `${percent}% ${TIME_PART_NAMES[part]}`);
  const advice = profile.advice.slice(0, MAX_SUMMARY.advice).map(adviceText);
  return [
    `Time: ${totalTimeText(profile)}: ${parts.join("; ")}.`,
    ...firstOf(advice, MAX_SUMMARY.advice, profile.advice.length).map(indent),
  ];
}

/** Every part, all the advice, and every locator. */
export function timeProfileLines(profile: TimeProfile): string[] {
  if (profile.totalMs === 0) return ["No time was recorded in this build."];
  const { commands, finds, notFound } = profile.counts;
  const row = (ms: number, text: string) => indent(`${durationText(ms).padStart(11)}  ${text}`);
  const locators = profile.locators.map(({ find, count, notFound, ms }) =>
    row(ms, `${locatorText(find)} (${plural(count, "find")}${notFound > 0 ? `, ${notFound} not found` : ""})`)
  );
  return [
    `Time: ${totalTimeText(profile)}; ${plural(commands, "command")}, ${plural(finds, "find")}, ${notFound} not found.`,
    ...listTimeParts(profile).map(({ part, ms, percent }) =>
      row(ms, `${String(percent).padStart(3)}%  ${TIME_PART_NAMES[part]}`)
    ),
    ...profile.advice.length > 0 ? ["Advice:", ...profile.advice.map(adviceText).map(indent)] : [],
    ...locators.length > 0 ? ["Locators, costliest first:", ...locators] : [],
  ];
}
