import type { UiElement } from "../core/element.ts";
import { UserError } from "../core/errors.ts";
import { hasArea } from "../core/geometry.ts";
import type { Syntax } from "../core/locator.ts";
import { bestLocator } from "../locator/suggest/suggest.ts";
import { suggestionLines } from "../report/text/suggestion.ts";
import { lineInRow, lineOf } from "../report/text/tree.ts";
import { type Cover, coverOf } from "../screen/cover.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import { handleOf, ScreenMoved } from "../session/driver_find.ts";

/** An element that is ready to be acted on. */
export interface Aim {
  view: View;
  element: UiElement;
  /** The driver's id for it. */
  id: string;
  line: string;
  warnings: string[];
}

/** A screen to act on: one that broke off cannot show that a target is unique. */
export async function readToAct(device: Device): Promise<View> {
  const view = await device.read();
  if (!view.screen.incomplete) return view;
  throw new UserError("The page source arrived incomplete, so nothing was sent", "try again");
}

function obstacle(view: View, element: UiElement, cover?: Cover): [problem: string, remedy: string] | undefined {
  if (element.rect && !hasArea(element.rect)) return ["it is empty in size", "choose a visible element"];
  if (cover?.certain && cover.by.region === "modal") {
    return [`it is under the modal ${lineOf(view, cover.by, 60)}`, "answer the modal first"];
  }
  if (cover?.certain) return ["it is under the keyboard", "call control_device hide_keyboard first"];
  return element.visible
    ? undefined
    : ["it is off-screen or hidden", `call scroll with until: "${view.refOf(element)}" first`];
}

function warningsFor(view: View, element: UiElement, cover?: Cover): string[] {
  return [
    ...element.enabled ? [] : ["Warning: it is disabled."],
    ...cover ? [`Warning: it may be covered by ${lineOf(view, cover.by, 60)}`] : [],
  ];
}

/** Reads the screen, picks the element, checks that a touch can reach it, and has the driver confirm it. */
export async function aimAt(
  device: Device,
  action: string,
  pick: (view: View) => Promise<UiElement>,
  { force, isTyping }: { force?: boolean; isTyping?: boolean },
): Promise<Aim> {
  for (let isRetry = false;; isRetry = true) {
    const view = await readToAct(device);
    const element = await pick(view);
    const line = lineInRow(view, element);
    const cover = coverOf(view.screen, element);
    // A field that has the focus takes keys wherever it is.
    const blocked = force || (isTyping && element.focused) ? undefined : obstacle(view, element, cover);
    if (blocked) {
      throw new UserError(
        `Cannot ${action} ${line}: ${blocked[0]}`,
        blocked[1] + (isTyping ? "" : ", or pass force: true"),
      );
    }
    try {
      return {
        view,
        element,
        line,
        id: await handleOf(device, element, view.screen),
        warnings: warningsFor(view, element, cover),
      };
    } catch (error) {
      // An animation may have moved it between the two requests.
      if (isRetry || !(error instanceof ScreenMoved)) throw error;
    }
  }
}

/** The durable locator of the element used, for the test that is being written. */
export function locatorLines({ view, element }: Aim, syntax?: Syntax): string[] {
  const best = bestLocator(element, view.screen);
  if (!best) return [];
  const [first, ...code] = suggestionLines(best, syntax);
  return [`Locator: ${first}`, ...code];
}
