// Prints the statements that switch a client into the frames around an element, and back out of them.
import type { Locator, Syntax } from "../../core/locator.ts";
import { canReach, toClientCode } from "./client_code.ts";

const SWITCHES: Record<Syntax, { enter(frame: string): string[]; leave: string }> = {
  python: { enter: (frame) => [`driver.switch_to.frame(${frame})`], leave: "driver.switch_to.parent_frame()" },
  java: { enter: (frame) => [`driver.switchTo().frame(${frame});`], leave: "driver.switchTo().parentFrame();" },
  webdriverio: {
    enter: (frame) => [`await driver.switchFrame(${frame}); // Version 10 needs wdio:enforceWebDriverClassic`],
    leave: "await driver.switchToParentFrame();",
  },
  csharp: { enter: (frame) => [`driver.SwitchTo().Frame(${frame});`], leave: "driver.SwitchTo().ParentFrame();" },
  ruby: { enter: (frame) => [`driver.switch_to.frame(${frame})`], leave: "driver.switch_to.parent_frame" },
  robot: {
    enter: (frame) => [`\${frame}=    Get Webelement    ${frame}`, "Switch To Frame    ${frame}"],
    leave: "Switch To Parent Frame",
  },
};

/** Returns the statements to run before and after `toClientCode`. Both lists are empty for an element in no frame. */
export function frameCode({ via = [] }: Locator, syntax: Syntax): { enter: string[]; leave: string[] } {
  if (!canReach(via, syntax)) return { enter: [], leave: [] };
  const { enter, leave } = SWITCHES[syntax];
  const frames = via.flatMap((step, i) =>
    step.into === "frame" ? [toClientCode({ ...step, via: via.slice(0, i) }, syntax)] : []
  );
  return { enter: frames.flatMap(enter), leave: frames.map(() => leave) };
}

/** Returns the lines that enter the element's frames, find the element, and leave the frames. */
export function codeLines(locator: Locator, syntax: Syntax): string[] {
  const { enter, leave } = frameCode(locator, syntax);
  return [...enter, toClientCode(locator, syntax), ...leave];
}
