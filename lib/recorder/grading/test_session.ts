import type { Clock } from "../../core/clock.ts";
import { asArray } from "../../core/json.ts";
import type { Passwords } from "../../core/passwords.ts";
import { oneLine } from "../../core/text.ts";
import { summaryOf } from "../../session/connect/discovery.ts";
import type { Session } from "../../session/session.ts";
import { withoutPreamble } from "../../webdriver/errors.ts";
import { type Capture, capture } from "../capture.ts";
import type { RecorderProblem } from "../problems.ts";
import { RECORD_FORMAT, type Subject, type TestRecord } from "../record.ts";
import type { Entry, Records } from "../store/records.ts";
import type { DriverReply, TestRequest } from "./requests.ts";
import { Secrets } from "./secrets.ts";
import { Suspects } from "./suspects.ts";
import { findKeyOf, keyOf, redacted, Trail } from "./trail.ts";

export interface Recording {
  records: Records;
  /** Called when nothing that the test does next can change a record. */
  onSettled(entry: Entry): void;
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
  readonly #secrets: Secrets;
  readonly #trail: Trail;
  readonly #suspects: Suspects;
  #capturing: Promise<unknown> = Promise.resolve();
  #running = 0;
  #lastHeard: number;
  #lastHit?: string;
  #isOver = false;
  #stopTimer = () => {};

  constructor(readonly session: Session, readonly recording: Recording) {
    this.created = this.#lastHeard = recording.clock.date();
    this.#secrets = new Secrets(session.server.secrets, recording.passwords);
    this.#trail = new Trail(this.#secrets);
    this.#suspects = new Suspects(recording.records, recording.onSettled);
  }

  /** False once it has been silent for longer than the server lets a session live. */
  get mayBeAlive(): boolean {
    const limit = Number(this.session.capabilities.newCommandTimeout ?? DEFAULT_IDLE_LIMIT_S) || Infinity;
    return this.#running > 0 || this.recording.clock.date() - this.#lastHeard < limit * 1000;
  }

  /** Resolves when the request may be forwarded. The result takes its reply, or nothing when no reply came. */
  async before(request: TestRequest): Promise<(reply?: DriverReply) => void> {
    this.#stopTimer();
    const subject = this.#trail.subjectOf(request);
    this.#secrets.addTyped(request.typed ?? [], keyOf(subject));
    if (request.kind === "quit") await this.#inTurn(() => this.#captureLast());
    else if (request.kind === "find" || request.kind === "read") await this.#capturing;
    else {
      if (request.kind !== "interaction") this.#suspects.renewCaptures();
      await this.#captureSuspects();
      this.#suspects.screenMayChange();
    }
    this.#running++;
    return (reply) => {
      this.#running--;
      this.#lastHeard = this.recording.clock.date();
      if (this.#isOver) return;
      if (reply) this.#after(request, subject, reply);
      this.#stopTimer();
      if (this.#suspects.needCapture) this.#stopTimer = this.recording.clock.after(SILENCE_MS, () => this.flush());
    };
  }

  /** Captures for a test that has gone quiet. One that is waiting on a request is left alone. */
  async flush(): Promise<void> {
    if (this.#running === 0) await this.#captureSuspects();
  }

  /** Stops following it. `problem` says why the misses still open have no screen. */
  end(problem: RecorderProblem): void {
    this.#close({ problem });
  }

  #close(last: Capture): boolean {
    this.#isOver = true;
    this.#stopTimer();
    return this.#suspects.close(last);
  }

  /** Captures run one at a time, and hold back this session's requests alone. */
  #inTurn(work: () => Promise<void>): Promise<unknown> {
    return this.#capturing = this.#capturing.then(work).catch((error) => console.error(error));
  }

  #capture(): Promise<Capture> {
    return capture(this.session, this.recording, (message) => this.#secrets.inMessage(message));
  }

  #captureSuspects(): Promise<unknown> {
    return this.#inTurn(async () => {
      if (this.#suspects.needCapture) this.#suspects.captured(await this.#capture());
    });
  }

  async #captureLast(): Promise<void> {
    if (this.#isOver) return;
    const last = await this.#capture();
    // Quitting a session that is not there leaves nothing to tell.
    if (this.#close(last) || (last.source === undefined && !this.isConfirmed)) return;
    const hasBidi = typeof this.session.capabilities.webSocketUrl === "string";
    const entry = this.#entry("last screen", { kind: "quit", verb: "quit" }, { note: hasBidi ? "bidi" : undefined });
    this.recording.records.put({ ...entry, isUndecided: false, capture: last });
  }

  #entry(kind: TestRecord["kind"], subject: Subject, more: Partial<TestRecord>): Entry {
    const record: TestRecord = {
      format: RECORD_FORMAT,
      kind,
      session: summaryOf(this.session),
      subject: redacted(subject, (text) => this.#secrets.inLocator(text)),
      count: 1,
      firstAt: this.recording.clock.date(),
      at: this.recording.clock.date(),
      steps: this.#trail.steps(),
      ...more,
    };
    return { record, key: keyOf(subject), isUndecided: true };
  }

  #after(request: TestRequest, subject: Subject, reply: DriverReply): void {
    const { error } = reply;
    this.isConfirmed ||= error === undefined;
    if (NO_FAILURE.test(error ?? "")) return;
    if (request.kind === "find") return this.#afterFind(subject, reply);
    const isAboutScreen = request.kind !== "read" || request.elementId !== undefined;
    if (request.kind !== "read") this.#lastHit = undefined;
    if (error === undefined) {
      this.#suspects.succeeded(keyOf(subject), request.kind === "interaction");
      // A shadow root takes the name of its host.
      if (request.verb === "get shadow") this.#trail.remember(subject, reply.value);
    } else if (isAboutScreen) {
      // No redaction can be trusted with text that a driver has cut, split or escaped.
      const entry = this.#entry("action", subject, {
        error,
        message: request.typed ? undefined : this.#messageOf(reply),
      });
      // Clients answer a stale read by finding the element again, so it is treated like a poll.
      this.#suspects.failed(
        entry,
        request.kind === "interaction",
        request.kind === "read" ? findKeyOf(subject) : undefined,
      );
      if (request.kind !== "read") this.#captureSuspects();
    }
    if (isAboutScreen) this.#trail.log(subject, { error });
  }

  #afterFind(subject: Subject, reply: DriverReply): void {
    const { error, value } = reply;
    const key = keyOf(subject);
    if (error === undefined && !(Array.isArray(value) && value.length === 0)) {
      this.#lastHit = key;
      this.#suspects.found(key);
      this.#trail.remember(subject, value);
      const { length } = asArray(value);
      return this.#trail.log(subject, { matches: length > 1 ? length : undefined });
    }
    const isPlain = error === undefined || error === "no such element";
    const excuse = this.#lastHit === key ? "just_there" : error === undefined ? "empty_list" : undefined;
    this.#suspects.failed(
      this.#entry("miss", subject, isPlain ? { excuse } : { error, message: this.#messageOf(reply) }),
      true,
    );
    this.#trail.log(subject, isPlain ? { matches: 0 } : { error });
  }

  #messageOf({ message }: DriverReply): string | undefined {
    return message ? oneLine(this.#secrets.inMessage(withoutPreamble(message)), 300) : undefined;
  }
}
