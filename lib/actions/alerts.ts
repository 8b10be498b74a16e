// Answers an alert by the label of a button. Without a label, a driver picks a button by its position, so "accept" may
// press "Don't Allow".
import type { UiElement } from "../core/element.ts";
import { problemOf } from "../core/errors.ts";
import { asArray } from "../core/json.ts";
import { type AlertAnswer, click, type DriverRequest, post } from "../platform/requests.ts";
import { parseScreen } from "../screen/parse.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import { findElementId } from "../session/driver_find.ts";
import type { Attempt } from "../session/history/attempt.ts";
import { ignoreRequestFailure } from "../webdriver/errors.ts";
import { ActionError } from "./results.ts";
import { sendOnce } from "./send.ts";

const DISMISSING_LABEL =
  /^(cancel|no|no,? thanks|not now|(maybe )?later|deny|decline|(don't|do not|ask app not to) .+)$/;

const normalizeLabel = (label: string): string => label.trim().toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ");

/**
 * The label to press, or undefined if the choice is unclear. `labels` starts with the button that usually dismisses and
 * ends with the one that usually accepts, but a label such as "Cancel" counts as dismissing wherever it stands.
 */
function chooseButton(labels: string[], action: AlertAnswer, wanted?: string): string | undefined {
  if (wanted !== undefined) {
    return labels.find((label) => label === wanted) ??
      labels.find((label) => normalizeLabel(label) === normalizeLabel(wanted));
  }
  if (labels.length > 2) return undefined;
  const refuses = (label: string) => Number(DISMISSING_LABEL.test(normalizeLabel(label)));
  return labels.toSorted((a, b) => refuses(b) - refuses(a)).at(action === "accept_alert" ? -1 : 0);
}

/** The elements among which to look for the alert's buttons. Undefined if the screen that has them cannot be read. */
async function readAlertElements(device: Device, view?: View): Promise<UiElement[] | undefined> {
  const { wholeScreen, labels } = device.platform.requests.alertButtons!;
  const own = view?.screen.elements ?? [];
  if (!wholeScreen || labels(own, []).length > 0) return own;
  const source = await device.send(wholeScreen).catch(ignoreRequestFailure);
  return typeof source === "string" && source.startsWith("<") ? parseScreen(source).elements : undefined;
}

async function buildPress(device: Device, view: View | undefined, label: string): Promise<DriverRequest> {
  const { findButton, press } = device.platform.requests.alertButtons!;
  const button = view && findButton?.(view.screen.elements, label);
  return button ? click(await findElementId(device, button, view.screen)) : press(label);
}

/**
 * The label of the button to press. It is undefined if the caller named none and the driver lists none; the driver then
 * chooses.
 */
async function findButtonLabel(
  device: Device,
  view: View | undefined,
  action: AlertAnswer,
  wanted?: string,
): Promise<string | undefined> {
  const { list, labels: labelsOf } = device.platform.requests.alertButtons!;
  const listed = asArray(list && await device.send(list).catch(ignoreRequestFailure)).filter((each) =>
    typeof each === "string"
  );
  const elements = await readAlertElements(device, view);
  if (!elements && wanted === undefined) throw new ActionError({ code: "buttons_unread" });
  // iOS 26 lists each button twice.
  const labels = [...new Set(labelsOf(elements ?? [], listed))];
  if (labels.length === 0) return wanted;
  const label = chooseButton(labels, action, wanted);
  if (label === undefined) throw new ActionError({ code: "button_needed", labels, wanted });
  return label;
}

/** `value` is the label of a button. In a browser, whose dialogs have fixed buttons, it is the text for a prompt. */
export async function answerAlert(
  device: Device,
  view: View | undefined,
  action: AlertAnswer,
  byPosition: DriverRequest,
  value?: string,
): Promise<Attempt> {
  const { alertButtons } = device.platform.requests;
  const label = alertButtons && await findButtonLabel(device, view, action, value);
  const attempt: Attempt = label === undefined ? { action: "device", name: action } : { action: "press", label };
  if (!alertButtons && action === "accept_alert" && value !== undefined) {
    await sendOnce(device, post("alert/text", { text: value }), attempt, { sensitive: value }).catch((error) => {
      // If the dialog takes no text, the value "OK" meant its OK button, so go on and accept the dialog.
      if (normalizeLabel(value) !== "ok" || problemOf(error, ActionError, "action_failed")?.effect !== "unchanged") {
        throw error;
      }
    });
  }
  await sendOnce(device, label === undefined ? byPosition : await buildPress(device, view, label), attempt);
  return attempt;
}
