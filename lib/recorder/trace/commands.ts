// Questions about one command, which both the capture policy and the grading ask.
import { type CommandEvent, NO_REPLY } from "./events.ts";
import type { Subject } from "./subject.ts";

const CLOSES_APP =
  /^(mobile: (terminate|remove|clear|kill)App|(windows|macos): (close|terminate)App|appium\/(app\/(close|reset)|device\/(terminate|remove)_app))$/;
const STARTS_APP = /(activate|launch|start)_?(app|activity)|deepLink|^open /i;
const TYPING = /^(type|clear|press keys)|^mobile: (type|replaceElementValue|hideKeyboard)$/;
const SCROLLING = /^actions$|^touch\/|scroll|swipe|fling/i;
/** Clients probe for routes that a server may lack, and follow redirects. */
const HARMLESS_ERROR = /^(unknown command|unknown method|HTTP 3\d\d)$/;
/** What the drivers say when the server on the device (UiAutomator2, WebDriverAgent and so on) has gone. */
const DRIVER_DIED =
  /instrumentation process is not running|could not proxy command|socket hang up|ECONNRE(SET|FUSED)|device offline|device '.*' not found/i;

/** True for the command that a suite sends between two tests that share a session. */
export function closesApp({ kind, verb }: Subject): boolean {
  return kind === "chore" && CLOSES_APP.test(verb);
}

/** A suite that never closes its app starts each test with such a command. A test may also send one halfway through. */
export function startsApp({ kind, verb }: Subject): boolean {
  return kind !== "find" && kind !== "read" && STARTS_APP.test(verb);
}

export function mayChangeScreen({ kind }: Subject): boolean {
  return kind === "interaction" || kind === "chore" || kind === "quit";
}

export function isScroll({ kind, verb }: Subject): boolean {
  return kind === "interaction" && SCROLLING.test(verb);
}

export function isTyping({ kind, verb }: Subject): boolean {
  return kind === "interaction" && TYPING.test(verb);
}

/** True for a command after which another screen may well show, unlike typing or scrolling. */
export function mayLeadElsewhere(subject: Subject): boolean {
  const { kind, verb } = subject;
  if (kind === "interaction") return !isTyping(subject) && !isScroll(subject);
  return kind === "chore" && (startsApp(subject) || verb.startsWith("switch to context"));
}

/** True for a command that uses the app's screen, unlike one that only sets up or tears down the session. */
export function usesScreen({ kind, target }: Subject): boolean {
  return kind === "find" || kind === "interaction" || (kind === "read" && target !== undefined);
}

export function wasFound({ kind, matches = 0 }: CommandEvent): boolean {
  return kind === "find" && matches > 0;
}

/** True when the error shows that the session, its driver or the server has gone. */
export function hasLostSession({ error, message = "" }: Pick<CommandEvent, "error" | "message">): boolean {
  if (error === undefined) return false;
  return error === NO_REPLY || error === "invalid session id" || /^HTTP 50[234]$/.test(error) ||
    DRIVER_DIED.test(message);
}

/** True for a find with no match, and for an error that can fail a test. "No such alert" is an answer, not a failure. */
export function hasFailed(command: CommandEvent): boolean {
  const { kind, error, matches, target } = command;
  if (error === undefined) return matches === 0;
  if (kind === "session") return true;
  return !HARMLESS_ERROR.test(error) && (kind !== "read" || target !== undefined || hasLostSession(command));
}

/** True when the command's element went away while the recorder held the command to read the screen. */
export function mayHaveFailedByHold({ heldMs, target, kind, error }: CommandEvent): boolean {
  return heldMs !== undefined && kind !== "find" && target !== undefined &&
    (error === "stale element reference" || error === "no such element");
}
