import { type Call, startCall } from "../core/call.ts";
import type { Clock } from "../core/clock.ts";
import { asObject, asText, type JsonObject } from "../core/json.ts";
import { secretsIn } from "../core/redact.ts";
import type { DriverSetup } from "../platform/locator_rules.ts";
import { platformOfSession } from "../platform/mod.ts";
import type { Platform } from "../platform/platform.ts";
import type { DriverRequest } from "../platform/requests.ts";
import type { View } from "../screen/refs.ts";
import { failedWith, orNothing, ServerError } from "../webdriver/errors.ts";
import type { SendOptions, Server } from "../webdriver/server.ts";
import type { ListedSession } from "./connect/discovery.ts";

/** `owned`: we created it. `borrowed`: the model attached to it. `reading`: a reading tool found it, so it is only read. */
export type Access = "owned" | "borrowed" | "reading";

export interface Timeouts {
  implicit?: number;
  command?: number;
}

const KEEP_ALIVE_MS = { least: 250, most: 20_000 };

/** A session on a server, and what we know of it between calls. */
export class Session {
  readonly id: string;
  readonly capabilities: JsonObject;
  /** Of the native context. Undefined until a source shows it, when the server gave no capabilities. */
  platform?: Platform;
  setup: DriverSetup;
  /** False once the driver has shown that it has no contexts. */
  hasContexts: boolean;
  /** On a borrowed session, the context that we use in place of its own. */
  ourContext?: string;
  /** The same for a browser's window. */
  ourWindow?: string;
  /** The handles of the windows at our last look, the oldest first. */
  windows?: string[];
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
    const settings = await this.get("appium/settings", call).catch(orNothing);
    if (settings) this.setup = { ...this.setup, settings: asObject(settings) };
  }

  /** In milliseconds; a driver may report neither. */
  async timeouts(call: Call): Promise<Timeouts> {
    const { implicit, command } = asObject(await this.get("timeouts", call).catch(orNothing));
    const requested = parseFloat(asText(this.capabilities.newCommandTimeout)) * 1000;
    return {
      implicit: typeof implicit === "number" ? implicit : undefined,
      command: typeof command === "number" ? command : Number.isFinite(requested) ? requested : undefined,
    };
  }

  /** Sends a harmless read now and then, until `minutes` have passed. Zero stops it. */
  keepAlive(clock: Clock, minutes: number, idleLimitMs?: number): void {
    const end = clock.now() + minutes * 60_000;
    const every = Math.max(KEEP_ALIVE_MS.least, Math.min(KEEP_ALIVE_MS.most, (idleLimitMs || Infinity) / 3));
    let isWaiting = false;
    const ping = async () => {
      if (clock.now() > end) return;
      this.stopKeepAlive = clock.after(every, ping);
      if (isWaiting) return;
      isWaiting = true;
      using call = startCall(clock, KEEP_ALIVE_MS.most);
      await this.get("timeouts", call).catch((error) => failedWith(error, "session_ended") && this.stopKeepAlive());
      isWaiting = false;
    };
    this.stopKeepAlive();
    if (minutes > 0) this.stopKeepAlive = clock.after(every, ping);
  }
}
