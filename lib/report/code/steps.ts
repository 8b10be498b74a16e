// Writes steps as the body of a test.
//
// Each step is its commands, the check of its value, the press of Enter if there was one, and the check of
// the screen. For example, typing is one line that clears and fills the field, and one that waits for its value.
import { survivesUse } from "../../actions/steps/locators.ts";
import type { SafeSteps } from "../../actions/steps/secrets.ts";
import type { Locator, Syntax } from "../../core/locator.ts";
import { frameCode } from "../../locator/syntax/frame_code.ts";
import { type Command, locatorsIn } from "../../session/history/command.ts";
import type { Step } from "../../session/history/history.ts";
import { robotWriter } from "./robot.ts";
import { statementWriter } from "./statements.ts";
import type { Writer, WriterOptions } from "./writer.ts";

const MIN_WAIT_S = 10;
const LONG_SCRIPT = 80;
export const UNWRITTEN = "No code could be generated for this; write it yourself.";
const LOOSE = "This finds the element; check its state or text yourself.";

/** Consecutive commands on the same element, or one command on no element. */
interface Group {
  locator?: Locator;
  commands: Command[];
}

function groupByElement(commands: Command[]): Group[] {
  const groups: Group[] = [];
  for (const command of commands) {
    const [locator] = locatorsIn(command);
    const last = groups.at(-1);
    // A second click must not be retried together with the first, which has already reached the app.
    if (locator && locator === last?.locator && command.code !== "click") last.commands.push(command);
    else groups.push({ locator, commands: [command] });
  }
  return groups;
}

function joinParts(parts: (string[] | undefined)[]): string[] | undefined {
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}

class StepPrinter {
  constructor(readonly writer: Writer, readonly syntax: Syntax) {}

  #comment(text: string): string[] {
    return [`${this.writer.comment} ${text}`];
  }

  /** Puts the lines inside the frames around the locator's element. The outermost frame is waited for. */
  #inFrames(locator: Locator | undefined, lines: string[] | undefined): string[] {
    if (!lines) return this.#comment(UNWRITTEN);
    if (!locator?.via) return lines;
    const { enter, leave } = frameCode(locator, this.syntax);
    const index = locator.via.findIndex(({ into }) => into === "frame");
    const frame = enter.length > 0 && { ...locator.via[index], via: locator.via.slice(0, index) };
    return [...frame ? this.writer.waitForElement(frame) : [], ...enter, ...lines, ...leave];
  }

  #onHeld(commands: Command[], variable: string): string[] | undefined {
    return joinParts(commands.map((command) => this.writer.command(command, variable)));
  }

  /** `variable` names the step's element. It is assigned only if `isHeld`, or if the element was disabled. */
  #group({ locator, commands }: Group, step: Step, variable: string, isHeld: boolean): string[] {
    const { writer } = this;
    const isOwn = locator !== undefined && locator === step.locator;
    // A list that is scrolled need not be enabled or still.
    const isScroll = step.verb.startsWith("scroll");
    const lines = !locator || isScroll
      ? joinParts(commands.map((command) => writer.command(command)))
      : isOwn && step.wasDisabled
      ? joinParts([writer.hold(locator, variable), this.#onHeld(commands, variable)])
      : writer.whenReady(locator, commands, isOwn && isHeld ? variable : undefined);
    return this.#inFrames(locator, lines);
  }

  print(step: Step, number: number): string[] {
    const { writer } = this;
    const { locator, valueCheck, submit = [], check } = step;
    const variable = `field${number}`;
    const groups = groupByElement(step.commands);
    // A locator that depends on the text being replaced finds the field only once, so the field is kept in a variable.
    const isHeld = locator !== undefined && groups.some((group) => group.locator === locator) &&
      (valueCheck ? !valueCheck.locator : !survivesUse(locator) && step.commands.some(({ code }) => code === "keys"));
    const body = groups.flatMap((group) => this.#group(group, step, variable, isHeld));
    const canCheckValue = valueCheck && (valueCheck.locator || isHeld) &&
      !body.some((line) => line.includes(UNWRITTEN));
    return [
      ...step.repeats ? writer.repeatUntil(check!, body) ?? this.#comment(UNWRITTEN) : body,
      ...canCheckValue ? this.#inFrames(valueCheck.locator ?? locator, writer.waitForValue(valueCheck, variable)) : [],
      ...groupByElement(submit).flatMap((group) =>
        isHeld && group.locator
          ? this.#inFrames(group.locator, this.#onHeld(group.commands, variable))
          : this.#group(group, { ...step, wasDisabled: false }, variable, false)
      ),
      ...check ? this.#inFrames(check.locator, writer.wait(check)) : [],
      ...check?.isLoose ? this.#comment(LOOSE) : [],
    ];
  }
}

export interface StepsCode {
  opening: string[];
  /** One entry for each step, without the comment that names it. */
  steps: string[][];
  /** What a comment starts with. */
  comment: string;
}

export function stepsAsCode({ steps, first, firstUses }: SafeSteps, syntax: Syntax): StepsCode {
  const commands = steps.flatMap((step) => [...step.commands, ...step.submit ?? []]);
  const scripts = commands.flatMap((each) => "script" in each ? each.script : []);
  const options: WriterOptions = {
    // Allow twice the longest wait that was recorded.
    seconds: Math.max(MIN_WAIT_S, ...steps.map(({ ms = 0 }) => Math.ceil(ms / 1000) * 2)),
    secrets: firstUses.length,
    scripts: [...new Set(scripts.filter(({ length }) => length > LONG_SCRIPT))],
    actsOnElements: locatorsIn(commands).length > 0,
    selects: commands.some(({ code }) => code === "select"),
  };
  const writer = syntax === "robot" ? robotWriter(options) : statementWriter(syntax, options);
  const printer = new StepPrinter(writer, syntax);
  const { opening, comment } = writer;
  return { opening, comment, steps: steps.map((step, i) => printer.print(step, first + i)) };
}
