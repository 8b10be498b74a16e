import type { UiElement } from "../../core/element.ts";
import { type AlertButtons, execute, post } from "../requests.ts";

/** The ids by which the driver recognises the buttons of a dialog or a permission prompt. */
const BUTTON_ID = /^android:id\/button\d$|:id\/permission_\w+_button$/;
const ACCEPTING_ID = /button1$|allow/;

/** Sorts the accepting button last. */
const accepts = ({ attrs }: UiElement): number => Number(ACCEPTING_ID.test(attrs["resource-id"]));

const findButtons = (elements: UiElement[]): UiElement[] =>
  elements.filter(({ attrs, visible }) => visible && attrs.text && BUTTON_ID.test(attrs["resource-id"]));

export const ALERT_BUTTONS: AlertButtons = {
  labels: (elements) => findButtons(elements).sort((a, b) => accepts(a) - accepts(b)).map(({ attrs }) => attrs.text),
  press: (buttonLabel) => execute("mobile: acceptAlert", { buttonLabel }),
};

/**
 * Espresso has no `mobile: acceptAlert`, but its server reads a label from the standard request. Its page source lacks
 * a permission prompt, and without a label its "dismiss" presses the prompt's first button, which may be Allow.
 */
export const ESPRESSO_ALERT_BUTTONS: AlertButtons = {
  ...ALERT_BUTTONS,
  wholeScreen: execute("mobile: uiautomatorPageSource"),
  findButton: (elements, label) => findButtons(elements).find(({ attrs }) => attrs.text === label),
  press: (buttonLabel) => post("alert/accept", { buttonLabel }),
};
