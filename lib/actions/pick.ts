// Sets a web control that is operated through a picker and not with keys: a select, date, time, range or colour.
import { fieldOf } from "../core/element.ts";
import { asArray, asObject, asText } from "../core/json.ts";
import type { DriverRequest } from "../platform/requests.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import type { LocatedElement } from "../session/history/attempt.ts";
import { dialogOpened, observe } from "./observe.ts";
import { ActionError } from "./results.ts";
import { sendOnce } from "./send.ts";
import type { SetValueResult } from "./value.ts";

/**
 * Sends the value, and returns what the control should now show. If the control cannot hold the value, it is left
 * unchanged and this throws.
 */
async function sendValue(device: Device, located: LocatedElement, request: DriverRequest): Promise<string | undefined> {
  const { shown, refused, options, type, min, max, step } = asObject(
    await sendOnce(device, request, { action: "set", located }),
  );
  // If the page reacts by opening a dialog, the script ends without a result.
  if (refused === undefined) return typeof shown === "string" ? shown : undefined;
  if (refused === "no_option") {
    throw new ActionError({
      code: "no_such_option",
      located,
      options: asArray(options).map((each) => device.passwords.mask(asText(each))),
    });
  }
  if (refused === "locked") throw new ActionError({ code: "value_locked", located });
  throw new ActionError({
    code: "value_unfit",
    located,
    type: asText(type),
    min: asText(min),
    max: asText(max),
    step: asText(step),
  });
}

/** `request` is the result of the platform's `requests.pick`. */
export async function pickValue(
  device: Device,
  located: LocatedElement,
  request: DriverRequest,
  asked: string,
  submit?: boolean,
): Promise<SetValueResult> {
  const { view, id, ref } = located;
  const expected = await sendValue(device, located, request);
  const readBack = (now?: View) => {
    const control = now?.elementOf(ref);
    const actual = control && !control.contentUnknown ? fieldOf(control, "value")?.value ?? "" : undefined;
    return { located, asked, actual, isAsAsked: actual === undefined ? undefined : actual === (expected ?? asked) };
  };
  if (!submit) {
    const effect = await observe(device, view);
    return { ...readBack(effect.diff?.after), effect };
  }
  // Enter would dismiss a dialog and may leave the page, so check for a dialog and read the value back first.
  const dialog = await device.alertText().catch(() => undefined);
  if (dialog !== undefined) return { located, asked, effect: dialogOpened(dialog) };
  const before = readBack(await device.read().catch(() => undefined));
  await sendOnce(device, view.screen.platform.requests.submit(id), { action: "submit", located }, { done: "typed" });
  return { ...before, submit, effect: await observe(device, view) };
}
