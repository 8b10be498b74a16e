import type { Clock } from "../../core/clock.ts";
import { asArray } from "../../core/json.ts";
import { redact } from "../../core/redact.ts";
import { oneLine } from "../../core/text.ts";
import { describeCapabilities } from "../../session/connect/discovery.ts";
import type { Session } from "../../session/session.ts";
import { withoutPreamble } from "../../webdriver/errors.ts";
import { type Capture, capture } from "../capture.ts";
import type { Outcome, TestCommand } from "./requests.ts";
import type { Failure, Failures } from "../store/records.ts";
import { Secrets } from "./secrets.ts";
import { Suspects } from "./suspects.ts";
import { shorten, type Subject, Trail } from "./trail.ts";

export interface Recording {
  failures: Failures;
  /** Called when nothing that the test does next can change a record. */
  onSettled(failure: Failure): void;
  clock: Clock;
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
const BIDI_NOTE = "BiDi bypasses the recorder. To record WebdriverIO's finds, " +
  "set the capability 'wdio:enforceWebDriverClassic': true.";

/** One session of a test: follows its commands, and captures the screen before they can change it. */
export class WatchedSession {
  readonly created: number;
  /** The server has answered a command of it without an error. */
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
    this.#secrets = new Secrets(session.server.secrets);
    this.#trail = new Trail(this.#secrets);
    this.#suspects = new Suspects(recording.failures, recording.onSettled);
  }

  /** False once it has been silent for longer than the server lets a session live. */
  get mayBeAlive(): boolean {
    const limit = Number(this.session.capabilities.newCommandTimeout ?? DEFAULT_IDLE_LIMIT_S) || Infinity;
    return this.#running > 0 || this.recording.clock.date() - this.#lastHeard < limit * 1000;
  }

  /** Resolves when the command may be forwarded. The result takes its outcome, or nothing when no reply came. */
  async before(command: TestCommand): Promise<(outcome?: Outcome) => void> {
    this.#stopTimer();
    const subject = this.#trail.subjectOf(command);
    this.#secrets.addTyped(command.typed ?? [], subject.text);
    if (command.kind === "quit") await this.#inTurn(() => this.#captureLast());
    else if (command.kind === "find" || command.kind === "read") await this.#capturing;
    else {
      if (command.kind !== "interaction") this.#suspects.renewCaptures();
      await this.#captureSuspects();
      this.#suspects.screenMayChange();
    }
    this.#running++;
    return (outcome) => {
      this.#running--;
      this.#lastHeard = this.recording.clock.date();
      if (this.#isOver) return;
      if (outcome) this.#after(command, subject, outcome);
      this.#stopTimer();
      if (this.#suspects.needCapture) this.#stopTimer = this.recording.clock.after(SILENCE_MS, () => this.flush());
    };
  }

  /** Captures for a test that has gone quiet. One that is waiting on a command is left alone. */
  async flush(): Promise<void> {
    if (this.#running === 0) await this.#captureSuspects();
  }

  /** Stops following it. `problem` says why the misses still open have no screen. */
  end(problem: string): void {
    this.#close({ problem });
  }

  #close(last: Capture): boolean {
    this.#isOver = true;
    this.#stopTimer();
    return this.#suspects.close(last);
  }

  /** Captures run one at a time, and hold back this session's commands alone. */
  #inTurn(work: () => Promise<void>): Promise<unknown> {
    return this.#capturing = this.#capturing.then(work).catch((error) => console.error(error));
  }

  #capture(): Promise<Capture> {
    const { clock, stop } = this.recording;
    return capture(this.session, clock, stop, (message) => this.#secrets.inMessage(message));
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
    const text = `Last screen before the session quit${hasBidi ? " (its finds over BiDi are not seen)" : ""}`;
    const [failure, notes] = [this.#failure("last screen", { key: "", text }), hasBidi ? [BIDI_NOTE] : []];
    this.recording.failures.put({ ...failure, isUndecided: false, notes, capture: last });
  }

  #failure(kind: Failure["kind"], { key, text, locator, within }: Subject): Failure {
    const hidden = this.#secrets.passwordsIn(text);
    return {
      kind,
      key,
      sessionId: this.session.id,
      device: describeCapabilities(this.session.capabilities),
      title: shorten(redact(text, hidden), 600),
      locator,
      within,
      hidden,
      count: 1,
      at: this.recording.clock.date(),
      steps: this.#trail.lines(),
      isUndecided: true,
      notes: [],
    };
  }

  #after(command: TestCommand, subject: Subject, outcome: Outcome): void {
    this.isConfirmed ||= outcome.error === undefined;
    if (NO_FAILURE.test(outcome.error ?? "")) return;
    if (command.kind === "find") return this.#afterFind(subject, outcome);
    const isAboutScreen = command.kind !== "read" || command.elementId !== undefined;
    if (command.kind !== "read") this.#lastHit = undefined;
    if (outcome.error === undefined) {
      this.#suspects.succeeded(subject.key, command.kind === "interaction");
      // A shadow root takes the name of its host.
      if (command.verb === "get shadow") this.#trail.remember(subject, outcome.value);
    } else if (isAboutScreen) {
      // No redaction can be trusted with text that a driver has cut, split or escaped.
      const message = command.typed ? undefined : this.#messageOf(outcome);
      const failure = { ...this.#failure("action", subject), error: outcome.error, message };
      // Clients answer a stale read by finding the element again, so it is treated like a poll.
      const clearedBy = command.kind === "read" ? subject.foundBy : undefined;
      this.#suspects.failed(failure, command.kind === "interaction", clearedBy);
      if (command.kind !== "read") this.#captureSuspects();
    }
    if (isAboutScreen) this.#trail.log(command.kind, subject, outcome.error);
  }

  #afterFind(subject: Subject, outcome: Outcome): void {
    const { error, value } = outcome;
    if (error === undefined && !(Array.isArray(value) && value.length === 0)) {
      this.#lastHit = subject.key;
      this.#suspects.found(subject.key);
      this.#trail.remember(subject, value);
      const { length } = asArray(value);
      return this.#trail.log("find", subject, length > 1 ? `${length} matches` : undefined);
    }
    const isPlain = error === undefined || error === "no such element";
    const failure = this.#failure("miss", subject);
    if (!isPlain) [failure.error, failure.message] = [error, this.#messageOf(outcome)];
    else if (this.#lastHit === subject.key) failure.excuse = "it had just been there, as in a wait for it to go";
    else if (error === undefined) failure.excuse = "one empty list may be a check that it is absent";
    this.#suspects.failed(failure, true);
    this.#trail.log("find", subject, isPlain ? "not found" : error);
  }

  #messageOf({ message }: Outcome): string | undefined {
    return message ? oneLine(this.#secrets.inMessage(withoutPreamble(message)), 300) : undefined;
  }
}
