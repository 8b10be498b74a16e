// Keeps track of the tests that reporters have started, and decides which of them sent a request.
//
// A request belongs to, in this order:
// 1. the running test that its header names, or to none if no such test is running;
// 2. the one running test that has named the request's session;
// 3. the only running test, if that test uses neither of those ways, and no two tests have run at once in this run.
// Any other request is left untied, because a command that is given to the wrong test leads to a wrong diagnosis.
//
// Example: tests A and B run in parallel, and B ends. A request with no header is still not given to A, since it may
// come from the set-up of the next test on B's thread.
import { keepNewest } from "../core/collections.ts";
import { redactSecrets } from "../core/redact.ts";
import { headOf } from "../core/text.ts";
import type { Slice } from "./analyze/attempt.ts";
import { buildReportedAttempt } from "./analyze/split.ts";
import type { Recording } from "./recording.ts";
import type { Outcome, TestEvent } from "./trace/events.ts";
import type { Secrets } from "./trace/secrets.ts";

/** What a running test needs from the tracer of a session that it uses. */
export interface UsedSession {
  secrets: Secrets;
  isUsedBy(test: RunningTest): boolean;
  noteResult(outcome: Outcome): Promise<void>;
  endTest(outcome?: Outcome): Slice | undefined;
}

export interface RunningTest {
  /** The attempt's id in the trace. A reporter may use its own id again for its next test. */
  id: string;
  /** The events in the trace, with their secrets masked. */
  events: TestEvent[];
  /** The events that wait for an outcome, since a name may hold a password that the test has yet to type. */
  unwritten: TestEvent[];
  /** Absent until the reporter gives one. */
  outcome?: Outcome;
  /** The reporter has said that the test's body is over. */
  isInTeardown?: boolean;
  /** The sessions that the test has used. */
  sessions: Set<UsedSession>;
  /** The WebDriver ids of the sessions that the reporter has named. */
  namedSessions: Set<string>;
  /** The reporter names this test in each request's header, so a request with no header is another's. */
  usesHeader?: boolean;
}

/** A reporter's message. Its `id` is the reporter's own. The events `session` and `capture` are not stored. */
export interface TestMessage extends Omit<TestEvent, "at" | "event"> {
  event: TestEvent["event"] | "session" | "capture";
  session?: string;
}

/** These bound the memory that a faulty reporter can fill. */
const MAX_RUNNING = 500;
const MAX_EVENTS = 20;
const MAX_SESSIONS = 100;
const MAX_NAMES = 20_000;
/** Texts are cut after they are masked, because half of a password would not be recognised. */
const MAX_NAME_LENGTH = 500;
const MAX_MESSAGE_LENGTH = 4000;

export class RunningTests {
  /** By the reporter's id, oldest first. */
  readonly #running = new Map<string, RunningTest>();
  /** The stored form of each name, so that all attempts of a test get the same one. */
  readonly #names = new Map<string, string>();
  #count = 0;
  #hasRunInParallel = false;

  /** `mask` removes the secrets from a message of a test that has used the given sessions. */
  constructor(
    readonly recording: Recording,
    readonly mask: (text: string, sessions: UsedSession[]) => string,
  ) {}

