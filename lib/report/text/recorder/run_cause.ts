// The words for why a recorded test failed.
import type { Coded } from "../../../core/errors.ts";
import { escapeInvisible, excerpt, firstOf, oneLine, plural, quoteShort } from "../../../core/text.ts";
import type { Finding } from "../../../locator/finding.ts";
import { bestLocator } from "../../../locator/suggest/suggest.ts";
import { printLocator } from "../../../locator/syntax/target.ts";
import type { Obstruction, RunCause } from "../../../recorder/diagnose/cause.ts";
import { type Explanation, wasOnWrongScreen } from "../../../recorder/diagnose/explain.ts";
import { isElementGone } from "../../../recorder/diagnose/finding_facts.ts";
import { lastReadings, type TestRecord } from "../../../recorder/analyze/record.ts";
import { classifySessionLoss, type SessionLoss } from "../../../recorder/diagnose/cause_key.ts";
import { findOf } from "../../../recorder/trace/subject.ts";
import type { View } from "../../../screen/refs.ts";
import { wordCauses } from "../locators/cause.ts";
import { wordProblem } from "../problems/mod.ts";
import { findText, readingText, secondsText, subjectText } from "./steps.ts";
import { elementLine } from "../screen/tree.ts";

const MAX_TITLE_CHARS = 200;

/** A problem in a record folder may come from another release, with a code or fields that this release does not know. */
export function storedProblemText(problem: Coded): string {
  try {
    return oneLine(wordProblem(problem)[0], 800);
  } catch {
    return `The reason given is ${quoteShort(problem.code)}`;
  }
}

function obstructionText(obstruction: Obstruction, view: View): string {
  if (obstruction.why !== "covered") {
    return obstruction.why === "disabled" ? "is disabled" : "is off the screen, so scroll to it first";
  }
  const { certain, by } = obstruction.cover;
  return `${certain ? "is" : "may be"} covered by ${elementLine(view, by, 80)}`;
}

function lateText({ arrivedAt, firstAt, at }: TestRecord): string {
  if (arrivedAt === undefined) return "it came late: the screen read just after the last try shows it; wait for it";
  const tried = at - firstAt >= 100 ? `the test gave up after ${secondsText(at - firstAt)}, and ` : "";
  return `it came late: ${tried}it was there within ${secondsText(arrivedAt - at)} of the last try; wait longer for it`;
}

const quoteWords = (words: string) => quoteShort(words, 200);

function crashText({ dialog, reason }: RunCause & { kind: "app_crashed" }): string {
  const log = reason === undefined
    ? ""
    : `; the session's last crash in the device's log is ${quoteShort(reason, 300)}`;
  if (!dialog) return (reason === undefined ? "the app is not running, and may have crashed" : "the app crashed") + log;
  return `the app ${dialog.isFrozen ? "stopped responding" : "crashed"}${
    dialog.title && `, and the system says ${quoteWords(dialog.title)}`
  }${log}`;
}

function deadStepText({ step, obstruction, isUnchanged }: RunCause & { kind: "dead_step" }, view: View): string {
  const name = subjectText(step);
  if (obstruction) return `the earlier step did nothing (${name}): its element ${obstructionText(obstruction, view)}`;
  return isUnchanged
    ? `the earlier step seems to have done nothing (${name}): the screen after it is the same as before it`
    : `the earlier step did nothing, or the app rejected it (${name}): its element is still there, though in the ` +
      "baseline that step led to another screen";
}

const SESSION_LOSSES: Record<SessionLoss, string> = {
  unreachable: "the server could not be reached, or did not answer",
  driver_died: "the driver lost its connection to the device",
  ended: "the server had already ended the session",
};

function sessionFailureText(record: TestRecord): string {
  const loss = classifySessionLoss(record);
  const said = oneLine(record.message ?? record.error ?? "", 300);
  if (record.kind === "session") {
    return `no session could be created: ${loss === "unreachable" ? SESSION_LOSSES[loss] : said}`;
  }
  return loss === "driver_died" ? `${SESSION_LOSSES[loss]}: ${said}` : SESSION_LOSSES[loss!];
}

