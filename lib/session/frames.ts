// Switches a session into frames and back.
//
// WebDriver has no command that says which frame a session is in. So we enter frames relative to the test's own frame,
// and measure that frame's depth beforehand with a script, to check the way back.
//
// For example, if the test is in a frame at depth 1 and we enter one more, we return with one "parent frame" command
// and check that the depth is 1 again. If the test is on the top page, one switch to the top page is enough.
import type { Call } from "../core/call.ts";
import { asArray } from "../core/json.ts";
import { type DriverRequest, type FrameRequests, idIn, post, referenceTo } from "../platform/requests.ts";
import { ignoreRequestFailure, ServerError } from "../webdriver/errors.ts";
import { notify } from "./problems.ts";
import type { FrameVisit, Session } from "./session.ts";

/** These routes work in any frame. Switching frames would also dismiss the dialog that the alert routes are about. */
const FRAMELESS = /^(alert|context|window)/;

export function idOf(reference: unknown): string {
  const id = idIn(reference);
  if (id === undefined) throw new ServerError({ code: "reply_lacks", what: "element reference" });
  return id;
}

export async function hasDialog(session: Session, call: Call): Promise<boolean> {
  return typeof await session.get("alert/text", call).catch(ignoreRequestFailure) === "string";
}

export class Frames {
  /** For each element id that was found inside a frame, the ids of the frames that lead to it. */
  readonly #found = new Map<string, string[]>();
  #homeDepth?: number;

  constructor(readonly session: Session, readonly call: Call, readonly requests: () => FrameRequests | undefined) {}

  get isAway(): boolean {
    return this.session.frameVisit !== undefined;
  }

  noteFound(ids: string[], frames: string[]): void {
    if (frames.length > 0) { for (const id of ids) this.#found.set(id, frames); }
  }

  /** Switches to the frame of the element that the request names, or else to the session's own frame. */
  async goToSend({ path, body }: DriverRequest): Promise<void> {
    if ((this.#found.size === 0 && !this.isAway) || FRAMELESS.test(path)) return;
    const names = (id: string) =>
      path.includes(`/${encodeURIComponent(id)}/`) || JSON.stringify(body ?? {}).includes(JSON.stringify(id));
    await this.goTo(this.#found.entries().find(([id]) => names(id))?.[1] ?? []);
  }

  async sendIn(frames: string[], request: DriverRequest): Promise<unknown> {
    await this.goTo(frames);
    return await this.session.send(request, { signal: this.call.signal });
  }

  /** `frames` holds the element ids of the frames to enter, starting from the session's own frame. */
  async goTo(frames: string[]): Promise<void> {
    const { session, call } = this;
    const last = session.frameVisit;
    const isOnTheWay = last?.isSure && last.entered.every((id, i) => id === frames[i]);
    if (last && !isOnTheWay) await this.#goHome(last, call);
    if (frames.length === 0) return;
    const requests = this.requests()!;
    this.#homeDepth ??= await this.#depth(requests, call);
    session.frameVisit ??= { requests, homeDepth: this.#homeDepth, entered: [], isSure: true };
    const visit = session.frameVisit;
    for (const id of frames.slice(visit.entered.length)) {
      visit.isSure = false;
      await session.send(post("frame", { id: referenceTo(id) }), { signal: call.signal });
      visit.entered.push(id);
      visit.isSure = true;
    }
  }

  /** Call this when switching windows, because that puts the session on the top page. */
  forget(): void {
    this.session.frameVisit = undefined;
    this.#found.clear();
    this.#homeDepth = undefined;
  }

  /** Returns to the session's own frame at the end of a call. `restoring` has its own deadline. */
  async restore(restoring: Call): Promise<void> {
    const { session } = this;
    const visit = session.frameVisit!;
    try {
      if (!await hasDialog(session, restoring)) return await this.#goHome(visit, restoring);
      // Switching frames would dismiss the dialog. Switching to the same window reaches the top page and leaves it
      // open.
      if (visit.homeDepth === 0) {
        const handle = await session.get("window", restoring);
        return void await session.send(post("window", { handle }), { signal: restoring.signal });
      }
    } finally {
      session.frameVisit = undefined;
    }
    // The dialog blocks the way back, so a later call must finish the return.
    session.frameVisit = { ...visit, entered: [], isSure: false };
    notify(this.call, { code: "place_not_restored", isBlocked: true });
  }

  async #depth({ path }: FrameRequests, { signal }: Call): Promise<number> {
    return asArray(await this.session.send(path, { signal })).length;
  }

  async #goHome(visit: FrameVisit, call: Call): Promise<void> {
    const send = (request: DriverRequest) => this.session.send(request, { signal: call.signal });
    visit.isSure = false;
    if (visit.homeDepth === 0) await send(post("frame", { id: null }));
    else {
      while (visit.entered.pop()) await send(post("frame/parent"));
      let depth = await this.#depth(visit.requests, call);
      for (; depth > visit.homeDepth; depth--) await send(post("frame/parent"));
      if (depth < visit.homeDepth) notify(this.call, { code: "place_not_restored", isBlocked: false });
    }
    this.session.frameVisit = undefined;
  }
}
