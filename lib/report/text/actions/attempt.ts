// Wording that is shared by the reply to an action and the error for a failed one.
import type { Effect, Miss, Purpose, ScrollResult, WaitState, WindowSummary } from "../../../actions/results.ts";
import type { Syntax } from "../../../core/locator.ts";
import { firstOf, oneLine, plural, quoteShort } from "../../../core/text.ts";
import { factsOf } from "../../../screen/control.ts";
import type { Attempt, GestureAttempt, LocatedElement } from "../../../session/history/attempt.ts";
import { evidenceLines } from "../locators/finding.ts";
import { elementLine, lineInRow } from "../screen/tree.ts";
import { surroundingLines } from "../session/hints.ts";

const MAX_PERMISSIONS = 40;

export const CLIPBOARD_LIMIT = "A real iPhone's clipboard can be reached only while WebDriverAgent is in front, " +
  "or with XCUITest driver 11.17 or later and its RemoteXPC tunnel running";
export const CLIPBOARD_ADVICE = "call activate_app with WebDriverAgent's bundle id (by default " +
  "com.facebook.WebDriverAgentRunner.xctrunner), repeat this call, then activate_app with no value";

export const VERBS: Partial<Record<Purpose, string>> = { double: "double-tap", long: "long-press", type: "type into" };

export function locatedLine({ view, element }: LocatedElement): string {
  return lineInRow(view, element);
}

export function warningLines({ view, element, cover }: LocatedElement): string[] {
  return [
    ...factsOf(view.screen, element).enabled ? [] : ["Warning: it is disabled."],
    ...cover ? [`Warning: it may be covered by ${elementLine(view, cover.by, 60)}`] : [],
  ];
}

/** The text after the gesture's verb, such as "left on the screen". */
export function gestureText({ kind, direction, located, to }: GestureAttempt): string {
  const what = located ? locatedLine(located) : "the screen";
  if (kind === "drag") return `${what} ${to ? `to ${lineInRow(located!.view, to)}` : direction}`;
  return `${direction ?? (kind === "pinch_open" ? "open" : "closed")} on ${what}`;
}

export function waitGoal(state: WaitState, text?: string): string {
  return text === undefined ? state : `${state} with the text ${quoteShort(text)}`;
}

/** Completes "Failed to …". */
export function attemptText(attempt: Attempt): string {
  switch (attempt.action) {
    case "tap":
      return `${VERBS[attempt.gesture] ?? "tap"} ${locatedLine(attempt.located)}`;
    case "type":
    case "submit":
      return `${attempt.action === "type" ? VERBS.type : "submit"} ${locatedLine(attempt.located)}`;
    case "set":
      return `set ${locatedLine(attempt.located)}`;
    case "gesture":
      return `${attempt.kind === "swipe" || attempt.kind === "drag" ? attempt.kind : "pinch"} ${gestureText(attempt)}`;
    case "scroll":
      return `scroll ${attempt.direction}`;
    case "press":
      return `press ${quoteShort(attempt.label)}`;
    case "back":
      return "go back";
    case "switch_context":
      return "switch the context";
    case "execute":
      return `execute ${quoteShort(attempt.script)}`;
    case "device":
      return attempt.value === undefined ? attempt.name : `${attempt.name} ${quoteShort(attempt.value)}`;
  }
}

export function windowText({ number, title, url }: WindowSummary): string {
  return `window ${number}: ${quoteShort(title)} at ${quoteShort(url, 200)}`;
}

export function permissionList(names: string[]): string {
  return firstOf(names.map((name) => oneLine(name.replace(/^android\.permission\./, ""), 100)), MAX_PERMISSIONS).join(
    ", ",
  );
}

export function effectLine(kind: Effect["kind"]): string {
  return `Effect: ${kind}`;
}

export function scrolledLine({ direction, view, container, steps }: ScrollResult): string {
  if (steps === 0) return "No scroll was needed";
  const where = container ? ` in ${elementLine(view, container, 60)}` : "";
  return `Scrolled ${direction}${steps ? ` ${plural(steps, "step")}` : ""}${where}`;
}

export function endOfListLine({ container }: ScrollResult): string {
  return `Nothing moved: end of list${container ? "" : ", or nothing here scrolls"}.`;
}

export function waitedText(ms: number): string {
  return `After ${(ms / 1000).toFixed(1)} s`;
}

export function missLines({ view, finding, surroundings }: Miss, syntax?: Syntax): string[] {
  return [...evidenceLines(finding, view, syntax), ...surroundingLines(surroundings)];
}
