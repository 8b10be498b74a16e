// Builds one run from the entries of one log: its sessions, and notes on what the log cannot show.
import { asObject, type JsonObject } from "../../core/json.ts";
import { Passwords } from "../../core/passwords.ts";
import { readRequestedCapabilities } from "../trace/cloud.ts";
import { RECORD_FORMAT } from "../trace/events.ts";
import { endOf, type Run } from "../trace/model.ts";
import { readRequest, type TestRequest } from "../trace/requests.ts";
import { parseLoggedJson } from "./cut_json.ts";
import type { LogEntry } from "./entries.ts";
import { type Exchange, ExchangeReader } from "./exchanges.ts";
import type { LogProblem } from "./problems.ts";
import { inferReply } from "./replies.ts";
import { LoggedSession, type LogMemory } from "./session.ts";

/** Every text is masked against every password, so new sessions start afresh when a log has had this many. */
const MAX_PASSWORDS = 50;

const readBody = ({ body = "" }: Exchange): JsonObject => asObject(parseLoggedJson(body)?.value);
const readSessionId = ({ text }: LogEntry) => /^[^\s'"]*/.exec(text.replace(/^['"]/, ""))![0];

export class LoggedRun {
  /** The log has a line that only an Appium server writes. */
  isOfAppium = false;
  commandCount = 0;
  readonly #sessions: LoggedSession[] = [];
  readonly #byId = new Map<string, LoggedSession>();
  readonly #exchanges = new ExchangeReader((exchange) => this.#addExchange(exchange));
  /** The id of the session whose creation the next reply to `POST /session` reports. */
  #createdId?: string;
  /** A new session whose id the log does not give. It is the next session that sends a command. */
  #unnamed?: LoggedSession;
  /** Why the server is ending a session. The next line that removes a session says which one. */
  #endCause?: string;
  #passwords = new Passwords();
  /** The end of the latest command. In a log with no timestamps, the next session starts here. */
  #latestAt = 0;
  #lacksTimes = false;
  #hasResults = false;

  constructor(readonly id: string, readonly path: string, readonly memory: LogMemory) {}

  add(entry: LogEntry): void {
    const { kind } = entry;
    this.isOfAppium ||= kind === "request" || kind === "reply" || kind === "serverStart";
    this.#hasResults ||= kind === "result" || kind === "error";
    if (kind === "request") this.#exchanges.addRequest(entry);
    else if (kind === "body") this.#exchanges.addBody(entry);
    else if (kind === "reply") this.#exchanges.addReply(entry);
    else if (kind === "serverStart") this.#exchanges.dropOpenRequests();
    else if (kind === "created") this.#createdId = readSessionId(entry);
    else if (kind === "ended") this.#endCause = entry.text.replace(/'\s*$/, "");
    else if (kind === "removed") {
      this.#byId.get(readSessionId(entry))?.end(this.#endCause);
      this.#endCause = undefined;
    } else this.#exchanges.addNote(kind, entry);
  }

  finish(): Run {
    const { id, path } = this;
    const sessions = this.#sessions.map(({ trace }) => trace).sort((a, b) => a.commands[0].at - b.commands[0].at);
    const count = this.#exchanges.unanswered;
    const startsLate = sessions.some(({ commands }) => commands[0].kind !== "session");
    const problems: (LogProblem | false)[] = sessions.length === 0 ? [{ code: "log_has_no_sessions", path }] : [
      sessions.every(({ captures }) => captures.length === 0) && { code: "log_has_no_screens" },
      this.#lacksTimes && { code: "log_has_no_times", path },
      !this.#hasResults && { code: "log_has_no_results", path },
      startsLate && { code: "log_starts_late", path },
      count > 0 && { code: "log_ends_early", path, count },
    ];
    return {
      id,
      format: RECORD_FORMAT,
      startedAt: sessions[0]?.commands[0].at ?? 0,
      endedAt: this.#latestAt,
      sessions,
      testEvents: [],
      problems: problems.filter((problem) => problem !== false),
    };
  }

  #addExchange(exchange: Exchange): void {
    const { method, route: { sessionId, rest }, body, notes } = exchange;
    if (sessionId === undefined) return method === "POST" ? this.#addCreation(exchange) : undefined;
    const session = this.#byId.get(sessionId) ?? this.#adopt(structuredClone(sessionId));
    const request = readRequest(method, rest, readBody(exchange));
    // The body is missing, or the client asked the server not to log it.
    if (body === undefined || request.find?.using === "") request.find = undefined;
    const reply = inferReply(request, exchange, notes, session.isGone);
    if (reply.error === "invalid session id") reply.message = session.endCause ?? reply.message;
    const implicitMs = notes.implicitWait === undefined ? undefined : parseInt(notes.implicitWait);
    const command = session.add(request, reply, this.#chooseStart(exchange, session), exchange.ms, implicitMs);
    if (exchange.overtakenBy > 0) session.moveLastBack(exchange.overtakenBy, exchange.at !== undefined);
    if (notes.source !== undefined && command.matches === 0) session.addSource(command, notes.source);
    this.#count(endOf(command));
  }

  #addCreation(exchange: Exchange): void {
    const request: TestRequest = { kind: "session", verb: "new session" };
    const reply = inferReply(request, exchange, exchange.notes, false);
    const isCreated = reply.error === undefined;
    const id = isCreated ? structuredClone(this.#createdId) : undefined;
    const given = asObject(asObject(reply.value).capabilities ?? reply.value);
    const session = this.#open(id ?? "", { ...readRequestedCapabilities(readBody(exchange)), ...given });
    if (isCreated) this.#createdId = undefined;
    if (id !== undefined) this.#byId.set(id, session);
    else if (isCreated) this.#unnamed = session;
    this.#count(endOf(session.add(request, reply, this.#chooseStart(exchange, session), exchange.ms)));
  }

  /** Returns the session for an id that has not been seen before. */
  #adopt(id: string): LoggedSession {
    const session = this.#unnamed ?? this.#open(id, {});
    this.#unnamed = undefined;
    session.trace.summary.id = id;
    this.#byId.set(id, session);
    return session;
  }

  #open(id: string, capabilities: JsonObject): LoggedSession {
    if ([...this.#passwords].length > MAX_PASSWORDS) this.#passwords = new Passwords();
    const traceId = `${this.id}/${String(this.#sessions.length + 1).padStart(4, "0")}`;
    const session = new LoggedSession(traceId, id, capabilities, this.#passwords, this.memory);
    this.#sessions.push(session);
    return session;
  }

  /** With no timestamp, a command starts where the session's last one ended. */
  #chooseStart({ at }: Exchange, { trace: { commands } }: LoggedSession): number {
    if (at !== undefined) return at;
    this.#lacksTimes = true;
    return commands.length > 0 ? endOf(commands.at(-1)!) : this.#latestAt;
  }

  #count(endedAt: number): void {
    this.commandCount++;
    this.#latestAt = Math.max(this.#latestAt, endedAt);
  }
}
