// The device logs for a crash of the shop app, mixed with lines from other processes.
import { APP_ID } from "../app/shop.ts";

const entries = (lines) => lines.map((message) => ({ timestamp: 0, level: "ALL", message }));
const logcatLine = (pid, level, tag, text) => `03-04 10:15:02.120  ${pid}  ${pid} ${level} ${tag}: ${text}`;

/** Returns whether the app has crashed since this log was last read. A real driver also returns each line only once. */
function takeNewCrash({ state }, type) {
  const isNew = (state.crashes ?? 0) > (state.logged?.[type] ?? 0);
  state.logged = { ...state.logged, [type]: state.crashes ?? 0 };
  return isNew;
}

export function logcat(app) {
  const fatal = [
    "FATAL EXCEPTION: main",
    `Process: ${APP_ID}, PID: 4107`,
    "java.lang.IllegalStateException: No report to send",
    ...Array.from({ length: 12 }, (_, n) => `\tat ${APP_ID}.Workshop.step${n}(Workshop.kt:${n + 10})`),
  ];
  const lines = [
    logcatLine(530, "I", "ActivityManager", `Start proc 4107:${APP_ID}/u0a190 for top-activity`),
    logcatLine(811, "E", "WifiHAL", "No interface"),
    logcatLine(4107, "D", "Shop", "Opening the workshop"),
    logcatLine(4107, "E", "Shop", "Upload refused"),
    ...fatal.map((text) => logcatLine(4107, "E", "AndroidRuntime", text)),
  ];
  return entries(takeNewCrash(app, "logcat") ? lines : []);
}

export function syslog(app) {
  const lines = [
    "2025-03-04 10:15:01.900 E  wifid[811:1f2] No interface",
    "2025-03-04 10:15:02.000 Df Shop[4107:9c41] Opening the workshop",
    "2025-03-04 10:15:02.100 E  Shop[4107:9c41] Upload refused",
    "2025-03-04 10:15:02.120 Df Shop[4107:9c41] Shop/Workshop.swift:10: Fatal error: No report to send",
  ];
  return entries(takeNewCrash(app, "syslog") ? lines : []);
}

export function crashlog(app) {
  const header = { app_name: "Shop", bundleID: APP_ID, bug_type: "309" };
  const body = { pid: 4107, exception: { type: "EXC_BREAKPOINT", signal: "SIGTRAP" } };
  return entries(takeNewCrash(app, "crashlog") ? [`${JSON.stringify(header)}\n${JSON.stringify(body, null, 2)}`] : []);
}
