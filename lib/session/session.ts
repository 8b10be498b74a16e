import { type Call, startCall } from "../core/call.ts";
import type { Clock } from "../core/clock.ts";
import { asObject, asText, type JsonObject } from "../core/json.ts";
import { secretsIn } from "../core/redact.ts";
import type { DriverSetup } from "../platform/locator_rules.ts";
import { platformOfSession } from "../platform/mod.ts";
import type { Platform } from "../platform/platform.ts";
import type { DriverRequest, FrameRequests } from "../platform/requests.ts";
import type { View } from "../screen/refs.ts";
import { failedWith, ignoreRequestFailure, ServerError } from "../webdriver/errors.ts";
import type { SendOptions, Server } from "../webdriver/server.ts";
import type { ListedSession } from "./connect/discovery.ts";
import { History } from "./history/history.ts";

/**
 * How we came by a session, which decides what we may do to it.
 * - `owned`: we created it, so we may change and delete it.
 * - `borrowed`: it belongs to a test and the model connected to it, so we may act on the app.
 * - `reading`: it belongs to a test and a reading tool found it, so we only read.
 */
export type Access = "owned" | "borrowed" | "reading";

/** The frames that we have entered, and what is needed to return to the session's own frame. */
export interface FrameVisit {
  requests: FrameRequests;
  /** The depth of the session's own frame. The top page has depth 0. */
  homeDepth: number;
  /** The element ids of the frames that we are known to have entered. */
  entered: string[];
  /** False if a switch was sent and its reply never came, so that `entered` may be wrong. */
  isSure: boolean;
}

/** Where the session was before we switched it to another window. */
export interface HomeWindow {
  handle: string;
  /** The index of each frame on the way from the window's top page to the session's own frame. */
  frames: number[];
}

export interface Timeouts {
  implicit?: number;
  command?: number;
}

const KEEP_ALIVE_MS = { min: 250, max: 20_000 };

/** A session on a server, and what we know of it between calls. */
export class Session {
  readonly id: string;
  readonly capabilities: JsonObject;
  /** The platform of the native context. If the server gave no capabilities, it is unknown until the first read. */
  platform?: Platform;
  setup: DriverSetup;
  /** False once the driver has shown that it has no contexts. */
  hasContexts: boolean;
  /** On a borrowed session, the context that our calls use in place of the session's own. */
  ourContext?: string;
  /** On a borrowed session, the browser window that our calls use in place of the session's own. */
  ourWindow?: string;
  /** The window handles when they were last listed, oldest first. */
  windows?: string[];
  /** Set while we have the session in another frame. It outlasts a call only if a dialog blocks the way back. */
  frameVisit?: FrameVisit;
  /**
   * Set while we have the session in another window. It outlasts a call only if a dialog is open in our window, because
   * a request to the session's own window could then hang.
   */
  homeWindow?: HomeWindow;
  readonly history: History = new History();
  lastView?: View;
  stopKeepAlive: () => void = () => {};

  constructor(readonly server: Server, { id, capabilities }: ListedSession, public access: Access) {
    this.id = id;
    this.capabilities = capabilities;
    this.platform = Object.keys(capabilities).length > 0 ? platformOfSession(capabilities) : undefined;
    this.hasContexts = this.platform?.quirks.contexts ?? !this.platform;
    const { appPackage } = capabilities;
    this.setup = { appPackage: typeof appPackage === "string" ? appPackage : undefined, settings: {} };
    for (const secret of secretsIn(capabilities)) server.secrets.add(secret);
  }

  async send({ method, path, body }: DriverRequest, options: SendOptions): Promise<unknown> {
    try {
      return await this.server.send(method, `session/${encodeURIComponent(this.id)}/${path}`, { ...options, body });
    } catch (error) {
      if (!failedWith(error, "invalid session id")) throw error;
      throw new ServerError({ code: "session_ended", id: this.id });
    }
  }

  get(path: string, { signal }: Call): Promise<unknown> {
    return this.send({ method: "GET", path }, { signal });
  }

  async refreshSettings(call: Call): Promise<void> {
    if (this.platform && !this.platform.quirks.treeSettings) return;
    const settings = await this.get("appium/settings", call).catch(ignoreRequestFailure);
    if (settings) this.setup = { ...this.setup, settings: asObject(settings) };
  }

  /** The session's timeouts in milliseconds. A driver may report neither of them. */
  async timeouts(call: Call): Promise<Timeouts> {
    const { implicit, command } = asObject(await this.get("timeouts", call).catch(ignoreRequestFailure));
    const requested = parseFloat(asText(this.capabilities.newCommandTimeout)) * 1000;
    return {
      implicit: typeof implicit === "number" ? implicit : undefined,
      command: typeof command === "number" ? command : Number.isFinite(requested) ? requested : undefined,
    };
  }

  /** Keeps the session from timing out for `minutes`, by sending a harmless request at intervals. Zero turns it off. */
  keepAlive(clock: Clock, minutes: number, idleLimitMs?: number): void {
    const end = clock.now() + minutes * 60_000;
    const every = Math.max(KEEP_ALIVE_MS.min, Math.min(KEEP_ALIVE_MS.max, (idleLimitMs || Infinity) / 3));
    let isWaiting = false;
    const ping = async () => {
      if (clock.now() > end) return;
      this.stopKeepAlive = clock.after(every, ping);
      if (isWaiting) return;
      isWaiting = true;
      using call = startCall(clock, KEEP_ALIVE_MS.max);
      await this.get("timeouts", call).catch((error) => failedWith(error, "session_ended") && this.stopKeepAlive());
      isWaiting = false;
    };
    this.stopKeepAlive();
    if (minutes > 0) this.stopKeepAlive = clock.after(every, ping);
  }
}
