// The words for why a recorded test failed.
import type { Coded } from "../../../core/errors.ts";
import { escapeInvisible, oneLine, quoteShort } from "../../../core/text.ts";
import { bestLocator } from "../../../locator/suggest/suggest.ts";
import { printLocator } from "../../../locator/syntax/target.ts";
import type { Obstruction, RunCause } from "../../../recorder/diagnose/cause.ts";
import type { Explanation } from "../../../recorder/diagnose/explain.ts";
import type { TestRecord } from "../../../recorder/record.ts";
import type { View } from "../../../screen/refs.ts";
import { wordCauses } from "../locators/cause.ts";
import { wordProblem } from "../problems/mod.ts";
import { readingText, secondsText, subjectText } from "./steps.ts";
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
    case "no_screen":
      return `unknown. No screen was recorded. ${storedProblemText(problem!)}`;
  }
}

export function causeText(explanation: Explanation): string {
  const { cause, finding } = explanation;
  return escapeInvisible(cause ? runCauseText(cause, explanation) : wordCauses(finding.causes));
}
