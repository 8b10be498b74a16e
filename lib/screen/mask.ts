// Masks a password wherever an element shows it: revealed in its field, truncated, or repeated in another attribute.
import { MASK, type UiElement } from "../core/element.ts";
import { Passwords } from "../core/passwords.ts";

const BULLETS = /^[•●*·]*$/;

/**
 * The password that a password field's source gives in clear. Its description may repeat it, even if we never typed it.
 */
function findOwnPassword({ secretAttr, attrs, fields }: UiElement): string | undefined {
  const isFilled = fields.some(({ attr, value }) => attr === secretAttr && value === MASK);
  return isFilled && !BULLETS.test(attrs[secretAttr!] ?? "") ? attrs[secretAttr!] : undefined;
}

/**
 * Masks the element's `fields`, and stores in `maskedAttrs` the masked form of each attribute that holds a password.
 */
export function maskPasswords(element: UiElement, passwords?: Passwords): void {
  const own = findOwnPassword(element);
  if (!own && (!passwords || passwords.isEmpty)) return;
  const revealed = element.editable &&
    element.fields.find(({ kind, value }) => kind === "value" && passwords?.isPassword(value));
  const ownPasswords = new Passwords();
  ownPasswords.add(own ?? (revealed ? revealed.value : ""));
  if (revealed) {
    element.secretAttr = revealed.attr;
    revealed.value = MASK;
  }
  const mask = (text: string) => ownPasswords.mask(passwords?.mask(text) ?? text);
  for (const field of element.fields) field.value = mask(field.value);
  for (const [attr, value] of Object.entries(element.attrs)) {
    const field = element.fields.find((each) => each.attr === attr);
    // Any other attribute with no letter is geometry. It is not masked, even if it contains the digits of a PIN.
    const masked = field ? field.value : /\p{L}/u.test(value) ? mask(value) : value;
    if (masked !== value && masked.includes(MASK)) (element.maskedAttrs ??= {})[attr] = masked;
  }
}
