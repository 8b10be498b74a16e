// Types into a field and reads the text back. Sliders and pickers are passed on to the files that set them.
import { MASK } from "../core/element.ts";
import type { Passwords } from "../core/passwords.ts";
import type { Hint } from "../platform/problems.ts";
import { click, elementPath, post, sendKeys } from "../platform/requests.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import type { Attempt, LocatedElement } from "../session/history/attempt.ts";
import { chooseOption } from "./custom_select.ts";
import { moveSlider } from "./custom_slider.ts";
import { focusedField, pickField } from "./field.ts";
import { IDLE_WAITS } from "./idle.ts";
import { locateForAction } from "./locate.ts";
import { dialogOpened, observe } from "./observe.ts";
import { pickValue } from "./pick.ts";
import { ActionError, type ActionResult } from "./results.ts";
import { sendOnce } from "./send.ts";
import { setValue, type SetValueResult } from "./value.ts";

export interface TypeRequest {
  /** Without a target, the text goes to the field that has the focus. */
  target?: string;
  text: string;
  append?: boolean;
  submit?: boolean;
}

/** How the field's content compares with what was typed. It never includes the content of a password field. */
export type ReadBack =
  | { code: "unread" | "password_hidden" | "password_fits" | "password_differs" }
  | { code: "same"; actual: string }
  | { code: "cut" | "differs"; actual: string; expected: string; hint?: Hint };

export interface TypeResult extends ActionResult {
  located: LocatedElement;
  /** How many characters were typed. Undefined for a password. */
  characters?: number;
  append?: boolean;
  submit?: boolean;
  readBack?: ReadBack;
  /** Set if a dialog opened and stopped the typing. */
  stoppedAfter?: "clearing" | "typing";
}

/** The field's unmasked content on the screen `now`, or undefined if it cannot be read. */
async function readContent(
  device: Device,
  { view, element, id, ref }: LocatedElement,
  now: View | undefined,
): Promise<string | undefined> {
  // The screen could not be read. A dialog may be open, and any further request would dismiss it.
  if (!now) return undefined;
  const field = now.elementOf(ref);
  const { quirks, requests, remarkAttr } = view.screen.platform;
  if (!field || quirks.contentNotInSource || field.contentUnknown) {
    const route = requests.contentRoute?.(element) ?? "text";
    const text = await device.get(elementPath(id, route)).catch(() => undefined);
    return typeof text === "string" ? text : undefined;
  }
  const shown = field.fields.find(({ kind, attr }) => kind === "value" && attr !== remarkAttr)?.value ?? "";
  return shown === MASK && field.secretAttr ? field.live?.value ?? field.attrs[field.secretAttr] : shown;
}

function readBack(
  { view, element }: LocatedElement,
  expected: string,
  actual: string | undefined,
  passwords: Passwords,
): ReadBack {
  if (actual === undefined) return { code: "unread" };
  if (
    element.secretAttr || [expected, actual].some((text) => passwords.isPassword(text) || passwords.mask(text) !== text)
  ) {
    if (actual === "" && expected !== "") return { code: "password_hidden" };
    // A masked field shows one bullet for each character or, on some platforms, for each UTF-16 unit.
    const fits = actual.length === expected.length || actual.length === [...expected].length;
    return { code: fits ? "password_fits" : "password_differs" };
  }
  if (actual === expected) return { code: "same", actual };
  const isCut = expected.startsWith(actual) && actual !== "";
  return { code: isCut ? "cut" : "differs", actual, expected, hint: view.screen.platform.hints.typing };
}

function requireWholeValue({ append, submit }: Pick<TypeRequest, "append" | "submit">): void {
  if (append || submit) throw new ActionError({ code: "value_is_whole", argument: append ? "append" : "submit" });
}

export async function typeText(device: Device, request: TypeRequest): Promise<TypeResult | SetValueResult> {
  const { target, text, append, submit } = request;
  const pick = (view: View) => target === undefined ? focusedField(device, view) : pickField(device, view, target);
  const located = await locateForAction(device, "type", pick, { hasFocus: target === undefined });
  const { name, requests } = located.view.screen.platform;
  const picking = requests.pick?.(located.element, located.id, text);
  const custom = requests.customControls?.kindOf(located.element);
  if (custom) {
    requireWholeValue(request);
    return await (custom === "list" ? chooseOption : moveSlider)(device, located, text);
  }
  if (picking) requireWholeValue({ append });
  if (picking) return await pickValue(device, located, picking, text, submit);
  const kind = requests.valueKind?.(located.element);
  if (!kind) {
    return await typeInto(device, located, { ...request, submit: submit || requests.needsEnter?.(located.element) });
  }
  if (typeof kind === "object") {
    throw new ActionError({ code: "unsupported", platform: name, action: "value", ...kind });
  }
  requireWholeValue(request);
  return await setValue(device, located, kind, text);
}

