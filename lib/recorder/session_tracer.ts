// Follows one session: appends each command to its trace, and captures the screen when capture/policy.ts says so.
import type { Session } from "../session/session.ts";
import { attemptOfSlice, type Slice } from "./analyze/attempt.ts";
import { BaselineCollector } from "./baselines/collector.ts";
import { storeBaselines } from "./baselines/finish.ts";
import { captureEnd, captureFailure } from "./capture/evidence.ts";
import { endsTest, isShortLivedElementInUse, listFindsToWatch, namesShortLivedElement } from "./capture/policy.ts";
import { SessionScreens } from "./capture/session_screens.ts";
import { readCrashLog } from "./diagnose/crash_log.ts";
import { Healer } from "./heal/healer.ts";
import type { Recording } from "./recording.ts";
import type { RunningTest } from "./running_tests.ts";
import { describeSession } from "./session_facts.ts";
import { CommandLog } from "./trace/command_log.ts";
import { closesApp, hasFailed, mayChangeScreen, startsApp } from "./trace/commands.ts";
import {
  type CloudStatus,
  type CodePlace,
  DEFAULT_IDLE_LIMIT_MS,
  type Outcome,
  type SessionFacts,
} from "./trace/events.ts";
import type { Command } from "./trace/model.ts";
import type { DriverReply, TestRequest } from "./trace/requests.ts";
import { Secrets } from "./trace/secrets.ts";
import { findOf } from "./trace/subject.ts";

/** What a reporter has said about a request. */
export interface RequestOrigin {
  test?: RunningTest;
  place?: CodePlace;
}

/** What the recorder does with the reply to one request. */
export interface PendingCommand {
  /** May resolve to the `value` of a successful reply, which the test then gets in place of the server's reply. */
  amend?(reply: DriverReply): Promise<{ value: unknown } | undefined>;
  /** Takes the reply that the test gets, or nothing if the server gave none. */
  finish(reply?: DriverReply): void;
}

/**
 * Silence for this long after a failed request means that the test has crashed or is paused. It is longer than any
 * usual polling interval, and well within the default newCommandTimeout.
 */
const SILENCE_MS = 15_000;
/** How many commands of the current test stay in memory, at least. The record folder has them all. */
const COMMANDS_IN_MEMORY = 1000;

export class SessionTracer {
  readonly created: number;
  readonly facts: SessionFacts;
  readonly secrets: Secrets;
  /** The server has answered a request of this session without an error. */
  isConfirmed = false;
  readonly #traceId: string;
  readonly #log: CommandLog;
  readonly #screens: SessionScreens;
  #healer?: Healer;
  /** The latest commands of the current test. */
  #commands: Command[] = [];
  #test?: RunningTest;
  #hasReporter = false;
  #crashLog?: string[];
  /** Captures run one at a time, and hold back only this session's requests. */
  #turn: Promise<unknown>;
  #unanswered = 0;
  #lastHeard: number;
  #isOver = false;
  #stopSilenceTimer = () => {};