function stuckWaitText({ subject, count, firstAt, at }: TestRecord): string {
  const checked = subject.kind === "find" ? "it was there each time" : `${subject.verb} gave the same answer each time`;
  return `a wait seems to have run out: the test ended by checking ${findText(subject.target ?? "unknown")} ` +
    `${count} times in ${secondsText(at - firstAt)}, and ${checked}`;
}

function failedRequestText({ error, matches, count, firstAt, at }: TestRecord): string {
  if (error !== undefined) return `the driver answered ${quoteShort(error)}`;
  if (matches) return `it matches ${matches} elements`;
  return `it was not found in ${plural(count, "try", "tries")} over ${secondsText(at - firstAt)}`;
}

function runCauseText(cause: RunCause, { record, view, problem }: Explanation): string {
  const best = cause.element && bestLocator(cause.element, view!.screen);
  const instead = (advice: string) => best ? `; ${advice} ${printLocator(best)}` : "";
  switch (cause.kind) {
    case "came_late":
      return lateText(record);
    case "outside_scope":
      return `it is on the screen, but outside the element searched${instead("find it from the driver, by")}`;
    case "leaves_scope":
      return "a find from an element sees only that element's subtree, unless the setting limitXPathContextScope is " +
        `off, so it cannot reach a parent or sibling${instead("find it from the driver, by")}`;
    case "element_gone":
      return "the element was found, but had left the screen by this request";
    case "stale_handle":
      return "the element reference is stale: the app redrew the element after it was found; find it again just before using it";
    case "not_a_field":
      return `the element is not a text field, so it takes no keys${instead("type into the field,")}`;
    case "out_of_reach":
      return `the element ${obstructionText(cause.obstruction, view!)}`;
    case "dead_step":
      return deadStepText(cause, view!);
    case "several_matches":
      return `it matches ${record.matches} elements, and WebdriverIO's $ throws on more than one; narrow the locator. ` +
        "If the test used $$, look at its assertion on the number of matches";
    case "system_alert":
      return `a system alert is in front: ${quoteShort(cause.text, 200)}`;
    case "app_crashed":
      return crashText(cause);
    case "error_screen":
      return `the app shows an error: ${cause.errors.map(quoteWords).join(", ")}`;
    case "value_changed":
      return `an assertion failed on a value that has changed: the test read ${readingText(cause.reading)}, which is ${
        quoteWords(cause.from)
      } in the baseline`;
    case "device_dialog":
      return `a dialog of the device itself covers the app: ${quoteWords(cause.title)}`;
    case "driver_error":
      return record.error ? `the driver answered ${quoteShort(record.error)}` : "only the driver can run this strategy";
    case "assertion":
      return `no request failed, so a failure here is an assertion; the test last read ${
        cause.readings.toReversed().map(readingText).join(", and before that ")
      }`;
    case "last_screen":
      return "no request failed, and the test read no value at its end";
    case "unrecorded":
      return cause.isSessionError
        ? "no command could be tied to this test, and its own message says that its session was refused or lost"
        : "no command could be tied to this test: it failed without a request to the server, ran in parallel with " +
          "other tests and no reporter, or belongs to another run";
    case "session_refused":
    case "session_lost":
      return sessionFailureText(record);
    case "idle_timeout":
      return `the server had ended the session: the test sent nothing for ${secondsText(record.idle!.ms)}, and the ` +
        `session's newCommandTimeout is ${secondsText(record.idle!.limitMs)}`;
    case "recorder_delay":
      return `the recorder may be the cause: it held this request for ${secondsText(record.heldMs!)} to capture the ` +
        "screen, and the request then failed. With a record folder, it will not hold this step again";
    case "in_source":
      return "the element is in the page source that was read right after the last try, although the driver did not " +
        "find it. Either it appeared at that very moment, or the driver cannot find it by this strategy";
    case "stuck_wait":
      return stuckWaitText(record);
    case "text_lost":
      return `the field ${findText(cause.field.target ?? "unknown")} holds ${cause.field.heldLength} of the ` +
        `${cause.field.typedLength} characters that the test typed into it, and the test then looked for a text of the full length`;
    case "scroll_failed":
      return `the driver did not find it by scrolling${
        cause.labels.length > 0
          ? `; where it stopped, the list holds ${
            firstOf(cause.labels.map((label) => quoteShort(label, 40)), 8).join(", ")
          }`
          : ""
      }`;
    case "no_screen":
      if (problem?.code === "log_has_no_screens") {
        return `${failedRequestText(record)}. The reason is unknown, since a server log has no screens`;
      }
      return `${failedRequestText(record)}. The reason is unknown, since there is no screen. ${
        storedProblemText(problem!)
      }`;
  }
}