/**
 * WebDriver's Clear also takes the focus away, and a page may then refill the field: a stepper puts its minimum back, so
 * typing "3" would give "13". Deleting by key keeps the focus.
 */
async function eraseRefilledText(device: Device, located: LocatedElement): Promise<void> {
  const { eraseKeys, contentRoute } = located.view.screen.platform.requests;
  const route = contentRoute?.(located.element);
  if (!eraseKeys || !route) return;
  const refilled = await device.get(elementPath(located.id, route)).catch(() => undefined);
  if (typeof refilled !== "string" || refilled === "") return;
  await sendOnce(device, sendKeys(located.id, eraseKeys(refilled.length)), { action: "type", located }, {
    done: "cleared",
  });
}

async function typeInto(
  device: Device,
  located: LocatedElement,
  { text, append, submit }: TypeRequest,
): Promise<TypeResult> {
  const { view, element, id, ref } = located;
  const { requests, quirks } = view.screen.platform;
  if (append && element.secretAttr && (requests.typesWithoutKeys || requests.typingReplaces)) {
    throw new ActionError({ code: "appending_to_mask" });
  }
  const old = await readContent(device, located, view);
  const expected = (append ? old ?? "" : "") + text;
  const isAdded = append && !requests.typesWithoutKeys && !requests.typingReplaces;
  const unescaped = isAdded ? text : expected;
  const keys = requests.typingReplaces ? expected : requests.escapeKeys?.(unescaped) ?? unescaped;
  const attempt: Attempt = { action: "type", located };

  const textsOnScreen = view.screen.elements.flatMap(({ fields }) => fields.map(({ value }) => value));
  if (element.secretAttr) device.passwords.add(expected, textsOnScreen);
  else device.passwords.markHarmless(expected);
  /** A web page may react to a key by opening a dialog, which our next request would dismiss. */
  const interrupted = async (stoppedAfter: TypeResult["stoppedAfter"]) => {
    const dialog = quirks.readingDismissesDialogs ? await device.alertText().catch(() => undefined) : undefined;
    return dialog === undefined ? undefined : { located, stoppedAfter, effect: dialogOpened(dialog) };
  };

  // Tap the field first, because Enter goes to the focused field. Also, a Flutter field without the focus ignores the
  // text, although the page source then shows the text in it.
  const focuses = requests.typesWithoutKeys && !element.focused && (submit || !located.cover);
  if (focuses) await sendOnce(device, click(id), attempt, { idleWaits: IDLE_WAITS.click });
  const focused = focuses ? "focused" : undefined;
  const clears = !isAdded && !requests.neverCleared?.test(element.role) &&
    (!requests.typingReplaces || expected === "");
  if (clears) {
    // Count the waits of typing too, so that the field is not cleared when there is no time left to type.
    const idleWaits = IDLE_WAITS.clear + IDLE_WAITS.keys;
    await sendOnce(device, post(elementPath(id, "clear")), attempt, { done: focused, idleWaits });
  }
  const afterClearing = clears && await interrupted("clearing");
  if (afterClearing) return afterClearing;
  if (clears && old && keys !== "") await eraseRefilledText(device, located);
  if (keys !== "") {
    const request = sendKeys(id, keys);
    const done = clears && old ? "cleared" : focused;
    await sendOnce(device, request, attempt, { sensitive: keys, done, idleWaits: IDLE_WAITS.keys });
  }
  const afterTyping = await interrupted("typing");
  if (afterTyping) return afterTyping;

  const isContentUnlisted = quirks.contentNotInSource || !element.rect;
  // Submitting may leave the screen, so the field is read back first, unless it takes Enter to set its value.
  const readsEarly = (submit && !requests.needsEnter?.(element)) || isContentUnlisted;
  const early = readsEarly ? await readContent(device, located, await device.read().catch(() => undefined)) : undefined;
  if (submit) await sendOnce(device, requests.submit(id), { action: "submit", located }, { done: "typed" });
  const changedUnseen = isContentUnlisted && !submit && early !== undefined && early !== old;
  const effect = await observe(device, view, { known: changedUnseen ? [{ code: "content_changed", ref }] : [] });
  const actual = readsEarly ? early : await readContent(device, located, effect.diff?.after);
  const characters = element.secretAttr ? undefined : [...text].length;
  return {
    located,
    characters,
    append,
    submit,
    readBack: readBack(located, expected, actual, device.passwords),
    effect,
  };
}
