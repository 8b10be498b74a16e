// Follows the WebDriver sessions that pass through the proxy, and gives each of them a tracer.
import { Buffer } from "node:buffer";
import { asObject, type JsonObject } from "../../core/json.ts";
import { secretsIn } from "../../core/redact.ts";
import { type ListedSession, plainCapabilities } from "../../session/connect/discovery.ts";
import { Session } from "../../session/session.ts";
import { portOf } from "../../webdriver/address.ts";
import { decodePart, Server } from "../../webdriver/server.ts";
import { readOrigin } from "../endpoint.ts";
import type { Recording } from "../recording.ts";
import type { RunningTests } from "../running_tests.ts";
import { SessionTracer } from "../session_tracer.ts";
import { readRequestedCapabilities } from "../trace/cloud.ts";
import { parseRoute, readReply, readRequest } from "../trace/requests.ts";
import type { Outbound } from "./gate.ts";
import type { Handling, HttpReply } from "./handling.ts";
import { asksForSession, isClientCommand, mayBeFromTest } from "./recognize.ts";
import type { RequestBody } from "./request_body.ts";
import type { OtherTraffic } from "./traffic.ts";
import { isLocal } from "./user_proxy.ts";
import { headerOf } from "./wire.ts";

/** The most sessions that are followed at once. Sessions that a test never quits would otherwise pile up. */
const MAX_SESSIONS = 100;
/** Capabilities may hold a whole browser profile or extension, and the reply repeats them. */
const MAX_CAPABILITIES_BYTES = 32 * 1024 * 1024;
/** A client that sees these keys in the new-session reply sends its commands to that address, past the recorder. */
const DIRECT_CONNECT = /^(appium:)?directConnect(Protocol|Host|Port|Path)$/;
/** An id of this length is random, so it means the same session on any server. */
const MIN_UNIQUE_ID_LENGTH = 32;

function removeDirectConnect(reply: HttpReply): JsonObject | undefined {
  const json = reply.json();
  const value = asObject(json.value);
  const capabilities = asObject(value.capabilities ?? value);
  const keys = Object.keys(capabilities).filter((key) => DIRECT_CONNECT.test(key));
  for (const key of keys) delete capabilities[key];
  return keys.length > 0 ? json : undefined;
}

function identifyServer(url: URL): string {
  return `${isLocal(url) ? "localhost" : url.hostname}:${portOf(url)}`;
}

function isSentTo(request: Outbound, { session }: SessionTracer): boolean {
  return identifyServer(request.destination.url) === identifyServer(session.server.url);
}

/**
 * A Grid that the suite has started sends each request on to its node, again through the recorder. Both know the session
 * by one id, and so by one key. The Grid's new-session reply comes last, so it is the Grid's session that is followed.
 */
function keyOf({ destination }: Outbound, id: string): string {
  return id.length >= MIN_UNIQUE_ID_LENGTH ? id : `${identifyServer(destination.url)}/${id}`;
}

export class Sessions {
  /** How many sessions have passed through, including those that have ended or were refused. */
  count = 0;
  /** The time of the latest request in any session, in epoch milliseconds. */
  lastHeard = 0;
  /** Least recently used first. */
  readonly #tracers = new Map<string, SessionTracer>();
  /** The keys of the sessions whose quit has been sent, and has not been answered yet. */
  readonly #quitting = new Set<string>();

  constructor(
    readonly recording: Recording,
    readonly tests: RunningTests,
    readonly traffic: OtherTraffic,
    readonly isForwardMode: boolean,
  ) {}

