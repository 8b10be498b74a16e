// The recorder: runs the proxy, and gives each session that passes through it a tracer.
import { Buffer } from "node:buffer";
import { type Clock, systemClock, waitAtMost } from "../core/clock.ts";
import { cached } from "../core/collections.ts";
import type { Coded } from "../core/errors.ts";
import { asObject, type JsonObject } from "../core/json.ts";
import { Passwords } from "../core/passwords.ts";
import { redact, redactLabelled, secretsIn } from "../core/redact.ts";
import { type ListedSession, plainCapabilities } from "../session/connect/discovery.ts";
import { Session } from "../session/session.ts";
import { Server } from "../webdriver/server.ts";
import type { Attempt } from "./analyze/attempt.ts";
import { reviewAttempt, type Reviewed } from "./analyze/review.ts";
import { attemptOfSlice } from "./analyze/split.ts";
import { BaselineStore } from "./baselines/store.ts";
import { answerReporter, readOrigin, REPORTER_PATH } from "./endpoint.ts";
import type { UserProxies } from "./proxy/environment.ts";
import type { Outbound } from "./proxy/gate.ts";
import { type Proxy, startProxy } from "./proxy/proxy.ts";
import type { Handling, HttpReply } from "./proxy/relay.ts";
import { OtherTraffic } from "./proxy/traffic.ts";
import { headerOf } from "./proxy/wire.ts";
import { RecentFailures } from "./recent.ts";
import { RunningTests } from "./running_tests.ts";
import type { Recording } from "./recording.ts";
import { type RequestOrigin, SessionTracer } from "./session_tracer.ts";
import { readRequestedCapabilities } from "./trace/cloud.ts";
import { checkWritable } from "./trace/files.ts";
import { parseRoute, readReply, readRequest } from "./trace/requests.ts";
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
  /** Called once for each kind of problem. */
  onProblem?(problem: Coded): void;
}

/**
 * The limit for each of the two steps of a stop: capturing the sessions that never quit, and finishing the writes. It
 * is short, because a CI runner soon kills a process that does not stop.
 */
const STOP_MS = 3000;
const PORT_RETRY_MS = 1000;
/** The most sessions that are followed at once. Sessions that a test never quits would otherwise pile up. */
const MAX_SESSIONS = 100;
/** The problems that a reader of the report should hear of too. */
const STORED_PROBLEMS = new Set(["source_slow", "folder_full", "runs_removed"]);
/** A client that sees these keys in the new-session reply sends its commands to that address, past the recorder. */
const DIRECT_CONNECT = /^(appium:)?directConnect(Protocol|Host|Port|Path)$/;

/** Logs an error of the recorder's own. Such an error must never fail the test's request. */
function logInternalError(error: unknown): undefined {
  console.error("The recorder skipped a command:", error);
}

function removeDirectConnect(reply: HttpReply): JsonObject | undefined {
  const json = reply.json();
  const value = asObject(json.value);
  const capabilities = asObject(value.capabilities ?? value);
  const keys = Object.keys(capabilities).filter((key) => DIRECT_CONNECT.test(key));
  for (const key of keys) delete capabilities[key];
  return keys.length > 0 ? json : undefined;
}

/** Returns the server with the base path and the credentials that this test's request uses. */
function serverOfRequest(request: Outbound, base: string): Server {
  const url = new URL(request.server.url);
  url.pathname = base;
  const token = /^Basic +(\S+)/i.exec(headerOf(request, "authorization") ?? "")?.[1];
  if (token) {
    const [user, ...key] = Buffer.from(token, "base64").toString().split(":");
    url.username = encodeURIComponent(user);
    url.password = encodeURIComponent(key.join(":"));
  }
  return new Server(url);
}

