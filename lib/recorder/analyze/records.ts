// Turns a graded candidate into a record, with the steps before it and the capture that shows its screen.
import { firstWhere } from "../../core/collections.ts";
import { closesApp, hasLostSession, mayChangeScreen, mayHaveFailedByHold } from "../trace/commands.ts";
import { DEFAULT_IDLE_LIMIT_MS } from "../trace/events.ts";
import { type Command, endOf, type SessionTrace, type StoredCapture } from "../trace/model.ts";
import { missingScreen, type StoredScreen } from "../trace/stored_screen.ts";
import { findOf, isSameTarget } from "../trace/subject.ts";
import type { Attempt } from "./attempt.ts";
import type { Candidate } from "./grade.ts";
import type { Recorded, TestRecord } from "./record.ts";
import { listStepsBefore } from "./steps.ts";

type Shown = { screen: StoredScreen } & Pick<TestRecord, "note" | "arrivedAt">;

export function candidateId({ slice, last, kind, stored }: Candidate): string {
  const ending = kind === "last screen" ? "-end" : isHealedFind({ kind, last }) ? "-healed" : "";
  return stored?.id ?? `${slice.session.id}.${last.id}${ending}`;
}

const indexOf = (commands: Command[], { id }: Command) => firstWhere(commands, (each) => each.id >= id);

/** Searches from an index in one direction. Copying a long session for each of its records would take quadratic time. */
function findFrom(
  commands: Command[],
  start: number,
  step: 1 | -1,
  test: (command: Command) => boolean,
): Command | undefined {
  for (let i = start; i >= 0 && i < commands.length; i += step) if (test(commands[i])) return commands[i];
  return undefined;
}

/** The captures that were taken after the command `afterId`, and no later than just before the command `beforeId`. */
function listCaptures({ captures }: SessionTrace, afterId: number, beforeId = Infinity): StoredCapture[] {
  return captures.slice(
    firstWhere(captures, ({ before }) => before > afterId),
    firstWhere(captures, ({ before }) => before > beforeId),
  );
}

/** A capture with a screenshot is better than one for a baseline, and any with a page source is better than none. */
function chooseBest(captures: StoredCapture[]): StoredCapture | undefined {
  const usable = captures.filter(({ why, hasSource }) => hasSource && why !== "late");
  return usable.find(({ why }) => why === "failure" || why === "end") ?? usable[0];
}

function explainMissingScreen({ kind, last, slice }: Candidate): StoredScreen {
  if (kind === "session") return missingScreen({ code: "test_had_no_session" });
  if (slice.session.isFromLog) return missingScreen({ code: "log_has_no_screens" });
  if (hasLostSession(last)) return missingScreen({ code: "session_gone" });
  return missingScreen({
    code: last.wasAbsentBefore ? "absent_before" : kind === "last screen" ? "session_went_on" : "not_captured",
  });
}

/** A wait may also get stuck on a find that was healed. That is a failure of its own. */
function isHealedFind({ kind, last }: Pick<Candidate, "kind" | "last">): boolean {
  return kind === "miss" && last.healedBy !== undefined;
}

function chooseScreen(candidate: Candidate): Shown {
  const { slice: { session, commands }, first, last, kind, expectedReason } = candidate;
  if (isHealedFind(candidate)) {
    const own = listCaptures(session, last.id - 1, last.id).find(({ why }) => why === "heal");
    return { screen: own ?? missingScreen({ code: "not_captured" }) };
  }
  if (session.captures.length === 0) return { screen: explainMissingScreen(candidate) };
  const endId = commands.at(-1)!.id;
  const findLater = (test: (command: Command) => boolean) =>
    findFrom(session.commands, indexOf(session.commands, last) + 1, 1, (each) => each.id > endId || test(each));
  const nextAction = findLater(mayChangeScreen);
  const exact = listCaptures(session, last.kind === "quit" ? last.id - 1 : last.id, nextAction?.id);
  const late = exact.find(({ found }) => found?.some((find) => isSameTarget(find, findOf(last))));
  if (late && kind === "miss") return { screen: late, arrivedAt: late.at };
  const best = chooseBest(exact);
  if (best) return { screen: best };

  const earlier = chooseBest(listCaptures(session, first.id, last.id).reverse());
  if (earlier && kind !== "last screen") return { screen: earlier, note: "earlier_screen" };
  const atEnd = listCaptures(session, last.id, commands.at(-1)!.id + 1).find(({ why }) => why === "end");
  if (atEnd?.hasSource && expectedReason !== "carried_on") {
    const wasClosed = (findLater(closesApp)?.id ?? Infinity) < atEnd.before;
    return { screen: atEnd, note: wasClosed ? "after_teardown" : kind === "last screen" ? undefined : "last_screen" };
  }
  return { screen: exact[0] ?? (kind === "last screen" ? atEnd : undefined) ?? explainMissingScreen(candidate) };
}

