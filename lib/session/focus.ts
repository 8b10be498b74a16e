import type { Call } from "../core/call.ts";
import { problemOf } from "../core/errors.ts";
import { Passwords } from "../core/passwords.ts";
import { RefRegistry } from "../screen/refs.ts";
import { failedWith, ServerError } from "../webdriver/errors.ts";
import type { Connections } from "./connect/connections.ts";
import { summaryOf } from "./connect/discovery.ts";
import { demoScreen } from "./demo.ts";
import { Device, type Surface } from "./device.ts";
import { SecretNumbers } from "./history/command.ts";
import { notify, SessionError } from "./problems.ts";
import { type SavedScreen, savedSurface } from "./saved.ts";
import type { Session } from "./session.ts";

/** What earlier replies have said about the current session or screen. */
export interface ReplyState {
  legend?: string;
  /** The last reply that had several pages. It is kept so that all its pages come from the same read. */
  paged?: { request: string; pages: string[] };
}

/** What the tools currently work on: nothing, a live session or a saved screen. One call uses it at a time. */
export class Focus {
  replyState: ReplyState = {};
  /** The secrets that listed steps refer to by number. They outlast a session, so that a new one can replay a flow. */
  readonly secretNumbers: SecretNumbers = new SecretNumbers();
  #session?: Session;
  #latestSession?: Session;
  /** While a saved screen is open, the tools use it and not the session. */
  #saved?: SavedScreen & { surface: Surface };
  readonly #refs = new RefRegistry();

  /** `passwords` is kept for the life of the process, across sessions and screens. */
  constructor(readonly connections: Connections, readonly passwords: Passwords = new Passwords()) {}

  get session(): Session | undefined {
    return this.#session;
  }

  /** The attached session or, after detaching, the last one that was attached. */
  get latestSession(): Session | undefined {
    return this.#latestSession;
  }

  get saved(): SavedScreen | undefined {
    return this.#saved;
  }

  show(saved: SavedScreen): Surface {
    this.#refs.forget();
    this.replyState = { legend: this.replyState.legend };
    this.#saved = { ...saved, surface: savedSurface(saved, this.#refs) };
    return this.#saved.surface;
  }

  async attach(session: Session, call: Call): Promise<Session> {
    await session.refreshSettings(call);
    if (this.#session !== session) this.detach();
    else if (this.#saved) this.#forget();
    this.#session = session;
    this.#latestSession = session;
    return session;
  }

  /** Closes the saved screen and detaches from the session. A session that we created keeps running. */
  detach(): void {
    this.#session?.stopKeepAlive();
    this.#session = undefined;
    this.#forget();
  }

  /**
   * Runs a reading tool. If nothing is attached, or the borrowed session has ended, it first attaches to the running
   * session for reading only.
   */
  async reading<T>(call: Call, work: (surface: Surface) => Promise<T>, inOurContext = true): Promise<T> {
    const { connections } = this;
    if (!this.#saved && !this.#session && connections.config.demo) this.show(demoScreen());
    if (this.#saved) {
      notify(call, { code: "saved_screen", origin: this.#saved.origin }, ...this.#saved.screen.notices);
      return await work(this.#saved.surface);
    }
    const current = await this.#live(call);
    try {
      if (current) return await this.#onDevice(current, call, work, inOurContext);
    } catch (error) {
      const cause = problemOf(error, ServerError, "session_ended");
      if (!cause || current!.access === "owned") throw error;
      notify(call, { code: "session_lost", cause });
    }
    const server = current?.server ?? connections.serverAt();
    const found = await this.attach(await connections.discover(server, call, "reading"), call);
    const couldAct = found.access === "reading" && !connections.config.readOnly;
    notify(call, { code: "attached", session: summaryOf(found), couldAct });
    return await this.#onDevice(found, call, work, inOurContext);
  }

  /** Runs an acting tool. It refuses unless the model has explicitly connected to the session. */
  async acting<T>(call: Call, work: (device: Device) => Promise<T>, inOurContext = true): Promise<T> {
    if (this.#saved || (this.connections.config.demo && !this.#session)) {
      throw new SessionError({ code: "not_live", origin: this.#saved?.origin ?? { kind: "sample" } });
    }
    const session = await this.#live(call);
    if (!session) throw new SessionError({ code: "not_attached" });
    if (session.access === "reading") {
      throw new SessionError({ code: "attached_for_reading", session: summaryOf(session) });
    }
    return await this.#onDevice(session, call, work, inOurContext);
  }

  /** Called on exit. It deletes the sessions that we created, and sends nothing to a borrowed session. */
  async close(): Promise<void> {
    this.detach();
    await this.connections.owned.deleteAll();
  }

  #forget(): void {
    this.#refs.forget();
    this.#saved = undefined;
    this.replyState = {};
  }

  async #live(call: Call): Promise<Session | undefined> {
    if (this.#session) return this.#session;
    const started = await this.connections.started(call);
    return started && await this.attach(started, call);
  }

  async #onDevice<T>(session: Session, call: Call, work: (device: Device) => Promise<T>, inOurs: boolean): Promise<T> {
    const device = new Device(session, call, this.#refs, this.passwords);
    const before = session.lastView;
    try {
      return await (inOurs ? device.inOurContext(() => work(device)) : work(device));
    } catch (error) {
      if (failedWith(error, "session_ended")) {
        this.connections.owned.forget(session);
        this.connections.ended.add(session.id);
        this.detach();
      }
      throw error;
    } finally {
      if (session.lastView !== before) notify(call, ...session.lastView!.screen.notices);
    }
  }
}
