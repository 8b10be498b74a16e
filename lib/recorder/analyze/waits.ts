// Groups a test's failed requests into waits, and tells a failure from a poll, a probe or a retry by what came next.
//
// Input: the commands of one test. Output: a `Wait` for each request that failed, with all its repeats.
//
// 1. A failed request opens a wait, and a repeat of the request joins that wait.
// 2. The wait is resolved when the request succeeds.
// 3. If the test goes on to something else, the wait is marked `carried_on`. A repeat undoes that.
// 4. A wait is closed when the app is closed, when a few actions have passed, or when the test navigates away after a
//    timeout. A later success does not resolve a closed wait, since it may belong to the next test.
//
// Example: `pay` is not found three times, and the test quits. That is one unresolved wait with no reason to be
// expected, and so a likely failure. If the test had tapped Back before it quit, the reason would be `carried_on`.
import { keepNewest } from "../../core/collections.ts";
import {
  closesApp,
  hasFailed,
  hasLostSession,
  mayChangeScreen,
  mayLeadElsewhere,
  startsApp,
  wasFound,
} from "../trace/commands.ts";
import { type Command, endOf } from "../trace/model.ts";
import { findOf, isSameTarget, stepKey } from "../trace/subject.ts";
import type { ExpectedReason } from "./record.ts";

export interface Wait {
  first: Command;
  last: Command;
  /** The first try since the last action. It is `first`, unless the test acted between tries, as a scroll loop does. */
  roundStart: Command;
  count: number;
  /** The request succeeded in the end. */
  isResolved: boolean;
  /** The test acted between two tries, or between the last try and the success. */
  isAcrossActions: boolean;
  /** Nothing that could change the screen was sent after the last try. */
  isCurrent: boolean;
  /** The test spent long enough on the last round of tries for that to be a timeout, and not just a look. */
  hasWaited: boolean;
  expectedReason?: ExpectedReason;
  tookScreenshot?: boolean;
}

interface OpenWait extends Wait {
  triesInRound: number;
  /** The interactions since the last try. */
  actions: number;
  /** The keys of the finds that have succeeded meanwhile. A poll may repeat such a find in each round. */
  foundMeanwhile: Set<string>;
}

/** A loop that scrolls or retries acts at most this often between two tries. */
const MAX_RETRY_ACTIONS = 3;
/** A round of this many tries, or of this duration, is a timeout. */
const TIMEOUT = { tries: 3, ms: 1000 };
/** A wait for an element to go ends when the element is first not found, which a client may confirm twice. */
const MAX_CONFIRMATIONS = 3;
/** How many commands are searched for a recent success of the same find. */
const MAX_LOOK_BACK = 200;
const MAX_OPEN_WAITS = 10;
/** A find is a probe, such as for a popup, when another wait around it has this many times its tries. */
const PROBE_RATIO = 2;

const findKeyOf = ({ target }: Pick<Command, "target">) => stepKey({ verb: "find", target });

export function isLikelyFailure({ isResolved, expectedReason, tookScreenshot }: Wait): boolean {
  return !isResolved && (expectedReason === undefined || tookScreenshot === true);
}

/** True when the same find succeeded since the action before the last, as it does in a wait for an element to go. */
function wasJustFound(commands: Command[], index: number): boolean {
  let actions = 0;
  for (let i = index - 1; i >= Math.max(0, index - MAX_LOOK_BACK) && actions < 2; i--) {
    if (mayChangeScreen(commands[i]) && commands[i].error === undefined) actions++;
    else if (wasFound(commands[i]) && isSameTarget(commands[i].target, commands[index].target)) return true;
  }
  return false;
}

/** Says why the wait may be what the test wanted, if the test ends here. Its last try is `commands[index]`. */
function findExpectedReason(wait: OpenWait, commands: Command[], index: number): ExpectedReason | undefined {
  const { kind, verb, error, matches, isList, wasAbsentBefore, wasFoundBefore } = wait.last;
  if (kind === "quit") return "at_quit";
  if (error !== undefined) {
    // A wait for an element to go asks these of the element until it is stale.
    const isPoll = kind === "read" && /^(get (displayed|enabled)|execute script)$/.test(verb);
    return isPoll && error === "stale element reference" ? "just_there" : undefined;
  }
  if (matches !== 0) return "counting";
  const isBrief = wait.count <= MAX_CONFIRMATIONS;
  if (isBrief && wasJustFound(commands, index)) return "just_there";
  if (wasAbsentBefore && (!wasFoundBefore || isBrief)) return "absent_before";
  if (!isList || wait.count > 2) return undefined;
  // WebdriverIO looks for an element when the test names it, and again when the test asks whether it exists.
  return wait.triesInRound === 2 ? "existence_check" : "empty_list";
}

function overlaps(a: Wait, b: Wait): boolean {
  return a.first.id < b.last.id && b.first.id < a.last.id;
}

class WaitGrouper {
  readonly waits: OpenWait[] = [];
  readonly #open = new Map<string, OpenWait>();
  /** After the session is lost, every further error has the same cause. */
  #isSessionLost = false;
  #hasQuit = false;

  constructor(readonly commands: Command[]) {}

