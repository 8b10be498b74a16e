// Draws advice about waits, sleeps and sessions from a build's time ledger.
//
// Each saving is time that the trace shows was spent, less what the step would still need. The time that a test spent
// failing is never counted: its cure is the failure's fix, and not a shorter wait.
//
// Example: `id=offer` is not found after 5 s in two passing tests, and is found after 1 s in a third. A wait of 1 s would
// have been enough, so the saving is 8 s.
import { firstWhere } from "../../core/collections.ts";
import { mayChangeScreen, startsApp, usesScreen, wasFound } from "../trace/commands.ts";
import { type Command, endOf, type Run, type SessionTrace } from "../trace/model.ts";
import { findOf, isSameTarget, stepKey } from "../trace/subject.ts";
import type { Attempt } from "./attempt.ts";
import type { Review } from "./review.ts";
import {
  type AttemptOf,
  type LocatorLedger,
  MAX_COMMANDS_BETWEEN_TRIES,
  MIN_ADVISED_MS,
  type Pause,
  type Search,
} from "./time_ledger.ts";
import type { Advice } from "./time_types.ts";

/** Clients send up to two finds for one look, so it takes this many to show a poll. */
const MIN_POLL_TRIES = 3;
/** A wait is close to its timeout from this share of it. Its last try may start just in time, and end after it. */
const NEAR_TIMEOUT = { share: 0.8, lastTryMs: 500 };
/** People sleep for a multiple of `stepMs`, and the client then needs up to `slackMs` to send its next command. */
const SLEEP = { stepMs: 500, slackMs: 150 };
/** In a test that is not known to have passed, a longer wait is taken for the timeout of a failure. */
const MAX_OPTIONAL_WAIT_MS = 20_000;
/** How many commands back the last action before a pause is looked for. */
const MAX_LOOK_BACK = 20;

export const sumOf = (numbers: number[]): number => numbers.reduce((sum, each) => sum + each, 0);
const maxOf = (numbers: number[]) => numbers.reduce((max, each) => Math.max(max, each), 0);

/** The commands after a failure may be those of a teardown, or of the next test in the same session. */
function looksLikeFailure({ session: { commands }, last, ms }: Search): boolean {
  if (last.wasFoundBefore || ms > MAX_OPTIONAL_WAIT_MS) return true;
  const index = firstWhere(commands, ({ id }) => id > last.id);
  const next = commands.slice(index, index + MAX_COMMANDS_BETWEEN_TRIES)
    .find((command) => usesScreen(command) || mayChangeScreen(command) || command.verb === "get screenshot");
  return next !== undefined && (next.verb === "get screenshot" || startsApp(next));
}

/** Tells the time that a test spent on its way from the time that it spent failing. */
export class TestProgress {
  /** When each failed attempt sent the first try of the request that it failed on. */
  readonly #failedAt = new Map<Attempt, number>();
  /** When each attempt last found an element or acted with success, before any failure. */
  readonly #lastSuccessAt = new Map<Attempt, number>();

  constructor({ failures }: Review, readonly attemptOf: AttemptOf) {
    for (const { attempt, grade, recorded: { record } } of failures) {
      if (grade !== "likely" && attempt.outcome !== "failed") continue;
      this.#failedAt.set(attempt, Math.min(record.firstAt, this.#failedAt.get(attempt) ?? Infinity));
    }
  }

  /** True when the command's test passed, or went on with success from this command. */
  wentOnFrom(session: SessionTrace, command: Command): boolean {
    const attempt = this.attemptOf(session, command);
    if (!attempt) return false;
    if (attempt.outcome === "passed" || attempt.isSetUp) return true;
    return command.at <= this.#lastSuccessAt.getOrInsertComputed(attempt, () => this.#findLastSuccess(attempt));
  }

  /** True when the test is known to have done without the element. */
  isKnownOptional({ session, last }: Search): boolean {
    const attempt = this.attemptOf(session, last);
    return attempt?.outcome === "passed" || last.wasAbsentBefore === true;
  }

  /** True when the test did without the element, as far as the trace can tell. */
  didWithout(search: Search): boolean {
    return (this.isKnownOptional(search) || !looksLikeFailure(search)) && this.wentOnFrom(search.session, search.last);
  }

  #findLastSuccess(attempt: Attempt): number {
    const failedAt = this.#failedAt.get(attempt) ?? Infinity;
    const isSuccess = (command: Command) =>
      command.at < failedAt && !command.inTeardown &&
      (wasFound(command) || (command.kind === "interaction" && command.error === undefined));
    return maxOf(attempt.slices.map(({ commands }) => commands.findLast(isSuccess)?.at ?? 0));
  }
}

