// Makes a captured screen safe to store.
//
// Input: the capture, and what its session has typed. Output: a copy in which
// 1. passwords, card numbers and codes are masked wherever the page source has them, and painted over in the screenshot;
// 2. any other typed text is masked in the field that holds it, and nowhere else.
// A screenshot that shows a secret and cannot be painted over is left out.
//
// Example: a test types "Ada" as its name and "4111111111111111" as its card. The stored screen has "••••" in both
// fields, and still says "Hello, Ada". The card field is grey in the screenshot.
import { MASK, type UiElement } from "../../core/element.ts";
import { UserError } from "../../core/errors.ts";
import type { Passwords } from "../../core/passwords.ts";
import { secretsIn } from "../../core/redact.ts";
import { findSecretsByShape, namesSecret } from "../../core/secret_shapes.ts";
import type { DriverSetup } from "../../platform/locator_rules.ts";
import { rawSource } from "../../screen/raw.ts";
import type { Screen } from "../../screen/screen.ts";
import type { ShortField } from "./events.ts";
import { findOf } from "./subject.ts";
import type { FilledField, TypedText } from "./typed_text.ts";
import { type Capture, matchFind, parseCapture } from "../capture/capture.ts";

const ONLY_BULLETS = /^[•●*·]*$/;

/** A field's caption is a few words. A longer text is a sentence, which may mention a password for any reason. */
const MAX_CAPTION_CHARS = 40;
/** Such as "Forgot your password?" or "Reset password", which stand above a field for an email address. */
const NOT_A_CAPTION = /\?|forgot|reset|recover|change|send|sent|get /i;

/** The text just before a field, which is its caption if the field has no label or hint of its own. */
function findCaption(field: UiElement): string | undefined {
  const labelOf = ({ fields }: UiElement) => fields.find(({ kind }) => kind === "label")?.value;
  const siblings = field.parent?.children ?? [];
  const before = siblings[siblings.indexOf(field) - 1];
  if (!before || before.actionable || labelOf(field) !== undefined) return undefined;
  const text = labelOf(before) ?? "";
  return text.length <= MAX_CAPTION_CHARS && !NOT_A_CAPTION.test(text) ? text : undefined;
}

