// Which element takes the text: the one that a target names, or the one that has the focus.
import { selfOrAncestor, type UiElement } from "../core/element.ts";
import { asObject } from "../core/json.ts";
import { elementPath, idIn } from "../platform/requests.ts";
import { isObviousControl } from "../platform/roles.ts";
import type { View } from "../screen/refs.ts";
import { descendantsOf } from "../screen/screen.ts";
import type { Device } from "../session/device.ts";
import { orNothing } from "../webdriver/errors.ts";
import { labelledField } from "./pick.ts";
import { ActionError } from "./results.ts";
import { resolveOne } from "./target.ts";

function inputTest({ screen }: View): (element: UiElement) => boolean {
  return (element) => element.editable || screen.platform.requests.valueKind?.(element) !== undefined;
}

const visibleFields = (view: View) => view.screen.elements.filter(inputTest(view)).filter(({ visible }) => visible);

/** The target if it takes text or a value, or the only such control that it wraps or that wraps it. */
export async function pickField(device: Device, view: View, target: string): Promise<UiElement> {
  const takesInput = inputTest(view);
  const prefer = (matches: UiElement[]) => matches.some(takesInput) ? matches.filter(takesInput) : matches;
  const element = await resolveOne(device, view, target, "type", { prefer });
  const inside = descendantsOf(view.screen, element).filter((each) => takesInput(each) && each.visible);
  const field = selfOrAncestor(element, takesInput) ?? labelledField(view.screen, element) ??
    (inside.length === 1 ? inside[0] : undefined);
  if (field) return field;
  const fields = visibleFields(view);
  // A custom control may take text without saying so; then only the driver can tell.
  if (fields.length === 0 && element.focused) return element;
  throw new ActionError({ code: "not_a_field", view, element, fields });
}

/** The fields that lie exactly where the driver's active element does. */
async function activeFields(device: Device, { screen }: View): Promise<UiElement[]> {
  const id = idIn(await device.get("element/active").catch(orNothing));
  if (id === undefined) return [];
  const place = asObject(await device.get(elementPath(id, "rect")));
  return screen.elements.filter(({ editable, rect }) =>
    editable && rect && Object.entries(rect).every(([side, length]) => Math.abs(Number(place[side]) - length) <= 1)
  );
}

export async function focusedField(device: Device, view: View): Promise<UiElement> {
  const { elements, platform } = view.screen;
  const fields = visibleFields(view);
  const focused = platform.quirks.focusNotInSource
    ? await activeFields(device, view)
    : elements.filter(({ focused, editable }) => focused && (editable || fields.length === 0));
  // Of a wrapper and the field inside it, the inner one takes the keys.
  const innermost = focused.filter(({ node, lastNode }) =>
    !focused.some((it) => it.node > node && it.node <= lastNode)
  );
  if (innermost.length === 1 && (innermost[0].editable || !isObviousControl(innermost[0]))) return innermost[0];
  throw new ActionError({ code: "no_focus", view, fields });
}
