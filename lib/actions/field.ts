// Chooses the field to type into: the one that the target names or, without a target, the one that has the focus.
import { selfOrAncestor, type UiElement } from "../core/element.ts";
import { asObject } from "../core/json.ts";
import { elementPath, idIn } from "../platform/requests.ts";
import { isObviousControl } from "../platform/roles.ts";
import { findCaptionedField, findLabelledField } from "../screen/field_caption.ts";
import type { View } from "../screen/refs.ts";
import { descendantsOf } from "../screen/screen.ts";
import type { Device } from "../session/device.ts";
import { ignoreRequestFailure } from "../webdriver/errors.ts";
import { ActionError } from "./results.ts";
import { resolveOne } from "./target.ts";

function makeInputTest({ screen }: View): (element: UiElement) => boolean {
  const { valueKind, customControls } = screen.platform.requests;
  return (element) => element.editable || (valueKind?.(element) ?? customControls?.kindOf(element)) !== undefined;
}

const visibleFields = (view: View) => view.screen.elements.filter(makeInputTest(view)).filter(({ visible }) => visible);

/**
 * The field that `target` means: the element itself, a field around it, the field that it labels, the only field
 * inside it, or the field that it is the caption of.
 */
export async function pickField(device: Device, view: View, target: string): Promise<UiElement> {
  const takesInput = makeInputTest(view);
  const prefer = (matches: UiElement[]) => matches.some(takesInput) ? matches.filter(takesInput) : matches;
  const element = await resolveOne(device, view, target, "type", { prefer });
  const { screen } = view;
  const isUsable = (each: UiElement) => takesInput(each) && each.visible;
  const inside = descendantsOf(screen, element).filter(isUsable);
  const field = selfOrAncestor(element, takesInput) ?? findLabelledField(screen, element, takesInput) ??
    (inside.length === 1 ? inside[0] : undefined) ?? findCaptionedField(screen, element, isUsable);
  // A hidden input is set through the element that is drawn in its place.
  if (field) return screen.all[screen.platform.controls?.standInOf?.(field) ?? field.node];
  const fields = visibleFields(view);
  // A custom control may accept text without being marked editable. If it has the focus, let the driver try.
  if (fields.length === 0 && element.focused) return element;
  throw new ActionError({ code: "not_a_field", view, element, fields });
}

/** The fields whose rectangle equals that of the driver's active element. */
async function activeFields(device: Device, { screen }: View): Promise<UiElement[]> {
  const id = idIn(await device.get("element/active").catch(ignoreRequestFailure));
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
  // If both a wrapper and the field inside it report the focus, the inner field receives the keys.
  const innermost = focused.filter(({ node, lastNode }) =>
    !focused.some((it) => it.node > node && it.node <= lastNode)
  );
  if (innermost.length === 1 && (innermost[0].editable || !isObviousControl(innermost[0]))) return innermost[0];
  throw new ActionError({ code: "no_focus", view, fields });
}
