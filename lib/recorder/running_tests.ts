// Keeps track of the tests that reporters have started, and decides which of them sent a request.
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
  /** The attempt's id in the trace. A reporter may use its own id again for a retry. */
  id: string;
  events: TestEvent[];
  /** Absent until the reporter gives a result. */
  outcome?: Outcome;
  /** The sessions that the test has used. */
  sessions: Set<UsedSession>;
  /** The WebDriver id of the session that the reporter named. */
  sessionId?: string;
  /** The reporter names this test in each request's header, so a request with no header is another's. */
  usesHeader?: boolean;
}

/** A reporter's message. Its `id` is the reporter's own. */
export interface TestMessage extends Omit<TestEvent, "at"> {
  session?: string;
}

/** A reporter that never ends its tests would otherwise fill the memory. */
const MAX_RUNNING = 500;

export class RunningTests {
  /** By the reporter's id, oldest first. */
  readonly #running = new Map<string, RunningTest>();
  #count = 0;

  /** `mask` removes the secrets from a text of a test that has used the given sessions. */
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
    if (this.#running.size === 0) return undefined;
    const tests = [...this.#running.values()];
    const owners = tests.filter((test) => sessionId !== undefined && test.sessionId === sessionId);
    if (owners.length > 0) return owners.length === 1 ? owners[0] : undefined;
    const [only] = tests;
    return tests.length === 1 && !only.usesHeader && only.sessionId === undefined ? only : undefined;
  }

  /** Resolves when the test may go on, which for a failure is after its screen has been captured. */
  async handle({ session, ...message }: TestMessage): Promise<void> {
    const { event, id, outcome } = message;
    if (event === "start") this.#end(id);
    const test = this.#running.get(id) ?? this.#start(id);
    test.sessionId = session ?? test.sessionId;
    const sessions = [...test.sessions];
    const mask = (text?: string) => text && this.mask(text, sessions);
    const at = this.recording.clock.date();
    const stored = { ...message, id: test.id, at, name: mask(message.name), message: mask(message.message) };
    test.events.push(stored);
    this.recording.writer?.appendToRun({ type: "test", ...stored });
    if (outcome !== undefined && outcome !== test.outcome && test.outcome !== "failed") {
      test.outcome = outcome;
      await Promise.all(sessions.map((each) => each.noteResult(outcome)));
    }
    if (event === "end") this.#end(id);
  }

  endAll(): void {
    for (const id of this.#running.keys()) this.#end(id);
  }

  #start(id: string): RunningTest {
    if (this.#running.size >= MAX_RUNNING) this.#end(this.#running.keys().next().value!);
    const test: RunningTest = { id: String(++this.#count), events: [], sessions: new Set() };
    this.#running.set(id, test);
    return test;
  }

  #end(id: string): void {
    const test = this.#running.get(id);
    if (!test) return;
    this.#running.delete(id);
    const slices = [...test.sessions].filter((each) => each.isUsedBy(test)).flatMap((each) =>
      each.endTest(test.outcome) ?? []
    );
    this.recording.onAttempt(buildReportedAttempt(test.events, slices));
  }
}
