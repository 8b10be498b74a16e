import { MASK } from "./element.ts";

/** A shorter password is not searched for in other text: it would match by chance, and the masks would reveal it. */
const MIN_LENGTH = 4;
/**
 * Eight or more characters, both letters and others. This is no word of the app's, so it is masked inside words too.
 */
const DISTINCTIVE = /^(?=.*\p{L})(?=.*\P{L}).{8,}$/su;
const NUMBER = /^\d(?:[ -]?\d){5,30}$/;
const ELLIPSIS = /…|\.{3}/;

/** True for a password that cannot be an ordinary word or number, unlike "admin" or "1234". */
export function isDistinctive(password: string): boolean {
  return DISTINCTIVE.test(password);
}

function buildPattern(password: string): RegExp {
  // A screen may group the digits of a card number or a code in its own way.
  const text = NUMBER.test(password) ? [...password.replace(/\D/g, "")].join("[ -]?") : RegExp.escape(password);
  // A plain password such as "admin" is not masked inside a word, a package name or the path of an id.
  return new RegExp(isDistinctive(password) ? text : `(?<![\\w/]|\\w\\.)${text}(?!\\.?\\w)`, "g");
}

/** The passwords that were typed while this process ran, by us or through the recorder. */
export class Passwords {
  readonly #all = new Set<string>();
  /**
   * Texts that contain or begin a password by coincidence: the app's own words, and text typed into ordinary fields.
   */
  readonly #harmless = new Set<string>();

  /** The passwords that were typed one key at a time, and which a further key may still lengthen. */
  readonly #partial = new Set<string>();

  [Symbol.iterator](): Iterator<string> {
    return this.#all.values();
  }

  get isEmpty(): boolean {
    return this.#all.size === 0;
  }

  /** A copy, to which secrets can be added without changing what this one masks. */
  copy(): Passwords {
    const copy = new Passwords();
    for (const password of this.#all) copy.#all.add(password);
    for (const text of this.#harmless) copy.#harmless.add(text);
    return copy;
  }

  /**
   * Remembers a password. `known` are texts that were on the screen before it was typed, and so are not secret. If the
   * password is "password", the label "Reset password" stays readable.
   */
  add(password: string, known: Iterable<string> = []): void {
    this.#partial.delete(password);
    if (password === "" || this.#all.has(password)) return;
    this.#all.add(password);
    for (const text of known) if (text.includes(password) || password.startsWith(text)) this.#harmless.add(text);
  }

  /** Remembers a password that is typed one key at a time. The part so far is no password of its own. */
  extend(soFar: string, key: string): void {
    if (this.#partial.delete(soFar)) this.#all.delete(soFar);
    if (this.#all.has(soFar + key)) return;
    this.#partial.add(soFar + key);
    this.#all.add(soFar + key);
  }

  /**
   * Keeps a text typed into an ordinary field readable, such as the user name "admin" when a password is "admin123".
   */
  markHarmless(text: string): void {
    if (!this.#all.has(text) && this.isPassword(text)) this.#harmless.add(text);
  }

  /** True when the text is a password, or the start of one, as left by a field's maximum length. */
  isPassword(text: string): boolean {
    if (this.#all.has(text)) return true;
    return text.length >= MIN_LENGTH && !this.#harmless.has(text) &&
      this.#all.values().some((each) => each.startsWith(text));
  }

  /** Masks each password in the text, and each word that is the start of a password followed by an ellipsis. */
  mask(text: string): string {
    if (this.#harmless.has(text)) return text;
    const digits = text.replace(/\D/g, "");
    const contained = [...this.#all].filter((each) =>
      each.length >= MIN_LENGTH &&
      (text.includes(each) || (digits.length > 5 && NUMBER.test(each) && digits.includes(each.replace(/\D/g, ""))))
    );
    const masked = contained.sort((a, b) => b.length - a.length).reduce(
      (rest, each) => rest.replace(buildPattern(each), MASK),
      text,
    );
    if (!ELLIPSIS.test(masked)) return masked;
    return masked.replace(
      /\S+/g,
      (word) => ELLIPSIS.test(word) && this.isPassword(word.split(ELLIPSIS)[0]) ? MASK : word,
    );
  }
}