  add(index: number): void {
    const command = this.commands[index];
    if (this.#isSessionLost && command.error !== undefined) return;
    // A runner that times a test out quits the session, and the test's last poll goes on.
    if (this.#hasQuit && hasLostSession(command) && this.#open.has(stepKey(command))) return;
    this.#hasQuit ||= command.kind === "quit" && command.error === undefined;
    this.#isSessionLost = hasLostSession(command);
    if (this.#open.size > 0) this.#noteRequest(command);
    if (hasFailed(command)) this.#noteFailure(index);
    else if (command.error === undefined) {
      if (this.#open.size > 0) this.#noteSuccess(command);
      if (command.mayBeStrict && command.matches! > 1 && !command.healedBy) this.#noteFailure(index);
    }
  }

  /** Notes what the test has shown by sending this request, whatever the reply. */
  #noteRequest(command: Command): void {
    if (command.element !== undefined) {
      // The test is using one of several matches, so its client did not throw because of them.
      const key = findKeyOf(command.kind === "find" ? { target: findOf(command)?.within } : command);
      if (this.#open.get(key)?.last.matches) this.#resolve(key);
    }
    for (const [key, wait] of this.#open) {
      if (command.verb === "get screenshot" && wait.isCurrent && wait.expectedReason !== "carried_on") {
        wait.tookScreenshot = true;
      }
      if (!mayChangeScreen(command)) continue;
      wait.isCurrent = false;
      // If the app is started right after a find that used to work has failed, the next test is starting.
      const isNextTest = startsApp(command) && wait.last.wasFoundBefore && isLikelyFailure(wait);
      if (closesApp(command) || isNextTest) this.#open.delete(key);
    }
  }

  #noteFailure(index: number): void {
    const command = this.commands[index];
    const key = stepKey(command);
    const wait = this.#open.get(key) ?? this.#openWait(key, command);
    if (!wait.isCurrent) Object.assign(wait, { roundStart: command, triesInRound: 0, isAcrossActions: true });
    Object.assign(wait, { last: command, actions: 0, isCurrent: true, tookScreenshot: undefined });
    wait.count++;
    wait.triesInRound++;
    wait.hasWaited = wait.triesInRound >= TIMEOUT.tries || endOf(command) - wait.roundStart.at >= TIMEOUT.ms;
    wait.expectedReason = findExpectedReason(wait, this.commands, index);
  }

  #openWait(key: string, command: Command): OpenWait {
    // A teardown may send the other kinds of command, so only these show that the test went on.
    if (command.kind === "find" || command.kind === "interaction") {
      for (const earlier of this.#open.values()) earlier.expectedReason = "carried_on";
    }
    const wait: OpenWait = {
      first: command,
      last: command,
      roundStart: command,
      count: 0,
      isResolved: false,
      isAcrossActions: false,
      isCurrent: true,
      hasWaited: false,
      triesInRound: 0,
      actions: 0,
      foundMeanwhile: new Set(),
    };
    this.#open.set(key, wait);
    keepNewest(this.#open, MAX_OPEN_WAITS);
    this.waits.push(wait);
    return wait;
  }

  #noteSuccess(command: Command): void {
    if (command.kind === "find") return this.#noteFound(command);
    this.#resolve(stepKey(command));
    if (command.kind !== "interaction" && !mayLeadElsewhere(command)) return;
    for (const [key, wait] of this.#open) {
      wait.expectedReason = "carried_on";
      wait.actions++;
      if (wait.actions > MAX_RETRY_ACTIONS || (wait.hasWaited && mayLeadElsewhere(command))) this.#open.delete(key);
    }
  }

  #noteFound(command: Command): void {
    const foundKey = stepKey(command);
    const awaited = this.#open.get(foundKey);
    for (const [key, wait] of this.#open) {
      const { kind } = wait.last;
      // Clients answer a stale read by finding the element again.
      const isRefound = kind === "read" && findKeyOf(wait.last) === foundKey;
      // A wait for any of several locators is over when one of them is found.
      const wasPolledInTurn = awaited && kind === "find" && wait.isCurrent && !wait.isAcrossActions &&
        (wait.count === 1 ? wait.last.id > awaited.first.id : overlaps(wait, awaited));
      if (key === foundKey || isRefound || wasPolledInTurn) this.#resolve(key);
      else if (!wait.foundMeanwhile.has(foundKey)) {
        wait.foundMeanwhile.add(foundKey);
        wait.expectedReason = "carried_on";
      }
    }
  }

  #resolve(key: string): void {
    const wait = this.#open.get(key);
    if (!wait) return;
    this.#open.delete(key);
    wait.isResolved = true;
    wait.isAcrossActions ||= !wait.isCurrent;
  }
}

/** Returns the waits in the order of their first tries. */
export function groupWaits(commands: Command[]): Wait[] {
  const grouper = new WaitGrouper(commands);
  for (let i = 0; i < commands.length; i++) grouper.add(i);
  const failedFinds = grouper.waits.filter((wait) => isLikelyFailure(wait) && wait.last.matches === 0);
  for (const [i, wait] of failedFinds.entries()) {
    const nearby = failedFinds.slice(Math.max(0, i - MAX_OPEN_WAITS), i + MAX_OPEN_WAITS);
    if (nearby.some((other) => overlaps(other, wait) && other.count >= PROBE_RATIO * wait.count)) {
      Object.assign(wait, { expectedReason: "probe", tookScreenshot: undefined });
    }
  }
  return grouper.waits;
}