export class Recorder {
  readonly server: Server;
  readonly writer?: RunWriter;
  readonly recent: RecentFailures = new RecentFailures();
  readonly traffic: OtherTraffic = new OtherTraffic();
  /** The first problem of each code. These are kept for as long as the process runs. */
  readonly problems: Map<string, Coded> = new Map();
  /** How many sessions have passed through, including those that have ended or were refused. */
  sessionCount = 0;
  /** The time of the latest request in any session, in epoch milliseconds. */
  lastHeard = 0;
  /** The sessions that are followed, by their server's host and their id, least recently used first. */
  readonly #sessions = new Map<string, SessionTracer>();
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
      heals: options.heal ?? false,
    };
    this.#tests = new RunningTests(
      this.#recording,
      (text, sessions) =>
        sessions.reduce((masked, { secrets }) => secrets.maskLocator(masked), redactLabelled(redact(text, passwords))),
    );
  }

  /** Starts listening unless it already does, and returns the URL for tests. Throws a UserError when it cannot. */
  listen(): string {
    this.#proxy ??= startProxy(this.port, this.server, this.#recording.clock, async (request, body) => {
      const handling = await this.#observe(request, body).catch(logInternalError);
      return handling && {
        answer: handling.answer,
        amend: handling.amend && ((reply) => handling.amend!(reply).catch(logInternalError)),
        onReply(reply) {
          try {
            handling.onReply?.(reply);
          } catch (error) {
            logInternalError(error);
          }
        },
      };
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
    return [...this.#sessions.values()].filter(({ isConfirmed, mayBeAlive }) => isConfirmed && mayBeAlive)
      .map(({ session: { id, capabilities }, created }) => ({ id, capabilities, created }))
      .sort((a, b) => b.created - a.created);
  }

  /** The failures in memory: those of recent tests, and those of the tests that are still running. */
  listFailures(): Reviewed[] {
    const running = [...this.#sessions.values()].flatMap(({ slice }) => slice ?? []);
    return [...this.recent.failures, ...running.flatMap((slice) => reviewAttempt(attemptOfSlice(slice)).failures)];
  }

  /** Captures the pending failures of tests that have paused, and waits until they are on disk. */
  async flush(): Promise<void> {
    await Promise.all([...this.#sessions.values()].map((tracer) => tracer.capturePending()));
    await this.writer?.idle();
  }

  /** Captures the last screens of the sessions that never quit, closes the proxy, and waits for the last writes. */
  async stop(): Promise<void> {
    const alive = [...this.#sessions.values()].filter(({ mayBeAlive }) => mayBeAlive);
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
    for (const key of this.#sessions.keys()) this.#forget(key);
    if (this.writer?.hasStarted) this.writer.appendToRun({ type: "end", at: this.#recording.clock.date() });
  }

  [Symbol.dispose](): void {
    this.close();
  }

  #forget(key: string): void {
    this.#sessions.get(key)?.close();
    this.#sessions.delete(key);
  }

  #createTracer(request: Outbound, base: string, listed: ListedSession): SessionTracer {
    const session = new Session(serverOfRequest(request, base), listed, "borrowed");
    return new SessionTracer(session, String(++this.sessionCount).padStart(4, "0"), this.#recording);
  }

  #follow(key: string, tracer: SessionTracer): void {
    this.lastHeard = this.#recording.clock.date();
    this.#sessions.delete(key);
    this.#sessions.set(key, tracer);
    if (this.#sessions.size > MAX_SESSIONS) this.#forget(this.#sessions.keys().next().value!);
  }

  #observeNewSession(request: Outbound, base: string, body: JsonObject, origin: RequestOrigin): Handling {
    const at = this.#recording.clock.date();
    const onReply = (httpReply?: HttpReply) => {
      const json = httpReply?.json() ?? {};
      const reply = httpReply && readReply(httpReply.status, json);
      const value = reply?.error === undefined ? asObject(json.value) : {};
      const sessionId = reply?.error === undefined ? value.sessionId ?? json.sessionId : undefined;
      const id = typeof sessionId === "string" ? sessionId : "";
      // A client follows a redirect with a new request. A reply that is too large to read leaves the id unknown.
      if (id === "" && httpReply && httpReply.status < 400 && (httpReply.status >= 300 || !reply!.error)) return;
      // A cloud's reply may leave out what was asked for, such as automationName.
      const capabilities = {
        ...plainCapabilities(readRequestedCapabilities(body)),
        ...plainCapabilities(value.capabilities ?? value),
      };
      const key = `${request.server.url.host}/${id}`;
      this.#forget(key);
      const tracer = this.#createTracer(request, base, { id, capabilities });
      for (const secret of secretsIn(body)) tracer.session.server.secrets.add(secret);
      tracer.noteCreation(at, reply, origin);
      this.#follow(key, tracer);
      if (id === "") this.#forget(key);
    };
    return {
      onReply,
      amend(reply) {
        const json = removeDirectConnect(reply);
        return Promise.resolve(json && { status: reply.status, json });
      },
    };
  }

  async #observe(request: Outbound, body: JsonObject): Promise<Handling | undefined> {
    if (request.path.endsWith(REPORTER_PATH)) return { answer: await answerReporter(request, body, this.#tests) };
    const route = parseRoute(request.path);
    if (!route) return undefined;
    const { base, rest } = route;
    if (route.sessionId === undefined) {
      return request.method === "POST"
        ? this.#observeNewSession(request, base, body, readOrigin(request, this.#tests))
        : undefined;
    }
    const id = decodeURIComponent(route.sessionId);
    const key = `${request.server.url.host}/${id}`;
    const tracer = this.#sessions.get(key) ?? this.#createTracer(request, base, { id, capabilities: {} });
    this.#follow(key, tracer);
    const sent = readRequest(request.method, rest, body, headerOf(request, "user-agent"));
    const { amend, finish } = await tracer.before(sent, readOrigin(request, this.#tests, id));
    const onReply = (httpReply?: HttpReply) => {
      // The reply to a read of the whole screen, such as a source or a screenshot, is large and is not needed here.
      const isPlainRead = sent.kind === "read" && sent.element === undefined && httpReply?.status === 200;
      finish(isPlainRead ? {} : httpReply && readReply(httpReply.status, httpReply.json()));
      if (sent.kind === "quit") this.#forget(key);
    };
    return {
      onReply,
      amend: amend && (async (reply) => {
        const json = await amend(readReply(reply.status, reply.json()));
        return json && { status: 200, json };
      }),
    };
  }
}
