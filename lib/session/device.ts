import { Buffer } from "node:buffer";
import { type Call, startCall } from "../core/call.ts";
import type { UiElement } from "../core/element.ts";
import type { Point } from "../core/geometry.ts";
import { asArray, asObject } from "../core/json.ts";
import { LIMITS } from "../core/limits.ts";
import type { Passwords } from "../core/passwords.ts";
import { isWebContext, platformOfContext, platformOfSession } from "../platform/mod.ts";
import type { Platform } from "../platform/platform.ts";
import { type DriverRequest, post } from "../platform/requests.ts";
import { parseScreen } from "../screen/parse.ts";
import type { OurAction, RefRegistry, View } from "../screen/refs.ts";
import { isUnread, type Screen } from "../screen/screen.ts";
import { noteAlert } from "../screen/system_alert.ts";
import {
  driverMessage,
  failedWith,
  ignoreRequestFailure,
  isRequestFailure,
  isUnsupported,
  ServerError,
} from "../webdriver/errors.ts";
import { readWithFrames } from "./frame_source.ts";
import { Frames } from "./frames.ts";
import type { Attempt } from "./history/attempt.ts";
import { notify, SessionError } from "./problems.ts";
import type { Session } from "./session.ts";
import { Windows } from "./windows.ts";

/** What the reading tools get their screen from: a live session or a saved screen. */
export interface Surface {
  read(): Promise<View>;
  /** PNG or JPEG bytes. */
  screenshot(): Promise<Uint8Array>;
  /** Absent for a saved screen. */
  device?: Device;
}

/** The time allowed for putting a session back in its own context, window or frame. */
const RESTORE_MS = 4000;
// JSON escaping and base64 make a reply larger than what it carries.
const SOURCE_LIMIT = { bytes: LIMITS.sourceBytes * 1.25, problem: { code: "source_too_large" } };
const IMAGE_LIMIT = { bytes: LIMITS.imageBytes * 1.4, problem: { code: "screenshot_too_large" } };

/**
 * A live session during one tool call. Reading through it never changes the screen, and the session is left in the
 * context, window and frame where it was.
 */
export class Device implements Surface {
  readonly device: Device = this;
  /** The session's context at the last read. */
  context?: string;
  /** The latest action that this call has sent the app. */
  lastAction?: OurAction;
  /** The actions that the driver has accepted during this call, in order. */
  readonly acceptedRequests: { request: DriverRequest; attempt: Attempt }[] = [];
  /** The duration of the last action, or of the read before it. A long one suggests that the screen is never idle. */
  lastTimedRequestMs = 0;
  readonly frames: Frames;
  readonly windows: Windows;
  /** For each element id that the driver returned during this call, the element and its screen. */
  readonly found: Map<string, [UiElement, Screen]> = new Map();

  constructor(
    readonly session: Session,
    readonly call: Call,
    readonly refs: RefRegistry,
    readonly passwords: Passwords,
  ) {
    // The driver's error messages may quote the content of a field.
    for (const password of passwords) session.server.secrets.add(password);
    this.frames = new Frames(session, call, () => this.platform.requests.frames);
    this.windows = new Windows(session, call, this.frames);
  }

  /** The platform of the context last seen. */
  get platform(): Platform {
    return platformOfContext(this.context, this.session.platform ?? platformOfSession({}));
  }

  /**
   * Sends a request. If it names an element, it is sent in that element's frame; otherwise in the session's own frame.
   */
  async send(request: DriverRequest, sensitive?: string): Promise<unknown> {
    await this.frames.goToSend(request);
    return await this.session.send(request, { signal: this.call.signal, sensitive });
  }

  get(path: string): Promise<unknown> {
    return this.send({ method: "GET", path });
  }

  /** The context is requested before every read, because the session's test may switch it at any time. */
  async currentContext(): Promise<string | undefined> {
    if (!this.session.hasContexts) return undefined;
    const name = await this.get("context").catch((error) => {
      if (isUnsupported(error)) this.session.hasContexts = false;
      return ignoreRequestFailure(error);
    });
    this.context = typeof name === "string" ? name : undefined;
    return this.context;
  }

  async contexts(): Promise<string[]> {
    if (!this.session.hasContexts) return [];
    const listed = asArray(await this.get("contexts").catch(ignoreRequestFailure));
    return listed.map((entry) => asObject(entry).id ?? entry).filter((name) => typeof name === "string");
  }

  /** The text of the open alert, if there is one. Asking does not close the alert. */
  async alertText(): Promise<string | undefined> {
    if (this.session.platform && !this.platform.quirks.alerts) return undefined;
    const text = await this.get("alert/text").catch(ignoreRequestFailure);
    return typeof text === "string" ? this.passwords.mask(text) : undefined;
  }

