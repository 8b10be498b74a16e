// The sandbox's main thread loads this file to report a bad URL. Keep its imports few, since they slow every start.
import type { UsageProblem } from "../../../core/errors.ts";
import { LIMITS } from "../../../core/limits.ts";
import { oneLine } from "../../../core/text.ts";
import { DEFAULT_URL } from "../../../webdriver/address.ts";
import type { ServerProblem } from "../../../webdriver/errors.ts";
import type { Message, Wordings } from "../wording.ts";

export const SERVER_PROBLEMS: Wordings<ServerProblem | UsageProblem, Message> = {
  bad_usage: ({ message, next }) => [message, next],
  bad_url: [
    "The server URL is not a valid http or https address",
    `write it like ${DEFAULT_URL}, and percent-encode any / ? # in user:key@`,
  ],
  reply_too_large: [`The server's reply is larger than the limit of ${LIMITS.sourceBytes >> 20} MB`, "check the URL"],
  server_down: ({ address }) => [
    `The server is down: nothing answers at ${address}`,
    "start the Appium server, or set --url (MCP_APPIUM_URL) to where it runs",
  ],
  no_answer: ({ address }) => [
    `${address} did not answer in time`,
    "the device is busy or a test's command is still running; wait, then try again",
  ],
  connection_lost: ({ address }) => [
    `The connection to ${address} was lost during the request`,
    "check that the Appium server is still running, then try again",
  ],
  bad_certificate: ({ address }) => [
    `The HTTPS connection to ${address} could not be verified`,
    "check that it speaks HTTPS; for a private authority, set DENO_CERT to its certificate file",
  ],
  net_not_permitted: ({ address, host }) => [
    `Deno does not permit connecting to ${address}`,
    `start with --allow-net=${host}`,
  ],
  redirected: ({ address, origin }) => [
    `${address} redirects ${origin ? `to another origin (${oneLine(origin, 100)})` : "in a loop"}, which is refused`,
    "give --url the final address",
  ],
  credentials_refused: ({ address, status }) => [
    `${address} refused the credentials (HTTP ${status})`,
    "check the user and key, given as https://user:key@host in MCP_APPIUM_URL",
  ],
  not_a_reply: ({ address, status }) => [
    `${address} answered HTTP ${status} with something that is not a WebDriver reply`,
    "check that the URL is the Appium server's, and that no gateway stands in the way",
  ],
  reply_lacks: ({ what }) => [
    `The server's reply holds no ${what}`,
    "try again; if this repeats, read the server's log",
  ],
  driver_error: ({ error, said }) => [
    `The driver answered "${error}": ${said}`,
    "call get_page_source to see the current state; if this repeats, read the Appium server's log",
  ],
  session_ended: ({ id }) => [
    `Session ${oneLine(id, 100)} has ended: its test quit it, or it sat idle past its newCommandTimeout`,
    "run the test again and call connect_to_session; keep_alive_minutes stops a paused session from expiring",
  ],
};
