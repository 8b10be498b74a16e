import type { LogsResult } from "../../../actions/logs.ts";
import { indent, oneLine, plural } from "../../../core/text.ts";
import type { Reply } from "../wording.ts";

const LINE_CHARS = 400;

/** The lines are indented, so that a line from the log cannot be mistaken for a line of the reply. */
function section(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : [title, ...lines.map((line) => indent(oneLine(line, LINE_CHARS)))];
}

export function logsReply(logs: LogsResult): Reply {
  const { crash, crashTime, isCrashOld, errors, oldErrors = [], omitted, isMixed, unread } = logs;
  const when = crashTime ? ` at ${oneLine(crashTime, 40)} (device time)` : "";
  const lines = [
    ...isCrashOld ? [] : section(`Crash${when}:`, crash),
    ...section(`Errors (${errors.length}), oldest first:`, errors),
    ...isCrashOld ? section(`Older than this session, a crash${when}:`, crash) : [],
    ...section(`Older than this session, errors (${oldErrors.length}):`, oldErrors),
  ];
  return {
    head: [
      ...omitted > 0 ? [`Cut: ${plural(omitted, "older error")} left out; the device's own log has them.`] : [],
      ...unread.map((type) => `The driver did not give its ${type}.`),
      ...isMixed && lines.length > 0
        ? ["The log does not say which process is the app, so some lines may come from other apps."]
        : [],
    ],
    lines: lines.length > 0 ? lines : ["No errors since the log was last read."],
    next: "the driver gives each line once, so another call shows only newer ones",
  };
}