/** Some drivers ignore the implicit wait, and answer at once. */
function ranOutImplicitWait({ implicitMs, lastTryMs }: Search): boolean {
  return implicitMs > 0 && lastTryMs >= implicitMs;
}

/** How long one look would take with no wait. */
function measureLook(search: Search): number {
  return search.lastTryMs - (ranOutImplicitWait(search) ? search.implicitMs : 0);
}

function isTimedOut(search: Search): boolean {
  const { last, ms, tries } = search;
  return last.matches === 0 && ms >= MIN_ADVISED_MS && (tries >= MIN_POLL_TRIES || ranOutImplicitWait(search));
}

/** Advises on a locator whose absence the tests wait for in full, as they do for an optional popup. */
export function adviseOnAbsence({ time, searches }: LocatorLedger, progress: TestProgress): Advice | undefined {
  const waits = searches.filter((each) => isTimedOut(each) && !each.isInsideOtherSearch && progress.didWithout(each));
  if (waits.length === 0) return undefined;
  const neededMs = maxOf(searches.filter(({ last }) => last.matches).map(({ ms }) => ms));
  const savingMs = sumOf(waits.map((wait) => Math.max(0, wait.ms - Math.max(neededMs, measureLook(wait)))));
  const ms = sumOf(waits.map((wait) => wait.ms));
  if (savingMs < MIN_ADVISED_MS / 2 || savingMs < ms / 4) return undefined;
  const longest = waits.reduce((a, b) => b.ms > a.ms ? b : a);
  const isImplicit = ranOutImplicitWait(longest) && longest.tries < MIN_POLL_TRIES;
  return {
    kind: "absence_wait",
    savingMs,
    count: waits.length,
    ms,
    find: time.find,
    timeout: isImplicit ? { kind: "implicit", ms: longest.implicitMs } : { kind: "explicit", ms: longest.ms },
    neededMs: neededMs >= MIN_ADVISED_MS / 2 ? neededMs : undefined,
    mayBeFailure: !waits.some((wait) => progress.isKnownOptional(wait)) || undefined,
    place: longest.first.place,
  };
}

/**
 * Advises on an element that was found only just in time. A client does not send its explicit timeout, so that is known
 * only if the same find after the same step also ran out in this build. `lookMs` is the part that was no waiting.
 */
function adviseOnTimeout({ time, searches }: LocatorLedger, lookMs: number): Advice | undefined {
  // A UiScrollable spends its time on scrolling, which no timeout cuts short.
  if (time.find.value.includes("UiScrollable")) return undefined;
  const explicitMs = new Map<string, number>();
  for (const search of searches) {
    if (!isTimedOut(search) || search.tries < MIN_POLL_TRIES || search.isInsideOtherSearch) continue;
    const step = stepKey(search.first.after);
    explicitMs.set(step, Math.max(search.ms, explicitMs.get(step) ?? 0));
  }
  const close = searches.flatMap((search) => {
    const { first, last, tries, ms, implicitMs } = search;
    if (!last.matches || last.healedBy || ms < MIN_ADVISED_MS) return [];
    const timeout: Advice["timeout"] = tries === 1
      ? { kind: "implicit", ms: implicitMs }
      : { kind: "explicit", ms: explicitMs.get(stepKey(first.after)) ?? 0 };
    const isClose = ms - lookMs >= timeout.ms * NEAR_TIMEOUT.share && ms <= timeout.ms + NEAR_TIMEOUT.lastTryMs;
    return isClose && timeout.ms >= MIN_ADVISED_MS ? [{ ms, timeout, place: first.place }] : [];
  });
  if (close.length === 0) return undefined;
  const closest = close.reduce((a, b) => b.ms / b.timeout.ms > a.ms / a.timeout.ms ? b : a);
  return { kind: "near_timeout", savingMs: 0, count: close.length, find: time.find, ...closest };
}

export function adviseOnTimeouts(locators: LocatorLedger[]): Advice[] {
  const isXPath = ({ time }: LocatorLedger) => time.find.using === "xpath";
  // An XPath can be slow without any waiting, as the quickest find of another XPath shows.
  const xpathFinds = locators.filter(isXPath).flatMap((locator) => {
    const times = locator.searches.filter(({ last }) => last.matches).map(({ lastTryMs }) => lastTryMs);
    return times.length > 0 ? [{ locator, ms: times.reduce((a, b) => Math.min(a, b)) }] : [];
  }).sort((a, b) => a.ms - b.ms);
  return locators.flatMap((locator) => {
    const other = isXPath(locator) ? xpathFinds.find((each) => each.locator !== locator) : undefined;
    return adviseOnTimeout(locator, other?.ms ?? 0) ?? [];
  });
}

