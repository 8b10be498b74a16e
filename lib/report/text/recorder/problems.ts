import { escapeInvisible, firstOf, oneLine, plural, quoteShort } from "../../../core/text.ts";
import type { NotJUnit, RecorderProblem } from "../../../recorder/problems.ts";
import { RECORD_FORMAT } from "../../../recorder/trace/events.ts";
import type { Message, Wordings } from "../wording.ts";

const OTHER_PORT = "give the recorder another port";
const RUN_AGAIN = "run the test again";

const GIVE_REPORT =
  "name the file from pytest --junit-xml, robot --xunit, Surefire, Gradle or WebdriverIO's junit reporter";
const GIVE_DOTNET_REPORT = "name the file from dotnet test --logger junit, which needs the package JunitXml.TestLogger";

/** Why a file is not a JUnit report, and what to do about it. */
const NOT_JUNIT: Record<NotJUnit, [string, string]> = {
  no_tests: ["it holds no <testsuite> or <testcase>", GIVE_REPORT],
  cut_short: ["it ends before its closing tags", "check that the test runner finished writing it"],
  encoding: ["it is UTF-16 with no byte order mark", "save it as UTF-8"],
  unknown_encoding: ["it is not UTF-8, and the encoding that it declares is not known", "save it as UTF-8"],
  robot_output: [
    "it is Robot Framework's own output.xml",
    "name the file from robot --xunit junit.xml, or make one with rebot --xunit junit.xml output.xml",
  ],
  testng_results: [
    "it is TestNG's own testng-results.xml",
    "name its folder, or the files junitreports/TEST-*.xml beside it",
  ],
  trx: ["it is a TRX file", GIVE_DOTNET_REPORT],
  nunit: ["it is in NUnit's own format", GIVE_DOTNET_REPORT],
};

const cannotWriteTo = (folder: string) => `Nothing can be written to the record folder ${escapeInvisible(folder)}`;

