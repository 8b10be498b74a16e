import type { Clock } from "../../core/clock.ts";
import type { Coded } from "../../core/errors.ts";
import { asArray, asObject } from "../../core/json.ts";
import type { Passwords } from "../../core/passwords.ts";
import { oneLine } from "../../core/text.ts";
import { summaryOf } from "../../session/connect/discovery.ts";
import type { Session } from "../../session/session.ts";
import { withoutPreamble } from "../../webdriver/errors.ts";
import type { Capture } from "../capture.ts";
import { Capturer } from "../capturer.ts";
import { Learner } from "../memory/learner.ts";
import type { Memory } from "../memory/memory.ts";
import type { RecorderProblem } from "../problems.ts";
import { findOf, RECORD_FORMAT, type StepBefore, type Subject, type TestRecord } from "../record.ts";
import type { Entry, Records } from "../store/records.ts";
import type { RunWriter } from "../store/run_writer.ts";
import { excuseForError, RecentHits } from "./excuses.ts";
import { awaitLateElements } from "./late.ts";
import { type DriverReply, isTeardown, mayLeadElsewhere, type TestRequest, valueRead } from "./requests.ts";
import { Secrets } from "./secrets.ts";
import { Suspects } from "./suspects.ts";
import { findKeyOf, keyOf, redacted, Trail } from "./trail.ts";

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

/** Selenium Grid and the device clouds each have a capability for it. */
function testNameOf({ capabilities }: Session): string | undefined {
  const vendors = ["bstack:options", "sauce:options", "LT:Options"].map((key) => asObject(capabilities[key]));
  const names = [capabilities["se:name"], ...vendors.map(({ sessionName, name }) => sessionName ?? name)];
  return names.filter((name) => typeof name === "string").map((name) => oneLine(name, 200)).find(Boolean);
}

/** One session of a test: follows its requests, and captures the screen before they can change it. */
export class TestSession {
  readonly created: number;
  /** The server has answered a request of it without an error. */
  isConfirmed = false;
  readonly #secrets: Secrets;
  readonly #trail: Trail;
  readonly #suspects: Suspects;
  readonly #capturer: Capturer;
  readonly #learner?: Learner;
  readonly #hits = new RecentHits();
  #capturing: Promise<unknown> = Promise.resolve();
  #running = 0;
  #lastHeard: number;
  #after?: StepBefore;
  /** What has happened since the test last found something or acted. */
  #ending: { isTold?: boolean; isTornDown?: boolean; tookScreenshot?: boolean } = {};
  readonly #teardowns: number[] = [];
  #activeAt?: number;
  #endedAt?: number;
  #stopTimer = () => {};

