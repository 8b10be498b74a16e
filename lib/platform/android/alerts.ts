import type { UiElement } from "../../core/element.ts";
import { type AlertButtons, execute } from "../requests.ts";

/** The ids by which the driver recognises the buttons of a dialog or a permission prompt. */
const BUTTON_ID = /^android:id\/button\d$|:id\/permission_\w+_button$/;
const ACCEPTING_ID = /button1$|allow/;

/** Sorts the accepting button last. */
const accepts = ({ attrs }: UiElement): number => Number(ACCEPTING_ID.test(attrs["resource-id"]));

export const ALERT_BUTTONS: AlertButtons = {
  labels: (elements) =>
    elements.filter(({ attrs, visible }) => visible && attrs.text && BUTTON_ID.test(attrs["resource-id"]))
      .sort((a, b) => accepts(a) - accepts(b)).map(({ attrs }) => attrs.text),
  press: (buttonLabel) => execute("mobile: acceptAlert", { buttonLabel }),
};
