import { type Call, timeLeft } from "../../core/call.ts";
import { type Clock, waitAtMost } from "../../core/clock.ts";
import type { Config } from "../../core/config.ts";
import { problemOf } from "../../core/errors.ts";
import { isLoopback } from "../../webdriver/address.ts";
import { failedWith } from "../../webdriver/errors.ts";
import { Server } from "../../webdriver/server.ts";
import { SessionError } from "../problems.ts";
import { type Access, Session } from "../session.ts";
import { checkDeviceIsFree } from "./create.ts";
import { findSession, type ListedSession, listSessions, summaryOf } from "./discovery.ts";
import { OwnedSessions } from "./owned.ts";

/** The fraction of a call's time to wait for a new session. The rest is kept to reply that it is still starting. */
const START_WAIT_FRACTION = 0.85;

/** Finds running sessions and creates new ones. `Focus` decides which session the tools work on. */
export class Connections {
  readonly owned: OwnedSessions;
  /** The ids of sessions that have ended. A Grid keeps listing a session after its Appium server has timed it out. */
  readonly ended: Set<string> = new Set();

  /** `seen` returns the sessions on the configured server that are known without a listing, such as the recorder's. */
  constructor(readonly config: Config, clock: Clock, readonly seen: () => ListedSession[] = () => []) {
    this.owned = new OwnedSessions(clock);
  }

  /**
   * The server at `url`, which must be loopback or the configured server. The argument comes from a model that reads
   * untrusted screens, so it may not name any other host.
   */
  serverAt(url?: string): Server {
    const configured = new Server(this.config.url);
    if (url === undefined) return configured;
    const asked = new Server(url);
    if (asked.url.origin === configured.url.origin) {
      if (!asked.authorization) {
        asked.url.username = configured.url.username;
        asked.url.password = configured.url.password;
      }
      return new Server(asked.url);
    }
    if (isLoopback(asked.url.hostname)) return asked;
    throw new SessionError({ code: "foreign_url", origin: asked.url.origin });
  }

  async byId(server: Server, id: string, call: Call, current?: Session): Promise<Session> {
    const found = await findSession(server, id, call);
    return this.#known(found.server, found.session, "borrowed", current);
  }

  /** The only running session. This throws if there are none or several, and never creates one. */
  async discover(given: Server, call: Call, access: Access, current?: Session): Promise<Session> {
    const { server, sessions: listed } = await listSessions(given, call);
    const { address } = server;
    const unlisted = this.#unlisted(server);
    const sessions = listed?.filter(({ id }) => !this.ended.has(id)) ??
      (unlisted.length === 0 && current?.server.base === server.base ? [current] : unlisted);
    if (sessions.length > 1) {
      throw new SessionError({ code: "several_sessions", address, sessions: sessions.map(summaryOf) });
    }
    if (sessions.length === 0) {
      const mayCreate = !this.config.readOnly;
      throw new SessionError(
        listed ? { code: "no_session", address, mayCreate } : { code: "listing_refused", address },
      );
    }
    // A listing has only the requested capabilities. The session itself reports its real device and package.
    const { session } = await findSession(server, sessions[0].id, call).catch((error) => {
      if (listed && problemOf(error, SessionError, "unknown_session")) this.ended.add(sessions[0].id);
      throw error;
    });
    const capabilities = { ...sessions[0].capabilities, ...session.capabilities };
    return this.#known(server, { ...session, capabilities }, access, current);
  }

  async create(given: Server, call: Call, platform?: string, force = false): Promise<Session> {
    if (this.config.readOnly) throw new SessionError({ code: "read_only" });
    const { loadCapabilities } = await import("./capabilities.ts");
    const capabilities = await loadCapabilities(this.config, isLoopback(given.url.hostname), platform);
    const listing = await listSessions(given, call);
    for (const ours of this.owned.all) {
      await ours.timeouts(call).catch((error) => failedWith(error, "session_ended") && this.owned.forget(ours));
    }
    const existing = this.owned.askedFor(listing.server, capabilities);
    if (existing) return existing;
    checkDeviceIsFree(capabilities, listing, this.#unlisted(listing.server), force);
    call.signal.throwIfAborted();
    this.owned.start(listing.server, capabilities);
    return (await this.started(call))!;
  }

  /** Waits for the session that is being created. Undefined if no creation is under way. */
  async started(call: Call): Promise<Session | undefined> {
    if (!this.owned.starting) return undefined;
    const session = await waitAtMost(timeLeft(call) * START_WAIT_FRACTION, this.owned.starting, call).catch((error) => {
      if (!call.signal.aborted) this.owned.starting = undefined;
      throw error;
    });
    if (!session) throw new SessionError({ code: "still_starting" });
    this.owned.starting = undefined;
    return session;
  }

  #known(server: Server, listed: ListedSession, access: Access, current?: Session): Session {
    const isSameSession = (session?: Session) =>
      session?.id === listed.id && session.server.url.origin === server.url.origin;
    const known = [...this.owned.all, current].find(isSameSession) ?? new Session(server, listed, access);
    if (known.access === "reading") known.access = access;
    return known;
  }

  #unlisted(server: Server): ListedSession[] {
    const ours = this.owned.all.filter((session) => session.server.url.origin === server.url.origin);
    const seen = server.url.origin === this.serverAt().url.origin ? this.seen() : [];
    return [...ours, ...seen.filter(({ id }) => !ours.some((session) => session.id === id))];
  }
}