  /** Returns the test that sent a request. Returns undefined if there is none, or if several tests may have sent it. */
  findSender(header: string | undefined, sessionId?: string): RunningTest | undefined {
    if (header !== undefined) {
      const named = this.#running.get(header);
      if (named) named.usesHeader = true;
      return named;
    }
    const tests = [...this.#running.values()];
    const owners = tests.filter(({ namedSessions }) => sessionId !== undefined && namedSessions.has(sessionId));
    if (owners.length > 0) return owners.length === 1 ? owners[0] : undefined;
    const [only] = tests;
    const isAlone = tests.length === 1 && !this.#hasRunInParallel;
    return isAlone && !only.usesHeader && only.namedSessions.size === 0 ? only : undefined;
  }

  /** Resolves when the test may go on, which for a failure is after its screen has been captured. */
  async handle({ session, event, ...message }: TestMessage): Promise<void> {
    const { id, name, outcome } = message;
    if (event === "start") this.#end(id, this.#running.get(id));
    // A result with a name needs no start, so that a test that was skipped or has crashed takes only one message.
    const isNew = event === "start" || (name !== undefined && outcome !== undefined);
    const test = this.#running.get(id) ?? (isNew ? this.#start(id, event === "start") : undefined);
    if (!test) return;
    if (session !== undefined && test.namedSessions.size < MAX_SESSIONS) test.namedSessions.add(session);
    if (event === "session") return;
    if (event === "capture") return test.outcome === "failed" ? undefined : await this.#capture(test, "failed");

    const changesOutcome = outcome !== undefined && outcome !== test.outcome && test.outcome !== "failed";
    const isFirstFailure = changesOutcome && outcome === "failed";
    if (test.events.length + test.unwritten.length < MAX_EVENTS || isFirstFailure || event === "end") {
      test.unwritten.push({ ...message, event, id: test.id, at: this.recording.clock.date() });
    }
    if (event !== "start") await this.#noteResult(test, event, changesOutcome ? outcome : undefined);
    if (event === "end") this.#end(id, test);
  }

  endAll(): void {
    for (const [id, test] of this.#running) this.#end(id, test);
  }

  /** `outcome` is absent if the event gives none, or changes nothing. */
  async #noteResult(test: RunningTest, event: "result" | "end", outcome?: Outcome): Promise<void> {
    // After a result with no outcome, the screen is already captured, and the teardown may have changed it since.
    const isCaptured = test.isInTeardown && test.outcome === undefined;
    const mayHaveFailed = event === "result" && !test.isInTeardown;
    test.isInTeardown = true;
    test.outcome = outcome ?? test.outcome;
    if (test.outcome !== undefined) this.#write(test);
    if (!isCaptured && (outcome !== undefined || mayHaveFailed)) await this.#capture(test, outcome ?? "failed");
  }

  /** A session that another test has taken over shows that test's screen, so it is left out. */
  #listOwnSessions(test: RunningTest): UsedSession[] {
    return [...test.sessions].filter((session) => session.isUsedBy(test));
  }

  async #capture(test: RunningTest, outcome: Outcome): Promise<void> {
    await Promise.all(this.#listOwnSessions(test).map((session) => session.noteResult(outcome)));
  }

  /**
   * Masks and cuts a name. A name that this changes gets a random tag. Otherwise `login[secret1]` and `login[secret2]`
   * would become one test, and a pass of the second would turn a failure of the first into `flaky`.
   */
  #storeName(name: string, sessions: UsedSession[]): string {
    return this.#names.getOrInsertComputed(name, () => {
      keepNewest(this.#names, MAX_NAMES - 1);
      const masked = sessions.reduce((text, { secrets }) => secrets.maskLocator(text), name);
      const stored = headOf(redactSecrets(this.recording.passwords.mask(masked)), MAX_NAME_LENGTH);
      return stored === name ? name : `${stored} #${crypto.getRandomValues(new Uint8Array(3)).toHex()}`;
    });
  }

  #write(test: RunningTest): void {
    const sessions = [...test.sessions];
    for (const event of test.unwritten.splice(0)) {
      const { name, suite, message } = event;
      const stored = {
        ...event,
        name: name && this.#storeName(name, sessions),
        suite: suite && this.#storeName(suite, sessions),
        message: message && headOf(redactSecrets(this.mask(message, sessions)), MAX_MESSAGE_LENGTH),
      };
      test.events.push(stored);
      this.recording.writer?.appendToRun({ type: "test", ...stored });
    }
  }

  #start(id: string, maySendRequests: boolean): RunningTest {
    if (this.#running.size >= MAX_RUNNING) this.#end(...this.#running.entries().next().value!);
    this.#hasRunInParallel ||= maySendRequests && this.#running.size > 0;
    const test: RunningTest = {
      id: String(++this.#count),
      events: [],
      unwritten: [],
      sessions: new Set(),
      namedSessions: new Set(),
    };
    this.#running.set(id, test);
    return test;
  }

  /** Does nothing if the test has ended already, as it may have while its screen was being captured. */
  #end(id: string, test: RunningTest | undefined): void {
    if (!test || this.#running.get(id) !== test) return;
    this.#running.delete(id);
    this.#write(test);
    const slices = this.#listOwnSessions(test).flatMap((session) => session.endTest(test.outcome) ?? []);
    this.recording.onAttempt(buildReportedAttempt(test.events, slices));
  }
}
