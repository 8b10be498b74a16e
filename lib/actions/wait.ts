import { type Call, pause, timeLeft } from "../core/call.ts";
import { isPastTheEdge, type UiElement } from "../core/element.ts";
import { problemOf } from "../core/errors.ts";
import { asText } from "../core/json.ts";
import { fold } from "../core/text.ts";
import { findTarget } from "../locator/target.ts";
import { elementPath } from "../platform/requests.ts";
import { factsOf, targetOf } from "../screen/control.ts";
import type { View } from "../screen/refs.ts";
import { descendantsOf } from "../screen/screen.ts";
import type { Surface } from "../session/device.ts";
import { handleOf } from "../session/driver_find.ts";
import { SessionError } from "../session/problems.ts";
import { orNothing } from "../webdriver/errors.ts";
import { ActionError, type WaitState } from "./results.ts";
import { matchesOf, missOf } from "./target.ts";

export interface WaitRequest {
  target: string;
  state?: WaitState;
  /** What the element must show. */
  text?: string;
  timeout_seconds?: number;
}

export interface Waited {
  target: string;
  state: WaitState;
  text?: string;
  ms: number;
  view: View;
  found: UiElement[];
  /** For an absence: where the element was, if a read showed it. */
  lastSeen?: { view: View; element: UiElement };
}

const POLL_MS = 400;
const LONGEST_WAIT_S = 40;
/** Kept free at the end of a call, for the diagnosis. */
const REPLY_MS = 1000;

/** In scripts that put spaces between words. */
const WORD = "[\\d\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}]";
const INSIDE_A_WORD = `(?<=${WORD})(?=${WORD})|(?<=\\d)(?=[.,]\\d)|(?<=\\d[.,])(?=\\d)`;

/** As whole words, so that "Cart: 1" is not taken for "Cart: 12", nor "active" for "Inactive". */
export function saysText(shown: string, text: string): boolean {
  return new RegExp(`(?!${INSIDE_A_WORD})${RegExp.escape(fold(text))}(?!${INSIDE_A_WORD})`, "u").test(fold(shown));
}

/** For what a driver keeps out of its source. The element may go at any moment. */
async function askOf({ device }: Surface, { screen }: View, element: UiElement, route: string): Promise<unknown> {
  if (!device) return undefined;
  return await handleOf(device, element, screen).then((id) => device.get(elementPath(id, route))).catch((error) => {
    return problemOf(error, SessionError, "screen_moved") ? undefined : orNothing(error);
  });
}

async function meets(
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
    const checked = quirks.tickNotInSource?.(element) ? await askOf(surface, view, element, "selected") : facts.checked;
    if (checked !== (state === "checked")) return false;
  }
  if (text === undefined) return true;
  const shown = [facts, ...descendantsOf(screen, element).filter(({ visible }) => visible)]
    .flatMap(({ fields }) => fields.filter(({ kind }) => kind !== "id").map(({ value }) => value));
  if (quirks.contentNotInSource && element.editable && !element.secretAttr) {
    shown.push(asText(await askOf(surface, view, element, "text")));
  }
  return shown.some((each) => saysText(each, text));
}

export async function waitFor(surface: Surface, call: Call, request: WaitRequest): Promise<Waited> {
  const { target, state = "present", text, timeout_seconds: seconds = 10 } = request;
  const start = call.clock.now();
  // It may have gone between the last call and this one.
  const earlier = state === "absent" && text === undefined ? surface.device?.session.lastView : undefined;
  const [shown] = earlier ? (await findTarget(target, earlier, "start", { quick: true })).matches : [];
  let lastSeen: Waited["lastSeen"] = shown && { view: earlier!, element: shown };
  while (true) {
    const readAt = call.clock.now() - start;
    const view = await surface.read();
    const present = (await matchesOf(view, target, "wait for")).filter((each) => each.visible || isPastTheEdge(each));
    const found: UiElement[] = [];
    for (const each of present) if (await meets(surface, view, each, state, text)) found.push(each);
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
    const isOver = readAt >= Math.min(seconds, LONGEST_WAIT_S) * 1000 ||
      timeLeft(call) < 2 * (ms - readAt) + POLL_MS + REPLY_MS;
    if (!isLive || isOver) {
      const miss = await missOf(surface, view, await findTarget(target, view, "start"));
      throw new ActionError({ code: "waited_in_vain", state, text, ms, isLive, miss });
    }
    await pause(POLL_MS, call);
  }
}