  constructor(readonly session: Session, readonly recording: Recording) {
    const { clock, passwords, memory, records, onSettled, onProblem } = recording;
    this.created = this.#lastHeard = clock.date();
    this.#secrets = new Secrets(session.server.secrets, passwords);
    this.#trail = new Trail(this.#secrets, clock);
    this.#suspects = new Suspects(records, onSettled);
    this.#capturer = new Capturer(session, {
      ...recording,
      clean: (message) => this.#secrets.inMessage(message),
      onSlow: (ms) => onProblem({ code: "source_slow", ms } as RecorderProblem),
    });
    this.#learner = memory && Learner.of(session, memory, passwords);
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
    const subject = this.#trail.subjectOf(request);
    if (request.verb === "get screenshot") {
      this.#ending.tookScreenshot = true;
      this.#suspects.photographed();
    }
    await this.#inTurn(() => this.#prepareFor(request));
    if (request.typed) {
      // Keys go to the element that was tapped last.
      const field = subject.target ? subject : request.kind === "interaction" && this.#after || {};
      const isSecret = this.#learner?.isPassword(findOf(field), subject.nth) ?? false;
      this.#secrets.addTyped(request.typed, findKeyOf(field) ?? "", isSecret);
    }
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
      readings: this.#trail.readings,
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
    const endsTest = isTeardown(request);
    if (kind === "chore") this.#suspects.renewCaptures();
    await this.#learn(await this.#captureSuspects(endsTest));
    if (endsTest || this.#ending.tookScreenshot) await this.#examineFailures();
    if (endsTest) this.#tearDown();
    this.#suspects.screenMayChange();
  }

  #tearDown(): void {
    if (this.#activeAt !== undefined && !this.#ending.isTornDown) this.#teardowns.push(this.recording.clock.date());
    this.#ending = { ...this.#ending, isTornDown: true, isTold: this.#suspects.settleAll() || this.#ending.isTold };
    this.#writeLog();
  }

  #capture(): Promise<Capture> {
    return this.#capturer.take({ withScreenshot: true, onLate: (late) => this.recording.records.refresh(late) });
  }

  /** Resolves to the capture, if one was needed. */
  async #captureSuspects(endsTest: boolean): Promise<Capture | undefined> {
    if (!this.#suspects.needCapture) return undefined;
    const ms = this.#capturer.slowMs;
    const isWorthIt = ms === undefined || (endsTest && this.#suspects.hasLikelyFailure);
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
    const last = await this.#capture();
    await this.#learner?.learnLast(last);
    this.#suspects.capturedLast(last);
    await this.#examineFailures();
    this.#close();
    const { isTold, isTornDown, tookScreenshot } = this.#ending;
    // Quitting a session that is not there leaves nothing to tell.
    if (isTold || (last.source === undefined && !this.isConfirmed)) return;
    const hasBidi = typeof this.session.capabilities.webSocketUrl === "string";
    const note = hasBidi ? "bidi" : isTornDown ? "after_teardown" : undefined;
    const entry = this.#entry("last screen", { kind: "quit", verb: "quit" }, { note, tookScreenshot });
    Object.assign(entry, { isUndecided: false, capture: last });
    this.recording.records.put(entry);
    this.recording.onSettled(entry);
  }

  #withoutSecrets(subject: Subject): Subject {
    return redacted(subject, (text) => this.#secrets.inLocator(text));
  }

  #entry(kind: TestRecord["kind"], subject: Subject, more: Partial<TestRecord>): Entry {
    const at = this.recording.clock.date();
    const record: TestRecord = {
      format: RECORD_FORMAT,
      kind,
      session: summaryOf(this.session),
      test: testNameOf(this.session),
      app: this.#learner?.app,
      subject: this.#withoutSecrets(subject),
      after: this.#after,
      count: 1,
      firstAt: at,
      at,
      steps: this.#trail.steps(),
      ...more,
    };
    return { record, key: keyOf(subject), isUndecided: true };
  }

  #replied(request: TestRequest, subject: Subject, reply: DriverReply): void {
    const { error } = reply;
    if (error === undefined) this.confirm();
    if (NO_FAILURE.test(error ?? "")) return;
    if (request.kind === "find" || request.kind === "interaction") {
      [this.#ending, this.#activeAt] = [{}, this.#lastHeard];
    }
    if (request.kind === "find") return this.#found(subject, reply);
    const isAboutScreen = request.kind !== "read" || request.elementId !== undefined;
    if (error === undefined) this.#succeeded(request, subject, reply);
    else if (isAboutScreen) this.#failed(request, subject, error, reply);
    if (isAboutScreen) this.#trail.log(subject, { error, value: valueRead(request, reply) });
  }

  #succeeded(request: TestRequest, subject: Subject, { value }: DriverReply): void {
    this.#suspects.succeeded(keyOf(subject), request.kind === "interaction");
    // A shadow root takes the name of its host.
    if (request.verb === "get shadow") this.#trail.remember(subject, value);
    if (request.kind === "read") return;
    this.#hits.acted();
    this.#learner?.acted();
    if (!mayLeadElsewhere(request)) return;
    const { verb, target } = this.#withoutSecrets(subject);
    this.#after = { verb, target };
  }

  #failed(request: TestRequest, subject: Subject, error: string, reply: DriverReply): void {
    // No redaction can be trusted with text that a driver has cut, split or escaped.
    const message = request.typed ? undefined : this.#messageOf(reply);
    const entry = this.#entry("action", subject, { error, message, excuse: excuseForError(subject, error) });
    // Clients answer a stale read by finding the element again, so it is treated like a poll.
    const isRead = request.kind === "read";
    this.#suspects.failed(entry, request.kind === "interaction", isRead ? findKeyOf(subject) : undefined);
    if (!isRead) this.#inTurn(() => this.#captureSuspects(false));
  }

  #found(subject: Subject, reply: DriverReply): void {
    const { error, value } = reply;
    const key = keyOf(subject);
    if (error === undefined && !(Array.isArray(value) && value.length === 0)) {
      this.#hits.add(key);
      this.#suspects.found(key);
      this.#trail.remember(subject, value);
      this.#learner?.hit(findOf(this.#withoutSecrets(subject))!, this.#after);
      const { length } = asArray(value);
      return this.#trail.log(subject, { matches: length > 1 ? length : undefined });
    }
    const isPlain = error === undefined || error === "no such element";
    const facts = isPlain
      ? { excuse: this.#hits.excuseForMiss(subject, error === undefined) }
      : { error, message: this.#messageOf(reply) };
    this.#suspects.failed(this.#entry("miss", subject, facts), true);
    this.#trail.log(subject, isPlain ? { matches: 0 } : { error });
  }

  #messageOf({ message }: DriverReply): string | undefined {
    return message ? oneLine(this.#secrets.inMessage(withoutPreamble(message)), 300) : undefined;
  }
}
