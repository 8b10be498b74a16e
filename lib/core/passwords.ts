import { MASK } from "./element.ts";

/** A shorter text would match by chance, and its mask would give it away. */
const SHORTEST = 4;
/** A password like this is no word of the app's, so it is masked inside a word too. */
const DISTINCTIVE = /^(?=.*\p{L})(?=.*\P{L}).{8,}$/su;
const ELLIPSIS = /…|\.{3}/;

function patternOf(password: string): RegExp {
  const text = RegExp.escape(password);
  // Not as part of a word, a package or an id's path.
  return new RegExp(DISTINCTIVE.test(password) ? text : `(?<![\\w/]|\\w\\.)${text}(?!\\.?\\w)`, "g");
}

/** The passwords that were typed while this process ran, by us or through the recorder. */
export class Passwords {
  readonly #all = new Set<string>();
  /** The app's own words, and typed texts that are no secret, which happen to look like a password. */
  readonly #harmless = new Set<string>();

  [Symbol.iterator](): Iterator<string> {
    return this.#all.values();
  }

  get isEmpty(): boolean {
    return this.#all.size === 0;
  }

  /** `known` are texts that were in plain sight before it was typed, such as a field's id of "password". */
  add(password: string, known: Iterable<string> = []): void {
    if (password === "" || this.#all.has(password)) return;
    this.#all.add(password);
    for (const text of known) if (text.includes(password) || password.startsWith(text)) this.#harmless.add(text);
  }

  /** For a text typed into an ordinary field, such as the user "admin" beside the password "admin123". */
  spare(text: string): void {
    if (!this.#all.has(text) && this.isOne(text)) this.#harmless.add(text);
  }

  /** True for a password, whole or cut short as by a field's maximum length. */
  isOne(text: string): boolean {
    if (this.#all.has(text)) return true;
    return text.length >= SHORTEST && !this.#harmless.has(text) &&
      this.#all.values().some((each) => each.startsWith(text));
  }

  mask(text: string): string {
    if (this.#harmless.has(text)) return text;
    const held = [...this.#all].filter((each) => each.length >= SHORTEST && text.includes(each));
    const masked = held.sort((a, b) => b.length - a.length).reduce(
      (rest, each) => rest.replace(patternOf(each), MASK),
      text,
    );
    if (!ELLIPSIS.test(masked)) return masked;
    return masked.replace(/\S+/g, (word) => ELLIPSIS.test(word) && this.isOne(word.split(ELLIPSIS)[0]) ? MASK : word);
  }
}