function findingText(finding: Finding, explanation: Explanation): string {
  const { causes, closest } = finding;
  const { renamed, view, baseline } = explanation;
  const main = causes[0]?.kind ?? "absent";
  if (renamed) {
    const change = renamed.to === undefined ? "has been removed" : `is now ${quoteWords(renamed.to)}`;
    return `the element is still there, but its id ${quoteWords(renamed.from)} ${change}`;
  }
  if (main === "changed") return "the element is still there, but the app has changed since the baseline";
  if (baseline && !wasOnWrongScreen(explanation) && isElementGone(finding, view!.screen, baseline.screen)) {
    return "the element is gone: the baseline of this screen has it, and nothing new here is like it";
  }
  return baseline && main === "absent" && closest.length > 0
    ? "it finds nothing now, and no locator is sure to do what it did on the baseline"
    : wordCauses(causes);
}

/** The cause, and then whatever else the screen says. */
export function causeText(explanation: Explanation): string {
  const { cause, finding, screenWords = [] } = explanation;
  const text = cause ? runCauseText(cause, explanation) : findingText(finding, explanation);
  const others = screenWords.filter((words) => !text.includes(quoteShort(words, 40).replace(/"…?$/, "")));
  return escapeInvisible(others.length > 0 ? `${text}; the screen says ${others.map(quoteWords).join(", ")}` : text);
}

function titleOfRunCause(cause: RunCause, record: TestRecord): string | undefined {
  switch (cause.kind) {
    case "app_crashed":
      if (cause.dialog?.isFrozen) return "the app stopped responding";
      return cause.dialog || cause.reason ? "the app crashed" : "the app is not running";
    case "error_screen":
      return `the app shows ${quoteShort(cause.errors[0])}`;
    case "device_dialog":
      return `the device shows ${quoteShort(cause.title)}`;
    case "system_alert":
      return "a system alert is in front";
    case "session_refused":
      return "no session could be created";
    case "session_lost":
      return SESSION_LOSSES[classifySessionLoss(record)!];
    case "idle_timeout":
      return "the session timed out";
    case "dead_step":
      return `${subjectText(cause.step)} had no effect`;
    case "text_lost":
      return `typed text is missing from ${findText(cause.field.target ?? "unknown")}`;
    case "value_changed":
      return `${findText(cause.reading.target ?? "unknown")} has another value`;
    case "stuck_wait":
      return `${findText(record.subject.target ?? "unknown")} did not change`;
    case "assertion":
      return `no request failed; the last read was of ${findText(lastReadings(record).at(-1)!.target ?? "unknown")}`;
    case "last_screen":
      return "no request failed";
    case "unrecorded":
      return cause.isSessionError ? "the test had no working session" : "no command is tied to the test";
    default:
      return undefined;
  }
}

/** A few words that fit every failure with this cause, such as "id=pay not found". */
export function causeTitle({ cause, finding, record, baseline }: Explanation): string {
  const main = finding?.causes[0];
  const own = cause && titleOfRunCause(cause, record);
  if (own) return excerpt(own, MAX_TITLE_CHARS);
  if (main?.kind === "other_app") return `${oneLine(main.front, 80)} is in front of the app`;
  if (main?.kind === "dialog" && baseline) return "a dialog is in front";
  if (main?.kind === "other_screen" && baseline?.isAfterSameStep && record.after) {
    return `${subjectText({ kind: "interaction", ...record.after })} led to another screen`;
  }
  if (record.error) return `${subjectText(record.subject)} failed: ${oneLine(record.error, 60)}`;
  const locator = excerpt(findText(findOf(record.subject) ?? "unknown"), MAX_TITLE_CHARS);
  return `${locator} ${record.matches ? `has ${record.matches} matches` : "not found"}${
    record.healedBy ? ", and healed" : ""
  }`;
}
