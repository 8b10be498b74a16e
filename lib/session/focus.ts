import { type Call, timeLeft } from "../core/call.ts";
import { type Clock, systemClock, waitAtMost } from "../core/clock.ts";
import type { Config } from "../core/config.ts";
import { UserError } from "../core/errors.ts";
import { firstOf } from "../core/text.ts";
import { RefBook } from "../screen/refs.ts";
import { noticeLines } from "../report/text/tree.ts";
import { isLoopback } from "../webdriver/address.ts";
import { hasCode } from "../webdriver/errors.ts";
import { Server } from "../webdriver/server.ts";
import { checkDeviceIsFree } from "./connect/create.ts";
import { demoScreen } from "./demo.ts";
import { Device } from "./device.ts";
import { describeListed, DISCOVERY_FLAG, findSession, type ListedSession, listSessions } from "./connect/discovery.ts";
import { OwnedSessions } from "./connect/owned.ts";
import { Session, type Tenure } from "./session.ts";
import { type FrozenScreen, frozenSurface, type Surface } from "./surface.ts";

export class StillStarting extends UserError {
  constructor() {
    super(
      "The session is still starting",
      "call connect_to_session again to go on waiting; no second session will be created",
    );
  }
}

/** What the tools are looking at, and the rules for changing that. One call uses it at a time. */
export class Workspace {
  readonly owned: OwnedSessions;
  /** Sessions on the configured server that are known without its listing, such as those that the recorder has seen. */
  seenSessions: () => ListedSession[] = () => [];
  session?: Session;
  /** Takes the place of the session for as long as it is set. */
  frozen?: FrozenScreen;
  /** The legend that the model has already been given for this session or screen. */
  explained?: string;
  readonly #refs = new RefBook();
  #frozenSurface?: Surface;

  constructor(readonly config: Config, readonly clock: Clock = systemClock) {
    this.owned = new OwnedSessions(clock);
  }

  /** The `url` argument comes from a model that reads untrusted screens, so it cannot name just any host. */
  serverAt(url?: string): Server {
    const configured = new Server(this.config.url);
    if (url === undefined) return configured;
    const asked = new Server(url);
    if (asked.url.origin === configured.url.origin) {
      if (!asked.authorization) {
        [asked.url.username, asked.url.password] = [configured.url.username, configured.url.password];
      }
      return new Server(asked.url);
    }
    if (isLoopback(asked.url.hostname)) return asked;
    throw new UserError(
      `The url argument may name only a loopback address or the configured server, not ${asked.url.origin}`,
      "ask the user to set MCP_APPIUM_URL in the client's entry for this server",
    );
  }

  /** Makes a frozen screen the current one for all reading tools. */
  show(frozen: FrozenScreen): Surface {
    this.#refs.forget();
    this.frozen = frozen;
    return this.#frozenSurface = frozenSurface(frozen, this.#refs);
  }

  /** Lets go of the current screen and session. A session of ours stays alive, and on the list. */
  detach(): void {
    this.session?.stopKeepAlive();
    this.#refs.forget();
    this.session =
      this.frozen =
      this.#frozenSurface =
      this.explained =
        undefined;
  }

