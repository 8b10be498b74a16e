// Sets a select that a web page builds from plain elements, as a person would.
//
// 1. Tap the control, and wait for its list.
// 2. Tap the one option with the wanted text. Only controls that the first tap brought up count as options.
// 3. If the list stays open and has one button that confirms, such as OK, tap that.
//
// Example: "View" opens a dialog with the radio buttons Street, Garden and Sea. "Sea" is tapped, and then "OK".
import { isInside, selfOrAncestor, type UiElement } from "../core/element.ts";
import { fold } from "../core/text.ts";
import { click } from "../platform/requests.ts";
import { controlOf, factsOf, partsOf } from "../screen/control.ts";
import type { Diff } from "../screen/diff.ts";
import { overlayOver } from "../screen/layers.ts";
import type { View } from "../screen/refs.ts";
import { descendantsOf, isScrolledOut } from "../screen/screen.ts";
import type { Device } from "../session/device.ts";
import type { LocatedElement } from "../session/history/attempt.ts";
import { locateForAction } from "./locate.ts";
import { observe } from "./observe.ts";
import { ActionError, type Effect } from "./results.ts";
import { sendOnce } from "./send.ts";
import { findAgain, type SetValueResult } from "./value.ts";

const OPTION_ROLE = /^(option|menuitem\w*|treeitem)$/;
const CONFIRMING_LABEL = /^(ok|done|confirm|apply)$/i;

function readTexts({ screen }: View, element: UiElement): string[] {
  const labels = factsOf(screen, element).fields.filter(({ kind }) => kind === "label").map(({ value }) => value);
  // A plain radio button has its text in a `label` element.
  return element.live?.name ? [...labels, element.live.name] : labels;
}

function isOption({ screen }: View, element: UiElement): boolean {
  return partsOf(screen, element).some(({ attrs, checked }) =>
    checked !== undefined || OPTION_ROLE.test(attrs.role ?? "")
  );
}

/** The controls that the tap brought up, with those that are scrolled out of view in the same list. */
function listNewControls({ after, appeared }: Diff, select?: UiElement): UiElement[] {
  const { screen } = after;
  const isUsable = (each: UiElement) =>
    controlOf(screen, each)?.target === each && each !== select && !overlayOver(screen, each);
  const shown = appeared.filter(isUsable);
  const lists = new Set(shown.flatMap((each) => selfOrAncestor(each, ({ scrollable }) => scrollable) ?? []));
  const scrolledOut = [...lists].filter((list) => select && !isInside(select, list))
    .flatMap((list) => descendantsOf(screen, list))
    .filter((each) => isScrolledOut(each) && isUsable(each));
  return [...new Set([...shown, ...scrolledOut])];
}

function findOption(view: View, options: UiElement[], wanted: string): UiElement | undefined {
  const exact = options.filter((each) => readTexts(view, each).includes(wanted));
  const loose = options.filter((each) => readTexts(view, each).some((text) => fold(text) === fold(wanted)));
  const matches = exact.length > 0 ? exact : loose;
  return matches.length === 1 ? matches[0] : undefined;
}

/** Taps a control of the open list. The driver scrolls to one that is out of view. */
async function tapInList(device: Device, select: LocatedElement, view: View, element: UiElement): Promise<Effect> {
  const ref = view.refOf(element);
  const pick = (now: View) => {
    const found = now.elementOf(ref);
    if (!found) throw new ActionError({ code: "no_such_option", located: select, options: [], isListOpen: true });
    return Promise.resolve(found);
  };
  const located = await locateForAction(device, "tap", pick, { force: !element.visible });
  const request = view.screen.platform.requests.click?.(located.element, located.id) ?? click(located.id);
  await sendOnce(device, request, { action: "tap", gesture: "tap", located });
  return await observe(device, located.view);
}

function readBack(located: LocatedElement, now: View, option: string): Pick<SetValueResult, "actual" | "isAsAsked"> {
  const select = findAgain(located, now);
  if (!select) return {};
  const { fields } = factsOf(now.screen, select);
  const shown = fields.find(({ attr }) => attr === "value") ?? fields.find(({ attr }) => attr.startsWith("#"));
  const actual = shown?.value ?? "";
  return { actual, isAsAsked: fold(actual) === fold(option) };
}

export async function chooseOption(device: Device, located: LocatedElement, asked: string): Promise<SetValueResult> {
  const { view, element, id } = located;
  if (!factsOf(view.screen, element).enabled) throw new ActionError({ code: "value_locked", located });
  await sendOnce(device, view.screen.platform.requests.click?.(element, id) ?? click(id), { action: "set", located });
  const opening = await observe(device, view);
  if (!opening.diff) return { located, asked, effect: opening };

  const open = opening.diff.after;
  const controls = listNewControls(opening.diff, findAgain(located, open));
  const marked = controls.filter((each) => isOption(open, each));
  // An action sheet offers its options as plain buttons.
  const options = marked.length > 0 ? marked : controls;
  const option = findOption(open, options, asked);
  if (!option) {
    // The list stays open, so the session's history must show the tap that opened it.
    device.acceptedRequests.at(-1)!.attempt = { action: "tap", gesture: "tap", located };
    const texts = options.flatMap((each) => readTexts(open, each).slice(0, 1));
    throw new ActionError({ code: "no_such_option", located, options: texts, isListOpen: true });
  }

  const optionRef = open.refOf(option);
  const findStillOpen = ({ diff }: Effect) => diff?.after.elementOf(optionRef)?.visible ? diff.after : undefined;
  // In a list of checkboxes, a tap on a ticked option would untick it.
  const isTicked = factsOf(open.screen, option).checked &&
    partsOf(open.screen, option).some(({ attrs }) => /checkbox$/.test(attrs.role ?? attrs.type ?? ""));
  let last = isTicked ? opening : await tapInList(device, located, open, option);
  const confirming = controls.filter((each) =>
    !options.includes(each) && readTexts(open, each).some((text) => CONFIRMING_LABEL.test(text))
  );
  if (findStillOpen(last) && confirming.length === 1) last = await tapInList(device, located, open, confirming[0]);
  if (!last.diff) return { located, asked, effect: last };

  const effect = await observe(device, view, {
    quietMs: 0,
    known: findStillOpen(last) ? [{ code: "list_still_open" }] : [],
  });
  return { located, asked, ...readBack(located, last.diff.after, asked), effect };
}
