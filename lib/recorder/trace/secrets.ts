// Keeps one session's secrets out of its trace. What the session typed is remembered only so that it can be masked.
import { MASK } from "../../core/element.ts";
import type { Passwords } from "../../core/passwords.ts";
import { redact, secretsIn } from "../../core/redact.ts";
import type { DriverSetup } from "../../platform/locator_rules.ts";
import { rawSource } from "../../screen/raw.ts";
import type { Screen } from "../../screen/screen.ts";
import { type Capture, matchFind, parseCapture } from "../capture/capture.ts";
import type { ShortField } from "./events.ts";
import { findKey, findOf, type Subject } from "./subject.ts";

const MAX_TEXTS = 100;
const MAX_TEXT_CHARS = 2000;
const SECRET_FIELD = /pass|pwd|secret|secure|token|otp|cvv|(?<![a-z])pin(?![a-z])/i;
/** Named keys, such as Enter, are private-use characters. */
const NAMED_KEY = /[\ue000-\ue05d\n]/;

/** An element that takes text, as the test found it. */
export type Field = Pick<Subject, "target" | "nth">;

function fieldKey(field: Field): string {
  const find = findOf(field);
  return find ? `${findKey(find)}${field.nth ?? 0}` : "";
}

/** Typing "user" must not turn `id=username` into `id=***name`, which would also give the secret away. */
function selectWholeWords(secrets: string[], text: string): string[] {
  return secrets.filter((secret) =>
    text.includes(secret) && new RegExp(`(?<![\\w/])${RegExp.escape(secret)}(?!\\w)`).test(text)
  );
}

function removeCredentials(setup?: DriverSetup): DriverSetup | undefined {
  const settings = Object.entries(setup?.settings ?? {}).filter(([key, value]) => !secretsIn({ [key]: value }).length);
  return setup && { ...setup, settings: Object.fromEntries(settings) };
}

export class Secrets {
  /** The latest texts that were typed, oldest first. */
  readonly #typed = new Set<string>();
  /** The last text that was typed into each field, by `fieldKey`. */
  readonly #fields = new Map<string, Field & { text: string }>();

  /** `passwords` are those of the whole process, and are never dropped. */
  constructor(readonly credentials: Set<string>, readonly passwords: Passwords) {}

  /** `isPasswordField` is true when a captured screen shows that the field hides its text. */
  noteTyping(texts: string[], field: Field, isPasswordField: boolean): void {
    const key = fieldKey(field);
    for (const whole of texts.flatMap((each) => each.split(NAMED_KEY, MAX_TEXTS)).filter(Boolean)) {
      const text = whole.slice(0, MAX_TEXT_CHARS);
      this.#typed.delete(text);
      this.#typed.add(text);
      if (key) this.#fields.set(key, { ...field, text });
      if (isPasswordField || SECRET_FIELD.test(key)) this.passwords.add(text, key.split('"'));
      else this.passwords.markHarmless(text);
      for (const kept of [this.#typed, this.#fields]) if (kept.size > MAX_TEXTS) kept.delete(kept.keys().next().value!);
    }
  }

  /** Masks a message of the driver or the test, which may echo anything that was typed. */
  maskMessage(text: string): string {
    return redact(text, [...this.credentials, ...this.passwords, ...this.#typed]);
  }

  /** Masks a locator or a verb. Other typed text, such as a search term, is needed to repair the locator. */
  maskLocator(text: string): string {
    return redact(text, selectWholeWords([...this.credentials, ...this.passwords], text));
  }

  /** Masks what the test read from an element. A field may hold a password that the test never typed. */
  maskValue(text: string, field: Field): string {
    const key = fieldKey(field);
    const mayBePassword = SECRET_FIELD.test(key) && /^\S+$/.test(text) && !/^(true|false)$/.test(text);
    if (mayBePassword || this.passwords.isPassword(text) || this.#fields.get(key)?.text === text) return MASK;
    return this.maskLocator(this.passwords.mask(text));
  }

  /** Returns a copy of the capture that is safe to store. A page source that cannot be parsed cannot be masked either. */
  async maskCapture(capture: Capture): Promise<Capture> {
    const screen = parseCapture(capture, this.passwords);
    if ("code" in screen) return { problem: screen };
    const shortFields = await this.#findShortFields(screen);
    return {
      ...capture,
      source: rawSource(screen),
      setup: removeCredentials(capture.setup),
      alert: capture.alert && this.maskLocator(this.passwords.mask(capture.alert)),
      shortFields: shortFields.length > 0 ? shortFields : undefined,
    };
  }

  /** Finds the fields that hold only part of what was typed. The trace cannot show that, since it has no typed text. */
  async #findShortFields(screen: Screen): Promise<ShortField[]> {
    const short: ShortField[] = [];
    for (const { text, target, nth } of this.#fields.values()) {
      const element = (await matchFind(findOf({ target })!, screen))?.[nth ?? 0];
      const held = element?.editable && !element.secretAttr ? element.attrs.text ?? element.attrs.value ?? "" : "";
      if (held !== "" && held.length < text.length && isSubsequence(held, text)) {
        short.push({ target, nth, typedLength: text.length, heldLength: held.length });
      }
    }
    return short;
  }
}

/** True when `part` is `whole` with some characters left out, as "Oat mk" is for "Oat milk". */
function isSubsequence(part: string, whole: string): boolean {
  let matched = 0;
  for (let i = 0; i < whole.length; i++) if (whole[i] === part[matched]) matched++;
  return matched === part.length;
}