  /**
   * The page source. For a web page it includes live state, such as the content of fields, unless `plain` is set. With
   * `entersFrames`, the session is briefly switched into each frame that a script cannot read from outside.
   */
  async source(plain = false, entersFrames = false): Promise<string> {
    const context = await this.currentContext();
    const { requests: { fullSource }, quirks } = this.platform;
    const mayBeWeb = context === undefined && (this.session.hasContexts || !this.session.platform);
    const dialog = quirks.readingDismissesDialogs || mayBeWeb ? await this.alertText() : undefined;
    // Reading the page would dismiss the dialog.
    if (dialog !== undefined) throw new SessionError({ code: "dialog_open", text: dialog });
    const options = { signal: this.call.signal, limit: SOURCE_LIMIT };
    await this.frames.goTo([]);
    const read = () => this.session.send(fullSource!, options).catch(ignoreRequestFailure);
    const live = fullSource && !plain ? await readWithFrames(read, entersFrames ? this.frames : undefined) : undefined;
    if (live?.startsWith("<")) return live;
    const source = await this.session.send({ method: "GET", path: "source" }, options).catch((error) => {
      if (this.platform.requests.frames && failedWith(error, "no such window")) {
        throw new SessionError({ code: "window_closed" });
      }
      throw quirks.crashMessage?.test(driverMessage(error)) ? new SessionError({ code: "app_crashed" }) : error;
    });
    if (fullSource && !plain) notify(this.call, { code: "script_refused" });
    if (typeof source !== "string") throw new ServerError({ code: "reply_lacks", what: "page source" });
    return source;
  }

  async screen(plain = false): Promise<Screen> {
    const { session } = this;
    // Do not enter frames on a session that is attached only for reading: its test may be running.
    const mayMove = session.access !== "reading";
    const source = await this.source(plain, mayMove);
    const screen = parseScreen(source, {
      platform: session.platform && this.platform,
      setup: session.setup,
      passwords: this.passwords,
    });
    const lacksFrames = !mayMove && !plain && screen.elements.some((each) => each.visible && isUnread(each));
    if (lacksFrames && this.platform.requests.frames) notify(this.call, { code: "frames_not_entered" });
    if (!isWebContext(this.context)) session.platform ??= screen.platform;
    const alert = screen.platform.quirks.hidesSystemAlerts ? await this.alertText() : undefined;
    if (alert !== undefined) noteAlert(screen, alert);
    return screen;
  }

  async read(): Promise<View> {
    const from = this.call.clock.now();
    const screen = await this.screen();
    const view = this.refs.view(screen, { from, to: this.call.clock.now() }, this.lastAction);
    this.session.lastView = view;
    return view;
  }

  /** Converts a point or rectangle from the page source's coordinates to those of the driver's gestures. */
  async forGesture<T extends Point>(place: T): Promise<T> {
    if (!this.platform.requests.usesDesktopPoints) return place;
    const { x, y } = asObject(await this.get("window/rect"));
    if (typeof x !== "number" || typeof y !== "number") {
      throw new ServerError({ code: "reply_lacks", what: "rectangle" });
    }
    return { ...place, x: Math.round(place.x + x), y: Math.round(place.y + y) };
  }

  /** Runs `work` in the window that we chose, then puts the session back in its own window and frame. */
  async #inOurWindow<T>(work: () => Promise<T>): Promise<T> {
    try {
      await this.windows.goToOurs();
      return await work();
    } finally {
      if (this.frames.isAway || this.windows.isAway) {
        using restoring = startCall(this.call.clock, RESTORE_MS);
        await (this.windows.isAway ? this.windows : this.frames).restore(restoring).catch(() => {
          notify(this.call, { code: "place_not_restored", isBlocked: false });
        });
      }
    }
  }

  /** Runs `work` in the context that we chose on a borrowed session, then switches the session back to its own. */
  async inOurContext<T>(work: () => Promise<T>): Promise<T> {
    const { session, call } = this;
    const ours = session.ourContext;
    const theirs = ours === undefined ? undefined : await this.currentContext();
    if (ours === undefined || theirs === undefined || theirs === ours) return await this.#inOurWindow(work);
    notify(call, { code: "context_borrowed", ours, theirs });
    try {
      await this.send(post("context", { name: ours })).catch((error) => {
        // The web view has closed. Forget it, or every later call would fail too.
        if (isRequestFailure(error)) session.ourContext = undefined;
        throw error;
      });
      return await this.#inOurWindow(work);
    } finally {
      // This request has its own deadline, so that it is sent even if the call was cancelled.
      using restoring = startCall(call.clock, RESTORE_MS);
      await session.send(post("context", { name: theirs }), { signal: restoring.signal }).catch(() => {
        notify(call, { code: "context_not_restored", theirs });
      });
    }
  }

  /** Call this after `read`, which throws if a dialog is open. A screenshot would dismiss the dialog. */
  async screenshot(): Promise<Uint8Array> {
    const options = { signal: this.call.signal, limit: IMAGE_LIMIT };
    const encoded = await this.session.send({ method: "GET", path: "screenshot" }, options).catch((error) => {
      if (!isRequestFailure(error) || (error.problem.code === "not_a_reply" && !isUnsupported(error))) throw error;
      const hint = /secure|unable to capture/i.test(driverMessage(error)) ? this.platform.hints.capture : undefined;
      throw new SessionError({ code: "capture_refused", cause: error.problem, hint });
    });
    if (typeof encoded !== "string") throw new ServerError({ code: "reply_lacks", what: "screenshot" });
    return Buffer.from(encoded, "base64");
  }
}
