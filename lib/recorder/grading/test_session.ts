import type { Clock } from "../../core/clock.ts";
import type { Coded } from "../../core/errors.ts";
import type { Passwords } from "../../core/passwords.ts";
import { summaryOf } from "../../session/connect/discovery.ts";
import type { Session } from "../../session/session.ts";
import type { Capture } from "../capture.ts";
import { Capturer } from "../capturer.ts";
import { Learner } from "../memory/learner.ts";
import type { Memory } from "../memory/memory.ts";
import type { RecorderProblem } from "../problems.ts";
import { RECORD_FORMAT, type Subject } from "../record.ts";
import type { Entry, Records } from "../store/records.ts";
import type { RunWriter } from "../store/run_writer.ts";
import { awaitLateElements } from "./late.ts";
import { Logbook } from "./logbook.ts";
import { type DriverReply, isRestart, isTeardown, type TestRequest } from "./requests.ts";
import { Secrets } from "./secrets.ts";
import { Suspects } from "./suspects.ts";

export interface Recording {
  records: Records;
  /** Both are absent without a record folder. */
  writer?: RunWriter;
  memory?: Memory;
  /** Called when nothing that the test does next can change a record. */
  onSettled(entry: Entry): void;
  /** For what the user should hear of, and the test must not. */
  onProblem(problem: Coded): void;
  clock: Clock;
  passwords: Passwords;
  stop: AbortSignal;
}

/** Clients probe for routes, and follow redirects. */
const NO_FAILURE = /^(unknown command|unknown method|HTTP 3\d\d)$/;
/**
 * Silence after a miss for this long means that the test has crashed or is paused. It is longer than any usual polling
 * interval, and well within the default newCommandTimeout.
 */
const SILENCE_MS = 15_000;
const DEFAULT_IDLE_LIMIT_S = 60;

/** One session of a test: follows its requests, and captures the screen before they can change it. */
export class TestSession {
  readonly created: number;
  /** The server has answered a request of it without an error. */
  isConfirmed = false;
  readonly #logbook: Logbook;
  readonly #suspects: Suspects;
  readonly #capturer: Capturer;
  readonly #learner?: Learner;
  #capturing: Promise<unknown> = Promise.resolve();
  #mayHaveSettings: boolean;
  #running = 0;
  #lastHeard: number;
  /** What has happened since the test last found something or acted. */
  #ending: { isTold?: boolean; isTornDown?: boolean; tookScreenshot?: boolean } = {};
  readonly #teardowns: number[] = [];
  #activeAt?: number;
  #endedAt?: number;
  #stopTimer = () => {};