  get tracers(): SessionTracer[] {
    return [...this.#tracers.values()];
  }

  forgetAll(): void {
    for (const key of this.#tracers.keys()) this.#forget(key);
  }

  /** Resolves when the request may be forwarded. It resolves to undefined, at once, if the request is not WebDriver. */
  async observe(request: Outbound, body: RequestBody): Promise<Handling | undefined> {
    const route = parseRoute(request.path);
    if (!route || !(request.isForRecorder || mayBeFromTest(request))) return undefined;
    const { base, rest } = route;
    if (route.sessionId === undefined) {
      return request.method === "POST" ? this.#observeNewSession(request, base, body) : undefined;
    }
    const id = decodePart(route.sessionId);
    const key = keyOf(request, id);
    const known = this.#tracers.get(key);
    const isWebDriver = request.isForRecorder ||
      (known ? isSentTo(request, known) : isClientCommand(request, rest));
    // WebdriverIO may poll once more after its wait has timed out. That poll fails only because the test is over.
    if (!isWebDriver || this.#quitting.has(key)) return undefined;
    const tracer = known ?? this.#createTracer(request, base, { id, capabilities: {} });
    this.#follow(key, tracer);
    const sent = readRequest(request.method, rest, await body.read(), headerOf(request, "user-agent"));
    if (sent.kind === "quit") this.#quitting.add(key);
    const { amend, finish } = await tracer.before(sent, readOrigin(request, this.tests, id));
    return {
      onUnreachable: (detail) => this.#noteUnreachable(request, detail),
      amend: amend && (async (reply) => {
        const json = await amend(readReply(reply.status, reply.json()));
        return json && { status: 200, json };
      }),
      onReply: (httpReply) => {
        // The reply to a read of the whole screen, such as a source or a screenshot, is large and is not needed here.
        const isPlainRead = sent.kind === "read" && sent.element === undefined && httpReply?.status === 200;
        finish(isPlainRead ? {} : httpReply && readReply(httpReply.status, httpReply.json()));
        if (sent.kind === "quit") this.#forget(key);
      },
    };
  }

  /** The request is not held back. Its body is judged once it has passed, since it may be an app's own login. */
  #observeNewSession(request: Outbound, base: string, body: RequestBody): Handling {
    const at = this.recording.clock.date();
    const origin = readOrigin(request, this.tests);
    const sample = body.copy(MAX_CAPABILITIES_BYTES);
    const isWebDriver = () => request.isForRecorder || asksForSession(request, sample.json());
    const onReply = (httpReply?: HttpReply) => {
      if (!isWebDriver()) return;
      const json = httpReply?.json() ?? {};
      const reply = httpReply && readReply(httpReply.status, json);
      const value = reply?.error === undefined ? asObject(json.value) : {};
      const sessionId = reply?.error === undefined ? value.sessionId ?? json.sessionId : undefined;
      const id = typeof sessionId === "string" ? sessionId : "";
      // A client follows a redirect with a new request. A reply that is too large to read leaves the id unknown.
      if (id === "" && httpReply && httpReply.status < 400 && (httpReply.status >= 300 || !reply!.error)) return;
      // A cloud's reply may leave out what was asked for, such as automationName.
      const capabilities = {
        ...plainCapabilities(readRequestedCapabilities(sample.json())),
        ...plainCapabilities(value.capabilities ?? value),
      };
      const key = keyOf(request, id);
      this.#forget(key);
      const tracer = this.#createTracer(request, base, { id, capabilities });
      for (const secret of secretsIn(sample.json())) tracer.session.server.secrets.add(secret);
      tracer.noteCreation(at, reply, origin);
      this.#follow(key, tracer);
      if (id === "") this.#forget(key);
      // The URL stays in the reply, because WebdriverIO needs BiDi to close dialogs and to mock requests.
      if (tracer.facts.hasBidi) this.recording.onProblem({ code: "bidi_session" });
    };
    return {
      maxReplyBytes: MAX_CAPABILITIES_BYTES,
      mayAmend: isWebDriver,
      amend(reply) {
        const json = removeDirectConnect(reply);
        return Promise.resolve(json && { status: reply.status, json });
      },
      onUnreachable: (detail) => isWebDriver() && this.#noteUnreachable(request, detail),
      onReply,
    };
  }

  /** A request to the recorder's own address needs no warning, because it gets an error that says the same. */
  #noteUnreachable({ destination: { url }, isForRecorder }: Outbound, detail: string): void {
    this.traffic.noteUnreachable(url, true);
    const problem = { code: "server_unreachable", address: url.origin, detail };
    if (!isForRecorder) this.recording.onProblem(problem);
  }

  /** Returns the server with the base path, the credentials and the proxy that this test's request uses. */
  #serverOf(request: Outbound, base: string): Server {
    const { destination } = request;
    const url = new URL(destination.url);
    url.pathname = base;
    const token = /^Basic +(\S+)/i.exec(headerOf(request, "authorization") ?? "")?.[1];
    if (token) {
      const [user, ...key] = Buffer.from(token, "base64").toString().split(":");
      url.username = encodeURIComponent(user);
      url.password = encodeURIComponent(key.join(":"));
    }
    return new Server(url, this.isForwardMode ? destination.proxy ?? "direct" : undefined);
  }

  #createTracer(request: Outbound, base: string, listed: ListedSession): SessionTracer {
    const session = new Session(this.#serverOf(request, base), listed, "borrowed");
    return new SessionTracer(session, String(++this.count).padStart(4, "0"), this.recording);
  }

  #follow(key: string, tracer: SessionTracer): void {
    this.lastHeard = this.recording.clock.date();
    this.#tracers.delete(key);
    this.#tracers.set(key, tracer);
    if (this.#tracers.size > MAX_SESSIONS) this.#forget(this.#tracers.keys().next().value!);
  }

  #forget(key: string): void {
    this.#quitting.delete(key);
    this.#tracers.get(key)?.close();
    this.#tracers.delete(key);
  }
}
