// On iOS, going back, hiding the keyboard and answering an alert are all taps. This file finds the button for each.
import { isInside, selfOrAncestor, type UiElement } from "../../core/element.ts";
import type { Rect } from "../../core/geometry.ts";
import { type AlertButtons, execute, type HideKey } from "../requests.ts";

/** A toolbar belongs to the keyboard if it is within this many points of the keyboard's top edge. */
const MAX_TOOLBAR_GAP = 24;

const isUsableButton = ({ role, visible, enabled }: UiElement): boolean => role === "Button" && visible && enabled;
const isCalled = ({ attrs }: UiElement, name: RegExp): boolean => name.test(attrs.name) || name.test(attrs.label);

/**
 * Finds the front navigation bar's button called Back, or else its first button if that is in the bar's left quarter.
 */
export function findBackButton(elements: UiElement[]): UiElement | undefined {
  // XCTest may mark a bar invisible while its buttons show.
  const shown = elements.filter((each) => each.role === "Button" && each.visible);
  const bar = elements.findLast((each) => each.role === "NavigationBar" && shown.some((one) => isInside(one, each)));
  const buttons = shown.filter((each) => bar && isInside(each, bar));
  const [first] = buttons;
  const isLeading = !first?.rect || !bar?.rect || first.rect.x - bar.rect.x < bar.rect.width / 4;
  const button = buttons.find((each) => isCalled(each, /^Back(Button)?$/)) ?? (isLeading ? first : undefined);
  return button?.enabled ? button : undefined;
}

/** Prefers the iPad's Hide keyboard key, then Done in the keyboard's toolbar, and last a return key that says Done. */
export function findHideKey(elements: UiElement[], keyboard: Rect): HideKey | undefined {
  const findButtonIn = (isContainer: (ancestor: UiElement) => boolean, name: RegExp) =>
    elements.find((each) => isUsableButton(each) && isCalled(each, name) && selfOrAncestor(each, isContainer));
  const isKeyboard = ({ region }: UiElement) => region === "keyboard";
  const isOnKeyboard = ({ role, rect }: UiElement) =>
    role === "Toolbar" && rect !== undefined && rect.y + rect.height >= keyboard.y - MAX_TOOLBAR_GAP &&
    rect.y <= keyboard.y + MAX_TOOLBAR_GAP;
  const harmless = findButtonIn(isKeyboard, /^Hide keyboard$/) ?? findButtonIn(isOnKeyboard, /^Done$/i);
  const key = harmless ?? findButtonIn(isKeyboard, /^Done$/i);
  return key && { key, label: key.attrs.label ?? key.attrs.name, submits: !harmless };
}

export const ALERT_BUTTONS: AlertButtons = {
  list: execute("mobile: alert", { action: "getButtons" }),
  // An action sheet lists Cancel last, and the dismissing button must come first.
  labels: (elements, listed) =>
    elements.some(({ role, visible }) => role === "Sheet" && visible) ? listed.toReversed() : listed,
  press: (buttonLabel) => execute("mobile: alert", { action: "accept", buttonLabel }),
};
