// The steps of a session, as a plain list or as code for a client.
import type { SafeSteps } from "../../../actions/steps/secrets.ts";
import type { Locator, Syntax } from "../../../core/locator.ts";
import { indent, plural, quote, quoteShort } from "../../../core/text.ts";
import { frameCode } from "../../../locator/syntax/frame_code.ts";
import { printLocator } from "../../../locator/syntax/target.ts";
import { ENTER } from "../../../platform/requests.ts";
import { type Command, Secret, type Text } from "../../../session/history/command.ts";
import type { History, Step } from "../../../session/history/history.ts";
import { robotWriter } from "../../code/robot.ts";
import { locatorsIn, statementWriter } from "../../code/statements.ts";
import { secretName, type Writer } from "../../code/writer.ts";
import type { Reply } from "../wording.ts";
import { VERBS } from "./attempt.ts";

const MIN_WAIT_S = 10;
const LONG_SCRIPT = 80;
const UNWRITTEN = "No code could be generated for this; write it yourself.";
const LOOSE = "This finds the element; check its state or text yourself.";

function title({ verb, subject }: Step, number: number): string {
  return `${number}. ${VERBS[verb as keyof typeof VERBS] ?? verb}${subject ? ` ${quoteShort(subject, 60)}` : ""}`;
}

function typedText(text: Text): string {
  if (text instanceof Secret) return `the secret ${secretName(text.number)}`;
  return text === ENTER ? "Enter" : quoteShort(text, 200);
}

function stepAsText(step: Step, number: number): string[] {
  const { locator, commands, check } = step;
  const details = [
    ...locator ? [`[${locator.tier}] ${printLocator(locator)}`] : [],
    ...commands.flatMap((command) => command.code === "keys" ? `Sends ${typedText(command.text)}` : []),
    check ? `Then ${check.state}: ${printLocator(check.locator)}` : "No locator proves its result.",
    ...check?.isLoose ? [LOOSE] : [],
  ];
  return [title(step, number), ...details.map(indent)];
}

/** A field that several commands use is found only once, because its locator may depend on the text being replaced. */
function commandLines(commands: Command[], number: number, writer: Writer): string[] | undefined {
  const [field, ...again] = commands.flatMap((command) => "on" in command ? [command.on] : []);
  const variable = again.length > 0 ? `field${number}` : undefined;
  const parts = [
    variable ? writer.hold(field, variable) : [],
    ...commands.map((each) => writer.command(each, variable)),
  ];
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}

function stepAsCode(step: Step, number: number, writer: Writer, syntax: Syntax): string[] {
  const { commands, check, repeats } = step;
  const comment = (text: string) => [`${writer.comment} ${text}`];
  function inFrameOf(locator: Locator | undefined, lines: string[] | undefined): string[] {
    const frames = locator && frameCode(locator, syntax);
    return lines ? [...frames?.enter ?? [], ...lines, ...frames?.leave ?? []] : comment(UNWRITTEN);
  }
  const body = inFrameOf(locatorsIn(commands)[0], commandLines(commands, number, writer));
  const acts = repeats ? writer.repeatUntil(check!, body) ?? comment(UNWRITTEN) : body;
  const checks = check ? inFrameOf(check.locator, writer.wait(check)) : [];
  return [...comment(title(step, number)), ...acts, ...checks, ...check?.isLoose ? comment(LOOSE) : []];
}

function asCode({ steps, firstUses }: SafeSteps, first: number, syntax: Syntax): string[] {
  const scripts = steps.flatMap(({ commands }) => commands.flatMap((each) => "script" in each ? each.script : []));
  const shared = {
    // Allow twice the longest wait that was recorded.
    seconds: Math.max(MIN_WAIT_S, ...steps.map(({ ms = 0 }) => Math.ceil(ms / 1000) * 2)),
    secrets: firstUses.length,
    scripts: [...new Set(scripts.filter(({ length }) => length > LONG_SCRIPT))],
  };
  const writer = syntax === "robot" ? robotWriter(shared) : statementWriter(syntax, shared);
  return [...writer.opening, ...steps.map((step, i) => stepAsCode(step, first + i, writer, syntax).join("\n"))];
}

export function stepsReply(
  safe: SafeSteps,
  { dropped, withoutEffect }: Pick<History, "dropped" | "withoutEffect">,
  syntax?: Syntax,
): Reply {
  const { steps, firstUses } = safe;
  const leftOut = withoutEffect > 0
    ? `; ${plural(withoutEffect, "action")} changed nothing and ${withoutEffect === 1 ? "is" : "are"} left out`
    : "";
  if (steps.length === 0) return { lines: [`No steps yet${leftOut}.`], next: "act on the app, and then call it again" };
  const first = dropped + 1;
  const lines = syntax ? asCode(safe, first, syntax) : steps.map((step, i) => stepAsText(step, first + i).join("\n"));
  const secrets = firstUses.map((index, i) => `${secretName(i + 1)} (step ${first + index})`);
  const hasPoints = steps.some(({ commands }) => /"(x|left|startX|fromX)":\d/.test(JSON.stringify(commands)));
  const notes = [
    `${plural(steps.length, "step")} since attaching${leftOut}.`,
    ...dropped > 0 ? [`The first ${dropped} were dropped to make space.`] : [],
    ...syntax && secrets.length > 0 ? [`Secrets come from the environment: ${secrets.join(", ")}.`] : [],
    ...syntax && hasPoints ? ["Coordinates apply to this screen size only."] : [],
    ...lines.some((line) => line.includes(UNWRITTEN)) ? [`Some lines are missing: see ${quote("No code")} below.`] : [],
  ];
  return {
    head: [notes.join(" ")],
    lines,
    next: syntax
      ? "build the test from these lines, starting on the first step's screen"
      : "pass syntax to get the steps as code",
  };
}
