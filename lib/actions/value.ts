// Sets a control whose value is not typed: a slider or a picker wheel.
import { fieldOf, type UiElement } from "../core/element.ts";
import { numberIn } from "../platform/device_values.ts";
import { sendKeys, type ValueKind } from "../platform/requests.ts";
import type { Device } from "../session/device.ts";
import { IDLE_WAITS } from "./idle.ts";
import { observe } from "./observe.ts";
import { ActionError, type ActionResult, type Aim } from "./results.ts";
import { sendOnce } from "./send.ts";

export interface ValueSet extends ActionResult {
  aim: Aim;
  asked: string;
  /** Undefined when the control cannot be read afterwards. */
  actual?: string;
  /** Undefined when the control reports in other units than it takes. */
  isAsAsked?: boolean;
  /** Enter was pressed afterwards. */
  submit?: boolean;
}

/** A percentage is rounded to a whole number. */
const ROUNDING = 0.005;

function percentIn(text: string): number | undefined {
  const percent = text.trim().endsWith("%") ? numberIn(text.trim().slice(0, -1)) : undefined;
  return percent === undefined ? undefined : percent / 100;
}

/** A driver would read any other text as zero, and move the slider there. */
function valueToSend(kind: ValueKind, text: string): string | undefined {
  if (kind === "choice") return text || undefined;
  if (kind === "number") return numberIn(text)?.toString();
  const share = percentIn(text) ?? numberIn(text) ?? NaN;
  return share >= 0 && share <= 1 ? String(Number(share.toFixed(4))) : undefined;
}

function agrees(kind: ValueKind, sent: string, actual: string): boolean | undefined {
  // A wheel may add its unit or its place, as in "7 o’clock" and "Large, 3 of 4".
  if (kind === "choice") return actual === sent || actual.startsWith(`${sent} `) || actual.startsWith(`${sent}, `);
  const number = kind === "number" ? numberIn(actual) : percentIn(actual);
  return number === undefined ? undefined : Math.abs(number - Number(sent)) <= ROUNDING;
}

const valueOf = (element?: UiElement) => element && fieldOf(element, "value")?.value;

export async function setValue(device: Device, aim: Aim, kind: ValueKind, asked: string): Promise<ValueSet> {
  const { view, element, id, ref } = aim;
  const value = valueToSend(kind, asked);
  if (value === undefined) throw new ActionError({ code: "bad_value", kind, view, element });
  await sendOnce(device, sendKeys(id, value), { action: "set", aim }, { idleWaits: IDLE_WAITS.keys });
  const effect = await observe(device, view);
  const { diff } = effect;
  // A control that has nothing but its value to be known by gets a new ref with a new value.
  const actual = valueOf(diff?.after.elementOf(ref) ?? diff?.changed.find(([old]) => old === element)?.[1]);
  return { aim, asked, actual, isAsAsked: actual === undefined ? undefined : agrees(kind, value, actual), effect };
}
