import { type Call, pause, timeLeft } from "../core/call.ts";
import { isPastTheEdge, type UiElement } from "../core/element.ts";
import { findTarget } from "../locator/target.ts";
import { factsOf, targetOf } from "../screen/control.ts";
import type { View } from "../screen/refs.ts";
import type { Surface } from "../session/device.ts";
import { ActionError, type WaitState } from "./results.ts";
import { matchesOf, missOf } from "./target.ts";

export interface WaitRequest {
  target: string;
  state?: WaitState;
  timeout_seconds?: number;
}

export interface Waited {
  target: string;
  state: WaitState;
  ms: number;
  view: View;
  found: UiElement[];
}

const POLL_MS = 400;
const LONGEST_WAIT_S = 40;
/** Kept free at the end of a call, for the diagnosis. */
const REPLY_MS = 1000;

export async function waitFor(surface: Surface, call: Call, request: WaitRequest): Promise<Waited> {
  const { target, state = "present", timeout_seconds: seconds = 10 } = request;
  const start = call.clock.now();
  while (true) {
    const readAt = call.clock.now() - start;
    const view = await surface.read();
    const present = (await matchesOf(view, target, "wait for")).filter((each) => each.visible || isPastTheEdge(each));
    const found = state === "enabled" ? present.filter((each) => factsOf(view.screen, each).enabled) : present;
    const ms = call.clock.now() - start;
    if (state === "absent" ? found.length === 0 && !view.screen.incomplete : found.length > 0) {
      return { target, state, ms, view, found: [...new Set(found.map((each) => targetOf(view.screen, each)))] };
    }
    const isLive = surface.device !== undefined;
    const isOver = readAt >= Math.min(seconds, LONGEST_WAIT_S) * 1000 ||
      timeLeft(call) < 2 * (ms - readAt) + POLL_MS + REPLY_MS;
    if (!isLive || isOver) {
      const miss = await missOf(surface, view, await findTarget(target, view, "start"));
      throw new ActionError({ code: "waited_in_vain", state, ms, isLive, miss });
    }
    await pause(POLL_MS, call);
  }
}
