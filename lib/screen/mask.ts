// Hides a password that the app has revealed, cut short or repeated somewhere else.
import { MASK, type UiElement } from "../core/element.ts";
import { Passwords } from "../core/passwords.ts";

const BULLETS = /^[•●*·]*$/;

/** What a password field holds may stand in its description too, even if we never saw it typed. */
function ownContent({ secretAttr, attrs, fields }: UiElement): string | undefined {
  const isFilled = fields.some(({ attr, value }) => attr === secretAttr && value === MASK);
  return isFilled && !BULLETS.test(attrs[secretAttr!] ?? "") ? attrs[secretAttr!] : undefined;
}

/** Masks the element's fields, and notes the masked form of each attribute that holds a password. */
export function maskPasswords(element: UiElement, passwords?: Passwords): void {
  const own = ownContent(element);
  if (!own && (!passwords || passwords.isEmpty)) return;
  const revealed = element.editable &&
    element.fields.find(({ kind, value }) => kind === "value" && passwords?.isOne(value));
  const itsOwn = new Passwords();
  itsOwn.add(own ?? (revealed ? revealed.value : ""));
  if (revealed) [element.secretAttr, revealed.value] = [revealed.attr, MASK];
  const mask = (text: string) => itsOwn.mask(passwords?.mask(text) ?? text);
  for (const field of element.fields) field.value = mask(field.value);
  for (const [attr, value] of Object.entries(element.attrs)) {
    const field = element.fields.find((each) => each.attr === attr);
    // Numbers outside the fields are geometry, whatever PIN they equal.
    const masked = field ? field.value : /\p{L}/u.test(value) ? mask(value) : value;
    if (masked !== value && masked.includes(MASK)) (element.maskedAttrs ??= {})[attr] = masked;
  }
}
