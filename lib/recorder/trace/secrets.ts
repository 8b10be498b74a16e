// Keeps one session's secrets out of its trace.
//
// Passwords, card numbers, codes and credentials are masked everywhere. Other typed text is masked only in its field and
// in the driver's messages, because a locator or a screen that repeats a search term is needed for a repair.
import { MASK } from "../../core/element.ts";
import { isDistinctive, type Passwords } from "../../core/passwords.ts";
import { redact, redactSecrets, redactUrlPaths } from "../../core/redact.ts";
import { findSecretsByShape } from "../../core/secret_shapes.ts";
import type { Capture } from "../capture/capture.ts";
import { maskCapture } from "./mask_screen.ts";
import { type Field, isNamedAsSecret, TypedText } from "./typed_text.ts";

/** Typing "user" must not turn `id=username` into `id=***name`, which would also give the secret away. */
function selectWholeWords(secrets: string[], text: string): string[] {
  return secrets.filter((secret) =>
    text.includes(secret) && new RegExp(`(?<![\\w/])${RegExp.escape(secret)}(?!\\w)`).test(text)
  );
}

export class Secrets {
  readonly typed: TypedText;

  /** `passwords` are those of the whole process, and are never dropped. */
  constructor(readonly credentials: Set<string>, readonly passwords: Passwords) {
    this.typed = new TypedText(passwords);
  }

  /** `isSecretField` is true when a captured screen shows that the field is for a secret. */
  noteTyping(texts: string[], field: Field, isSecretField: boolean): void {
    this.typed.add(texts, field, isSecretField);
  }

  /** Masks a message of the driver or the test, which may echo anything that was typed. */
  maskMessage(text: string): string {
    return redactSecrets(redact(text, [...this.credentials, ...this.passwords, ...this.typed.texts]));
  }

  /** Masks a test's name, which may hold its parameters. "Wrong password" stays, even if "password" is the password. */
  maskName(name: string): string {
    return redact(name, [...this.credentials, ...this.passwords].filter(isDistinctive));
  }

  /** Masks a locator or a verb. */
  maskLocator(text: string): string {
    const known = selectWholeWords([...this.credentials, ...this.passwords], text);
    return redact(text, [...known, ...findSecretsByShape(text)]);
  }

  /** Masks what the test read from an element. The element may show a secret that the test never typed. */
  maskValue(text: string, field: Field): string {
    if (text === "true" || text === "false") return text;
    const isSecretField = isNamedAsSecret(field);
    // A test that reads a code from one screen types it into the next, and a later screen may show it again.
    const codes = isSecretField && /^\d{4,}$/.test(text) ? [text] : findSecretsByShape(text);
    for (const code of codes) this.passwords.add(code);
    const isWholeSecret = (isSecretField && /^(\S+|[\d ]+)$/.test(text)) || this.passwords.isPassword(text);
    return isWholeSecret ? MASK : redactUrlPaths(this.maskLocator(this.passwords.mask(text)));
  }

  /** Returns a copy of the capture that is safe to store. */
  maskCapture(capture: Capture): Promise<Capture> {
    return maskCapture(capture, this.typed);
  }
}
