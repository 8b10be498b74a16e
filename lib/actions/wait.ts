import { type Call, pause, timeLeft } from "../core/call.ts";
import { isPastTheEdge, type UiElement } from "../core/element.ts";
import { UserError } from "../core/errors.ts";
import type { Syntax } from "../core/locator.ts";
import { findTarget } from "../locator/target.ts";
import { echo, evidenceLines } from "../report/text/finding.ts";
import { elementWithLocator } from "../report/text/suggestion.ts";
import type { View } from "../screen/refs.ts";
import { missHints, targetError } from "../session/resolve.ts";
import type { Surface } from "../session/surface.ts";
import type { Outcome } from "./observe.ts";

export interface WaitRequest {
  target: string;
  state?: "present" | "absent" | "enabled";
  timeout_seconds?: number;
}

const POLL_MS = 400;
const LONGEST_WAIT_S = 40;

/** A target's matches in the source alone, for polling. One that no screen could ever satisfy is an error. */
export async function sought(surface: Surface, view: View, input: string, action: string): Promise<UiElement[]> {
  const finding = await findTarget(input, view, "start", { quick: true });
  if (finding.verdict === "invalid" || finding.verdict === "unchecked") {
    throw await targetError(surface, view, finding, action);
  }
  return finding.matches;
}

export async function waitFor(surface: Surface, call: Call, request: WaitRequest, syntax?: Syntax): Promise<Outcome> {
  const { target, state = "present", timeout_seconds: seconds = 10 } = request;
  const start = call.clock.now();
  while (true) {
    const readAt = call.clock.now();
    const view = await surface.read();
    const present = (await sought(surface, view, target, "wait for")).filter((each) =>
      each.visible || isPastTheEdge(each)
    );
    const found = state === "enabled" ? present.filter(({ enabled }) => enabled) : present;
    const waited = `${((call.clock.now() - start) / 1000).toFixed(1)} s`;
    if (state === "absent" ? found.length === 0 && !view.screen.incomplete : found.length > 0) {
      const lines = found.slice(0, 3).flatMap((element) => elementWithLocator(view, element, syntax, found.length > 1));
      return { lines: [`After ${waited}, ${state}: ${echo(target)}`, ...lines], next: "go on with the next step" };
    }
    const { device } = surface;
    const readMs = call.clock.now() - readAt;
    if (
      !device || readAt - start >= Math.min(seconds, LONGEST_WAIT_S) * 1000 ||
      timeLeft(device.call) < 2 * readMs + POLL_MS + 1000
    ) {
      const finding = await findTarget(target, view, "start");
      const hints = finding.verdict === "missing" ? await missHints(surface, view, finding.closest.length > 0) : [];
      throw new UserError(
        [`After ${waited}, still not ${state}: ${echo(target)}`, ...evidenceLines(finding, view), ...hints].join("\n"),
        device
          ? "call get_page_source to see the screen, or wait again"
          : "this screen is frozen; call connect_to_session for the live one",
      );
    }
    await pause(POLL_MS, device.call);
  }
}