/** True for a field that hides its text, or whose id, label, hint or caption says that it is for a secret. */
export function isSecretField(element: UiElement): boolean {
  const { editable, secretAttr, fields } = element;
  if (!editable) return false;
  const names = fields.filter(({ kind }) => kind !== "value").map(({ value }) => value.replace(/^.*:id\//, ""));
  return secretAttr !== undefined || [...names, findCaption(element) ?? ""].some(namesSecret);
}

/** What an editable element holds, apart from its hint. */
function contentOf({ editable, fields }: UiElement): { attr: string; value: string } | undefined {
  return editable ? fields.find(({ kind, value }) => kind === "value" && value !== "") : undefined;
}

/** True when `part` is `whole` with some characters left out, as "Oat mk" is for "Oat milk". */
function isSubsequence(part: string, whole: string): boolean {
  let matched = 0;
  for (let i = 0; i < whole.length; i++) if (whole[i] === part[matched]) matched++;
  return matched === part.length;
}

/** Fields reformat what is typed, so "555 0100" holds "5550100". */
function holdsText(content: string, typed: string): boolean {
  const [held, wanted] = [content, typed].map((text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""));
  return wanted.length < 3 ? content === typed : held.includes(wanted);
}

/** Pairs each editable element that the test has filled with what was typed, by the locator or else by the content. */
async function findFilledElements(screen: Screen, typed: TypedText): Promise<Map<UiElement, FilledField>> {
  const filled = new Map<UiElement, FilledField>();
  const { fields } = typed;
  const candidates = fields.length > 0 ? screen.elements.filter(contentOf) : [];
  for (const field of candidates.length > 0 ? fields : []) {
    const find = findOf(field);
    const found = find && (await matchFind(find, screen))?.[field.nth ?? 0];
    for (const element of candidates) {
      if (element === found || (!filled.has(element) && holdsText(contentOf(element)!.value, field.text))) {
        filled.set(element, field);
      }
    }
  }
  return filled;
}

/** The trace has no typed text, so only now can it be seen that a field holds just a part of what was typed. */
function listShortFields(filled: Map<UiElement, FilledField>): ShortField[] {
  return [...filled].flatMap(([element, { target, nth, text, isSecret }]) => {
    const held = contentOf(element)!.value;
    const isShort = !isSecret && held.length < text.length && isSubsequence(held, text);
    return isShort ? [{ target, nth, typedLength: text.length, heldLength: held.length }] : [];
  });
}

/** True when the element shows a secret in a form that can be read. */
function showsSecret(element: UiElement, passwords: Passwords): boolean {
  const { attrs, content = [], live, maskedAttrs, secretAttr } = element;
  const texts = [...content.filter((part) => typeof part === "string"), live?.value ?? ""];
  const hasSecretAttr = Object.keys(maskedAttrs ?? {}).some((attr) => !ONLY_BULLETS.test(attrs[attr]));
  if (hasSecretAttr || live?.secret || texts.some((text) => passwords.mask(text) !== text)) return true;
  const held = secretAttr ? live?.value ?? attrs[secretAttr] ?? "" : contentOf(element)?.value ?? "";
  return contentOf(element) !== undefined && isSecretField(element) && !ONLY_BULLETS.test(held);
}

function maskContent(element: UiElement): void {
  const { attr, value } = contentOf(element)!;
  element.secretAttr ??= attr;
  for (const field of element.fields.filter((each) => each.kind === "label" && each.value === value)) {
    element.maskedAttrs = { ...element.maskedAttrs, [field.attr]: MASK };
  }
}

async function paintScreenshot(
  screenshot: Uint8Array,
  elements: UiElement[],
  screen: Screen,
): Promise<Uint8Array | undefined> {
  const rects = elements.flatMap(({ rect }) => rect ?? []);
  // A toast has no bounds, so nobody knows where to paint.
  if (rects.length < elements.length) return undefined;
  const { paintOver } = await import("../../image/paint.ts");
  const { viewport, platform: { pixelsPerUnit } } = screen;
  return await paintOver(screenshot, rects, { viewport, pixelsPerUnit }).catch((error) => {
    if (error instanceof UserError) return undefined;
    throw error;
  });
}

function removeCredentials(setup?: DriverSetup): DriverSetup | undefined {
  const settings = Object.entries(setup?.settings ?? {}).filter(([key, value]) => !secretsIn({ [key]: value }).length);
  return setup && { ...setup, settings: Object.fromEntries(settings) };
}

/** A page source that cannot be parsed cannot be masked either, so only the problem with it is returned. */
export async function maskCapture(capture: Capture, typed: TypedText): Promise<Capture> {
  const { passwords } = typed;
  for (const secret of findSecretsByShape(`${capture.source}\n${capture.alert}`)) passwords.add(secret);
  const screen = parseCapture(capture, passwords);
  if ("code" in screen) return { problem: screen };

  const filled = await findFilledElements(screen, typed);
  const shortFields = listShortFields(filled);
  const secret = screen.elements.filter((element) =>
    showsSecret(element, passwords) || (filled.get(element)?.isSecret && !element.secretAttr)
  );
  for (const element of [...filled.keys(), ...secret.filter((each) => contentOf(each) && isSecretField(each))]) {
    maskContent(element);
  }

  const alert = capture.alert && passwords.mask(capture.alert);
  const shown = secret.filter(({ visible }) => visible);
  let { screenshot, problem } = capture;
  if (screenshot && (shown.length > 0 || alert !== capture.alert)) {
    screenshot = alert === capture.alert ? await paintScreenshot(screenshot, shown, screen) : undefined;
    if (!screenshot) problem = { code: "screenshot_withheld" };
  }
  return {
    ...capture,
    source: rawSource(screen),
    screenshot,
    problem,
    alert,
    setup: removeCredentials(capture.setup),
    shortFields: shortFields.length > 0 ? shortFields : undefined,
  };
}
