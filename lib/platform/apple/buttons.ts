// The buttons that stand behind iOS's commands: going back, hiding the keyboard and answering an alert are all taps.
import { isInside, selfOrAncestor, type UiElement } from "../../core/element.ts";
import type { Rect } from "../../core/geometry.ts";
import { type AlertButtons, execute, type HideKey } from "../requests.ts";

/** A toolbar that rides on the keyboard ends no further above it than this, in points. */
const TOOLBAR_GAP = 24;

const isUsableButton = ({ role, visible, enabled }: UiElement): boolean => role === "Button" && visible && enabled;
const isCalled = ({ attrs }: UiElement, name: RegExp): boolean => name.test(attrs.name) || name.test(attrs.label);

/** In the front navigation bar: the button called Back, or else the first if it is at the leading end. */
export function backButton(elements: UiElement[]): UiElement | undefined {
  // XCTest may mark a bar invisible while its buttons show.
  const shown = elements.filter((each) => each.role === "Button" && each.visible);
  const bar = elements.findLast((each) => each.role === "NavigationBar" && shown.some((one) => isInside(one, each)));
  const buttons = shown.filter((each) => bar && isInside(each, bar));
  const [first] = buttons;
  const isLeading = !first?.rect || !bar?.rect || first.rect.x - bar.rect.x < bar.rect.width / 4;
  const button = buttons.find((each) => isCalled(each, /^Back(Button)?$/)) ?? (isLeading ? first : undefined);
  return button?.enabled ? button : undefined;
}

/** An iPad's own key, then Done in a toolbar on the keyboard, and last the return key if it says Done. */
export function hideKey(elements: UiElement[], keyboard: Rect): HideKey | undefined {
  const within = (test: (holder: UiElement) => boolean, name: RegExp) =>
    elements.find((each) => isUsableButton(each) && isCalled(each, name) && selfOrAncestor(each, test));
  const isKeyboard = ({ region }: UiElement) => region === "keyboard";
  const isOnKeyboard = ({ role, rect }: UiElement) =>
    role === "Toolbar" && rect !== undefined && rect.y + rect.height >= keyboard.y - TOOLBAR_GAP &&
    rect.y <= keyboard.y + TOOLBAR_GAP;
  const harmless = within(isKeyboard, /^Hide keyboard$/) ?? within(isOnKeyboard, /^Done$/i);
  const key = harmless ?? within(isKeyboard, /^Done$/i);
  return key && { key, label: key.attrs.label ?? key.attrs.name, submits: !harmless };
}

export const ALERT_BUTTONS: AlertButtons = {
  list: execute("mobile: alert", { action: "getButtons" }),
  // A sheet has its Cancel last.
  labels: (elements, listed) =>
    elements.some(({ role, visible }) => role === "Sheet" && visible) ? listed.toReversed() : listed,
  press: (buttonLabel) => execute("mobile: alert", { action: "accept", buttonLabel }),
};