function findScreenBeforeLastAction({ slice: { session, commands }, first }: Candidate): StoredScreen | undefined {
  if (session.captures.length === 0) return undefined;
  const action = findFrom(commands, indexOf(commands, first) - 1, -1, mayChangeScreen);
  return action && chooseBest(listCaptures(session, action.id - 1, action.id));
}

/** Returns the silence before a command that found its session gone, if that silence is what ended the session. */
function findIdleTimeout(
  { commands, idleLimitMs = DEFAULT_IDLE_LIMIT_MS }: SessionTrace,
  failed: Command,
): TestRecord["idle"] {
  if (failed.error !== "invalid session id" || idleLimitMs === 0) return undefined;
  const index = commands.slice(0, indexOf(commands, failed)).findLastIndex((each) => !hasLostSession(each));
  const ms = index < 0 ? 0 : commands[index + 1].at - endOf(commands[index]);
  return ms >= idleLimitMs ? { ms, limitMs: idleLimitMs } : undefined;
}

export function buildRecorded(candidate: Candidate): Recorded {
  if (candidate.stored) return candidate.stored;
  const { kind, slice: { session, commands }, first, last, roundStart, count, expectedReason, tookScreenshot } =
    candidate;
  const { screen: { hasSource, path, problem, shortFields, screen, screenshot }, note, arrivedAt } = chooseScreen(
    candidate,
  );
  const isLastScreen = kind === "last screen";
  const request = isLastScreen ? undefined : last;
  const record: TestRecord = {
    kind,
    session: session.summary,
    test: session.testName,
    app: session.appFolder,
    crashLog: session.crashLog,
    subject: request
      ? { kind: request.kind, verb: request.verb, target: request.target, nth: request.nth, foundBy: request.foundBy }
      : { kind: "quit", verb: "quit" },
    after: last.after,
    place: request && (request.place ?? first.place),
    error: request?.error,
    message: request?.message,
    value: kind === "stuck wait" ? last.value : undefined,
    matches: kind === "miss" && !last.healedBy && last.matches || undefined,
    healedBy: isHealedFind(candidate) ? last.healedBy : undefined,
    count,
    firstAt: first.at,
    at: endOf(last),
    arrivedAt,
    idle: request && findIdleTimeout(session, first),
    heldMs: request && mayHaveFailedByHold(first) ? first.heldMs : undefined,
    steps: listStepsBefore(commands, isLastScreen ? indexOf(commands, last) + 1 : indexOf(commands, roundStart)),
    expectedReason,
    tookScreenshot,
    note: isLastScreen && session.hasBidi ? "bidi" : note,
  };
  const beforeLastAction = kind === "miss" ? findScreenBeforeLastAction(candidate) : undefined;
  return {
    id: candidateId(candidate),
    record,
    hasSource,
    path,
    problem,
    shortFields,
    screen,
    screenshot,
    beforeLastAction,
  };
}

/** The record of a failed attempt to which no command could be tied. */
export function buildUnrecorded(id: string, { startedAt = 0, ms }: Attempt): Recorded {
  const record: TestRecord = {
    kind: "unrecorded",
    session: { id: "", platform: "", device: "", app: "" },
    subject: { kind: "quit", verb: "quit" },
    count: 1,
    firstAt: startedAt,
    at: startedAt + ms,
    steps: [],
  };
  return { id, record, ...missingScreen({ code: "test_had_no_session" }) };
}
