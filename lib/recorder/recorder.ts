// The recorder: runs the proxy, and connects it to the sessions, the reporters' tests and the record folder.
import { type Clock, systemClock, waitAtMost } from "../core/clock.ts";
import { cached } from "../core/collections.ts";
import type { Coded } from "../core/errors.ts";
import { Passwords } from "../core/passwords.ts";
import { redact, redactSecrets } from "../core/redact.ts";
import type { ListedSession } from "../session/connect/discovery.ts";
import { Server } from "../webdriver/server.ts";
import { type Attempt, attemptOfSlice } from "./analyze/attempt.ts";
import { reviewAttempt, type Reviewed } from "./analyze/review.ts";
import { BaselineStore } from "./baselines/store.ts";
import { answerReporter, REPORTER_PATH } from "./endpoint.ts";
import type { UserProxies } from "./proxy/environment.ts";
import type { Outbound } from "./proxy/gate.ts";
import { catchFaults, type Handling } from "./proxy/handling.ts";
import { type Proxy, startProxy } from "./proxy/proxy.ts";
import type { RequestBody } from "./proxy/request_body.ts";
import { Sessions } from "./proxy/sessions.ts";
import { OtherTraffic } from "./proxy/traffic.ts";
import { RecentFailures } from "./recent.ts";
import type { Recording } from "./recording.ts";
import { RunningTests } from "./running_tests.ts";
import { checkWritable } from "./trace/files.ts";
import { RunWriter } from "./trace/writer.ts";

export interface RecorderOptions {
  /** The record folder, and the disk quota of its runs in bytes. */
  folder?: string;
  quotaBytes?: number;
  /** The id that this run shares with the other shards of its build. */
  build?: string;
  /** Lets a test go on past a locator that has a sure repair. */
  heal?: boolean;
  /** Makes the recorder a forward proxy too, which reaches other hosts through these proxies of the user's. */
  forward?: UserProxies;
  clock?: Clock;
  passwords?: Passwords;
  /** Called when a test has ended. By default, its failures are kept in `recent`. */
  onAttempt?(attempt: Attempt): void;
  /** Called at the moment of each heal. */
  onHeal?: Recording["onHeal"];
  /** Called once for each kind of problem. */
  onProblem?(problem: Coded): void;
}

/**
 * The limit for each of the two steps of a stop: capturing the sessions that never quit, and finishing the writes. It
 * is short, because a CI runner soon kills a process that does not stop.
 */
const STOP_MS = 3000;
const PORT_RETRY_MS = 1000;
/** The problems that a reader of the report should hear of too. */
const STORED_PROBLEMS = new Set(["source_slow", "folder_full", "runs_removed"]);

export class Recorder {
  readonly server: Server;
  readonly writer?: RunWriter;
  readonly recent: RecentFailures = new RecentFailures();
  readonly traffic: OtherTraffic = new OtherTraffic();
  /** The first problem of each code. These are kept for as long as the process runs. */
  readonly problems: Map<string, Coded> = new Map();
  readonly #sessions: Sessions;
  readonly #forward?: UserProxies;
  readonly #tests: RunningTests;
  readonly #stop = new AbortController();
  readonly #recording: Recording;
  #proxy?: Proxy;
  #stopRetrying = () => {};

