import { Buffer } from "node:buffer";
import { systemClock, waitAtMost } from "../core/clock.ts";
import type { Coded } from "../core/errors.ts";
import { Memory } from "./memory/memory.ts";
import { checkWritable } from "./store/files.ts";
import { RecordFolder } from "./store/folder.ts";
import { RunWriter } from "./store/run_writer.ts";
import { asObject, type JsonObject } from "../core/json.ts";
import { Passwords } from "../core/passwords.ts";
import { secretsIn } from "../core/redact.ts";
import { type ListedSession, plainCapabilities } from "../session/connect/discovery.ts";
import { Session } from "../session/session.ts";
import { Server } from "../webdriver/server.ts";
import { driverReplyOf, routeOf, testRequestOf } from "./grading/requests.ts";
import { type Recording, TestSession } from "./grading/test_session.ts";
import type { RecorderProblem } from "./problems.ts";
import type { Outbound } from "./proxy/gate.ts";
import { type Proxy, startProxy } from "./proxy/proxy.ts";
import type { OnReply } from "./proxy/relay.ts";
import { headerOf } from "./proxy/wire.ts";
import { parseCapture } from "./capture.ts";
import type { Recorded } from "./recorded.ts";
import { type Entry, Records } from "./store/records.ts";

export interface RecorderOptions extends Partial<Pick<Recording, "onSettled" | "onProblem" | "clock" | "passwords">> {
  /** The record folder, and its disk quota in bytes. */
  folder?: string;
  folderBytes?: number;
}

/**
 * The limit for each of the two steps of a stop: capturing the sessions that never quit, and finishing the writes. It
 * is short, because a CI runner soon kills a process that does not stop.
 */
const STOP_MS = 3000;
const PORT_RETRY_MS = 1000;
/** The most sessions that are tracked at once. Sessions that a test never quits would otherwise pile up. */
const MAX_SESSIONS = 100;

/** Logs an error of the recorder's own. Such an error must never fail the test's request. */
function logInternalError(error: unknown): undefined {
  console.error("The recorder skipped a command:", error);
}

/** Runs the proxy, tracks each session that passes through it, and holds the records of their failures. */
export class Recorder {
  readonly records: Records;
  readonly writer?: RunWriter;
  /** The first problem of each code. These are kept for as long as the process runs. */
  readonly problems: Map<string, Coded> = new Map();
  readonly server: Server;
  /** How many sessions have passed through, ended ones included. */
  sessionCount = 0;
  /** The time of the latest request in any session, in epoch milliseconds. */
  lastHeard = 0;
  /** The tracked sessions by id, least recently used first. */
  readonly #sessions = new Map<string, TestSession>();
  readonly #stop = new AbortController();
  readonly #recording: Recording;
  #proxy?: Proxy;
  #stopRetrying = () => {};

  constructor(url: string, readonly port: number, options: RecorderOptions = {}) {
    this.server = new Server(url);
    const { clock = systemClock, passwords = new Passwords(), onSettled = () => {}, folder, folderBytes } = options;
    const onProblem = (problem: Coded) => {
      if (this.problems.has(problem.code)) return;
      this.problems.set(problem.code, problem);
      options.onProblem?.(problem);
    };
    const writer = folder ? new RunWriter(folder, { clock, passwords, onProblem, folderBytes }) : undefined;
    const memory = writer && new Memory(new RecordFolder(writer.folder), writer, clock, onProblem);
    const records = new Records(writer);
    this.writer = writer;
    this.records = records;
    this.#recording = { records, writer, memory, onSettled, onProblem, clock, passwords, stop: this.#stop.signal };
  }

