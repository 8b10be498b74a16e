import { oneLine } from "../../../core/text.ts";
import type { RecorderProblem } from "../../../recorder/problems.ts";
import type { Message, Wordings } from "../wording.ts";

const OTHER_PORT = "give the recorder another port";
export const RUN_AGAIN = "run the test again, or pause it there and call connect_to_session";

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
  source_not_kept: ["The page source is too large to keep", RUN_AGAIN],
  screenshot_not_kept: ["The screenshot is too large to keep", RUN_AGAIN],
  recorder_stopped: ["The recorder stopped first", RUN_AGAIN],
  id_reused: ["A new session took its id", RUN_AGAIN],
  session_gone: ["The session had ended", RUN_AGAIN],
  no_room: ["It was dropped for lack of room", RUN_AGAIN],
  too_many_sessions: ({ limit }) => [`More than ${limit} sessions were open`, RUN_AGAIN],
};
