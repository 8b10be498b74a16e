// Grades one attempt: finds what it may have failed on and, if it is known to have failed, chooses which it was.
//
// Input: an attempt with its commands. Output: its candidates, each a failed request, a stuck wait or a last screen.
//
// Example: a test probes for a popup, taps Pay, reads the total and quits. The candidates are the probe, which is
// possibly expected, and the last screen. If a report says that the test failed with "expected 12 but was 13", the last
// screen is chosen, since the test read "13" there.
import { uniqueBy } from "../../core/collections.ts";
import { closesApp, usesScreen } from "../trace/commands.ts";
import type { Command } from "../trace/model.ts";
import { findOf, placeKey } from "../trace/subject.ts";
import type { Attempt, Failure, Slice } from "./attempt.ts";
import { findQuotedLocator, findQuotedValue, isFindError } from "./quotes.ts";
import type { Recorded, TestRecord } from "./record.ts";
import { findStuckWait } from "./stuck_wait.ts";
import { groupWaits, type Wait } from "./waits.ts";

/** Something that a test may have failed on. `records.ts` turns it into a record with its screen. */
export interface Candidate
  extends Pick<Wait, "first" | "last" | "roundStart" | "count" | "expectedReason" | "tookScreenshot"> {
  kind: Exclude<TestRecord["kind"], "unrecorded">;
  slice: Slice;
  /** For a run of format 1: the record as it was stored. */
  stored?: Recorded;
}

const single = (command: Command) => ({ first: command, last: command, roundStart: command, count: 1 });

/** The last screen is that of the last command that used the screen, or else of the last before the teardown. */
function buildLastScreen(slice: Slice): Candidate {
  const { commands } = slice;
  const last = commands.findLast(usesScreen) ?? commands.findLast((each) => each.kind !== "quit" && !closesApp(each)) ??
    commands[0];
  const tookScreenshot = commands.some(({ id, verb }) => id >= last.id && verb === "get screenshot") || undefined;
  return { kind: "last screen", slice, ...single(last), tookScreenshot };
}

/** A probe that a test repeats at the same step is one candidate, with the sum of its tries. */
function mergeRepeatedProbes(waits: Wait[]): Wait[] {
  const merged = new Map<unknown, Wait>();
  for (const wait of waits) {
    const find = wait.expectedReason === "carried_on" && wait.last.matches === 0 && !wait.hasWaited &&
      findOf(wait.last);
    const key = find ? placeKey(find) : wait;
    const earlier = merged.get(key);
    merged.set(key, earlier ? { ...wait, count: earlier.count + wait.count } : wait);
  }
  return [...merged.values()];
}

function listStoredCandidates(slice: Slice): Candidate[] {
  const commands = new Set(slice.commands);
  return slice.session.graded!.filter(({ command }) => commands.has(command)).map(({ command, recorded }) => {
    const { kind, expectedReason, tookScreenshot } = recorded.record;
    return {
      kind: kind as Candidate["kind"],
      slice,
      ...single(command),
      expectedReason,
      tookScreenshot,
      stored: recorded,
    };
  });
}

/** Lists the candidates in one slice, in the order in which they happened. */
export function listCandidates(slice: Slice): Candidate[] {
  if (slice.session.graded) return listStoredCandidates(slice);
  const { commands } = slice;
  const failed = mergeRepeatedProbes(groupWaits(commands).filter(({ isResolved }) => !isResolved))
    .sort((a, b) => a.last.id - b.last.id)
    .map((wait): Candidate => {
      const { kind } = wait.last;
      return { ...wait, kind: kind === "find" ? "miss" : kind === "session" ? kind : "action", slice };
    });
  const stuck = findStuckWait(commands);
  if (stuck) return [...failed, { kind: "stuck wait", slice, ...stuck, roundStart: stuck.first }];
  const lastActionId = commands.findLast(({ kind, error }) => kind === "interaction" && error === undefined)?.id ?? -1;
  const endsOnFailure = failed.some(({ expectedReason, last }) =>
    last.id > lastActionId && expectedReason !== "carried_on" && expectedReason !== "at_quit"
  );
  // A session that is still running, or whose recorder was killed, has no last screen yet.
  const hasEnded = commands.some((each) => each.kind === "quit" || closesApp(each)) ||
    slice.session.captures.findLast(({ why }) => why !== "late")?.why === "end";
  const wasUsed = commands[0].id === 0 || commands.some(usesScreen);
  return !endsOnFailure && hasEnded && wasUsed ? [...failed, buildLastScreen(slice)] : failed;
}

/**
 * Lists the first heal of each locator in an attempt. A check for absence that only used another test's repair has no
 * screen of its own, and is left out.
 */
export function listHealedFinds({ slices }: Attempt): Candidate[] {
  const healed = slices.flatMap((slice) =>
    slice.commands.filter(({ id, healedBy, wasAbsentBefore }) =>
      healedBy &&
      (!wasAbsentBefore || slice.session.captures.some(({ why, before }) => why === "heal" && before === id))
    ).map((command): Candidate => ({ kind: "miss", slice, ...single(command) }))
  );
  return uniqueBy(healed, ({ last }) => placeKey(findOf(last)!));
}

/** The slices without the commands of the teardown, unless the attempt failed there. */
export function selectGradedSlices({ slices, failedInTeardown }: Attempt): Slice[] {
  if (failedInTeardown) return slices;
  return slices.map(({ session, commands }) => ({
    session,
    commands: commands.filter(({ inTeardown }) => !inTeardown),
  }))
    .filter(({ commands }) => commands.length > 0);
}

/** True when the failure's message gives, as the actual value, something that the test read after the candidate. */
function failedOnLaterValue({ slice, last }: Candidate, failure: Failure): boolean {
  return slice.commands.some(({ id, value }) =>
    id > last.id && value !== undefined && findQuotedValue(value, failure) === "actual"
  );
}

/** Chooses what a failed attempt failed on. `slices` must not be empty. */
export function chooseFailure(candidates: Candidate[], slices: Slice[], failure: Failure): Candidate {
  const requests = candidates.filter((each) => each.kind !== "last screen" && !failedOnLaterValue(each, failure))
    .sort((a, b) => a.last.at - b.last.at);
  const quoteOf = ({ last }: Candidate) => findOf(last) && findQuotedLocator(findOf(last)!.value, failure);
  const isAtEnd = ({ expectedReason }: Candidate) => expectedReason !== "carried_on" && expectedReason !== "probe";
  const rules: ((candidate: Candidate) => boolean)[] = [
    (each) => quoteOf(each) === "message",
    (each) => each.expectedReason === undefined || each.tookScreenshot === true,
    (each) => isAtEnd(each) && each.expectedReason !== "absent_before" && each.expectedReason !== "at_quit",
    // A teardown that taps, such as one that signs out, makes a failure look as if the test had carried on.
    (each) => quoteOf(each) !== undefined && isFindError(failure),
    (each) =>
      each.expectedReason !== "absent_before" && isFindError(failure) && /no ?such ?element/i.test(failure.message),
    (each) => each.expectedReason === "at_quit" && /invalid ?session/i.test(failure.message),
  ];
  for (const rule of rules) {
    const chosen = requests.findLast(rule);
    if (chosen) return chosen;
  }
  const lastUsedAt = ({ commands }: Slice) => commands.findLast(usesScreen)?.at ?? 0;
  const slice = slices.reduce((latest, each) => lastUsedAt(each) >= lastUsedAt(latest) ? each : latest);
  return candidates.find((each) => each.kind === "last screen" && each.slice === slice) ?? buildLastScreen(slice);
}
