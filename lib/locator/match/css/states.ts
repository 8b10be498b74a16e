import type { UiElement } from "../../../core/element.ts";
import type { Budget } from "../shared/budget.ts";
import type { Answer } from "../shared/answer.ts";

const CAN_BE_DISABLED = /^(?:button|input|select|textarea|fieldset|optgroup|option)$/;
const NO_LIVE_STATE = "The markup does not show what is ticked or selected now";

/** The pseudo-classes without arguments that the source can answer. */
export const STATES: ReadonlyMap<string, (element: UiElement, budget: Budget) => Answer> = new Map(Object.entries({
  "root": isRoot,
  "scope": isRoot,
  "empty": (element: UiElement) =>
    element.tag === "template" || (element.content ?? element.children).every((item) => item === ""),
  "any-link": ({ tag, attrs }: UiElement) => (tag === "a" || tag === "area") && "href" in attrs,
  "checked": isChecked,
  "disabled": (element: UiElement, budget: Budget) => CAN_BE_DISABLED.test(element.tag) && isDisabled(element, budget),
  "enabled": (element: UiElement, budget: Budget) => CAN_BE_DISABLED.test(element.tag) && !isDisabled(element, budget),
}));

function isRoot(element: UiElement): boolean {
  return element.parent === undefined;
}

function isChecked({ tag, attrs, live }: UiElement): Answer {
  const isTickable = tag === "input" && /^(?:checkbox|radio)$/i.test(attrs.type ?? "");
  if (!isTickable && tag !== "option") return false;
  if (isTickable) return live?.checked === undefined ? NO_LIVE_STATE : live.checked === "true";
  return live ? Boolean(live.selected) : NO_LIVE_STATE;
}

function isDisabled(element: UiElement, budget: Budget): boolean {
  const { tag, attrs, parent } = element;
  if ("disabled" in attrs) return true;
  if (tag === "option" || tag === "optgroup") return parent?.tag === "optgroup" && "disabled" in parent.attrs;
  budget.spend(element.depth);
  for (let inner = element; inner.parent; inner = inner.parent) {
    const outer = inner.parent;
    if (outer.tag !== "fieldset" || !("disabled" in outer.attrs)) continue;
    // A disabled fieldset does not disable the controls in its first legend.
    if (inner.tag !== "legend") return true;
    budget.spend(outer.children.length);
    if (outer.children.find((child) => child.tag === "legend") !== inner) return true;
  }
  return false;
}
