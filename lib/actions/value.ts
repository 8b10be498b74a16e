// Sets a control whose value is not typed: a slider or a picker wheel.
import { fieldOf, type UiElement } from "../core/element.ts";
import { centreOf, holds } from "../core/geometry.ts";
import { parseDecimal } from "../platform/device_values.ts";
import { sendKeys, type ValueKind } from "../platform/requests.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import type { LocatedElement } from "../session/history/attempt.ts";
import { IDLE_WAITS } from "./idle.ts";
import { observe } from "./observe.ts";
import { ActionError, type ActionResult } from "./results.ts";
import { sendOnce } from "./send.ts";

export interface SetValueResult extends ActionResult {
  located: LocatedElement;
  asked: string;
  /** Undefined when the control cannot be read afterwards. */
  actual?: string;
  /** Undefined if the control reports its value in other units than it is set in. */
  isAsAsked?: boolean;
  /** A custom slider kept its value when it was sent keys or a click. */
  isUnmoved?: boolean;
  /** Enter was pressed afterwards. */
  submit?: boolean;
}

/** The largest difference that counts as equal, since a slider reports its percentage as a whole number. */
const ROUNDING = 0.005;

function parsePercent(text: string): number | undefined {
  const percent = text.trim().endsWith("%") ? parseDecimal(text.trim().slice(0, -1)) : undefined;
  return percent === undefined ? undefined : percent / 100;
}

/**
 * The value to send, or undefined if `text` is not valid. A driver would read invalid text as 0 and move the slider
 * there.
 */
function valueToSend(kind: ValueKind, text: string): string | undefined {
  if (kind === "choice") return text || undefined;
  if (kind === "number") return parseDecimal(text)?.toString();
  const fraction = parsePercent(text) ?? parseDecimal(text) ?? NaN;
  return fraction >= 0 && fraction <= 1 ? String(Number(fraction.toFixed(4))) : undefined;
}

function matchesSentValue(kind: ValueKind, sent: string, actual: string): boolean | undefined {
  // A picker wheel may add a unit or a position to its value, as in "7 o’clock" and "Large, 3 of 4".
  if (kind === "choice") return actual === sent || actual.startsWith(`${sent} `) || actual.startsWith(`${sent}, `);
  const number = kind === "number" ? parseDecimal(actual) : parsePercent(actual);
  return number === undefined ? undefined : Math.abs(number - Number(sent)) <= ROUNDING;
}

const valueOf = (element?: UiElement) => element && fieldOf(element, "value")?.value;

/** Finds a control on a later screen. One whose label includes its value has a new ref there, but the same position. */
export function findAgain({ element, ref }: LocatedElement, now: View): UiElement | undefined {
  const isInSamePlace = ({ tag, depth, rect }: UiElement) =>
    tag === element.tag && depth === element.depth && rect !== undefined && element.rect !== undefined &&
    holds(rect, centreOf(element.rect));
  const inPlace = now.screen.elements.filter(isInSamePlace);
  return now.elementOf(ref) ?? (inPlace.length === 1 ? inPlace[0] : undefined);
}

export async function setValue(
  device: Device,
  located: LocatedElement,
  kind: ValueKind,
  asked: string,
): Promise<SetValueResult> {
  const { view, element, id, ref } = located;
  const value = valueToSend(kind, asked);
  if (value === undefined) throw new ActionError({ code: "bad_value", kind, view, element });
  await sendOnce(device, sendKeys(id, value), { action: "set", located }, { idleWaits: IDLE_WAITS.keys });
  const effect = await observe(device, view);
  const { diff } = effect;
  // A control with no id or label gets a new ref when its value changes, so look for it in the diff as well.
  const actual = valueOf(diff?.after.elementOf(ref) ?? diff?.changed.find(([old]) => old === element)?.[1]);
  return {
    located,
    asked,
    actual,
    isAsAsked: actual === undefined ? undefined : matchesSentValue(kind, value, actual),
    effect,
  };
}
