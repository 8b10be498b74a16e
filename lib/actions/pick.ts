// A web control that is set through a picker and not with keys: a select, a date or time, a range, a colour.
import { fieldOf, selfOrAncestor, type UiElement } from "../core/element.ts";
import { asArray, asObject, asText } from "../core/json.ts";
import type { DriverRequest } from "../platform/requests.ts";
import type { View } from "../screen/refs.ts";
import type { Screen } from "../screen/screen.ts";
import type { Device } from "../session/device.ts";
import { dialogOpened, observe } from "./observe.ts";
import { ActionError, type Aim } from "./results.ts";
import { sendOnce } from "./send.ts";
import type { ValueSet } from "./value.ts";

/** The field that a page's `label` names, when the element is that label or a part of it. */
export function labelledField({ all }: Screen, element: UiElement): UiElement | undefined {
  const field = all[Number(selfOrAncestor(element, ({ live }) => live?.labels !== undefined)?.live?.labels)];
  return field?.editable ? field : undefined;
}

/** Gives what the control should then show. A value it cannot hold changes nothing. */
async function choose(device: Device, aim: Aim, request: DriverRequest): Promise<string | undefined> {
  const { shown, refused, options, type, min, max, step } = asObject(
    await sendOnce(device, request, { action: "set", aim }),
  );
  // A dialog that the page opens in answer ends the script without its result.
  if (refused === undefined) return typeof shown === "string" ? shown : undefined;
  if (refused === "no_option") {
    throw new ActionError({
      code: "no_such_option",
      aim,
      options: asArray(options).map((each) => device.passwords.mask(asText(each))),
    });
  }
  if (refused === "locked") throw new ActionError({ code: "value_locked", aim });
  throw new ActionError({
    code: "value_unfit",
    aim,
    type: asText(type),
    min: asText(min),
    max: asText(max),
    step: asText(step),
  });
}

/** `request` is the platform's `pick`. */
export async function pickValue(
  device: Device,
  aim: Aim,
  request: DriverRequest,
  asked: string,
  submit?: boolean,
): Promise<ValueSet> {
  const { view, id, ref } = aim;
  const expected = await choose(device, aim, request);
  const readBack = (now?: View) => {
    const control = now?.elementOf(ref);
    const actual = control && !control.contentUnknown ? fieldOf(control, "value")?.value ?? "" : undefined;
    return { aim, asked, actual, isAsAsked: actual === undefined ? undefined : actual === (expected ?? asked) };
  };
  if (!submit) {
    const effect = await observe(device, view);
    return { ...readBack(effect.diff?.after), effect };
  }
  // Enter would dismiss a dialog, and may leave the page, so both are looked at first.
  const dialog = await device.alertText().catch(() => undefined);
  if (dialog !== undefined) return { aim, asked, effect: dialogOpened(dialog) };
  const before = readBack(await device.read().catch(() => undefined));
  await sendOnce(device, view.screen.platform.requests.submit(id), { action: "submit", aim }, { done: "typed" });
  return { ...before, submit, effect: await observe(device, view) };
}
