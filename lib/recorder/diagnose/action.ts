// Explains why a request on an element, such as a click, failed or did nothing.
import { isInside, selfOrAncestor, type UiElement } from "../../core/element.ts";
import { centreOf, holds } from "../../core/geometry.ts";
import { factsOf } from "../../screen/control.ts";
import { findCover } from "../../screen/cover.ts";
import type { Screen } from "../../screen/screen.ts";
import { matchFind } from "../capture/capture.ts";
import { findOf, type Subject } from "../trace/subject.ts";
import type { TestRecord } from "../analyze/record.ts";
import type { Obstruction, RunCause } from "./cause.ts";

/** Finds the element that a request was sent to, by running its locator on the recorded screen. */
export async function findRequestElement(
  subject: Pick<Subject, "target" | "nth" | "foundBy">,
  screen: Screen,
): Promise<UiElement | undefined> {
  const find = findOf(subject);
  const matches = find && await matchFind(find, screen) || [];
  if (matches.length === 0 && subject.foundBy) {
    return await findRequestElement({ target: subject.foundBy, nth: subject.nth }, screen);
  }
  // The record does not say which of several parent elements was searched.
  return find?.within && matches.length > 1 ? undefined : matches[subject.nth ?? 0];
}

export function findObstruction(element: UiElement, screen: Screen): Obstruction | undefined {
  const { rect } = element;
  const isPastEdge = rect && screen.viewport && !holds(screen.viewport, centreOf(rect));
  // A browser scrolls to an element by itself.
  if (isPastEdge && !element.live) return { why: "off_screen" };
  if (!factsOf(screen, element).enabled) return { why: "disabled" };
  const cover = findCover(screen, element);
  return cover && { why: "covered", cover };
}

/** Finds the text field that was probably meant: the element is a label in or over that field, or a wrapper around it. */
function findIntendedField(element: UiElement, screen: Screen): UiElement | undefined {
  const isBeneath = ({ rect }: UiElement) => rect && element.rect && holds(rect, centreOf(element.rect));
  const near = screen.elements.filter((each) => each.editable && (isInside(each, element) || isBeneath(each)));
  return selfOrAncestor(element, ({ editable }) => editable) ?? (near.length === 1 ? near[0] : undefined);
}

export async function diagnoseAction({ subject, error }: TestRecord, screen: Screen): Promise<RunCause> {
  const element = await findRequestElement(subject, screen);
  const find = findOf(subject);
  if (find && !element && (await matchFind(find, screen))?.length === 0) return { kind: "element_gone" };
  if (error === "stale element reference") return { kind: "stale_handle", element };
  if (!element) return { kind: "driver_error" };
  if (/^(type|clear)$/.test(subject.verb) && !element.editable) {
    return { kind: "not_a_field", element: findIntendedField(element, screen) };
  }
  const obstruction = subject.kind === "interaction" ? findObstruction(element, screen) : undefined;
  return obstruction ? { kind: "out_of_reach", obstruction, element } : { kind: "driver_error", element };
}