/** The first command after the pause that is about the screen. Some clients ask for the context before each find. */
function findNextStep({ session: { commands }, index }: Pause): Command {
  return commands.slice(index, index + MAX_COMMANDS_BETWEEN_TRIES)
    .find((command) => usesScreen(command) || mayChangeScreen(command)) ?? commands[index];
}

/** True when the test repeats a request after the pause, as in a wait for a text to change or a spinner to go. */
function isPollInterval({ session: { commands }, index }: Pause, next: Command): boolean {
  const recent = commands.slice(Math.max(0, index - MAX_COMMANDS_BETWEEN_TRIES), index);
  return recent.slice(recent.findLastIndex(mayChangeScreen) + 1)
    .some(({ verb, target }) => verb === next.verb && isSameTarget(target, next.target));
}

/** A pause of any length that recurs at one step is a sleep too. The test's own work would take a varying time. */
function selectSleeps(pauses: Pause[]): Pause[] {
  const round = pauses.filter(({ ms }) => ms % SLEEP.stepMs <= SLEEP.slackMs);
  const lengths = pauses.map(({ ms }) => ms).sort((a, b) => a - b);
  const median = lengths[lengths.length >> 1];
  const steady = pauses.filter(({ ms }) => Math.abs(ms - median) <= SLEEP.slackMs);
  const isSteady = steady.length > Math.max(1, pauses.length / 2);
  return isSteady ? steady : round.length > pauses.length / 2 ? round : [];
}

/** Advises on the pauses that look like a fixed sleep, and after which the test's next command worked at once. */
export function adviseOnSleeps(pauses: Pause[], progress: TestProgress): Advice[] {
  const needless = pauses.filter((pause) => {
    if (pause.ms < MIN_ADVISED_MS) return false;
    const next = findNextStep(pause);
    const isTeardownStart = next.inTeardown !== pause.session.commands[pause.index - 1].inTeardown;
    const worked = next.error === undefined && next.matches !== 0 && next.kind !== "quit";
    return worked && !isTeardownStart && progress.wentOnFrom(pause.session, next) && !isPollInterval(pause, next);
  });
  const findLastAction = ({ session: { commands }, index }: Pause) =>
    commands.slice(Math.max(0, index - MAX_LOOK_BACK), index)
      .findLast((command) => mayChangeScreen(command) || command.kind === "session");
  const atStep = Map.groupBy(
    needless,
    (pause) => stepKey(findLastAction(pause)) + stepKey(findNextStep(pause)),
  );
  return [...atStep.values()].map(selectSleeps).filter((sleeps) => sleeps.length > 0).map((sleeps) => {
    const next = findNextStep(sleeps[0]);
    const action = findLastAction(sleeps[0]);
    const ms = sumOf(sleeps.map((sleep) => sleep.ms));
    return {
      kind: "fixed_sleep",
      savingMs: ms,
      count: sleeps.length,
      ms,
      find: findOf(next),
      after: action && { kind: action.kind, verb: action.verb, target: action.target, nth: action.nth },
      place: next.place,
    };
  });
}

function measureCommand(command: Command, kind: Command["kind"]): number {
  return command.kind === kind && command.error === undefined ? command.ms - (command.heldMs ?? 0) : 0;
}

/** The time from each session to the next one of the same app on the same device: one quit and one start. */
function listRestarts(sessions: SessionTrace[]): number[] {
  const started = sessions.filter(({ commands }) => measureCommand(commands[0], "session") > 0);
  const alike = Map.groupBy(
    started,
    ({ summary: { platform, device, app } }) => JSON.stringify([platform, device, app]),
  );
  return [...alike.values()].flatMap((own) => {
    // Sessions that ran side by side cannot become one, so each parallel worker keeps its first start.
    const workers: Command[] = [];
    return own.flatMap(({ commands }) => {
      const free = workers.findIndex((last) => endOf(last) <= commands[0].at);
      const [previous] = free < 0 ? [] : workers.splice(free, 1);
      workers.push(commands.at(-1)!);
      return previous ? [measureCommand(previous, "quit") + measureCommand(commands[0], "session")] : [];
    });
  });
}

export function adviseOnSessions(runs: Run[]): Advice[] {
  const restarts = runs.flatMap(({ sessions }) => listRestarts(sessions));
  const ms = sumOf(restarts);
  if (restarts.length === 0 || ms / restarts.length < MIN_ADVISED_MS) return [];
  return [{ kind: "session_start", savingMs: ms, count: restarts.length, ms }];
}
