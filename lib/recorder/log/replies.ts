// Works out the reply that a test got, which a log never holds whole.
//
// Input: the reply's HTTP status and length, and what the server logged while it ran the command. Output: a `DriverReply`.
//
// At the debug level the log has the result or the error. At the info level it has only the status and the length, which
// are still enough for a find: 404 is "no such element", and a list that is 12 bytes long is `{"value":[]}`.
import { asArray, asObject, asText } from "../../core/json.ts";
import { loose } from "../../core/text.ts";
import { NO_REPLY } from "../trace/events.ts";
import type { DriverReply, TestRequest } from "../trace/requests.ts";
import { type LoggedJson, parseLoggedJson } from "./cut_json.ts";

/** What the server logged between a request and its reply. Each is the text of the last such line. */
export interface CommandNotes {
  /** Such as `findElement() result: {…}`. */
  result?: string;
  /** The first line of the error's stack. */
  error?: string;
  /** The class of the error that the server on the device gave. */
  errorCode?: string;
  /** The reply of the server on the device. */
  proxied?: string;
  implicitWait?: string;
  noRoute?: string;
  source?: string;
}

export interface ReplyLine {
  /** Absent if the client hung up first. */
  status?: number;
  bytes?: number;
}

const W3C_ERRORS = [
  "element click intercepted",
  "element not interactable",
  "element not visible",
  "insecure certificate",
  "invalid argument",
  "invalid cookie domain",
  "invalid element state",
  "invalid selector",
  "javascript error",
  "move target out of bounds",
  "no such alert",
  "no such cookie",
  "no such element",
  "no such frame",
  "no such shadow root",
  "no such window",
  "script timeout",
  "session not created",
  "stale element reference",
  "timeout",
  "unable to capture screen",
  "unable to set cookie",
  "unexpected alert open",
  "unknown command",
  "unknown error",
  "unknown method",
  "unsupported operation",
];

/** The WebDriver error of each error class, by its name in lower case and without its "Error" or "Exception". */
const ERROR_OF_CLASS = new Map([
  ...W3C_ERRORS.map((error): [string, string] => [loose(error).replace(/error$/, ""), error]),
  ["nosuchdriver", "invalid session id"],
  ["elementnotfound", "no such element"],
  ["noalertopen", "no such alert"],
  ["notimplemented", "unknown method"],
  ["notyetimplemented", "unknown method"],
  ["badparameters", "invalid argument"],
  ["xpathlookup", "invalid selector"],
]);

/** The length of a reply with an empty list: in W3C's form, with a session id, and with the JSON Wire Protocol's status. */
const EMPTY_LIST_BYTES = [12, 63, 74];
/** The length of a reference with a UUID under both of its keys, which most drivers send, and of the comma after it. */
const USUAL_REFERENCE_BYTES = 128;
/** The JSON Wire Protocol answers a find with no match by HTTP 500, with a body of this length. */
const LEGACY_NOT_FOUND_BYTES = 164;
const MAX_MATCHES = 100_000;

/** Reads a line such as `io.appium.StaleElementReferenceException: The element is gone`. */
function readErrorLine(line = ""): DriverReply {
  const [, name = "", message = line] = /^(?:\w+\.)*(\w*?)(?:Error|Exception)(?:: |\s*$)(.*)/.exec(line) ?? [];
  return { error: ERROR_OF_CLASS.get(name.toLowerCase()), message: message || undefined };
}

/** `isGone` is true when the log has shown the end of the session. */
function readFailure(request: TestRequest, line: ReplyLine, notes: CommandNotes, isGone: boolean): DriverReply {
  const { status, bytes } = line;
  const logged = readErrorLine(notes.error);
  const isFind = request.kind === "find";
  // The device's last reply is about this command only if the server has no error of its own to tell.
  const asksDevice = notes.error === undefined && request.kind !== "session" && !isGone;
  const device = asObject(asksDevice && asObject(parseLoggedJson(notes.proxied ?? "")?.value).value);
  const error = logged.error ?? (request.kind === "session" ? undefined : readErrorLine(notes.errorCode).error) ??
    W3C_ERRORS.find((each) => each === device.error);
  const message = logged.message ?? (asText(device.message) || undefined);
  if (error !== undefined) return { error, message };
  if (notes.noRoute !== undefined || status === 405 || status === 501) return { error: "unknown command" };
  if (status === 404 && isGone) return { error: "invalid session id", message };
  if (isFind && (status === 404 || bytes === LEGACY_NOT_FOUND_BYTES)) return { error: "no such element" };
  return { error: status === 500 && message !== undefined ? "unknown error" : `HTTP ${status}`, message };
}

function readResult({ kind }: TestRequest, { result, proxied }: CommandNotes): LoggedJson | undefined {
  const [, command, json] = /^(\w+)\(\) result: (.*)/s.exec(result ?? "") ?? [];
  // The result of another request that the client sent at the same time must not be taken for this one's.
  if (command !== undefined) {
    return command.startsWith("findEl") === (kind === "find") ? parseLoggedJson(json) : undefined;
  }
  const device = parseLoggedJson(proxied ?? "");
  return device && { ...device, value: asObject(device.value).value };
}

/** Returns a list as long as the real one. An element whose id the log lacks is a hole in the list. */
function readList({ bytes }: ReplyLine, result?: LoggedJson): unknown[] {
  if (result && !result.isCut && Array.isArray(result.value)) return result.value;
  if (bytes !== undefined && EMPTY_LIST_BYTES.includes(bytes)) return [];
  const known = asArray(result?.value).slice(0, -1);
  const referenceBytes = known.length > 0 ? JSON.stringify(known[0]).length + 1 : USUAL_REFERENCE_BYTES;
  const count = Math.round(((bytes ?? 0) - EMPTY_LIST_BYTES[0]) / referenceBytes);
  known.length = Math.min(MAX_MATCHES, Math.max(known.length + 1, count));
  return known;
}

export function inferReply(request: TestRequest, line: ReplyLine, notes: CommandNotes, isGone: boolean): DriverReply {
  if (line.status === undefined) return { error: NO_REPLY };
  if (line.status >= 400) return readFailure(request, line, notes, isGone);
  // Nothing else of a reply is kept, and a page source or a screenshot is not worth parsing.
  const isKept = request.kind === "find" || request.kind === "session" || request.element !== undefined;
  const result = isKept ? readResult(request, notes) : undefined;
  return { value: request.isList ? readList(line, result) : result?.value };
}
