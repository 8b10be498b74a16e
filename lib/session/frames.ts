// Moves a session into frames and back. WebDriver cannot say which frame a test is in, so every move is relative to
// that frame, and the way back is checked against how deep it lies.
import type { Call } from "../core/call.ts";
import { asArray } from "../core/json.ts";
import { type DriverRequest, type FrameRequests, idIn, post, referenceTo } from "../platform/requests.ts";
import { orNothing, ServerError } from "../webdriver/errors.ts";
import { notify } from "./problems.ts";
import type { Session } from "./session.ts";

interface Trip {
  requests: FrameRequests;
  /** How many frames lie around the session's own. */
  homeDepth: number;
  /** The elements of the frames that we have surely entered. */
  entered: string[];
  /** False when a move may have happened without our learning of it. */
  isSure: boolean;
}

/** These do not depend on the frame, and a move would dismiss the dialog that some of them are about. */
const FRAMELESS = /^(alert|context|window)/;

/** A trip outlasts its call only while a dialog bars the way back. */
const trips = new WeakMap<Session, Trip>();

export function idOf(reference: unknown): string {
  const id = idIn(reference);
  if (id === undefined) throw new ServerError({ code: "reply_lacks", what: "element reference" });
  return id;
}

export async function hasDialog(session: Session, call: Call): Promise<boolean> {
  return typeof await session.get("alert/text", call).catch(orNothing) === "string";
}

export class Frames {
  /** The frames that lead to each element found in one. */
  readonly #found = new Map<string, string[]>();
  #homeDepth?: number;

  constructor(readonly session: Session, readonly call: Call, readonly requests: () => FrameRequests | undefined) {}

  get isAway(): boolean {
    return trips.has(this.session);
  }

  noteFound(ids: string[], frames: string[]): void {
    if (frames.length > 0) { for (const id of ids) this.#found.set(id, frames); }
  }

  /** Goes to the frame of the element that the request names, or else home. */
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

  /** `frames` are the elements of the frames to enter, starting from the session's own. */
  async goTo(frames: string[]): Promise<void> {
    const { session, call } = this;
    const last = trips.get(session);
    const isOnTheWay = last?.isSure && last.entered.every((id, i) => id === frames[i]);
    if (last && !isOnTheWay) await this.#goHome(last, call);
    if (frames.length === 0) return;
    const requests = this.requests()!;
    const homeDepth = this.#homeDepth ??= await this.#depth(requests, call);
    const trip = trips.get(session) ?? { requests, homeDepth, entered: [], isSure: true };
    trips.set(session, trip);
    for (const id of frames.slice(trip.entered.length)) {
      trip.isSure = false;
      await session.send(post("frame", { id: referenceTo(id) }), { signal: call.signal });
      trip.entered.push(id);
      trip.isSure = true;
    }
  }

  /** For a switch of window, which puts the session in the top page. */
  forget(): void {
    trips.delete(this.session);
    this.#found.clear();
    this.#homeDepth = undefined;
  }

  /** At the end of a call, under a deadline of its own. */
  async restore(restoring: Call): Promise<void> {
    const { session } = this;
    const trip = trips.get(session)!;
    try {
      if (!await hasDialog(session, restoring)) return await this.#goHome(trip, restoring);
      // Any move between frames would dismiss the dialog, but a switch to the same window leaves it open.
      if (trip.homeDepth === 0) {
        const handle = await session.get("window", restoring);
        return void await session.send(post("window", { handle }), { signal: restoring.signal });
      }
    } finally {
      trips.delete(session);
    }
    trips.set(session, { ...trip, entered: [], isSure: false });
    notify(this.call, { code: "place_not_restored", isBlocked: true });
  }

  async #depth({ path }: FrameRequests, { signal }: Call): Promise<number> {
    return asArray(await this.session.send(path, { signal })).length;
  }

  async #goHome(trip: Trip, call: Call): Promise<void> {
    const send = (request: DriverRequest) => this.session.send(request, { signal: call.signal });
    trip.isSure = false;
    if (trip.homeDepth === 0) await send(post("frame", { id: null }));
    else {
      while (trip.entered.pop()) await send(post("frame/parent"));
      let depth = await this.#depth(trip.requests, call);
      for (; depth > trip.homeDepth; depth--) await send(post("frame/parent"));
      if (depth < trip.homeDepth) notify(this.call, { code: "place_not_restored", isBlocked: false });
    }
    trips.delete(this.session);
  }
}
