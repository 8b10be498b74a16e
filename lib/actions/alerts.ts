// Answers an alert by the label of a button. Left to itself, a driver picks by position, which may be "Don't Allow".
import { problemOf } from "../core/errors.ts";
import { asArray } from "../core/json.ts";
import { type AlertAnswer, type DriverRequest, post } from "../platform/requests.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import { orNothing } from "../webdriver/errors.ts";
import { ActionError, type Attempt } from "./results.ts";
import { sendOnce } from "./send.ts";

const REFUSAL = /^(cancel|no|no,? thanks|not now|(maybe )?later|deny|decline|(don't|do not|ask app not to) .+)$/;

const plain = (label: string): string => label.trim().toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ");

/** `labels` has the button that usually dismisses first, and the one that usually accepts last. */
function chooseButton(labels: string[], action: AlertAnswer, wanted?: string): string | undefined {
  if (wanted !== undefined) {
    return labels.find((label) => label === wanted) ?? labels.find((label) => plain(label) === plain(wanted));
  }
  if (labels.length > 2) return undefined;
  const refuses = (label: string) => Number(REFUSAL.test(plain(label)));
  return labels.toSorted((a, b) => refuses(b) - refuses(a)).at(action === "accept_alert" ? -1 : 0);
}

/** The button to press. Undefined when none is named and the driver shows none, which leaves the choice to it. */
async function buttonFor(
  device: Device,
  view: View | undefined,
  action: AlertAnswer,
  wanted?: string,
): Promise<string | undefined> {
  const { list, labels: labelsOf } = device.platform.requests.alertButtons!;
  const listed = asArray(list && await device.send(list).catch(orNothing)).filter((each) => typeof each === "string");
  // iOS 26 lists each button twice.
  const labels = [...new Set(labelsOf(view?.screen.elements ?? [], listed))];
  if (labels.length === 0) return wanted;
  const label = chooseButton(labels, action, wanted);
  if (label === undefined) throw new ActionError({ code: "button_needed", labels, wanted });
  return label;
}

/** `value` is a button's label or, where the buttons are the browser's own, the text for a prompt. */
export async function answerAlert(
  device: Device,
  view: View | undefined,
  action: AlertAnswer,
  byPosition: DriverRequest,
  value?: string,
): Promise<Attempt> {
  const { alertButtons } = device.platform.requests;
  const label = alertButtons && await buttonFor(device, view, action, value);
  const attempt: Attempt = label === undefined ? { action: "device", name: action } : { action: "press", label };
  if (!alertButtons && action === "accept_alert" && value !== undefined) {
    await sendOnce(device, post("alert/text", { text: value }), attempt, { sensitive: value }).catch((error) => {
      // A dialog that takes no text has a button of this name.
      if (plain(value) !== "ok" || problemOf(error, ActionError, "action_failed")?.effect !== "unchanged") throw error;
    });
  }
  await sendOnce(device, label === undefined ? byPosition : alertButtons!.press(label), attempt);
  return attempt;
}
