// Moves a session between a browser's windows. A switch also leaves the session's frame, so the way to that is noted first.
import type { Call } from "../core/call.ts";
import { asArray } from "../core/json.ts";
import { post } from "../platform/requests.ts";
import { failedWith, isRequestFailure, orNothing } from "../webdriver/errors.ts";
import { type Frames, hasDialog } from "./frames.ts";
import { notify, SessionError } from "./problems.ts";
import type { Session } from "./session.ts";

interface Home {
  handle: string;
  /** The place of each frame that leads to the session's own. */
  frames: number[];
}

/** A home outlasts its call only while a dialog is open in our window, which may hang any request to the other. */
const homes = new WeakMap<Session, Home>();

export class Windows {
  constructor(readonly session: Session, readonly call: Call, readonly frames: Frames) {}

  get isAway(): boolean {
    return homes.has(this.session);
  }

  /** The window that the session's test is in; undefined when that has closed. */
  async own(): Promise<string | undefined> {
    const handle = homes.get(this.session)?.handle ?? await this.session.get("window", this.call).catch(orNothing);
    return typeof handle === "string" ? handle : undefined;
  }

  /** The handles, in the order in which we first saw them: a driver's own order may change. */
  async list(): Promise<string[]> {
    const { session, call } = this;
    const open = asArray(await session.get("window/handles", call)).filter((each) => typeof each === "string");
    return session.windows = [...new Set([...session.windows ?? [], ...open])].filter((each) => open.includes(each));
  }

  /** Until the end of the call, unless `stay` follows. */
  async goTo(handle: string): Promise<void> {
    const { session, call } = this;
    const own = await this.own();
    if (handle === own) return this.isAway ? await this.#goHome(call) : undefined;
    if (own !== undefined && !this.isAway) {
      await this.frames.goTo([]);
      const frames = asArray(await session.send(this.frames.requests()!.path, { signal: call.signal })).map(Number);
      if (frames.some((place) => place < 0)) throw new SessionError({ code: "no_way_back" });
      homes.set(session, { handle: own, frames });
    }
    await this.#switchTo(handle, call);
  }

  stay(): void {
    homes.delete(this.session);
  }

  /** At the start of a call. */
  async goToOurs(): Promise<void> {
    const { session, call } = this;
    if (session.ourWindow === undefined || !this.frames.requests()) return;
    // Leaving would dismiss a dialog in the session's own window, so this call meets that one.
    if (!this.isAway && await hasDialog(session, call)) return;
    try {
      await this.goTo(session.ourWindow);
    } catch (error) {
      if (!isRequestFailure(error)) throw error;
      session.ourWindow = undefined;
      if (!failedWith(error, "no such window")) throw error;
      // What was meant for that window must not be done in another.
      throw new SessionError({ code: "our_window_closed" });
    }
  }

  /** At the end of a call, under a deadline of its own. */
  async restore(restoring: Call): Promise<void> {
    const home = homes.get(this.session)!;
    if (this.session.ourWindow !== undefined) notify(this.call, { code: "window_borrowed" });
    try {
      if (this.session.ourWindow === undefined || !await hasDialog(this.session, restoring)) {
        return await this.#goHome(restoring);
      }
      await this.#switchTo(home.handle, restoring);
    } finally {
      homes.delete(this.session);
    }
    homes.set(this.session, home);
    if (home.frames.length > 0) notify(this.call, { code: "place_not_restored", isBlocked: true });
  }

  async #switchTo(handle: string, { signal }: Call): Promise<void> {
    this.frames.forget();
    await this.session.send(post("window", { handle }), { signal });
  }

  async #goHome(call: Call): Promise<void> {
    const { session } = this;
    const { handle, frames } = homes.get(session)!;
    await this.#switchTo(handle, call);
    for (const place of frames) {
      const id = await session.send(this.frames.requests()!.at(place), { signal: call.signal });
      // With no element, the driver would go to the top page and report success.
      if (!id) throw new SessionError({ code: "no_way_back" });
      await session.send(post("frame", { id }), { signal: call.signal });
    }
    homes.delete(session);
  }
}
