import { asObject, asText } from "../core/json.ts";
import type { AppErrors, DeviceTime, LogEntry } from "../platform/logs.ts";
import { execute, post } from "../platform/requests.ts";
import type { Device } from "../session/device.ts";
import { ignoreRequestFailure, isRequestFailure, ServerError } from "../webdriver/errors.ts";
import { appIdOf } from "./foreground.ts";
import { redactDeviceText } from "./redact.ts";
import { ActionError } from "./results.ts";

export interface LogsResult extends AppErrors {
  /** How many older errors were left out. */
  omitted: number;
  /** The log types that the driver refused. If it refuses all of them, `readLogs` throws. */
  unread: string[];
}

const MAX_CRASH_LINES = 30;
const MAX_ERRORS = 50;
const MAX_OLD_ERRORS = 5;

async function drain(device: Device, type: string): Promise<LogEntry[]> {
  const entries = await device.send(post("se/log", { type }));
  if (!Array.isArray(entries)) throw new ServerError({ code: "reply_lacks", what: "log" });
  return entries.map(asObject).map(({ level, message, timestamp }) => ({
    level: asText(level),
    message: asText(message),
    timestamp: typeof timestamp === "number" ? timestamp : undefined,
  }));
}

/** The driver answers with a text such as `2027-01-15T13:45:00+01:00`. */
async function readDeviceTime(device: Device): Promise<DeviceTime | undefined> {
  const reply = await device.send(execute("mobile: getDeviceTime", {})).catch(ignoreRequestFailure);
  const [local] = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/.exec(asText(reply)) ?? [];
  return local === undefined ? undefined : { local, askedAt: device.call.clock.date() };
}

/**
 * Reads the app's errors. The driver returns each log entry only once, so the test that owns a borrowed session would
 * never see the entries that we read. A borrowed session therefore needs `force`.
 */
export async function readLogs(device: Device, force = false): Promise<LogsResult> {
  const { session } = device;
  await device.currentContext();
  const { name, requests: { logs } } = device.platform;
  if (typeof logs === "string") {
    throw new ActionError({ code: "unsupported", platform: name, action: "log", instead: logs });
  }
  if (session.access !== "owned" && !force) throw new ActionError({ code: "log_is_borrowed" });
  const deviceTime = logs.replaysOldLines ? await readDeviceTime(device) : undefined;
  const unread: string[] = [];
  const entries: LogEntry[][] = [];
  for (const type of logs.types) {
    // If one log type fails, keep the entries already read from the others: they cannot be read again.
    entries.push(
      await drain(device, type).catch((error) => {
        if (!isRequestFailure(error)) throw error;
        unread.push(type);
        if (unread.length === logs.types.length) throw error;
        return [];
      }),
    );
  }
  const app = { id: appIdOf(device), elements: session.lastView?.screen.elements ?? [] };
  const { crash, errors, oldErrors = [], ...facts } = logs.sift(entries, app, deviceTime);
  const safe = (lines: string[]) => lines.map((line) => redactDeviceText(device, line));
  return {
    ...facts,
    oldErrors: safe(oldErrors.slice(-MAX_OLD_ERRORS)),
    crash: safe(crash.slice(0, MAX_CRASH_LINES)),
    errors: safe(errors.slice(-MAX_ERRORS)),
    omitted: Math.max(0, errors.length - MAX_ERRORS) + Math.max(0, oldErrors.length - MAX_OLD_ERRORS),
    unread,
  };
}
