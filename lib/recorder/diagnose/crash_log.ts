// Reads the reason for a crash from the device's log.
//
// A driver returns each log entry only once, so whatever the recorder reads is lost to the test. The log is therefore
// read only just before the session quits, and only if the screen of a failure has shown signs of a crash.
import { startCall } from "../../core/call.ts";
import type { Clock } from "../../core/clock.ts";
import type { Coded } from "../../core/errors.ts";
import { asObject, asText } from "../../core/json.ts";
import { redactSecrets } from "../../core/redact.ts";
import { headOf } from "../../core/text.ts";
import { findObstacles } from "../../locator/diagnose/obstacles.ts";
import type { LogEntry } from "../../platform/logs.ts";
import { post } from "../../platform/requests.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Session } from "../../session/session.ts";
import { readScreenWords } from "./screen_words.ts";

/** The longest that the test's request to quit is delayed. */
const READ_MS = 10_000;
const MAX_LINES = 12;
const MAX_LINE_CHARS = 400;
/** The lines of a crash that name its process or thread, or are a part of its stack trace. */
const NOT_A_REASON = /^(FATAL EXCEPTION|Process: |pid: |PID: |uid: |ANR in )|^\s*(at |#\d+ pc |\.\.\. \d+ more)/;

/** Android shows no dialog for an app's first crash, so the home screen in place of the app is a sign too. */
export function mayShowCrash(screen: Screen | Coded): boolean {
  if ("code" in screen) return screen.code === "app_crashed";
  const { crashDialog } = readScreenWords(screen);
  return crashDialog ? !crashDialog.isOfDevice : isAppGone(screen);
}

/** True when a full screen of the system, such as the home screen, shows in place of the app. */
export function isAppGone(screen: Screen): boolean {
  const [obstacle] = findObstacles([], screen);
  return obstacle?.kind === "other_app" && obstacle.title === undefined &&
    screen.platform.isSystemApp?.(obstacle.front) === true;
}

/** Returns the line of a crash's log that says why the app crashed. The innermost exception says the most. */
export function findCrashReason(lines: string[] = []): string | undefined {
  return lines.findLast((line) => /^(Caused by|Abort message): /.test(line))?.replace("Caused by: ", "") ??
    lines.find((line) => !NOT_A_REASON.test(line)) ?? lines[0];
}

export interface CrashLogOptions {
  clock: Clock;
  stop: AbortSignal;
  /** Masks what the test has typed, and the session's credentials. */
  mask(line: string): string;
}

/** Returns the masked lines of the app's last crash in this session, or none. It never throws. */
export async function readCrashLog(session: Session, { clock, stop, mask }: CrashLogOptions): Promise<string[]> {
  const logs = session.platform?.requests.logs;
  const id = session.setup.appPackage ?? asText(session.capabilities.bundleId);
  // Without the app's id, another process's crash could be taken for the app's.
  if (typeof logs !== "object" || !id) return [];
  using call = startCall(clock, READ_MS, stop);
  const entries: LogEntry[][] = [];
  for (const type of logs.types) {
    const reply = await session.send(post("se/log", { type }), { signal: call.signal }).catch(() => []);
    entries.push(
      (Array.isArray(reply) ? reply : []).map(asObject).map(({ level, message, timestamp }) => ({
        level: asText(level),
        message: asText(message),
        timestamp: typeof timestamp === "number" ? timestamp : undefined,
      })),
    );
  }
  const { crash, isCrashOld } = logs.sift(entries, { id, elements: [] });
  return isCrashOld ? [] : crash.slice(0, MAX_LINES).map((line) => headOf(redactSecrets(mask(line)), MAX_LINE_CHARS));
}
