// The steps of a session, as lines that can be run again or as code for a client.
import { printLine } from "../../../actions/steps/lines.ts";
import type { SafeSteps } from "../../../actions/steps/secrets.ts";
import type { Syntax } from "../../../core/locator.ts";
import { plural, quote, quoteShort } from "../../../core/text.ts";
import { printLocator } from "../../../locator/syntax/target.ts";
import { Secret } from "../../../session/history/command.ts";
import type { Step } from "../../../session/history/history.ts";
import { stepsAsCode, UNWRITTEN } from "../../code/steps.ts";
import { secretName } from "../../code/writer.ts";
import type { Reply } from "../wording.ts";
import { VERBS } from "./attempt.ts";

const NO_LINE = "No line can repeat this step.";

const OTHER_VALUE = "The field read another value than was typed. Check that the app means to do that.";
const LEFT_OUT = "Left out, since the screen did not change";

function title({ verb, subject }: Step): string {
  return `${VERBS[verb as keyof typeof VERBS] ?? verb}${subject ? ` ${quoteShort(subject, 60)}` : ""}`;
}

/** A step that expects another value than it types would otherwise let a test pass on a bug, such as a lost key. */
function warningsFor({ replay }: Step, comment: string): string[] {
  return replay.some((each) => each.action === "type" && each.shows !== undefined) ? [`${comment} ${OTHER_VALUE}`] : [];
}

/** The first line's comment has the step's number, and the element's name where the locator does not show it. */
function stepAsLines(step: Step, number: number): string {
  const [first, ...rest] = step.replay.map(printLine);
  if (!first) return `# ${number}. ${title(step)}: ${NO_LINE}`;
  const { subject, locator } = step;
  const name = subject && locator && !first.includes(subject) ? ` ${quoteShort(subject, 60)}` : "";
  const warning = locator?.tier === "position" ? ", found by position" : "";
  return [...warningsFor(step, "#"), `${first}  # ${number}${name}${warning}`, ...rest].join("\n");
}

/**
 * Adds a comment for each action that changed nothing, in its place among the steps' `entries`. Such an action may still
 * matter, as a Save button does whose message is off the screen.
 */
function withLeftOut(entries: string[], { first, leftOut }: SafeSteps, comment: (step: Step) => string): string[] {
  const commentsBefore = (number: number) =>
    leftOut.filter(({ before, step }) => before === number && !step.verb.startsWith("scroll"))
      .map(({ step }) => comment(step));
  return [
    ...entries.flatMap((entry, i) => [...commentsBefore(first + i), entry]),
    ...commentsBefore(first + entries.length),
  ];
}

function asLines(range: SafeSteps): string[] {
  return withLeftOut(
    range.steps.map((step, i) => stepAsLines(step, range.first + i)),
    range,
    (step) => `# ${LEFT_OUT}: ${step.replay[0] ? printLine({ ...step.replay[0], unchangedOk: true }) : title(step)}`,
  );
}

function asCode(range: SafeSteps, syntax: Syntax): string[] {
  const { opening, steps, comment } = stepsAsCode(range, syntax);
  const entries = steps.map((lines, i) =>
    [`${comment} ${range.first + i}. ${title(range.steps[i])}`, ...warningsFor(range.steps[i], comment), ...lines].join(
      "\n",
    )
  );
  // The locator is quoted, because Java reads a backslash before a "u" as an escape even in a comment.
  const leftOut = (step: Step) =>
    `${comment} ${LEFT_OUT}: ${title(step)}${step.locator ? ` at ${quote(printLocator(step.locator))}` : ""}`;
  return [...opening, ...withLeftOut(entries, range, leftOut)];
}

function codeNotes({ steps, firstUses, first }: SafeSteps, lines: string[]): string[] {
  const secrets = firstUses.map((index, i) => `${secretName(i + 1)} (step ${first + index})`);
  const hasPoints = steps.some(({ commands }) => /"(x|left|startX|fromX)":\d/.test(JSON.stringify(commands)));
  return [
    ...secrets.length > 0 ? [`Secrets come from the environment: ${secrets.join(", ")}.`] : [],
    ...hasPoints ? ["Coordinates apply to this screen size only."] : [],
    ...lines.some((line) => line.includes(UNWRITTEN)) ? [`Some lines are missing: see ${quote("No code")} below.`] : [],
  ];
}

function lineNotes(steps: Step[]): string[] {
  const values = steps.flatMap(({ replay }) => replay.flatMap((request) => Object.values(request)));
  return [
    ...values.some((value) => value instanceof Secret) ? ["run_steps knows each $SECRET until this server exits."] : [],
    ...steps.some(({ replay }) => replay.length === 0)
      ? [`Some lines are missing: see ${quote("No line")} below.`]
      : [],
  ];
}

/** `newStart` is the number at which later listings start, if this call has reset the history. */
export function stepsReply(range: SafeSteps, syntax?: Syntax, newStart?: number): Reply {
  const { steps, first, dropped, leftOut: { length: withoutEffect } } = range;
  const leftOut = withoutEffect > 0
    ? `; ${plural(withoutEffect, "action")} changed nothing and ${withoutEffect === 1 ? "is" : "are"} left out`
    : "";
  const isWhole = first - dropped === 1;
  if (steps.length === 0) {
    const lines = [`No steps ${isWhole ? "yet" : `after step ${first - 1}`}${leftOut}.`];
    return { lines, next: "act on the app, and then call it again" };
  }
  const lines = syntax ? asCode(range, syntax) : asLines(range);
  const notes = [
    `${plural(steps.length, "step")} ${isWhole ? "since attaching" : `from step ${first} on`}${leftOut}.`,
    ...dropped > 0 ? [`The ${dropped} before them were dropped to make space.`] : [],
    ...newStart ? [`Later calls start at step ${newStart}; from: ${first} gives these again.`] : [],
    ...syntax ? codeNotes(range, lines) : lineNotes(steps),
  ];
  return {
    head: [notes.join(" ")],
    lines,
    next: syntax
      ? "build the test from these lines, starting on the first step's screen"
      : "replay these lines with run_steps from the first step's screen, or pass syntax to get code",
  };
}
