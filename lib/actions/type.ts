import { MASK } from "../core/element.ts";
import type { Passwords } from "../core/passwords.ts";
import type { Hint } from "../platform/problems.ts";
import { click, elementPath, post, sendKeys } from "../platform/requests.ts";
import type { View } from "../screen/refs.ts";
import type { Device } from "../session/device.ts";
import { aimAt } from "./aim.ts";
import { focusedField, pickField } from "./field.ts";
import { IDLE_WAITS } from "./idle.ts";
import { dialogOpened, observe } from "./observe.ts";
import { pickValue } from "./pick.ts";
import { ActionError, type ActionResult, type Aim, type Attempt } from "./results.ts";
import { sendOnce } from "./send.ts";
import { setValue, type ValueSet } from "./value.ts";

export interface TypeRequest {
  /** Without one, the field that has the focus. */
  target?: string;
  text: string;
  append?: boolean;
  submit?: boolean;
}

/** How the field's content compares with what was typed. A password's is never held. */
export type ReadBack =
  | { code: "unread" | "password_hidden" | "password_fits" | "password_differs" }
  | { code: "same"; actual: string }
  | { code: "cut" | "differs"; actual: string; expected: string; hint?: Hint };

export interface Typed extends ActionResult {
  aim: Aim;
  /** Undefined for a password. */
  characters?: number;
  append?: boolean;
  submit?: boolean;
  readBack?: ReadBack;
  /** Set when a dialog interrupted it. */
  stoppedAfter?: "clearing" | "typing";
}

/** The field's content, unmasked; undefined when it cannot be read. */
async function contentOf(
  device: Device,
  { view, element, id, ref }: Aim,
  now: View | undefined,
): Promise<string | undefined> {
  // The screen could not be read, perhaps for a dialog that any request would dismiss.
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
  { view, element }: Aim,
  expected: string,
  actual: string | undefined,
  passwords: Passwords,
): ReadBack {
  if (actual === undefined) return { code: "unread" };
  if (element.secretAttr || [expected, actual].some((text) => passwords.isOne(text) || passwords.mask(text) !== text)) {
    if (actual === "" && expected !== "") return { code: "password_hidden" };
    // A mask has one bullet for each character, or for each UTF-16 unit.
    const fits = actual.length === expected.length || actual.length === [...expected].length;
    return { code: fits ? "password_fits" : "password_differs" };
  }
  if (actual === expected) return { code: "same", actual };
  const isCut = expected.startsWith(actual) && actual !== "";
  return { code: isCut ? "cut" : "differs", actual, expected, hint: view.screen.platform.hints.typing };
}

export async function typeText(device: Device, request: TypeRequest): Promise<Typed | ValueSet> {
  const { target, text, append, submit } = request;
  const pick = (view: View) => target === undefined ? focusedField(device, view) : pickField(device, view, target);
  const aim = await aimAt(device, "type", pick, { hasFocus: target === undefined });
  const { name, requests } = aim.view.screen.platform;
  const picking = requests.pick?.(aim.element, aim.id, text);
  if (picking && append) throw new ActionError({ code: "value_is_whole" });
  if (picking) return await pickValue(device, aim, picking, text, submit);
  const kind = requests.valueKind?.(aim.element);
  if (!kind) return await typeInto(device, aim, { ...request, submit: submit || requests.needsEnter?.(aim.element) });
  if (typeof kind === "object") {
    throw new ActionError({ code: "unsupported", platform: name, action: "value", ...kind });
  }
  if (append || submit) throw new ActionError({ code: "value_is_whole" });
  return await setValue(device, aim, kind, text);
}

async function typeInto(device: Device, aim: Aim, { text, append, submit }: TypeRequest): Promise<Typed> {
  const { view, element, id, ref } = aim;
  const { requests, quirks } = view.screen.platform;
  if (append && element.secretAttr && (requests.typesWithoutKeys || requests.typingReplaces)) {
    throw new ActionError({ code: "appending_to_mask" });
  }
  const old = await contentOf(device, aim, view);
  const expected = (append ? old ?? "" : "") + text;
  const isAdded = append && !requests.typesWithoutKeys && !requests.typingReplaces;
  const unescaped = isAdded ? text : expected;
  const keys = requests.typingReplaces ? expected : requests.escapeKeys?.(unescaped) ?? unescaped;
  const attempt: Attempt = { action: "type", aim };

  const inSight = view.screen.elements.flatMap(({ fields }) => fields.map(({ value }) => value));
  if (element.secretAttr) device.passwords.add(expected, inSight);
  else device.passwords.spare(expected);
  /** The page may answer a key with a dialog, which our next request would dismiss. */
  const interrupted = async (stoppedAfter: Typed["stoppedAfter"]) => {
    const dialog = quirks.readingDismissesDialogs ? await device.alertText().catch(() => undefined) : undefined;
    return dialog === undefined ? undefined : { aim, stoppedAfter, effect: dialogOpened(dialog) };
  };

  // Enter goes to the focused field, and a Flutter field takes no text without the focus, though its node reports it.
  const focuses = requests.typesWithoutKeys && !element.focused && (submit || !aim.cover);
  if (focuses) await sendOnce(device, click(id), attempt, { idleWaits: IDLE_WAITS.click });
  const focused = focuses ? "focused" : undefined;
  const clears = !isAdded && !requests.neverCleared?.test(element.role) &&
    (!requests.typingReplaces || expected === "");
  if (clears) {
    // Text that there is no time to type must not cost the field what it holds.
    const idleWaits = IDLE_WAITS.clear + IDLE_WAITS.keys;
    await sendOnce(device, post(elementPath(id, "clear")), attempt, { done: focused, idleWaits });
  }
  const afterClearing = clears && await interrupted("clearing");
  if (afterClearing) return afterClearing;
  if (keys !== "") {
    const request = sendKeys(id, keys);
    const done = clears && old ? "cleared" : focused;
    await sendOnce(device, request, attempt, { sensitive: keys, done, idleWaits: IDLE_WAITS.keys });
  }
  const afterTyping = await interrupted("typing");
  if (afterTyping) return afterTyping;

  const isUnseen = quirks.contentNotInSource || !element.rect;
  // Submitting may leave the screen, so the field is read before that, unless Enter is what sets its value.
  const readsEarly = (submit && !requests.needsEnter?.(element)) || isUnseen;
  const early = readsEarly ? await contentOf(device, aim, await device.read().catch(() => undefined)) : undefined;
  if (submit) await sendOnce(device, requests.submit(id), { action: "submit", aim }, { done: "typed" });
  const changedUnseen = isUnseen && !submit && early !== undefined && early !== old;
  const effect = await observe(device, view, { known: changedUnseen ? [{ code: "content_changed", ref }] : [] });
  const actual = readsEarly ? early : await contentOf(device, aim, effect.diff?.after);
  const characters = element.secretAttr ? undefined : [...text].length;
  return { aim, characters, append, submit, readBack: readBack(aim, expected, actual, device.passwords), effect };
}
