// The reply to a list of steps. It never repeats a line as it was given, since the line may hold a password.
import { verbOf } from "../../../actions/steps/lines.ts";
import type { Performed } from "../../../actions/steps/perform.ts";
import type { BadLine, PassedStep, StepsRun, Stop } from "../../../actions/steps/run.ts";
import { compareValue } from "../../../actions/steps/values.ts";
import type { StopReason } from "../../../actions/steps/verdict.ts";
import { labelOf } from "../../../core/element.ts";
import type { Syntax } from "../../../core/locator.ts";
import { firstOf, indent, plural, quoteShort } from "../../../core/text.ts";
import { factsOf } from "../../../screen/control.ts";
import type { LocatedElement } from "../../../session/history/attempt.ts";
import { wordProblem } from "../problems/mod.ts";
import { diffLines } from "../screen/diff.ts";
import { type Message, type Reply, word, type Wordings } from "../wording.ts";
import { stepReply } from "./step.ts";

const MAX_BAD_LINES = 10;
const MAX_LABEL_CHARS = 40;
/** The characters of a reply's cap that are left for notices and for paging. */
const RESERVED_CHARS = 800;

const TAP_OPTIONS = 'TARGET [at "0.9,0.5"] [force]';
const FORMS: Record<string, string> = {
  tap: TAP_OPTIONS,
  double_tap: TAP_OPTIONS,
  long_press: TAP_OPTIONS,
  type: '[TARGET] "text" [append] [submit] [shows "text"]',
  swipe: "[TARGET] up|down|left|right",
  drag: "TARGET (to TARGET|up|down|left|right)",
  pinch_open: "[TARGET]",
  pinch_close: "[TARGET]",
  scroll: "[TARGET] [up|down|left|right] [until TARGET]",
  wait: 'TARGET [absent|enabled|checked|unchecked] [text "text"] [timeout SECONDS]',
  back: "",
};

const usage = (verb: string) => `Write: ${verb} ${FORMS[verb] ?? '["value"]'}`.trim();

const FAULTS: Wordings<BadLine["fault"], string> = {
  unknown_verb: `It must start with ${Object.keys(FORMS).join(", ")}, or an action of control_device.`,
  open_quote: "A quote is not closed.",
  bad_escape:
    'Inside double quotes, write a quote as \\" and a backslash as \\\\. Put a space after the closing quote.',
  line_break: "It has a line break outside quotes. Give each step as its own item of the list.",
  unexpected: ({ verb, column }) => `The text at column ${column} does not belong there. ${usage(verb)}`,
  repeated: ({ verb, column }) => `The option at column ${column} repeats or contradicts another. ${usage(verb)}`,
  incomplete: ({ verb }) => `Something is missing, or is not in quotes. ${usage(verb)}`,
  too_long: ({ max }) => `A text in it is longer than ${max} characters.`,
  unknown_secret: "This server does not know its $SECRET. Put the text there, in quotes.",
  refused: ({ problem }) => wordProblem(problem)[0],
};

export function badLinesMessage(badLines: BadLine[]): Message {
  const lines = badLines.map(({ line, fault }) => `Line ${line}: ${word(FAULTS, fault)}`);
  return [
    [`No step was sent: ${plural(lines.length, "line")} cannot be read.`, ...firstOf(lines, MAX_BAD_LINES)].join("\n"),
    'send the whole list again. A TARGET is a ref such as e4, or is in quotes, such as "Sign in" or "id=pay"',
  ];
}

const STOP_REASONS: Record<StopReason, string> = {
  no_effect: "had no effect",
  unknown_effect: "was sent, but its effect is unknown",
  wrong_value: "left another value than was asked for",
  interrupted: "was interrupted by a dialog",
  app_down: "was followed by a crash or a freeze",
};

function elementName({ view, element, ref }: LocatedElement): string {
  const label = labelOf(factsOf(view.screen, element));
  return label ? `${ref} ${quoteShort(label, MAX_LABEL_CHARS)}` : ref;
}