  constructor(readonly session: Session, readonly recording: Recording) {
    const { clock, passwords, memory, records, onSettled, onProblem } = recording;
    this.created = this.#lastHeard = clock.date();
    const asked = Object.keys(session.capabilities);
    this.#mayHaveSettings = asked.length === 0 || asked.some((key) => /^settings/.test(key));
    const secrets = new Secrets(session.server.secrets, passwords);
    this.#suspects = new Suspects(records, onSettled);
    this.#capturer = new Capturer(session, {
      ...recording,
      clean: (message) => secrets.inMessage(message),
      onSlow: (ms) => onProblem({ code: "source_slow", ms } as RecorderProblem),
    });
    this.#learner = memory && Learner.of(session, memory, passwords);
    this.#logbook = new Logbook(session, secrets, this.#suspects, clock, this.#learner);
  }

  /** False once it has been silent for longer than the server lets a session live. */
  get mayBeAlive(): boolean {
    const limit = Number(this.session.capabilities.newCommandTimeout ?? DEFAULT_IDLE_LIMIT_S) || Infinity;
    return this.#running > 0 || this.recording.clock.date() - this.#lastHeard < limit * 1000;
  }

  confirm(): void {
    if (this.isConfirmed) return;
    this.isConfirmed = true;
    this.#writeLog();
  }

  /** Resolves when the request may be forwarded. The result takes its reply, or nothing when no reply came. */
  async before(request: TestRequest): Promise<(reply?: DriverReply) => void> {
    this.#stopTimer();
    const subject = this.#logbook.trail.subjectOf(request);
    this.#mayHaveSettings ||= /settings/i.test(request.verb);
    if (request.verb === "get screenshot") {
      this.#ending.tookScreenshot = true;
      this.#suspects.photographed();
    }
    if (request.elementId !== undefined) this.#suspects.usedMatch(subject);
    await this.#inTurn(() => this.#prepareFor(request));
    this.#logbook.noteTyping(request, subject);
    this.#running++;
    return (reply) => {
      this.#running--;
      this.#lastHeard = this.recording.clock.date();
      if (this.#endedAt !== undefined) return;
      if (reply) this.#replied(request, subject, reply);
      this.#stopTimer();
      if (this.#suspects.needCapture) this.#stopTimer = this.recording.clock.after(SILENCE_MS, () => this.flush());
    };
  }

  /** Captures for a test that has gone quiet. One that is waiting on a request is left alone. */
  async flush(): Promise<void> {
    if (this.#running === 0) await this.#inTurn(() => this.#captureSuspects(false));
  }

  /** Stops following it. `problem` says why the misses still open have no screen. */
  end(problem: RecorderProblem): void {
    this.#suspects.capturedLast({ problem });
    this.#close();
  }

  #close(): void {
    this.#endedAt ??= this.recording.clock.date();
    this.#stopTimer();
    this.#ending.isTold = this.#suspects.settleAll() || this.#ending.isTold;
    this.#writeLog();
  }

  #writeLog(): void {
    if (!this.isConfirmed) return;
    this.recording.writer?.writeSession(this, {
      format: RECORD_FORMAT,
      session: summaryOf(this.session),
      startedAt: this.created,
      endedAt: this.#endedAt,
      teardowns: this.#teardowns,
      activeAt: this.#activeAt,
      readings: this.#logbook.trail.readings,
      found: [...this.#logbook.found.values()],
      slowSourceMs: this.#capturer.slowMs,
    });
  }

  /** Captures run one at a time, and hold back this session's requests alone. */
  #inTurn(work: () => Promise<unknown>): Promise<unknown> {
    return this.#capturing = this.#capturing.then(work).catch((error) => console.error(error));
  }

  /** Reads what the request could take off the screen. */
  async #prepareFor(request: TestRequest): Promise<void> {
    const { kind } = request;
    if (kind === "read" || this.#endedAt !== undefined) return;
    if (kind === "quit") return await this.#finish();
    if (kind === "find") return await this.#learn();
    const endsTest = isTeardown(request) || (isRestart(request) && await this.#hasRegressed());
    if (kind === "chore") this.#suspects.renewCaptures();
    await this.#learn(await this.#captureSuspects(endsTest));
    if (endsTest || this.#ending.tookScreenshot) await this.#examineFailures();
    if (isTeardown(request)) this.#tearDown();
    else if (endsTest) this.#suspects.settleAll();
    this.#suspects.screenMayChange();
  }

  /** True when the test has just missed what it used to find. A fresh start is then the next test's, not a way on. */
  async #hasRegressed(): Promise<boolean> {
    for (const { record } of this.#suspects.likelyFailures) if (await this.#learner?.usedToHit(record)) return true;
    return false;
  }

  #tearDown(): void {
    if (this.#activeAt !== undefined && !this.#ending.isTornDown) this.#teardowns.push(this.recording.clock.date());
    this.#ending = { ...this.#ending, isTornDown: true, isTold: this.#suspects.settleAll() || this.#ending.isTold };
    this.#writeLog();
  }

  #capture(skipsSettings = false): Promise<Capture> {
    const onLate = (late: Capture) => this.recording.records.refresh(late);
    return this.#capturer.take({ withScreenshot: true, skipsSettings, onLate });
  }

  /** Resolves to the capture, if one was needed. */
  async #captureSuspects(endsTest: boolean): Promise<Capture | undefined> {
    if (!this.#suspects.needCapture) return undefined;
    const ms = this.#capturer.slowMs;
    const isWorthIt = ms === undefined || (endsTest && this.#suspects.likelyFailures.length > 0);
    const taken = isWorthIt ? await this.#capture() : { problem: { code: "source_slow", ms } };
    this.#suspects.captured(taken);
    return taken;
  }

  async #learn(taken?: Capture): Promise<void> {
    const lesson = await this.#learner?.lessonDue();
    if (!lesson) return;
    if (taken) return await lesson(taken);
    if (this.#capturer.slowMs === undefined) {
      await lesson(await this.#capturer.take({ withScreenshot: false, onLate: lesson }));
    }
  }

  async #examineFailures(): Promise<void> {
    const failures: Entry[] = [];
    for (const entry of this.#suspects.takeFreshFailures()) {
      if (await this.#learner?.wasNeverThere(entry.record)) entry.record.excuse = "never_there";
      else failures.push(entry);
    }
    await awaitLateElements(failures, this.#capturer, this.recording.clock);
  }

  async #finish(): Promise<void> {
    // Every passing test waits for this capture, so it asks for no more than it needs.
    const last = await this.#capture(!this.#mayHaveSettings && !this.#suspects.needCapture);
    await this.#learner?.learnLast(last);
    this.#suspects.capturedLast(last);
    await this.#examineFailures();
    this.#close();
    const { isTold, isTornDown, tookScreenshot } = this.#ending;
    // Quitting a session that is not there leaves nothing to tell.
    if (isTold || (last.source === undefined && !this.isConfirmed)) return;
    const hasBidi = typeof this.session.capabilities.webSocketUrl === "string";
    const note = hasBidi ? "bidi" : isTornDown ? "after_teardown" : undefined;
    const entry = this.#logbook.entry("last screen", { kind: "quit", verb: "quit" }, { note, tookScreenshot });
    Object.assign(entry, { isUndecided: false, capture: last });
    this.recording.records.put(entry);
    this.recording.onSettled(entry);
  }

  #replied(request: TestRequest, subject: Subject, reply: DriverReply): void {
    const [{ kind }, { error }] = [request, reply];
    if (error === undefined) this.confirm();
    if (NO_FAILURE.test(error ?? "")) return;
    if (kind === "find" || kind === "interaction") [this.#ending, this.#activeAt] = [{}, this.#lastHeard];
    this.#logbook.noteReply(request, subject, reply);
    const hasActionFailed = error !== undefined && kind !== "find" && kind !== "read";
    if (hasActionFailed) this.#inTurn(() => this.#captureSuspects(false));
  }
}
