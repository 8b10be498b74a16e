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
import { readKeyPress, type Writer, type WriterOptions } from "./writer.ts";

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
    // A group is retried as a whole. That is safe for focusing, clearing and typing, but not for two clicks or key presses.
    const isReplacing = command.code === "clear" || last?.commands.at(-1)?.code === "clear";
    if (locator && locator === last?.locator && isReplacing) last.commands.push(command);
    else groups.push({ locator, commands: [command] });
  }
  return groups;
}

/**
 * True if the step's element is found once and kept in a variable: its locator depends on the value that the step
 * replaces, or it is disabled and so would never be ready.
 */
function needsVariable({ locator, valueCheck, commands, wasDisabled }: Step): boolean {
  if (!locator) return false;
  if (wasDisabled) return true;
  return valueCheck ? !valueCheck.locator : !survivesUse(locator) && commands.some(({ code }) => code === "keys");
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

  /** Writes a group that finds its element itself. The element is assigned to `variable` if that is given. */
  #findAndRun({ locator, commands }: Group, step: Step, variable?: string): string[] | undefined {
    const { writer } = this;
    // A list that is scrolled need not be enabled or still.
    if (!locator || step.verb.startsWith("scroll")) return joinParts(commands.map((each) => writer.command(each)));
    if (!variable || !step.wasDisabled) return writer.whenReady(locator, commands, variable);
    return joinParts([writer.hold(locator, variable), this.#onHeld(commands, variable)]);
  }

  print(step: Step, number: number): string[] {
    const { writer } = this;
    const { locator, valueCheck, submit = [], check } = step;
    const variable = `field${number}`;
    const groups = groupByElement(step.commands);
    // The group that assigns the step's element to the variable, if the element is found only once.
    const assigning = needsVariable(step) ? groups.find((group) => locator && group.locator === locator) : undefined;
    const write = (group: Group) =>
      this.#inFrames(
        group.locator,
        assigning && group !== assigning && group.locator === locator
          ? this.#onHeld(group.commands, variable)
          : this.#findAndRun(group, step, group === assigning ? variable : undefined),
      );
    const body = groups.flatMap(write);
    const isWritten = !body.some((line) => line.includes(UNWRITTEN));
    const checksValue = valueCheck && isWritten && (valueCheck.locator || assigning);
    return [
      ...step.repeats ? writer.repeatUntil(check!, body) ?? this.#comment(UNWRITTEN) : body,
      ...checksValue ? this.#inFrames(valueCheck.locator ?? locator, writer.waitForValue(valueCheck, variable)) : [],
      ...isWritten ? groupByElement(submit).flatMap(write) : [],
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
    pressesKeys: commands.some((each) => each.code === "keys" && readKeyPress(each.text)),
    selects: commands.some(({ code }) => code === "select"),
  };
  const writer = syntax === "robot" ? robotWriter(options) : statementWriter(syntax, options);
  const printer = new StepPrinter(writer, syntax);
  const { opening, comment } = writer;
  return { opening, comment, steps: steps.map((step, i) => printer.print(step, first + i)) };
}