  async #adopt(session: Session, call: Call): Promise<Session> {
    await session.refreshSettings(call);
    if (this.session !== session || this.frozen) {
      if (this.session === session) this.session = undefined;
      this.detach();
    }
    return this.session = session;
  }

  #known(server: Server, listed: ListedSession, tenure: Tenure): Session {
    const isIt = (session?: Session) => session?.id === listed.id && session.server.url.origin === server.url.origin;
    const known = [...this.owned.all, this.session].find(isIt) ?? new Session(server, listed, tenure);
    if (known.tenure === "glimpsed") known.tenure = tenure;
    return known;
  }

  #unlisted(server: Server): ListedSession[] {
    const ours = this.owned.all.filter((session) => session.server.url.origin === server.url.origin);
    const seen = server.url.origin === this.serverAt().url.origin ? this.seenSessions() : [];
    return [...ours, ...seen.filter(({ id }) => !ours.some((session) => session.id === id))];
  }

  async attachById(server: Server, id: string, call: Call): Promise<Session> {
    const found = await findSession(server, id, call);
    return await this.#adopt(this.#known(found.server, found.session, "borrowed"), call);
  }

  /** Attaches to the only running session. It never creates one. */
  async discover(given: Server, call: Call, tenure: Tenure = "borrowed"): Promise<Session> {
    const { server, sessions: listed } = await listSessions(given, call);
    const unlisted = this.#unlisted(server);
    const attached = this.session?.server.address === server.address && unlisted.length === 0 ? [this.session] : [];
    const sessions = listed ?? [...unlisted, ...attached];
    if (sessions.length === 1) {
      // A listing shows only the capabilities that were asked for; the session knows its real device and package.
      const { session } = await findSession(server, sessions[0].id, call);
      const capabilities = { ...sessions[0].capabilities, ...session.capabilities };
      return await this.#adopt(this.#known(server, { ...session, capabilities }, tenure), call);
    }
    if (sessions.length > 1) {
      throw new UserError(
        [
          `${sessions.length} sessions are running at ${server.address}, newest first:`,
          ...firstOf(sessions.map(describeListed), 30),
        ].join("\n"),
        "ask the user which one is meant, and call connect_to_session with its session_id",
      );
    }
    if (listed) {
      const create = this.config.readOnly ? "" : ", or call connect_to_session with create: true to start one";
      throw new UserError(
        `No session is running at ${server.address}`,
        `ask the user to run the test and pause it${create}`,
      );
    }
    throw new UserError(
      `The listing of sessions is refused at ${server.address}, so a test may be running unseen`,
      `restart Appium 3 with ${DISCOVERY_FLAG}, or call connect_to_session with the session_id from the test or the Appium log`,
    );
  }

  async create(given: Server, call: Call, platform?: string, force = false): Promise<Session> {
    if (this.config.readOnly) {
      throw new UserError("No session is created in read-only mode", "attach to a running test instead");
    }
    const { loadCapabilities } = await import("./connect/capabilities.ts");
    const capabilities = await loadCapabilities(this.config, isLoopback(given.url.hostname), platform);
    const listing = await listSessions(given, call);
    for (const ours of this.owned.all) {
      await ours.timeouts(call).catch((error) => hasCode(error, "invalid session id") && this.owned.forget(ours));
    }
    const existing = this.owned.askedFor(listing.server, capabilities);
    if (existing) return await this.#adopt(existing, call);
    checkDeviceIsFree(capabilities, listing, this.#unlisted(listing.server), force);
    call.signal.throwIfAborted();
    this.owned.start(listing.server, capabilities);
    return await this.resumeStart(call);
  }

  async resumeStart(call: Call): Promise<Session> {
    const session = await waitAtMost(timeLeft(call) * 0.85, this.owned.starting, call).catch((error) => {
      if (!call.signal.aborted) this.owned.starting = undefined;
      throw error;
    });
    if (!session) throw new StillStarting();
    this.owned.starting = undefined;
    return await this.#adopt(session, call);
  }

  async #onDevice<T>(session: Session, call: Call, work: (device: Device) => Promise<T>, inOurs = true): Promise<T> {
    const device = new Device(session, call, this.#refs);
    const before = session.lastView;
    try {
      return await (inOurs ? device.inOurContext(() => work(device)) : work(device));
    } catch (error) {
      if (hasCode(error, "invalid session id")) {
        this.owned.forget(session);
        this.detach();
      }
      throw error;
    } finally {
      if (session.lastView !== before) noticeLines(session.lastView!.screen).forEach((line) => call.notes.add(line));
    }
  }

  /** Runs a reading tool. With nothing attached, or a borrowed session that has ended, it looks for a session first. */
  async reading<T>(call: Call, work: (surface: Surface) => Promise<T>, inOurContext = true): Promise<T> {
    if (!this.frozen && !this.session && this.config.demo) this.show(demoScreen());
    if (this.frozen) {
      for (const line of [this.frozen.label, ...noticeLines(this.frozen.screen)]) call.notes.add(line);
      return await work(this.#frozenSurface!);
    }
    const current = this.session ?? (this.owned.starting && await this.resumeStart(call));
    if (current) {
      try {
        return await this.#onDevice(current, call, work, inOurContext);
      } catch (error) {
        if (!hasCode(error, "invalid session id") || current.tenure === "owned") throw error;
        call.notes.add(`${error.message}.`);
      }
    }
    const found = await this.discover(current?.server ?? this.serverAt(), call, "glimpsed");
    const rights = found.tenure === "glimpsed" && !this.config.readOnly
      ? " for reading; connect_to_session allows acting"
      : "";
    call.notes.add(`Attached to session ${found.describe()}${rights}.`);
    return await this.#onDevice(found, call, work, inOurContext);
  }

  /** Runs an acting tool, only ever on a session that the model chose. */
  async acting<T>(call: Call, work: (device: Device) => Promise<T>, inOurContext = true): Promise<T> {
    if (this.frozen || (this.config.demo && !this.session)) {
      const label = this.frozen?.label ?? demoScreen().label;
      throw new UserError(`${label} It can only be read`, "call connect_to_session to act on a live session");
    }
    const session = this.session ?? (this.owned.starting && await this.resumeStart(call));
    if (!session || session.tenure === "glimpsed") {
      const problem = session
        ? `Session ${session.describe()} was attached for reading only`
        : "No session is attached";
      throw new UserError(problem, "call connect_to_session first; if a test is running there, it should be paused");
    }
    return await this.#onDevice(session, call, work, inOurContext);
  }

  /** On exit: deletes our own sessions, and sends a borrowed one nothing. */
  async close(): Promise<void> {
    this.detach();
    await this.owned.deleteAll();
  }
}
