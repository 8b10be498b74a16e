import { startCall } from "../../core/call.ts";
import { type Clock, waitAtMost } from "../../core/clock.ts";
import type { JsonObject } from "../../core/json.ts";
import { failedWith } from "../../webdriver/errors.ts";
import type { Server } from "../../webdriver/server.ts";
import type { Session } from "../session.ts";
import { createSession } from "./create.ts";

const EXIT_MS = { starting: 120_000, deleting: 15_000 };

/** The sessions that we created. Nothing else in the program sends a DELETE. */
export class OwnedSessions {
  /** For each session, the capabilities that it was requested with, as JSON. */
  readonly #requests = new Map<Session, string>();
  /** A session that is being created, until a call has reported its success or failure. */
  starting?: Promise<Session>;

  constructor(readonly clock: Clock) {}

  get all(): Session[] {
    return [...this.#requests.keys()];
  }

  askedFor(server: Server, capabilities: JsonObject): Session | undefined {
    const request = JSON.stringify(capabilities);
    return this.all.find((session) => session.server.base === server.base && this.#requests.get(session) === request);
  }

  start(server: Server, capabilities: JsonObject): void {
    this.starting = createSession(server, capabilities, this.clock).then((session) => {
      this.#requests.set(session, JSON.stringify(capabilities));
      return session;
    });
    // Avoid an unhandled rejection. The next call that waits for the session reports the failure.
    this.starting.catch(() => {});
  }

  forget(session: Session): void {
    session.stopKeepAlive();
    this.#requests.delete(session);
  }

  /** If the request fails, the session stays on the list and is deleted again on exit. */
  async delete(session: Session, signal: AbortSignal): Promise<void> {
    if (!this.#requests.has(session)) return;
    await session.server.send("DELETE", `session/${encodeURIComponent(session.id)}`, { signal }).catch((error) => {
      if (!failedWith(error, "invalid session id")) throw error;
    });
    this.forget(session);
  }

  async deleteAll(): Promise<void> {
    const deleteKnown = async () => {
      using call = startCall(this.clock, EXIT_MS.deleting);
      await Promise.allSettled(this.all.map((session) => this.delete(session, call.signal)));
    };
    const known = this.all;
    await deleteKnown();
    const late = this.starting &&
      await waitAtMost(EXIT_MS.starting, this.starting, { clock: this.clock }).catch(() => undefined);
    if (late && !known.includes(late)) await deleteKnown();
  }
}
