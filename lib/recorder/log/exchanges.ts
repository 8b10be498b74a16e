// Pairs each request of a log with its reply, and with what the server logged in between.
//
// Input: the log's entries. Output: an `Exchange` for each reply to a request of a session.
//
// 1. A reply belongs to a request with the same method and path. Of several, it takes the one whose time fits its
//    duration, or else the oldest.
// 2. A result or an error belongs to the session that its line names. If the line names none, it belongs to the next
//    reply, since the server logs the two together.
// 3. Any other line that names no session is used only while one request is open.
//
// Example: sessions A and B each send a find. `[B] Responding…` and B's reply come first, and then A's. Each find gets
// its own result.
import { parseRoute, type Route } from "../trace/requests.ts";
import type { LogEntry } from "./entries.ts";
import type { CommandNotes, ReplyLine } from "./replies.ts";

export interface Exchange extends ReplyLine {
  method: string;
  route: Route;
  /** Absent if the log starts after the request. */
  body?: string;
  /** When the request came. Absent if the log has no timestamps. */
  at?: number;
  ms: number;
  /** How many later requests of the session were answered before this one. */
  overtakenBy: number;
  notes: CommandNotes;
}

interface OpenRequest {
  /** The method and the path. */
  line: string;
  signature: string;
  body: string;
  at?: number;
  overtakenBy: number;
}

const REQUEST = /^([A-Z]+ [^\s?]+)\S* ?(.*)/s;
/** The status and the duration are dashes if the client hung up first. */
const REPLY = /^(([A-Z]+) ([^\s?]+))\S* +(\d{3}|-) +([\d.]{1,12}|-) ms - (\d{1,12}|-)?/;
/** A server that hangs, or a log that lost lines, leaves requests open. The oldest is dropped beyond this many. */
const MAX_OPEN = 500;
const NO_SESSION = "";

const signatureOf = ({ sessionId = NO_SESSION }: Route) => sessionId.slice(0, 8);

export class ExchangeReader {
  /** How many requests the log has no reply to, apart from those that are still open. */
  #unanswered = 0;
  #open: OpenRequest[] = [];
  /** The request that a body on its own line belongs to. */
  #awaitsBody?: OpenRequest;
  /** By the signature of a session that has an open request. */
  readonly #notes = new Map<string, CommandNotes>();

  constructor(readonly onExchange: (exchange: Exchange) => void) {}

  get unanswered(): number {
    return this.#unanswered + this.#open.length;
  }

  addRequest({ text, at }: LogEntry): void {
    const [, line, body] = REQUEST.exec(text) ?? [];
    const route = line && parseRoute(line.slice(line.indexOf(" ") + 1));
    this.#awaitsBody = undefined;
    if (!route) return;
    if (this.#open.length === 0) this.#notes.clear();
    if (this.#open.length === MAX_OPEN) this.dropOpenRequests(1);
    const request = { line, signature: signatureOf(route), body, at, overtakenBy: 0 };
    this.#open.push(request);
    if (body.trim() === "") this.#awaitsBody = request;
  }

  addBody({ text }: LogEntry): void {
    if (this.#awaitsBody) this.#awaitsBody.body = text;
    this.#awaitsBody = undefined;
  }

  addNote(kind: keyof CommandNotes, { text, signature }: LogEntry): void {
    const isOpen = this.#open.some((request) => request.signature === signature);
    const precedesReply = kind === "result" || kind === "error" || kind === "noRoute";
    if (!isOpen && !precedesReply && this.#open.length !== 1) return;
    const notes = this.#notes.getOrInsertComputed(isOpen ? signature! : NO_SESSION, () => ({}));
    // A driver may look for other elements as part of one find, with a wait of its own.
    if (kind !== "implicitWait" || notes[kind] === undefined) notes[kind] = text;
  }

  addReply({ text, at }: LogEntry): void {
    const [, line, method, path, status, duration, bytes] = REPLY.exec(text) ?? [];
    const route = line && parseRoute(path);
    if (!route) return;
    const loggedMs = Math.round(Number(duration));
    const startedAt = at === undefined || Number.isNaN(loggedMs) ? undefined : at - loggedMs;
    const request = this.#takeRequest(line, startedAt);
    const signature = signatureOf(route);
    const notes = { ...this.#notes.get(NO_SESSION), ...this.#notes.get(signature) };
    this.#notes.delete(NO_SESSION);
    this.#notes.delete(signature);
    this.onExchange({
      method,
      route,
      body: request?.body,
      at: request?.at ?? startedAt,
      ms: Number.isNaN(loggedMs) ? Math.max(0, (at ?? 0) - (request?.at ?? Infinity)) : loggedMs,
      overtakenBy: request?.overtakenBy ?? 0,
      status: Number(status) || undefined,
      bytes: Number(bytes) || undefined,
      notes,
    });
  }

  /** Gives up on the oldest open requests. After a restart of the server, none of them will get a reply. */
  dropOpenRequests(count = Infinity): void {
    this.#unanswered += this.#open.splice(0, count).length;
  }

  #takeRequest(line: string, startedAt?: number): OpenRequest | undefined {
    const distance = ({ at }: OpenRequest) =>
      at === undefined || startedAt === undefined ? 0 : Math.abs(at - startedAt);
    const alike = this.#open.filter((request) => request.line === line);
    const best = alike.reduce((a, b) => distance(b) < distance(a) ? b : a, alike[0]);
    if (!best) return undefined;
    const index = this.#open.indexOf(best);
    for (const earlier of this.#open.slice(0, index)) if (earlier.signature === best.signature) earlier.overtakenBy++;
    this.#open.splice(index, 1);
    return best;
  }
}