  /** Starts listening unless it already does, and returns the URL for tests. Throws a UserError when it cannot. */
  listen(): string {
    this.#proxy ??= startProxy(this.port, this.server, this.#recording.clock, async (request, body) => {
      const onReply = await this.#observe(request, body).catch(logInternalError);
      return (reply) => {
        try {
          onReply?.(reply);
        } catch (error) {
          logInternalError(error);
        }
      };
    });
    return this.#proxy.url;
  }

  /** Reports a record folder that cannot be written now, rather than at the first failure. */
  async checkFolder(): Promise<void> {
    if (this.writer) await checkWritable(this.writer.folder).catch(({ problem }) => this.#recording.onProblem(problem));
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

  /** The records in memory: likely failures first, then newest first. */
  recorded(): Recorded[] {
    return this.records.list().map((entry) => this.recordedOf(entry));
  }

  recordedOf(entry: Entry): Recorded {
    const { record, key, capture } = entry;
    return {
      id: `live/${JSON.stringify([record.session.id, record.firstAt, key])}`,
      record,
      problem: capture?.problem,
      screen: () => Promise.resolve(parseCapture(entry.capture, this.#recording.passwords)),
      screenshot: () => Promise.resolve(entry.capture?.screenshot),
    };
  }

  /** Records the pending failures of tests that have stopped without quitting their sessions. */
  async flush(): Promise<void> {
    await Promise.all([...this.#sessions.values()].map((tracked) => tracked.flush()));
  }

  /** Records the pending failures, closes the proxy, and waits for the last writes. */
  async stop(): Promise<void> {
    await waitAtMost(STOP_MS, this.flush());
    this.close();
    await waitAtMost(STOP_MS, this.writer?.idle() ?? Promise.resolve());
  }

  close(): void {
    this.#stopRetrying();
    this.#proxy?.close();
    this.#stop.abort();
    for (const id of this.#sessions.keys()) this.#forget(id, { code: "recorder_stopped" });
  }

  [Symbol.dispose](): void {
    this.close();
  }

  #forget(id: string, problem: RecorderProblem): void {
    this.#sessions.get(id)?.end(problem);
    this.#sessions.delete(id);
  }

  /** Returns the server with the base path and the credentials that this test's request uses. */
  #serverFor(request: Outbound, base: string): Server {
    const url = new URL(this.server.url);
    url.pathname = base;
    const token = /^Basic +(\S+)/i.exec(headerOf(request, "authorization") ?? "")?.[1];
    if (token) {
      const [user, ...key] = Buffer.from(token, "base64").toString().split(":");
      url.username = encodeURIComponent(user);
      url.password = encodeURIComponent(key.join(":"));
    }
    return new Server(url);
  }

  #track(request: Outbound, base: string, listed: ListedSession): TestSession {
    let tracked = this.#sessions.get(listed.id);
    if (!tracked) {
      tracked = new TestSession(new Session(this.#serverFor(request, base), listed, "borrowed"), this.#recording);
      this.sessionCount++;
    }
    this.lastHeard = this.#recording.clock.date();
    this.#sessions.delete(listed.id);
    this.#sessions.set(listed.id, tracked);
    if (this.#sessions.size > MAX_SESSIONS) {
      this.#forget(this.#sessions.keys().next().value!, { code: "too_many_sessions", limit: MAX_SESSIONS });
    }
    return tracked;
  }

  #trackNewSession(request: Outbound, base: string, asked: JsonObject, reply: JsonObject): void {
    const value = asObject(reply.value);
    const id = value.sessionId ?? reply.sessionId;
    if (typeof id !== "string" || value.error) return;
    // A cloud's reply may leave out what was asked for, such as automationName.
    const capabilities = {
      ...plainCapabilities(asObject(asked.capabilities).alwaysMatch),
      ...plainCapabilities(value.capabilities ?? value),
    };
    this.#forget(id, { code: "id_reused" });
    const tracked = this.#track(request, base, { id, capabilities });
    for (const secret of secretsIn(asked)) tracked.session.server.secrets.add(secret);
    tracked.confirm();
  }

  async #observe(request: Outbound, body: JsonObject): Promise<OnReply | undefined> {
    const route = routeOf(request.path);
    if (!route) return undefined;
    const { base, sessionId, rest } = route;
    if (sessionId === undefined) {
      if (request.method !== "POST") return undefined;
      return (reply) => reply && reply.status < 300 && this.#trackNewSession(request, base, body, reply.json());
    }
    const id = decodeURIComponent(sessionId);
    const sent = testRequestOf(request.method, rest, body, headerOf(request, "user-agent"));
    const after = await this.#track(request, base, { id, capabilities: {} }).before(sent);
    return (httpReply) => {
      // The reply to a read of the whole screen, such as a source or a screenshot, is large and is not needed here.
      const isPlainRead = sent.kind === "read" && sent.elementId === undefined && httpReply?.status === 200;
      const reply = isPlainRead ? {} : httpReply && driverReplyOf(httpReply);
      if (sent.kind === "quit" || reply?.error === "invalid session id") this.#forget(id, { code: "session_gone" });
      after(reply);
    };
  }
}
