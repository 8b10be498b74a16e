import { escapeInvisible, plural } from "../../../core/text.ts";
import type { LogProblem, OtherFile } from "../../../recorder/log/problems.ts";
import type { Message, Wordings } from "../wording.ts";

const GIVE_SERVER_LOG = "give the file that the server writes with appium --log FILE, or its console output";

const OTHER_FILES: Record<OtherFile, Message> = {
  empty: ["it is empty", GIVE_SERVER_LOG],
  binary: ["it is not text", "unpack it if it is an archive, or save it as UTF-8"],
  client_log: ["it is the log of the test's client", GIVE_SERVER_LOG],
  trace: ["it is a file of a record folder", "give that folder to report, without --log"],
  text: ['it has no line such as "[HTTP] --> POST /session"', GIVE_SERVER_LOG],
};

export const LOG_PROBLEMS: Wordings<LogProblem, Message> = {
  not_an_appium_log: ({ path, what }) => [
    `${escapeInvisible(path)} is not an Appium server log: ${OTHER_FILES[what][0]}`,
    OTHER_FILES[what][1],
  ],
  log_has_no_sessions: ({ path }) => [
    `There is no answered request of a session in ${escapeInvisible(path)}`,
    "check that the tests reached this server, and that its --log-level is info or debug",
  ],
  log_has_no_screens: [
    "A server log has no screens, so the report cannot say why an element was not found, or repair a locator",
    "record the tests with mcp-appium run, or set the capability printPageSourceOnFindFailure",
  ],
  log_has_no_times: ({ path }) => [
    `${escapeInvisible(path)} has no timestamps, so the pauses between commands are not known and not counted`,
    "start Appium with --log-timestamp, or with --log FILE",
  ],
  log_has_no_results: ({ path }) => [
    `${escapeInvisible(path)} has no debug lines, so most errors' messages, the texts that were read, ` +
    "and the element of each action are not known",
    "start Appium with --log-level debug",
  ],
  log_starts_late: ({ path }) => [
    `${
      escapeInvisible(path)
    } lacks the start of a session, so that session's app, device and first steps are not known`,
    "give the whole log, if you have it",
  ],
  log_ends_early: ({ path, count }) => [
    `${escapeInvisible(path)} has no reply to ${plural(count, "request")}, which the report leaves out`,
    "the log may be cut short, or the server was stopped or hung",
  ],
  log_too_long: ({ path, limit }) => [
    `Only the first ${limit.toLocaleString("en")} commands of ${escapeInvisible(path)} were read`,
    "split the log, and report on each part",
  ],
};
