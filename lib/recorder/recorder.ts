import { Buffer } from "node:buffer";
import { type Clock, systemClock } from "../core/clock.ts";
import { asObject, type JsonObject } from "../core/json.ts";
import { secretsIn } from "../core/redact.ts";
import { type ListedSession, plainCapabilities } from "../session/connect/discovery.ts";
import { Session } from "../session/session.ts";
import { Server } from "../webdriver/server.ts";
import { commandOf, outcomeOf, routeOf } from "./grading/requests.ts";
import { Failures } from "./store/records.ts";
import type { Outbound } from "./proxy/gate.ts";
import { type Proxy, startProxy } from "./proxy/proxy.ts";
import type { OnAnswer } from "./proxy/relay.ts";
import { type Recording, WatchedSession } from "./grading/test_session.ts";
import { headerOf } from "./proxy/wire.ts";

export type RecorderOptions = Partial<Pick<Recording, "onSettled" | "clock">>;

/** Sessions that are never quit would otherwise pile up. */
const MOST_SESSIONS = 100;

/** Our own fault must never reach the test. */
function report(error: unknown): undefined {
  console.error("The recorder skipped a command:", error);
}

/** The proxy, and what it has seen. */
export class Recorder {
  readonly failures: Failures = new Failures();
  readonly server: Server;
  /** How many sessions have passed through, ended ones included. */
  sessionCount = 0;
  /** Least recently used first. */
  readonly #sessions = new Map<string, WatchedSession>();
  readonly #stop = new AbortController();
  readonly #recording: Recording;
  #proxy?: Proxy;

  constructor(url: string, readonly port: number, options: RecorderOptions = {}) {
    this.server = new Server(url);
    const defaults = { onSettled() {}, clock: systemClock };
    this.#recording = { ...defaults, ...options, failures: this.failures, stop: this.#stop.signal };
  }

  get clock(): Clock {
    return this.#recording.clock;
  }

  /** Starts listening unless it already does, and returns the URL for tests. Throws a UserError when it cannot. */
  listen(): string {
    this.#proxy ??= startProxy(this.port, this.server, async (request, body) => {
      const onAnswer = await this.#observe(request, body).catch(report);
      return (answer) => {
        try {
          onAnswer?.(answer);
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
    await Promise.all([...this.#sessions.values()].map((watched) => watched.flush()));
  }

  close(): void {
    this.#proxy?.close();
    this.#stop.abort();
    for (const id of this.#sessions.keys()) this.#forget(id, "The recorder stopped first");
  }

  [Symbol.dispose](): void {
    this.close();
  }

  #forget(id: string, problem: string): void {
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

  #follow(request: Outbound, base: string, listed: ListedSession): WatchedSession {
    let watched = this.#sessions.get(listed.id);
    if (!watched) {
      watched = new WatchedSession(new Session(this.#serverFor(request, base), listed, "borrowed"), this.#recording);
      this.sessionCount++;
    }
    this.#sessions.delete(listed.id);
    this.#sessions.set(listed.id, watched);
    if (this.#sessions.size > MOST_SESSIONS) {
      this.#forget(this.#sessions.keys().next().value!, `More than ${MOST_SESSIONS} sessions were open`);
    }
    return watched;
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
    this.#forget(id, "A new session took its id");
    const watched = this.#follow(request, base, { id, capabilities });
    watched.isConfirmed = true;
    for (const secret of secretsIn(asked)) watched.session.server.secrets.add(secret);
  }

  async #observe(request: Outbound, body: JsonObject): Promise<OnAnswer | undefined> {
    const route = routeOf(request.path);
    if (!route) return undefined;
    const { base, sessionId, rest } = route;
    if (sessionId === undefined) {
      if (request.method !== "POST") return undefined;
      return (answer) => answer && answer.status < 300 && this.#started(request, base, body, answer.json());
    }
    const id = decodeURIComponent(sessionId);
    const command = commandOf(request.method, rest, body);
    const after = await this.#follow(request, base, { id, capabilities: {} }).before(command);
    return (answer) => {
      // A source or a screenshot is not worth parsing.
      const isPlainRead = command.kind === "read" && command.elementId === undefined && answer?.status === 200;
      const outcome = isPlainRead ? {} : answer && outcomeOf(answer);
      if (command.kind === "quit" || outcome?.error === "invalid session id") this.#forget(id, "The session had ended");
      after(outcome);
    };
  }
}