function passedLine({ line, request, performed }: PassedStep): string {
  const { kind, result } = performed;
  const start = `${line}. ${verbOf(request)}`;
  if (kind === "type") {
    const { isAsAsked, actual } = compareValue(result);
    const state = actual !== undefined
      ? `reads ${quoteShort(actual, MAX_LABEL_CHARS)}`
      : isAsAsked
      ? "ok"
      : "not read back";
    return `${start} ${elementName(result.located)}: ${state}`;
  }
  if (kind === "tap") return `${start} ${elementName(result.located)}: ${result.effect.kind}`;
  const [done] = stepReply(performed).lines;
  return `${line}. ${done}${kind === "wait" || kind === "clipboard" ? "" : `: ${result.effect.kind}`}`;
}

/** What the step did to the screen. A step with more to tell than a diff, such as a dialog, gives its whole reply. */
function changeLines(performed: Performed): string[] {
  if (performed.kind === "wait" || performed.kind === "clipboard") return [];
  const { diff, observations } = performed.result.effect;
  return diff && observations.length === 0 ? diffLines(diff) : stepReply(performed).lines.slice(1);
}

/** The changes of the last action, and what a wait after it found. */
function lastScreenLines(passed: PassedStep[]): string[] {
  const action = passed.findLast(({ performed: { kind } }) => kind !== "wait" && kind !== "clipboard");
  const changes = action ? changeLines(action.performed) : [];
  const last = passed.at(-1);
  const found = last?.performed.kind === "wait" ? stepReply(last.performed).lines.slice(1, 2) : [];
  return [
    ...changes.length > 0 ? [`After line ${action!.line}:`, ...changes] : [],
    ...found.map((line) => `Line ${last!.line} found: ${line.trim()}`),
  ];
}

function describeStop(stop: Stop, { passed }: StepsRun, syntax?: Syntax): { what: string } & Reply {
  const { line } = stop;
  if (stop.reason === "no_time") {
    const next = `call run_steps again with the lines from ${line} on`;
    return { what: "is still to do: the call's time is nearly up", lines: lastScreenLines(passed), next };
  }
  const details = (lines: string[]) => lines.map((text, i) => i === 0 ? `${line}. ${text}` : indent(text));
  const goOn = `Do not repeat the lines before ${line}`;
  if (stop.reason === "failed") {
    const [message, next] = wordProblem(stop.problem);
    const advice = stop.problem.code === "out_of_time" ? "call get_page_source to see whether it was done" : next;
    const lines = [...lastScreenLines(passed), ...details(message.split("\n"))];
    return { what: "failed", lines, next: passed.length > 0 ? `${advice}. ${goOn}` : advice };
  }
  const reply = stepReply(stop.performed, syntax);
  const advice = stop.reason === "wrong_value"
    ? 'if the app formats the value, add shows "that value" to the line'
    : stop.reason === "no_effect"
    ? `${reply.next}. If no change is expected, add unchanged_ok to the line`
    : reply.next;
  return {
    what: STOP_REASONS[stop.reason],
    lines: details(reply.lines),
    next: passed.length > 0 ? `${advice}. ${goOn}` : advice,
  };
}

/** One line for each passed step. If they need more than `chars` characters, the earliest are summed up in one line. */
function passedLines(passed: PassedStep[], chars: number): string[] {
  const lines = passed.map(passedLine);
  let length = lines.join("\n").length;
  let omitted = 0;
  while (omitted < lines.length && length > chars) length -= lines[omitted++].length + 1;
  return omitted === 0 ? lines : [`Up to line ${passed[omitted - 1].line}: passed.`, ...lines.slice(omitted)];
}

export function runReply(run: StepsRun, maxChars: number, syntax?: Syntax): Reply {
  const { total, passed, stop } = run;
  const stopped = stop && describeStop(stop, run, syntax);
  const head = stopped
    ? `${passed.length} of ${plural(total, "step")} passed. Line ${stop.line} ${stopped.what}.`
    : `${plural(total, "step")} passed.`;
  const ending = stopped?.lines ?? lastScreenLines(passed);
  const next = stopped?.next ?? "go on, or get_page_source";
  const chars = maxChars - RESERVED_CHARS - [head, ...ending, next].join("\n").length;
  return { lines: [head, ...passedLines(passed, chars), ...ending], next };
}
