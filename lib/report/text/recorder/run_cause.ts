// The words for why a recorded test failed.
import type { Coded } from "../../../core/errors.ts";
import { escapeInvisible, firstOf, oneLine, quoteShort } from "../../../core/text.ts";
import { bestLocator } from "../../../locator/suggest/suggest.ts";
import { printLocator } from "../../../locator/syntax/target.ts";
import type { Obstruction, RunCause } from "../../../recorder/diagnose/cause.ts";
import type { Explanation } from "../../../recorder/diagnose/explain.ts";
import type { TestRecord } from "../../../recorder/analyze/record.ts";
import { NO_REPLY } from "../../../recorder/trace/events.ts";
import type { View } from "../../../screen/refs.ts";
import { wordCauses } from "../locators/cause.ts";
import { wordProblem } from "../problems/mod.ts";
import { findText, readingText, secondsText, subjectText } from "./steps.ts";
import { elementLine } from "../screen/tree.ts";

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
      if (cause.isUnchanged && !cause.obstruction) {
        return `the earlier step did nothing (${
          subjectText(cause.step)
        }): the screen after it is the same as before it`;
      }
      return cause.obstruction
        ? `the earlier step did nothing (${subjectText(cause.step)}): its element ${
          obstructionText(cause.obstruction, view!)
        }`
        : `the earlier step did nothing, or the app rejected it (${subjectText(cause.step)}): its element is still ` +
          "there, though in the baseline that step led to another screen";
    case "several_matches":
      return `it matches ${record.matches} elements, and WebdriverIO's $ throws on more than one; narrow the locator. ` +
        "If the test used $$, look at its assertion on the number of matches";
    case "system_alert":
      return `a system alert is in front: ${quoteShort(cause.text, 200)}`;
    case "app_crashed":
      return "the app is not running, and may have crashed";
    case "driver_error":
      return record.error ? `the driver answered ${quoteShort(record.error)}` : "only the driver can run this strategy";
    case "assertion":
      return `no request failed, so a failure here is an assertion; the test last read ${
        cause.readings.toReversed().map(readingText).join(", and before that ")
      }`;
    case "last_screen":
      return "no request failed, and the test read no value at its end";
    case "unrecorded":
      return "no command could be tied to this test: it failed without a request to the server, or in another run";
    case "session_refused":
      return record.error === NO_REPLY
        ? "no session could be created, because the server could not be reached or did not answer"
        : `no session could be created: ${oneLine(record.message ?? record.error ?? "", 300)}`;
    case "session_lost":
      return record.error === NO_REPLY
        ? "the server could not be reached, or did not answer"
        : record.error === "invalid session id"
        ? "the server had already ended the session; its log says why"
        : `the driver lost its connection to the device: ${oneLine(record.message ?? record.error ?? "", 300)}`;
    case "idle_timeout":
      return `the server ended the session, because the test sent nothing for ${
        secondsText(record.idle!.ms)
      }, and the ` +
        `session's newCommandTimeout is ${
          secondsText(record.idle!.limitMs)
        }; raise that capability, or shorten the pause`;
    case "recorder_delay":
      return `the recorder may be the cause: it held this request for ${secondsText(record.heldMs!)} to capture the ` +
        "screen, and the element went away meanwhile. With a record folder, it will not hold this step again";
    case "in_source":
      return "the element is in the page source that was read right after the last try, although the driver did not " +
        "find it. Unless it appeared at that very moment, the driver's find cannot see it; try another strategy";
    case "stuck_wait":
      return `a wait ran out: the test checked ${
        subjectText({ ...record.subject, kind: "find", verb: "" }).trim()
      } ${record.count} times in ${secondsText(record.at - record.firstAt)}, and it was still there and unchanged`;
    case "text_lost":
      return `the field ${findText(cause.field.target ?? "unknown")} holds ${cause.field.heldLength} of the ` +
        `${cause.field.typedLength} characters that the test typed; the app or the keyboard dropped the rest`;
    case "scroll_failed":
      return `the driver scrolled through the list and did not find it${
        cause.labels.length > 0
          ? `; where it stopped, the list holds ${
            firstOf(cause.labels.map((label) => quoteShort(label, 40)), 8).join(", ")
          }`
          : ""
      }`;
    case "no_screen":
      return `unknown. No screen was recorded. ${storedProblemText(problem!)}`;
  }
}

export function causeText(explanation: Explanation): string {
  const { cause, finding } = explanation;
  return escapeInvisible(cause ? runCauseText(cause, explanation) : wordCauses(finding.causes));
}