  constructor(url: string, readonly port: number, options: RecorderOptions = {}) {
    const { clock = systemClock, passwords = new Passwords(), folder, quotaBytes, build } = options;
    const onProblem = (problem: Coded) => {
      if (this.problems.has(problem.code)) return;
      this.problems.set(problem.code, problem);
      if (STORED_PROBLEMS.has(problem.code)) this.writer?.appendToRun({ type: "problem", problem });
      options.onProblem?.(problem);
    };
    const writer = folder ? new RunWriter(folder, { clock, build, quotaBytes, onProblem }) : undefined;
    const stores = new Map<string, Promise<BaselineStore>>();
    this.server = new Server(url);
    this.writer = writer;
    this.#recording = {
      clock,
      passwords,
      stop: this.#stop.signal,
      writer,
      loadBaselines: writer && ((app) => cached(stores, app, () => BaselineStore.load(writer, app))),
      onAttempt: options.onAttempt ?? ((attempt) => this.recent.add(attempt)),
      onProblem,
      onHeal: options.onHeal,
      heals: options.heal ?? false,
    };
    this.#tests = new RunningTests(
      this.#recording,
      (text, sessions) =>
        sessions.reduce((masked, { secrets }) => secrets.maskLocator(masked), redactSecrets(redact(text, passwords))),
    );
    this.#forward = options.forward;
    this.#sessions = new Sessions(this.#recording, this.#tests, this.traffic, options.forward !== undefined);
  }

  /** How many sessions have passed through, including those that have ended or were refused. */
  get sessionCount(): number {
    return this.#sessions.count;
  }

  /** The time of the latest request in any session, in epoch milliseconds. */
  get lastHeard(): number {
    return this.#sessions.lastHeard;
  }

  /** Starts listening unless it already does, and returns the URL for tests. Throws a UserError when it cannot. */
  listen(): string {
    this.#proxy ??= startProxy({
      port: this.port,
      server: this.server,
      forward: this.#forward,
      clock: this.#recording.clock,
      traffic: this.traffic,
      observe: catchFaults((request, body) => this.#observe(request, body)),
    });
    return this.#proxy.url;
  }

  /**
   * Starts the run now, so that it is reported even if no session comes through. This also reveals at once a record
   * folder that cannot be written. Otherwise the run starts with its first session.
   */
  async startRun(): Promise<void> {
    if (!this.writer) return;
    await checkWritable(this.writer.folder).catch(({ problem }) => this.#recording.onProblem(problem));
    this.writer.start();
  }

  /** Keeps trying to listen until the port is free. Another editor window's server may be using the port. */
  listenWhenFree(): void {
    this.#stopRetrying = this.#recording.clock.after(PORT_RETRY_MS, () => {
      try {
        this.listen();
      } catch {
        this.listenWhenFree();
      }
    });
  }

  /** The sessions that may still be running, newest first. */
  liveSessions(): ListedSession[] {
    return this.#sessions.tracers.filter(({ isConfirmed, mayBeAlive }) => isConfirmed && mayBeAlive)
      .map(({ session: { id, capabilities }, created }) => ({ id, capabilities, created }))
      .sort((a, b) => b.created - a.created);
  }

  /** The failures in memory: those of recent tests, and those of the tests that are still running. */
  listFailures(): Reviewed[] {
    const running = this.#sessions.tracers.flatMap(({ slice }) => slice ?? []);
    return [...this.recent.failures, ...running.flatMap((slice) => reviewAttempt(attemptOfSlice(slice)).failures)];
  }

  /** Captures the pending failures of tests that have paused, and waits until they are on disk. */
  async flush(): Promise<void> {
    await Promise.all(this.#sessions.tracers.map((tracer) => tracer.capturePending()));
    await this.writer?.idle();
  }

  /** Captures the last screens of the sessions that never quit, closes the proxy, and waits for the last writes. */
  async stop(): Promise<void> {
    const alive = this.#sessions.tracers.filter(({ mayBeAlive }) => mayBeAlive);
    await waitAtMost(STOP_MS, Promise.all(alive.map((tracer) => tracer.captureLastScreen())));
    this.close();
    await waitAtMost(STOP_MS, this.writer?.idle() ?? Promise.resolve());
  }

  close(): void {
    if (this.#stop.signal.aborted) return;
    this.#stopRetrying();
    this.#proxy?.close();
    this.#stop.abort();
    this.#tests.endAll();
    this.#sessions.forgetAll();
    if (this.writer?.hasStarted) this.writer.appendToRun({ type: "end", at: this.#recording.clock.date() });
  }

  [Symbol.dispose](): void {
    this.close();
  }

  async #observe(request: Outbound, body: RequestBody): Promise<Handling | undefined> {
    if (request.isForRecorder && request.path.endsWith(REPORTER_PATH)) {
      return { answer: await answerReporter(request, await body.read(), this.#tests) };
    }
    return await this.#sessions.observe(request, body);
  }
}
