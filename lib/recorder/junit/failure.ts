// Reads what a failure's text and a test's output say: the message, the line of the test, and the sessions.
import { redactSecrets } from "../../core/redact.ts";
import { headOf } from "../../core/text.ts";
import type { Failure } from "../analyze/attempt.ts";
import type { CodePlace } from "../trace/events.ts";
import type { TestResult } from "./model.ts";

const MAX_MESSAGE_CHARS = 2000;
const MAX_DETAIL_CHARS = 8000;
const MAX_FRAME_CHARS = 500;
const MAX_SESSION_IDS = 10;

const JAVA_FRAME = /^at (?:\S*\/)?([\w$.]+)\.[^.(]+\(([\w$-]+\.\w+):(\d+)\)/;
/** The frames of pytest, Python, JavaScript, C# and Ruby. Each gives a file and a line. */
const PATH_FRAMES = [
  /^([^\s>].*?\.py):(\d+):(?: |$)/,
  /^File "(.+)", line (\d+)/,
  /^at (?:.*? \(|async )?(?:file:\/\/)?(.+?\.[cm]?[jt]sx?):(\d+):\d+\)?$/,
  /^at .* in (.+):line (\d+)$/,
  /^(?:# )?(.+?\.rb):(\d+):in /,
];
const LIBRARY_FILE = /(site-packages|dist-packages|node_modules|gems|lib[\\/]python[\d.]*)[\\/]/;

/** As the Java client's errors, a request's URL and the Python client's `repr` give it. */
const SESSION_ID = /(?:Session ID: |\/session\/|\(session=")([\w-]{1,100})/g;
const LOGGED_FIND = /^COMMAND: POST \/session\/\S+\/elements? - (.*)$/gm;

/** Cuts at a space, since the first half of a secret would not be recognised and masked. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const head = headOf(text, length);
  return `${head.slice(0, head.search(/\s\S{0,200}$/) + 1 || undefined)}…`;
}

export function buildFailure(message: string, detail: string): Failure {
  // With no message of its own, a failure's text starts with one.
  const said = message.trim() || detail.trim().split(/\n[ \t]*at /, 1)[0];
  return {
    message: redactSecrets(shorten(said, MAX_MESSAGE_CHARS)),
    detail: redactSecrets(shorten(detail.trim(), MAX_DETAIL_CHARS)),
  };
}

/** The outermost frame of the test's own class is the test's method. Failing that, a base class may hold the test. */
function findJavaPlace(lines: string[], className: string): CodePlace | undefined {
  const frames = lines.map((line) => JAVA_FRAME.exec(line)).filter((frame) => frame !== null);
  const packageOf = (name: string) => name.split(".").slice(0, -1);
  const frame = frames.findLast(([, owner]) => owner === className) ??
    frames.findLast(([, owner]) => `${packageOf(owner)}` === `${packageOf(className)}`);
  return frame && { file: [...packageOf(frame[1]), frame[2]].join("/"), line: Number(frame[3]) };
}

/** Finds the line of the test that was running when it failed. That is the outermost frame that is not a library's. */
export function findPlace(detail: string, className = ""): CodePlace | undefined {
  const lines = detail.split("\n").filter(({ length }) => length <= MAX_FRAME_CHARS).map((line) => line.trim());
  const frames = lines.flatMap((text) => {
    const [, file, line] = PATH_FRAMES.map((pattern) => pattern.exec(text)).find(Boolean) ?? [];
    return file && !LIBRARY_FILE.test(file) ? [{ file, line: Number(line) }] : [];
  });
  // Python prints the outermost frame first, and the other languages print it last.
  return findJavaPlace(lines, className) ?? (frames[0]?.file.endsWith(".py") ? frames[0] : frames.at(-1));
}

export function findSessionIds(text: string): string[] | undefined {
  const ids = new Set(text.matchAll(SESSION_ID).map(([, id]) => id));
  return ids.size > 0 ? [...ids].slice(0, MAX_SESSION_IDS) : undefined;
}

/** Reads WebdriverIO's log of a test's commands, which has lines such as `COMMAND: POST /session/7/element - {…}`. */
export function readLoggedFinds(output: string): TestResult["finds"] {
  const bodies = [...output.matchAll(LOGGED_FIND)];
  if (bodies.length === 0) return undefined;
  const readLocator = (index: number) => redactSecrets(String(JSON.parse(bodies.at(index)![1]).value));
  try {
    return { count: bodies.length, first: readLocator(0), last: readLocator(-1) };
  } catch {
    return undefined;
  }
}
