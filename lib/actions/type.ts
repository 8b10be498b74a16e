import { MASK, selfOrAncestor, type UiElement } from "../core/element.ts";
import { UserError } from "../core/errors.ts";
import type { Syntax } from "../core/locator.ts";
import { firstOf, indent, plural, quoteShort } from "../core/text.ts";
import { elementPath, post } from "../platform/requests.ts";
import { lineInRow, lineOf } from "../report/text/tree.ts";
import type { View } from "../screen/refs.ts";
import { descendantsOf } from "../screen/screen.ts";
import type { Device } from "../session/device.ts";
import { resolveOne } from "../session/resolve.ts";
import { type Aim, aimAt, locatorLines } from "./aim.ts";
import { act, dialogOpened, observe, type Outcome, outcomeOf } from "./observe.ts";

export interface TypeRequest {
  target: string;
  text: string;
  append?: boolean;
  submit?: boolean;
}

function preferFields(matches: UiElement[]): UiElement[] {
  const fields = matches.filter(({ editable }) => editable);
  return fields.length > 0 ? fields : matches;
}

/** The target if it takes text, or the only field that it wraps or that wraps it. */
async function pickField(device: Device, view: View, target: string): Promise<UiElement> {
  const element = await resolveOne(device, view, target, "type into", { prefer: preferFields });
  const inside = descendantsOf(view.screen, element).filter(({ editable, visible }) => editable && visible);
  const field = selfOrAncestor(element, ({ editable }) => editable) ?? (inside.length === 1 ? inside[0] : undefined);
  if (field) return field;
  const fields = view.screen.elements.filter(({ editable, visible }) => editable && visible);
  // A custom control may take text without saying so; then only the driver can tell.
  if (fields.length === 0 && element.focused) return element;
  const lines = firstOf(fields.slice(0, 8).map((each) => lineInRow(view, each)), 8, fields.length).map(indent);
  throw new UserError(
    [
      `Cannot type into ${lineOf(view, element, 80)}: it is not a text field`,
      ...lines.length > 0 ? ["Text fields:", ...lines] : [],
    ].join("\n"),
    fields.length > 0 ? "repeat the call with the ref of a text field" : "tap the element if that opens a field",
  );
}

/** The field's content, unmasked; undefined when it cannot be read. */
async function contentOf(
  device: Device,
  { view, element, id }: Aim,
  now: View | undefined,
): Promise<string | undefined> {
  // The screen could not be read, perhaps for a dialog that any request would dismiss.
  if (!now) return undefined;
  const field = now.elementOf(view.refOf(element));
  const { quirks, requests, remarkAttr } = view.screen.platform;
  if (!field || quirks.contentNotInSource || field.contentUnknown) {
    const route = requests.contentRoute?.(element) ?? "text";
    const text = await device.get(elementPath(id, route)).catch(() => undefined);
    return typeof text === "string" ? text : undefined;
  }
  const shown = field.fields.find(({ kind, attr }) => kind === "value" && attr !== remarkAttr)?.value ?? "";
  return shown === MASK && field.secretAttr ? field.live?.value ?? field.attrs[field.secretAttr] : shown;
}

function readBack({ view, element }: Aim, expected: string, actual: string | undefined): string {
  if (actual === undefined) return "The field could not be read back.";
  if (element.secretAttr) {
    if (actual === "" && expected !== "") {
      return "The password field does not reveal its content, so it was not read back.";
    }
    // A mask has one bullet for each character, or for each UTF-16 unit.
    const fits = actual.length === expected.length || actual.length === [...expected].length;
    return fits
      ? "Read back: the masked content has the right length."
      : "Warning: the masked content's length differs from the text's.";
  }
  if (actual === expected) return `Read back: ${quoteShort(actual, 200)}`;
  const cause = expected.startsWith(actual) && actual !== ""
    ? "The field probably has a maximum length."
    : view.screen.platform.quirks.typingHint ?? "The app may format or filter its input.";
  return `Warning: the field reads ${quoteShort(actual, 200)}, not ${quoteShort(expected, 200)}. ${cause}`;
}

export async function typeText(device: Device, request: TypeRequest, syntax?: Syntax): Promise<Outcome> {
  const { target, text, append, submit } = request;
  const aim = await aimAt(device, "type into", (view) => pickField(device, view, target), { isTyping: true });
  const { view, element, id, line, warnings } = aim;
  const { requests, quirks } = view.screen.platform;
  if (append && element.secretAttr && (requests.typesWithoutKeys || requests.typingReplaces)) {
    throw new UserError(
      "This driver would append to a password's mask, not to the password",
      "type the whole password, without append",
    );
  }
  const old = await contentOf(device, aim, view);
  const expected = (append ? old ?? "" : "") + text;
  const keys = requests.typingReplaces ? expected : requests.escapeKeys?.(text) ?? text;
  const what = [`type into ${line}`, ...warnings];

  if (element.secretAttr && text !== "") device.session.passwords.add(expected);
  /** The page may answer a key with a dialog, which our next command would dismiss. */
  const interrupted = async (progress: string) => {
    const dialog = quirks.readingDismissesDialogs ? await device.alertText().catch(() => undefined) : undefined;
    return dialog === undefined ? undefined : outcomeOf([`Stopped after ${progress} ${line}`], dialogOpened(dialog));
  };

  if (submit && requests.typesWithoutKeys && !element.focused) await act(device, post(elementPath(id, "click")), what);
  const clears = !append && !requests.neverCleared?.test(element.role) && (!requests.typingReplaces || text === "");
  if (clears) await act(device, post(elementPath(id, "clear")), what);
  const afterClearing = clears && await interrupted("clearing");
  if (afterClearing) return afterClearing;
  if (keys !== "") {
    const command = post(elementPath(id, "value"), { text: keys, value: [...keys] });
    await act(device, command, what, {
      sensitive: keys,
      alreadyDone: clears && old ? "The field was cleared first." : undefined,
    });
  }
  const afterTyping = await interrupted("typing into");
  if (afterTyping) return afterTyping;

  // Submitting may leave the screen, so the field is read before that.
  const readsEarly = submit || quirks.contentNotInSource || !element.rect;
  const early = readsEarly ? await contentOf(device, aim, await device.read().catch(() => undefined)) : undefined;
  if (submit) await act(device, requests.submit(id), [`submit ${line}`], { alreadyDone: "The text was typed." });
  const isUnseen = (quirks.contentNotInSource || !element.rect) && !submit && early !== undefined && early !== old;
  const known = isUnseen ? [`The content of ${view.refOf(element)} changed.`] : [];
  const effect = await observe(device, view, { known });
  const actual = readsEarly ? early : await contentOf(device, aim, effect.after);

  const amount = element.secretAttr ? "a password" : plural([...text].length, "character");
  const done = `${append ? "Appended" : "Typed"} ${amount} into ${line}${submit ? ", then pressed Enter" : ""}`;
  return outcomeOf([done, ...warnings, readBack(aim, expected, actual)], effect, ...locatorLines(aim, syntax));
}
