import { Buffer } from "node:buffer";
import { systemClock } from "../core/clock.ts";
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
import { Records } from "./store/records.ts";

export type RecorderOptions = Partial<Pick<Recording, "onSettled" | "clock" | "passwords">>;

/** Sessions that are never quit would otherwise pile up. */
const MOST_SESSIONS = 100;

/** Our own fault must never reach the test. */
function report(error: unknown): undefined {
  console.error("The recorder skipped a command:", error);
}

/** The proxy, and what it has seen. */
export class Recorder {
  readonly records: Records = new Records();
  readonly server: Server;
  /** How many sessions have passed through, ended ones included. */
  sessionCount = 0;
  /** Least recently used first. */
  readonly #sessions = new Map<string, TestSession>();
  readonly #stop = new AbortController();
  readonly #recording: Recording;
  #proxy?: Proxy;

  constructor(url: string, readonly port: number, options: RecorderOptions = {}) {
    this.server = new Server(url);
    const defaults = { onSettled() {}, clock: systemClock, passwords: new Passwords() };
    this.#recording = { ...defaults, ...options, records: this.records, stop: this.#stop.signal };
  }

  /** Starts listening unless it already does, and returns the URL for tests. Throws a UserError when it cannot. */
  listen(): string {
    this.#proxy ??= startProxy(this.port, this.server, async (request, body) => {
      const onReply = await this.#observe(request, body).catch(report);
      return (reply) => {
        try {
          onReply?.(reply);
        } catch (error) {
          report(error);
        }
      };
    });
    return this.#proxy.url;
  }

  /** Newest first. */
  liveSessions(): ListedSession[] {
    return [...this.#sessions.values()].filter(({ isConfirmed, mayBeAlive }) => isConfirmed && mayBeAlive)
      .map(({ session: { id, capabilities }, created }) => ({ id, capabilities, created }))
      .sort((a, b) => b.created - a.created);
  }

  /** Records the misses of tests that have stopped without quitting. */
  async flush(): Promise<void> {
    await Promise.all([...this.#sessions.values()].map((followed) => followed.flush()));
  }

  close(): void {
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

  /** The server as this test reaches it: by its base path, and with its credentials. */
  #serverFor(request: Outbound, base: string): Server {
    const url = new URL(this.server.url);
    url.pathname = base;
    const token = /^Basic +(\S+)/i.exec(headerOf(request, "authorization") ?? "")?.[1];
    if (token) {
      const [user, ...key] = Buffer.from(token, "base64").toString().split(":");
      [url.username, url.password] = [encodeURIComponent(user), encodeURIComponent(key.join(":"))];
    }
    return new Server(url);
  }

  #follow(request: Outbound, base: string, listed: ListedSession): TestSession {
    let followed = this.#sessions.get(listed.id);
    if (!followed) {
      followed = new TestSession(new Session(this.#serverFor(request, base), listed, "borrowed"), this.#recording);
      this.sessionCount++;
    }
    this.#sessions.delete(listed.id);
    this.#sessions.set(listed.id, followed);
    if (this.#sessions.size > MOST_SESSIONS) {
      this.#forget(this.#sessions.keys().next().value!, { code: "too_many_sessions", limit: MOST_SESSIONS });
    }
    return followed;
  }

  #started(request: Outbound, base: string, asked: JsonObject, reply: JsonObject): void {
    const value = asObject(reply.value);
    const id = value.sessionId ?? reply.sessionId;
    if (typeof id !== "string" || value.error) return;
    // A cloud's reply may leave out what was asked for, such as automationName.
    const capabilities = {
      ...plainCapabilities(asObject(asked.capabilities).alwaysMatch),
      ...plainCapabilities(value.capabilities ?? value),
    };
    this.#forget(id, { code: "id_reused" });
    const followed = this.#follow(request, base, { id, capabilities });
    followed.isConfirmed = true;
    for (const secret of secretsIn(asked)) followed.session.server.secrets.add(secret);
  }

  async #observe(request: Outbound, body: JsonObject): Promise<OnReply | undefined> {
    const route = routeOf(request.path);
    if (!route) return undefined;
    const { base, sessionId, rest } = route;
    if (sessionId === undefined) {
      if (request.method !== "POST") return undefined;
      return (reply) => reply && reply.status < 300 && this.#started(request, base, body, reply.json());
    }
    const id = decodeURIComponent(sessionId);
    const sent = testRequestOf(request.method, rest, body);
    const after = await this.#follow(request, base, { id, capabilities: {} }).before(sent);
    return (httpReply) => {
      // A source or a screenshot is not worth parsing.
      const isPlainRead = sent.kind === "read" && sent.elementId === undefined && httpReply?.status === 200;
      const reply = isPlainRead ? {} : httpReply && driverReplyOf(httpReply);
      if (sent.kind === "quit" || reply?.error === "invalid session id") this.#forget(id, { code: "session_gone" });
      after(reply);
    };
  }
}
