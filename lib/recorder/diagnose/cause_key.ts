// Decides which failures have the same cause.
//
// Input: a failure's explanation. Output: a key, which holds what would have to be fixed, and nothing that depends on
// the test, the session or the time.
//
// Example: thirty tests look for thirty different elements, and each meets "Something went wrong (HTTP 500)". They get
// one key, made from that message. Two tests that fail on two renamed buttons get two keys, one for each button.
import type { Finding } from "../../locator/finding.ts";
import type { Failure } from "../analyze/attempt.ts";
import { findQuotedValue } from "../analyze/quotes.ts";
import type { TestRecord } from "../analyze/record.ts";
import { hasLostSession } from "../trace/commands.ts";
import { NO_REPLY } from "../trace/events.ts";
import { stepKey, type Subject } from "../trace/subject.ts";
import type { RunCause } from "./cause.ts";
import type { Explanation } from "./explain.ts";

/** How a session was lost. A session that has `ended` does not say why, so an earlier failure may be its cause. */
export type SessionLoss = "unreachable" | "driver_died" | "ended";

export function classifySessionLoss({ error = "", message }: TestRecord): SessionLoss | undefined {
  if (error === "" || !hasLostSession({ error, message })) return undefined;
  if (error === NO_REPLY || /^HTTP 50[234]$/.test(error)) return "unreachable";
  return error === "invalid session id" ? "ended" : "driver_died";
}

/** The key of a crash whose reason is not known. */
export const UNLOGGED_CRASH_KEY: string = JSON.stringify(["app_crashed", ""]);

const MAX_MESSAGE_CHARS = 300;

/** Blanks the ids, ports and times in a message. An HTTP status is kept, since 500 and 503 are different faults. */
function normalizeMessage(message = ""): string {
  return message.slice(0, MAX_MESSAGE_CHARS).replace(
    /\b((?:HTTP|error|status|code)[ :(]{1,3}[45]\d\d)\b|[\w-]*\d[\w.:-]*/gi,
    (_, status) => status ?? "0",
  ).replace(/\s+/g, " ");
}

const targetKey = ({ target }: Pick<Subject, "target">) => stepKey({ verb: "", target });

function listRunCauseParts(cause: RunCause, record: TestRecord, failure?: Failure): unknown[] {
  switch (cause.kind) {
    case "app_crashed":
      return [cause.kind, cause.dialog?.isFrozen ? "frozen" : normalizeMessage(cause.reason)];
    case "error_screen":
      return [cause.kind, ...cause.errors.map(normalizeMessage)];
    case "system_alert":
      return [cause.kind, normalizeMessage(cause.text)];
    case "device_dialog":
      return [cause.kind, cause.title];
    case "idle_timeout":
      return [cause.kind];
    case "session_lost":
    case "session_refused":
      return [classifySessionLoss(record) ?? `${cause.kind} ${normalizeMessage(record.message)}`];
    case "dead_step":
      return [cause.kind, targetKey(cause.step)];
    case "text_lost":
      return [cause.kind, targetKey(cause.field)];
    case "value_changed":
      return [cause.kind, targetKey(cause.reading)];
    case "assertion": {
      const quoted = failure && cause.readings.findLast(({ value }) => findQuotedValue(value!, failure));
      // A message that quotes no value may be about anything, so the message itself has to tell the causes apart.
      return quoted
        ? [cause.kind, targetKey(quoted)]
        : [cause.kind, targetKey(cause.readings.at(-1)!), normalizeMessage(failure?.message)];
    }
    case "last_screen":
    case "unrecorded":
      return [cause.kind, normalizeMessage(failure?.message) || targetKey(record.steps.at(-1) ?? {})];
    case "driver_error":
      return record.message && record.error !== "invalid selector"
        ? [cause.kind, record.error, normalizeMessage(record.message)]
        : [cause.kind, record.error, targetKey(record.subject)];
    default:
      return [cause.kind, targetKey(record.subject)];
  }
}

function listFindingParts(finding: Finding, { record, baseline, renamed }: Explanation): unknown[] {
  const { repair, causes: [main] } = finding;
  if (main?.kind === "text_changed") return [main.kind, main.from, main.to];
  if (main?.kind === "other_app") return [main.kind, main.front, normalizeMessage(main.title)];
  // Without a baseline, the dialog may be the very screen that the test meant to search.
  if (main?.kind === "dialog" && baseline) return [main.kind, normalizeMessage(main.title)];
  // The step before has led to the wrong screen, whichever element each test wanted there.
  if (main?.kind === "other_screen" && baseline?.isAfterSameStep) return [main.kind, stepKey(record.after)];
  // Two locators for one renamed element, such as its id and an XPath with that id, have one cause.
  if (renamed) return ["renamed", renamed.from, renamed.to];
  return [repair ? "repair" : "not found", targetKey(record.subject)];
}

/** `failure` is what the test itself said. */
export function buildCauseKey(explanation: Explanation, failure?: Failure): string {
  const { cause, finding, record } = explanation;
  return JSON.stringify(
    cause ? listRunCauseParts(cause, record, failure) : listFindingParts(finding, explanation),
  );
}