export const RECORDER_PROBLEMS: Wordings<RecorderProblem, Message> = {
  port_taken: ({ port }) => [
    `Not recording: port ${port} is taken, perhaps by another mcp-appium`,
    `stop the program that holds it, or ${OTHER_PORT}`,
  ],
  cannot_listen: ({ port, detail, isPermitted }) => [
    `Not recording: cannot listen on port ${port} (${oneLine(detail, 200)})`,
    isPermitted ? `${OTHER_PORT}, above 1023` : `start with --allow-net=127.0.0.1:${port}`,
  ],
  forwards_to_itself: ({ port, address }) => [
    `Not recording: port ${port} is also that of ${address}, so the recorder would forward to itself`,
    `keep --url (MCP_APPIUM_URL) on the Appium server, and ${OTHER_PORT}`,
  ],
  bidi_session: [
    "A session has BiDi turned on, and commands that are sent over BiDi are not recorded",
    "to record WebdriverIO's finds, set the capability 'wdio:enforceWebDriverClassic': true",
  ],
  server_unreachable: ({ address, detail }) => [
    `A test cannot reach ${address} (${oneLine(detail, 200)}), and sees a dropped connection`,
    "start the WebDriver server, or correct its URL in the tests",
  ],
  source_not_kept: ["The page source is too large to keep", RUN_AGAIN],
  screenshot_not_kept: ["The screenshot is too large to keep", RUN_AGAIN],
  screenshot_withheld: ["The screenshot showed a secret that could not be painted over", "look at the page source"],
  recorder_stopped: ["The recorder stopped first", RUN_AGAIN],
  id_reused: ["A new session was given the same id", RUN_AGAIN],
  session_gone: ["The session had ended", RUN_AGAIN],
  no_room: ["The screen was dropped for lack of space", RUN_AGAIN],
  too_many_sessions: ({ limit }) => [`More than ${limit} sessions were open`, RUN_AGAIN],
  not_written: ["The screen could not be written to the record folder", RUN_AGAIN],
  session_went_on: ["The session went on to other tests, and an assertion sends nothing to the server", RUN_AGAIN],
  test_had_no_session: ["The test had no session", RUN_AGAIN],
  absent_before: ["A passing test has also done without this element, so the screen was not captured", RUN_AGAIN],
  not_captured: ["The recorder stopped first, or did not hold the test's next request", RUN_AGAIN],
  not_in_time: ["The server did not answer in time, so the recorder let the test continue", RUN_AGAIN],
  source_slow: ({ ms }) => [
    `The page source took ${Math.round(ms / 1000)} s, so that session's screens are read only at its end`,
    "on Android, lower the setting waitForIdleTimeout; on iOS, snapshotMaxDepth",
  ],

  damaged_file: ({ path }) => [
    `${escapeInvisible(path)} is damaged or missing`,
    "download the folder again, or delete that file and run the tests again",
  ],
  damaged_lines: ({ path, first, count }) => [
    `Line ${first} of ${escapeInvisible(path)}${count > 1 ? ` and ${count - 1} more are` : " is"} damaged`,
    "the other lines were read; a recorder that is killed may leave half a line at the end",
  ],
  newer_format: ({ path, format }) => [
    `${escapeInvisible(path)} is of format ${format}, and this release reads formats up to ${RECORD_FORMAT}`,
    "update mcp-appium",
  ],
  not_a_record_folder: ({ folder }) => [
    `${escapeInvisible(folder)} is a file`,
    "name the folder that was given to --record, unpacked if it came as an archive",
  ],
  no_runs: ({ folder }) => [
    `There is no run in ${escapeInvisible(folder)}`,
    "name the folder that was given to --record",
  ],
  no_sessions: [
    "No session came through the recorder in this build",
    "check that the tests ran, and that they use the recorder's port",
  ],
  folders_not_in_build: ({ folders }) => [
    `No run in ${folders.map(escapeInvisible).join(", ")} belongs to this build, so no failure from there is listed`,
    "if those are shards of this build, record all shards with the same --build ID; or else report on each folder alone",
  ],
  runs_removed: ({ folder, count, limit }) => [
    `Removed the oldest ${plural(count, "run")} from ${escapeInvisible(folder)}, to keep its runs within ${
      limit >> 20
    } MB`,
    "copy a run elsewhere if you want to keep it; baselines and saved screens are never removed for space",
  ],
  unknown_build: ({ id, ids }) => [
    `There is no build ${quoteShort(id)}`,
    ids.length > 0
      ? `choose one of: ${firstOf(ids.map((each) => oneLine(each, 80)), 10).join(", ")}`
      : "leave out --build, since no run was recorded with one",
  ],
  write_not_permitted: ({ folder }) => [
    `${cannotWriteTo(folder)}: Deno does not permit it`,
    `start with --allow-read=${escapeInvisible(folder)} --allow-write=${escapeInvisible(folder)}`,
  ],
  disk_full: (
    { folder },
  ) => [`${cannotWriteTo(folder)}: the disk is full`, "make room, or give --record another folder"],
  cannot_write: ({ folder, detail }) => [
    `${cannotWriteTo(folder)}: ${oneLine(detail, 200)}`,
    "give --record a folder that you can write to",
  ],
  folder_full: ({ folder, limit }) => [
    `This run has filled the ${limit >> 20} MB of ${escapeInvisible(folder)}, so further screens are not all kept`,
    "split the suite into shorter runs",
  ],
  unknown_run: ({ id, ids }) => [
    `There is no run ${quoteShort(id)}`,
    ids.length > 0 ? `choose one of: ${firstOf(ids, 10).join(", ")}` : "check the folder, which holds none",
  ],
  bad_screen_name: ({ name }) => [
    `${quoteShort(name)} cannot name a saved screen`,
    "use up to 80 letters, digits, spaces, dots, dashes and underscores, starting with a letter or digit",
  ],
  not_junit: (
    { path, why },
  ) => [`${escapeInvisible(path)} is not a JUnit report: ${NOT_JUNIT[why][0]}`, NOT_JUNIT[why][1]],
  results_of_other_run: ({ path, count }) => [
    `The results in ${escapeInvisible(path)}${count > 1 ? ` and ${plural(count - 1, "other file")}` : ""} ` +
    "are older or newer than this run, so none of them is tied to its commands",
    "name the JUnit reports of this run, or choose their run with --run",
  ],
};
