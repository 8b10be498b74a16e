// Switches a session between a browser's windows and back. Switching windows also leaves the session's frame, so the
// path to that frame is saved first.
import type { Call } from "../core/call.ts";
import { asArray } from "../core/json.ts";
import { post } from "../platform/requests.ts";
import { failedWith, ignoreRequestFailure, isRequestFailure } from "../webdriver/errors.ts";
import { type Frames, hasDialog } from "./frames.ts";
import { notify, SessionError } from "./problems.ts";
import type { Session } from "./session.ts";

export class Windows {
  constructor(readonly session: Session, readonly call: Call, readonly frames: Frames) {}

  get isAway(): boolean {
    return this.session.homeWindow !== undefined;
  }

  /** The handle of the window that the session's test is in, or undefined if that window has closed. */
  async own(): Promise<string | undefined> {
    const handle = this.session.homeWindow?.handle ??
      await this.session.get("window", this.call).catch(ignoreRequestFailure);
    return typeof handle === "string" ? handle : undefined;
  }

  /** The window handles in the order in which we first saw them, because the driver's order may change. */
  async list(): Promise<string[]> {
    const { session, call } = this;
    const open = asArray(await session.get("window/handles", call)).filter((each) => typeof each === "string");
    session.windows = [...new Set([...session.windows ?? [], ...open])].filter((each) => open.includes(each));
    return session.windows;
  }

  /** Switches to a window until the end of the call. Call `stay` afterwards to make the switch permanent. */
  async goTo(handle: string): Promise<void> {
    const { session, call } = this;
    const own = await this.own();
    if (handle === own) return this.isAway ? await this.#goHome(call) : undefined;
    if (own !== undefined && !this.isAway) {
      await this.frames.goTo([]);
      const frames = asArray(await session.send(this.frames.requests()!.path, { signal: call.signal })).map(Number);
      if (frames.some((index) => index < 0)) throw new SessionError({ code: "no_way_back" });
      session.homeWindow = { handle: own, frames };
    }
    await this.#switchTo(handle, call);
  }

  stay(): void {
    this.session.homeWindow = undefined;
  }

  /** Switches to the window that we chose, at the start of a call. */
  async goToOurs(): Promise<void> {
    const { session, call } = this;
    if (session.ourWindow === undefined || !this.frames.requests()) return;
    // Switching would dismiss a dialog in the session's own window. Stay there, so that this call reports the dialog.
    if (!this.isAway && await hasDialog(session, call)) return;
    try {
      await this.goTo(session.ourWindow);
    } catch (error) {
      if (!isRequestFailure(error)) throw error;
      session.ourWindow = undefined;
      if (!failedWith(error, "no such window")) throw error;
      // An action that was meant for the closed window must not be sent to another.
      throw new SessionError({ code: "our_window_closed" });
    }
  }

  /** Returns to the session's own window and frame at the end of a call. `restoring` has its own deadline. */
  async restore(restoring: Call): Promise<void> {
    const home = this.session.homeWindow!;
    if (this.session.ourWindow !== undefined) notify(this.call, { code: "window_borrowed" });
    try {
      if (this.session.ourWindow === undefined || !await hasDialog(this.session, restoring)) {
        return await this.#goHome(restoring);
      }
      await this.#switchTo(home.handle, restoring);
    } finally {
      this.session.homeWindow = undefined;
    }
    // A dialog is open in our window, so a later call must finish the return.
    this.session.homeWindow = home;
    if (home.frames.length > 0) notify(this.call, { code: "place_not_restored", isBlocked: true });
  }

  async #switchTo(handle: string, { signal }: Call): Promise<void> {
    this.frames.forget();
    await this.session.send(post("window", { handle }), { signal });
  }

  async #goHome(call: Call): Promise<void> {
    const { session } = this;
    const { handle, frames } = session.homeWindow!;
    await this.#switchTo(handle, call);
    for (const index of frames) {
      const id = await session.send(this.frames.requests()!.at(index), { signal: call.signal });
      // Given a null id, the driver would switch to the top page and report success.
      if (!id) throw new SessionError({ code: "no_way_back" });
      await session.send(post("frame", { id }), { signal: call.signal });
    }
    session.homeWindow = undefined;
  }
}
