// Rewrites a step's request so that it can be run again in another session: each ref or text becomes a durable locator.
import type { UiElement } from "../../core/element.ts";
import type { Locator } from "../../core/locator.ts";
import { parseTarget, printLocator } from "../../locator/syntax/target.ts";
import type { View } from "../../screen/refs.ts";
import type { Attempt } from "../../session/history/attempt.ts";
import type { Check } from "../../session/history/history.ts";
import type { StepRequest } from "../../session/history/request.ts";
import type { ScrollResult } from "../results.ts";
import { chooseLocator } from "./locators.ts";

export function buildWait({ locator, state }: Check): StepRequest {
  return { action: "wait", target: printLocator(locator), state: state === "shown" ? undefined : "absent" };
}

/** A durable locator for the element, or else the caller's target unless that is a ref, which no other session knows. */
async function chooseTarget(given: string, element?: UiElement, view?: View): Promise<string | undefined> {
  const locator = element && view && await chooseLocator(given, element, view.screen);
  if (locator) return printLocator(locator);
  return parseTarget(given).kind === "ref" ? undefined : given;
}

async function replayScroll(
  { target, until }: StepRequest & { action: "scroll" },
  attempts: Attempt[],
  result?: Partial<ScrollResult>,
): Promise<StepRequest[]> {
  const directions = attempts.flatMap((attempt) => attempt.action === "scroll" ? [attempt.direction] : []);
  const list = target && await chooseTarget(target, result?.container, result?.view);
  if (target && !list) return [];
  if (result?.found) {
    // Reaching an element inside a frame may take several directions, which are then left to the scroll to choose.
    const isOneWay = new Set(directions).size === 1;
    return [{ action: "scroll", target: list, direction: isOneWay ? directions[0] : undefined, until }];
  }
  // A search that failed has scrolled to the end of the list, so its last scroll changed nothing.
  return directions.map((direction) => ({ action: "scroll", target: list, direction, unchangedOk: Boolean(until) }));
}

/** `attempts` are those of the requests that were sent. `locator` finds the element that was acted on. */
export async function buildReplay(
  request: StepRequest,
  attempts: Attempt[],
  locator?: Locator,
  result?: Partial<ScrollResult>,
): Promise<StepRequest[]> {
  if (request.action === "scroll") return await replayScroll(request, attempts, result);
  const [attempt] = attempts;
  if (request.action === "control" && attempt.action === "press" && request.name !== "hide_keyboard") {
    return [{ ...request, value: attempt.label }];
  }
  const located = "located" in attempt ? attempt.located : undefined;
  if (!located || request.action === "back" || request.action === "control") return [request];
  const target = locator ? printLocator(locator) : request.target && await chooseTarget(request.target);
  if (!target) return [];
  // A custom select that lacks the option is left open, so only the tap that opened it is repeated.
  if (request.action === "type" && attempt.action === "tap") return [{ action: "tap", target }];
  if (request.action !== "gesture" || attempt.action !== "gesture" || !request.to) return [{ ...request, target }];
  const to = await chooseTarget(request.to, attempt.to, located.view);
  return to ? [{ ...request, target, to }] : [];
}
