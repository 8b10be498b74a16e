import { MASK } from "../../core/element.ts";
import type { Passwords } from "../../core/passwords.ts";
import { redact } from "../../core/redact.ts";

const MAX_KEPT = 100;
const LONGEST = 2000;
const SECRET_FIELD = /pass|pwd|secret|secure|token|otp|cvv|(?<![a-z])pin(?![a-z])/i;

function keep(texts: Set<string>, text: string): void {
  texts.delete(text);
  texts.add(text.slice(0, LONGEST));
  if (texts.size > MAX_KEPT) texts.delete(texts.values().next().value!);
}

/** Typing "user" must not turn `id=username` into `id=***name`, which would give it away as well. */
function standingAlone(secrets: string[], text: string): string[] {
  return secrets.filter((secret) =>
    text.includes(secret) && new RegExp(`(?<![\\w/])${RegExp.escape(secret)}(?!\\w)`).test(text)
  );
}

/** What one session typed or was given, remembered only so that it can be kept out of records. */
export class Secrets {
  readonly #typed = new Set<string>();

  /** `passwords` are those of the whole process, and are never dropped. */
  constructor(readonly credentials: Set<string>, readonly passwords: Passwords) {}

  /** `field` is how the test found the element that took the text. */
  addTyped(texts: string[], field: string, isKnownSecret: boolean): void {
    // Named keys, such as Enter, are private-use characters.
    for (const text of texts.flatMap((each) => each.split(/[\ue000-\ue05d\n]/, MAX_KEPT)).filter(Boolean)) {
      keep(this.#typed, text);
      if (isKnownSecret || SECRET_FIELD.test(field)) this.passwords.add(text.slice(0, LONGEST), field.split('"'));
      else this.passwords.markHarmless(text);
    }
  }

  /** For a driver's words, which may echo anything. */
  inMessage(text: string): string {
    return redact(text, [...this.credentials, ...this.passwords, ...this.#typed]);
  }

  inLog(text: string): string {
    return redact(text, standingAlone([...this.credentials, ...this.passwords, ...this.#typed], text));
  }

  /** For what the test read of an element. A field may hold a password that the test never typed. */
  inValue(text: string, field: string): string {
    const mayBePassword = SECRET_FIELD.test(field) && /^\S+$/.test(text) && !/^(true|false)$/.test(text);
    return mayBePassword || this.passwords.isPassword(text) ? MASK : this.inLog(this.passwords.mask(text));
  }

  /** All that is hidden of a failing locator: other typed text, such as a search term, is needed to repair it. */
  inLocator(text: string): string {
    return redact(text, standingAlone([...this.credentials, ...this.passwords], text));
  }
}
