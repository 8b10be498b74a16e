// Polls the screen until a target is in a given state or shows a given text.
import { type Call, pause, timeLeft } from "../core/call.ts";
import { isOffScreen, type UiElement } from "../core/element.ts";
import { problemOf } from "../core/errors.ts";
import { asText } from "../core/json.ts";
import { fold } from "../core/text.ts";
import { findTarget } from "../locator/target.ts";
import { elementPath } from "../platform/requests.ts";
import { factsOf, targetOf } from "../screen/control.ts";
import type { View } from "../screen/refs.ts";
import { descendantsOf } from "../screen/screen.ts";
import type { Surface } from "../session/device.ts";
import { findElementId } from "../session/driver_find.ts";
import { SessionError } from "../session/problems.ts";
import { ignoreRequestFailure } from "../webdriver/errors.ts";
import { ActionError, type WaitState } from "./results.ts";
import { describeMiss, matchInSource } from "./target.ts";

export interface WaitRequest {
  target: string;
  state?: WaitState;
  /** What the element must show. */
  text?: string;
  timeout_seconds?: number;
}

export interface WaitResult {
  target: string;
  state: WaitState;
  text?: string;
  ms: number;
  view: View;
  found: UiElement[];
  /** For the state "absent": the last screen on which the element was seen, if there was one. */
  lastSeen?: { view: View; element: UiElement };
}

const POLL_MS = 400;
const MAX_WAIT_S = 40;
/** Time kept free at the end of a call, to explain why the wait failed. */
const REPLY_MS = 1000;

/** A digit, or a letter of a script that puts spaces between words. */
const WORD = "[\\d\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}]";
const INSIDE_A_WORD = `(?<=${WORD})(?=${WORD})|(?<=\\d)(?=[.,]\\d)|(?<=\\d[.,])(?=\\d)`;

/** True if `shown` contains `text` as whole words: "Cart: 1" is not in "Cart: 12", nor "active" in "Inactive". */
export function containsWords(shown: string, text: string): boolean {
  return new RegExp(`(?!${INSIDE_A_WORD})${RegExp.escape(fold(text))}(?!${INSIDE_A_WORD})`, "u").test(fold(shown));
}

/** Asks the driver for a property that the page source lacks. It is undefined if the element has moved meanwhile. */
async function readFromDriver(
  { device }: Surface,
  { screen }: View,
  element: UiElement,
  route: string,
): Promise<unknown> {
  if (!device) return undefined;
  return await findElementId(device, element, screen).then((id) => device.get(elementPath(id, route))).catch(
    (error) => {
      return problemOf(error, SessionError, "screen_moved") ? undefined : ignoreRequestFailure(error);
    },
  );
}

async function meetsCondition(
  surface: Surface,
  view: View,
  element: UiElement,
  state: WaitState,
  text?: string,
): Promise<boolean> {
  const { screen, screen: { platform: { quirks } } } = view;
  const facts = factsOf(screen, element);
  if (state === "enabled" && !facts.enabled) return false;
  if (state === "checked" || state === "unchecked") {
    const checked = quirks.tickNotInSource?.(element)
      ? await readFromDriver(surface, view, element, "selected")
      : facts.checked;
    if (checked !== (state === "checked")) return false;
  }
  if (text === undefined) return true;
  const shown = [facts, ...descendantsOf(screen, element).filter(({ visible }) => visible)]
    .flatMap(({ fields }) => fields.filter(({ kind }) => kind !== "id").map(({ value }) => value));
  if (quirks.contentNotInSource && element.editable && !element.secretAttr) {
    shown.push(asText(await readFromDriver(surface, view, element, "text")));
  }
  return shown.some((each) => containsWords(each, text));
}

export async function waitFor(surface: Surface, call: Call, request: WaitRequest): Promise<WaitResult> {
  const { target, state = "present", text, timeout_seconds: seconds = 10 } = request;
  const start = call.clock.now();
  // The element may have disappeared since the previous call, so look for it on the screen that that call read.
  const earlier = state === "absent" && text === undefined ? surface.device?.session.lastView : undefined;
  const [shown] = earlier ? (await findTarget(target, earlier, "start", { quick: true })).matches : [];
  let lastSeen: WaitResult["lastSeen"] = shown && { view: earlier!, element: shown };
  while (true) {
    const readAt = call.clock.now() - start;
    const view = await surface.read();
    const present = (await matchInSource(view, target, "wait for")).filter((each) => each.visible || isOffScreen(each));
    const found: UiElement[] = [];
    for (const each of present) if (await meetsCondition(surface, view, each, state, text)) found.push(each);
    const ms = call.clock.now() - start;
    if (state === "absent" ? found.length === 0 && !view.screen.incomplete : found.length > 0) {
      return {
        target,
        state,
        text,
        ms,
        view,
        lastSeen,
        found: [...new Set(found.map((each) => targetOf(view.screen, each)))],
      };
    }
    lastSeen = found[0] && { view, element: found[0] };
    const isLive = surface.device !== undefined;
    const isOver = readAt >= Math.min(seconds, MAX_WAIT_S) * 1000 ||
      timeLeft(call) < 2 * (ms - readAt) + POLL_MS + REPLY_MS;
    if (!isLive || isOver) {
      const miss = await describeMiss(surface, view, await findTarget(target, view, "start"));
      throw new ActionError({ code: "wait_timed_out", state, text, ms, isLive, miss });
    }
    await pause(POLL_MS, call);
  }
}
