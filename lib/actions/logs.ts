import { asObject, asText } from "../core/json.ts";
import type { AppErrors, LogEntry } from "../platform/logs.ts";
import { post } from "../platform/requests.ts";
import type { Device } from "../session/device.ts";
import { isRequestFailure, ServerError } from "../webdriver/errors.ts";
import { appIdOf } from "./foreground.ts";
import { redacted } from "./redacted.ts";
import { ActionError } from "./results.ts";

export interface Logged extends AppErrors {
  /** Errors older than those given. */
  omitted: number;
  /** The logs that the driver did not give, when it gave another. */
  unread: string[];
}

const MOST = { crashLines: 30, errors: 50 };

async function drain(device: Device, type: string): Promise<LogEntry[]> {
  const entries = await device.send(post("se/log", { type }));
  if (!Array.isArray(entries)) throw new ServerError({ code: "reply_lacks", what: "log" });
  return entries.map(asObject).map(({ level, message }) => ({ level: asText(level), message: asText(message) }));
}

/** The driver gives each entry once, so a borrowed session's test would never see what we read. */
export async function readLogs(device: Device, force = false): Promise<Logged> {
  const { session } = device;
  await device.currentContext();
  const { name, requests: { logs } } = device.platform;
  if (typeof logs === "string") {
    throw new ActionError({ code: "unsupported", platform: name, action: "log", instead: logs });
  }
  if (session.access !== "owned" && !force) throw new ActionError({ code: "log_is_borrowed" });
  const unread: string[] = [];
  const entries: LogEntry[][] = [];
  for (const type of logs.types) {
    // One log's failure must not lose another that is already drained.
    entries.push(
      await drain(device, type).catch((error) => {
        if (!isRequestFailure(error) || unread.push(type) === logs.types.length) throw error;
        return [];
      }),
    );
  }
  const app = { id: appIdOf(device), elements: session.lastView?.screen.elements ?? [] };
  const { crash, errors, isMixed } = logs.sift(entries, app);
  const safe = (lines: string[]) => lines.map((line) => redacted(device, line));
  return {
    crash: safe(crash.slice(0, MOST.crashLines)),
    errors: safe(errors.slice(-MOST.errors)),
    omitted: Math.max(0, errors.length - MOST.errors),
    isMixed,
    unread,
  };
}
