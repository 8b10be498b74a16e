import { LIMITS } from "../../../core/limits.ts";
import { oneLine, quoteShort } from "../../../core/text.ts";
import { printLocator } from "../../../locator/syntax/target.ts";
import type { SessionProblem } from "../../../session/problems.ts";
import type { Message, Wordings } from "../wording.ts";
import { hintLines } from "./hints.ts";
import { DISCOVERY_FLAG, listingLines, originLine, sessionText } from "./session.ts";

const CONNECT = "call connect_to_session first; if a test is running there, it should be paused";
const CHANGING = "the screen is probably changing; call get_page_source and try again";

export const SESSION_PROBLEMS: Wordings<SessionProblem, Message> = {
  foreign_url: ({ origin }) => [
    `The url argument may name only a loopback address or the configured server, not ${origin}`,
    "ask the user to set MCP_APPIUM_URL in the client's entry for this server",
  ],
  not_a_server: ({ address, otherAddress }) => [
    `The server at ${address} is not a WebDriver server, and neither is ${otherAddress}`,
    "set --url (MCP_APPIUM_URL) to the Appium server's address and base path",
  ],
  unknown_session: ({ id, address }) => [
    `There is no session ${oneLine(id, 100)} at ${address}: it has ended, or the id is wrong`,
    "call connect_to_session with no argument to look for running ones",
  ],
  several_sessions: ({ address, sessions }) => [
    [`${sessions.length} sessions are running at ${address}, newest first:`, ...listingLines(sessions)].join("\n"),
    "ask the user which one is meant, and call connect_to_session with its session_id",
  ],
  no_session: ({ address, mayCreate }) => [
    `No session is running at ${address}`,
    `ask the user to run the test and pause it${
      mayCreate ? ", or call connect_to_session with create: true to start one" : ""
    }`,
  ],
  listing_refused: ({ address }) => [
    `The listing of sessions is refused at ${address}, so a test may be running unseen`,
    `restart Appium 3 with ${DISCOVERY_FLAG}, or call connect_to_session with the session_id from the test or the Appium log`,
  ],

  read_only: ["No session is created in read-only mode", "attach to a running test instead"],
  device_busy({ address, sessions, isOurs }) {
    const url = `${address}/session/${encodeURIComponent(sessions[0].id)}`;
    const ending = isOurs
      ? "it is ours, so close_session ends it once attached"
      : `if the user says that nothing uses it any more, as after a killed run, they can end it with curl -X DELETE ${url}`;
    return [
      ["Nothing was created: a new session would end one that may be using the device.", ...listingLines(sessions)]
        .join("\n"),
      `attach to it with session_id, or set appium:udid to a free device; ${ending}`,
    ];
  },
  device_unknown: ({ address }) => [
    `Nothing was created: ${address} does not list its sessions, and a new one would end a test that is using the device`,
    "ask the user whether a test is running; if none is, repeat the call with force: true",
  ],
  creation_failed: ({ cause }, say) => [
    `The session was not created. ${say(cause)[0]}`,
    "correct the capabilities or the device, and try again",
  ],
  creation_unknown: ({ cause }, say) => [
    `The session may have been created, but its id never reached us. ${say(cause)[0]}`,
    "call connect_to_session with no argument to look for it before creating another",
  ],
  still_starting: [
    "The session is still starting, or on a Grid is waiting for a free slot that suits its capabilities",
    "call connect_to_session again to go on waiting; no second session will be created",
  ],

  not_attached: ["No session is attached", CONNECT],
  attached_for_reading: ({ session }) => [`Session ${sessionText(session)} was attached for reading only`, CONNECT],
  not_live: ({ origin }) => [
    `${originLine(origin)} It can only be read`,
    "call connect_to_session to act on a live session",
  ],
  no_screens_folder: [
    "No folder of saved screens is configured",
    "start the server with --screens FOLDER (MCP_APPIUM_SCREENS), or --record FOLDER",
  ],
  app_crashed: [
    "The driver says that the app is not running, possibly crashed",
    "control_device activate_app starts it again, and get_logs gives the reason",
  ],
  dialog_open: ({ text }) => [
    `A dialog is open, and reading the page would dismiss it: ${quoteShort(text, 300)}`,
    "answer it with control_device accept_alert or dismiss_alert, unless the test is about to",
  ],

  window_closed: ["The session's window has closed", "call control_device switch_window to go to another"],
  our_window_closed: [
    "The window that switch_window chose has closed, so nothing was done",
    "call get_page_source: later calls use the session's own window",
  ],
  no_way_back: [
    "The session is in a frame inside a shadow root, to which we could not return from another window",
    "switch the window in the test",
  ],

  no_screenshot: [
    "This screen has no screenshot (for a saved one, a PNG or JPEG of the same name)",
    "use get_page_source",
  ],
  screenshot_too_large: [
    `The screenshot is larger than the limit of ${LIMITS.imageBytes >> 20} MB`,
    "use get_page_source",
  ],
  capture_refused: ({ cause, hint }, say) => [
    ["The capture was refused.", ...hintLines(hint), say(cause)[0]].join(" "),
    "use get_page_source, which needs no screenshot",
  ],

  unaddressable: ["The driver cannot address this element", "use one of the elements inside it"],
  not_found_again: ({ locator }) => [
    `The driver no longer finds ${printLocator(locator)}, so nothing was sent`,
    CHANGING,
  ],
  screen_moved: [
    "The driver finds that element at a different position than the page source shows, so nothing was sent",
    CHANGING,
  ],
};