  /** `number` names the session's file in the run. */
  constructor(readonly session: Session, readonly number: string, readonly recording: Recording) {
    const { clock, passwords, writer, loadBaselines } = recording;
    this.created = this.#lastHeard = clock.date();
    this.secrets = new Secrets(session.server.secrets, passwords);
    this.facts = describeSession(session, this.secrets);
    this.#traceId = `${writer?.start() ?? "live"}/${number}`;
    this.#log = new CommandLog(this.secrets);
    this.#screens = new SessionScreens(session, {
      ...recording,
      traceId: this.#traceId,
      secrets: this.secrets,
      write: (moment, capture, isOfFailure) => writer?.appendCapture(number, moment, capture, isOfFailure),
    });
    writer?.appendToSession(number, { type: "session", ...this.facts });
    const { appFolder } = this.facts;
    this.#turn = Promise.resolve(appFolder ? loadBaselines?.(appFolder) : undefined).then((store) => {
      this.#screens.collector = store && new BaselineCollector(store, session.setup.appPackage);
      if (store && recording.heals) this.#healer = new Healer(session, store, this.#screens, recording);
    });
  }

  /** False once the session has ended, or has been silent for longer than the server lets a session live. */
  get mayBeAlive(): boolean {
    const limitMs = (this.facts.idleLimitMs ?? DEFAULT_IDLE_LIMIT_MS) || Infinity;
    return !this.#isOver && (this.#unanswered > 0 || this.recording.clock.date() - this.#lastHeard < limitMs);
  }

  /** The current test's commands and captures so far. Absent before its first command. */
  get slice(): Slice | undefined {
    const commands = [...this.#commands];
    const session = {
      ...this.facts,
      crashLog: this.#crashLog,
      id: this.#traceId,
      commands,
      captures: this.#screens.captures,
    };
    return commands.length > 0 ? { session, commands } : undefined;
  }

  isUsedBy(test: RunningTest): boolean {
    return this.#test === test;
  }

  /** Records the request that created the session, or that failed to. The test sent it at the time `at`. */
  noteCreation(at: number, reply: DriverReply | undefined, origin: RequestOrigin): void {
    const request: TestRequest = { kind: "session", verb: "new session" };
    this.#finishCommand(this.#startCommand(request, at, origin), request, reply);
  }

  /** Resolves when the request may be forwarded. */
  async before(request: TestRequest, origin: RequestOrigin): Promise<PendingCommand> {
    const { clock } = this.recording;
    this.#stopSilenceTimer();
    const command = this.#startCommand(request, clock.date(), origin);
    const captureCount = this.#screens.count;
    await this.#inTurn(() => this.#prepareFor(command));
    if (command.kind === "quit" && this.#screens.mayHaveCrashed) await this.#inTurn(() => this.#storeCrashLog());
    if (this.#screens.count !== captureCount) command.heldMs = clock.date() - command.at;
    if (request.typed) {
      const field = this.#log.fieldOf(command);
      const isPassword = this.#screens.collector?.isPassword(findOf(field), field.nth) ?? false;
      this.secrets.noteTyping(request.typed, field, isPassword);
    }
    this.#unanswered++;
    return {
      amend: this.#healer && request.find ? (reply) => this.#heal(command, request, reply) : undefined,
      finish: (reply) => {
        this.#unanswered--;
        this.#finishCommand(command, request, reply);
      },
    };
  }

  /** Captures the pending failure of a test that has gone silent. A test that is waiting for a reply is left alone. */
  async capturePending(): Promise<void> {
    if (this.#unanswered === 0) await this.#inTurn(() => this.#captureFailure(this.#log.nextId));
  }

  /** Captures the end of a test that never quit its session, unless a reporter has seen that test through. */
  async captureLastScreen(): Promise<void> {
    const isReported = this.#hasReporter && (!this.#test || this.#test.outcome !== undefined);
    await (isReported ? this.capturePending() : this.noteResult(undefined));
  }

  /** Captures what is needed now that the test's outcome is known, before its teardown changes the screen. */
  async noteResult(outcome: Outcome | undefined): Promise<void> {
    if (this.#unanswered === 0) await this.#inTurn(() => this.#captureEnd(this.#log.nextId, outcome));
  }

  /** Ends the current test, and returns its commands and captures. */
  endTest(outcome?: Outcome): Slice | undefined {
    const { slice } = this;
    const { collector } = this.#screens;
    if (collector) storeBaselines(collector, this.#commands, outcome);
    this.#healer?.endTest();
    this.#commands = [];
    this.#screens.captures = [];
    this.#test = undefined;
    this.#stopSilenceTimer();
    return slice;
  }

  /** Stops following the session. If a reporter's test is using it, that test's end gives the outcome later. */
  close(): void {
    this.#isOver = true;
    this.#stopSilenceTimer();
    if (!this.#test) this.#endUnreportedTest();
  }

  #startCommand(request: TestRequest, at: number, { test, place }: RequestOrigin): Command {
    if (test && test !== this.#test) {
      if (this.#test) this.#endUnreportedTest();
      this.#test = test;
      this.#hasReporter = true;
      test.sessions.add(this);
    }
    const inTeardown = test?.isInTeardown;
    const foundBy = this.#healer?.repairOf(request.element);
    return Object.assign(this.#log.start(request, at), { test: test?.id, inTeardown, place, foundBy });
  }

  #finishCommand(command: Command, request: TestRequest, reply?: DriverReply): void {
    const { clock, writer } = this.recording;
    this.#lastHeard = clock.date();
    this.#log.finish(command, request, this.#lastHeard, reply);
    this.isConfirmed ||= command.error === undefined;
    this.#isOver ||= command.error === "invalid session id";
    this.#screens.mayHaveSettings ||= /settings/i.test(command.verb);
    this.#screens.collector?.noteCommand(command);
    this.#healer?.noteCommand(command);
    const { after: _, ...event } = command;
    writer?.appendToSession(this.number, { type: "command", ...event });

    this.#commands.splice(this.#commands.findLastIndex(({ id }) => id < command.id) + 1, 0, command);
    if (this.#commands.length >= 2 * COMMANDS_IN_MEMORY) this.#forgetOldCommands();
    if (command.kind === "quit" || command.kind === "session") return;
    if (!this.#test && (closesApp(command) || command.cloud?.outcome)) return this.#endUnreportedTest(command.cloud);
    if (hasFailed(command) && mayChangeScreen(command)) void this.capturePending();
    else if (command.kind !== "interaction") {
      this.#stopSilenceTimer();
      this.#stopSilenceTimer = clock.after(SILENCE_MS, () => this.capturePending());
    }
  }

  /** The first healed command stays, to show that the test was healed. */
  #forgetOldCommands(): void {
    const healed = this.#commands.splice(0, COMMANDS_IN_MEMORY).find(({ healedBy }) => healedBy);
    if (healed) this.#commands.unshift(healed);
  }

  /** Resolves to the reply that the test gets in place of "not found", if its find can be healed. */
  async #heal(command: Command, request: TestRequest, reply: DriverReply): Promise<{ value: unknown } | undefined> {
    const find = findOf(command)!;
    const isMissing = reply.error === "no such element" || (Array.isArray(reply.value) && reply.value.length === 0);
    if (!isMissing) return undefined;
    const mayRead = !namesShortLivedElement(find) && !isShortLivedElementInUse(this.#commands);
    const { clock, onHeal } = this.recording;
    const start = clock.date();
    const healed = await this.#inTurn(() => this.#healer!.heal({ command, find, parent: request.element, mayRead }));
    if (clock.date() > start) command.heldMs = (command.heldMs ?? 0) + clock.date() - start;
    if (!healed) return undefined;
    command.healedBy = healed.repair;
    if (healed.isSecretField) this.#screens.collector!.notePasswordField(find);
    onHeal?.(find, healed.repair);
    return { value: request.isList ? healed.elements : healed.elements[0] };
  }

  #endUnreportedTest(cloud?: CloudStatus): void {
    const slice = this.endTest(cloud?.outcome);
    const failure = cloud?.outcome === "failed" ? { message: cloud.message ?? "", detail: "" } : undefined;
    if (slice) this.recording.onAttempt({ ...attemptOfSlice(slice), outcome: cloud?.outcome, failure });
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result | void> {
    return this.#turn = this.#turn.then(work).catch((error) => console.error(error));
  }

  /** Reading the device's log empties it, so this is called only when the test has asked to quit. */
  async #storeCrashLog(): Promise<void> {
    const { clock, stop, writer } = this.recording;
    this.#screens.mayHaveCrashed = false;
    this.#screens.count++;
    const lines = await readCrashLog(this.session, { clock, stop, mask: (line) => this.secrets.maskMessage(line) });
    if (lines.length === 0) return;
    this.#crashLog = lines;
    writer?.appendToSession(this.number, { type: "crash", lines });
  }

  /** Captures what the command could take off the screen. */
  async #prepareFor(command: Command): Promise<void> {
    const { id, cloud } = command;
    if (cloud?.outcome && !this.#test) return await this.#captureEnd(id, cloud.outcome);
    if (!mayChangeScreen(command)) return;
    const { collector } = this.#screens;
    const needsBaseline = await collector?.needsCapture() && this.#test?.outcome !== "failed";
    const isEnd = endsTest(this.#commands, command);
    if (isEnd && !this.#hasReporter) {
      await this.#captureEnd(id, undefined, command);
      if (startsApp(command)) this.#endUnreportedTest();
      return;
    }
    if (!isEnd && (isShortLivedElementInUse(this.#commands) || collector?.store.notes.mayHold(command) === false)) {
      return;
    }
    if (await this.#captureFailure(id, command)) {
      const finds = listFindsToWatch(this.#commands, false).filter(({ tookScreenshot }) => isEnd || tookScreenshot);
      await this.#screens.watchFor(finds.map(({ last }) => findOf(last)!), id);
    } else if (needsBaseline) await this.#screens.capture({ why: "baseline", before: id });
    // A suite that never closes its app would otherwise store no baseline until its session ends.
    if (startsApp(command) && collector && !this.#hasReporter) storeBaselines(collector, this.#commands);
  }

  /** Resolves to true if the screen was captured. */
  async #captureFailure(before: number, next?: Command): Promise<boolean> {
    return !this.#isOver && await captureFailure(this.#screens, this.#commands, { before, next });
  }

  async #captureEnd(before: number, outcome?: Outcome, next?: Command): Promise<void> {
    if (!this.#isOver) await captureEnd(this.#screens, this.#commands, { before, next }, outcome);
  }
}
