// Remembers what one session has typed, and into which fields. It is kept only so that it can be masked.
import { keepNewest } from "../../core/collections.ts";
import type { Passwords } from "../../core/passwords.ts";
import { findSecretsByShape, namesSecret } from "../../core/secret_shapes.ts";
import { findKey, findOf, type Subject } from "./subject.ts";

const MAX_TEXTS = 100;
const MAX_TEXT_CHARS = 2000;
/** Named keys, such as Enter, are private-use characters. */
const NAMED_KEY = /[\ue000-\ue05d\n]/;

/** An element that takes text, as the test found it. */
export type Field = Pick<Subject, "target" | "nth">;

export interface FilledField extends Field {
  text: string;
  isSecret: boolean;
}

function fieldKey(field: Field): string {
  const find = findOf(field);
  return find ? `${findKey(find)}${field.nth ?? 0}` : "";
}

/** True when the field's locator names a secret. The package before an Android id says nothing about the field. */
export function isNamedAsSecret(field: Field): boolean {
  return namesSecret(findOf(field)?.value.replace(/(?<![\w.])[\w.]+:id\//g, "") ?? "");
}

export class TypedText {
  /** The latest texts, oldest first. */
  readonly texts: Set<string> = new Set();
  /** What each field was given last, by `fieldKey`. Keys that went to an unknown element have the empty key. */
  readonly #fields = new Map<string, FilledField>();
  /** The secret that is being typed one character at a time, into one field or into a row of boxes. */
  #secretSoFar = "";

  constructor(readonly passwords: Passwords) {}

  get fields(): FilledField[] {
    return [...this.#fields.values()];
  }

  of(field: Field): FilledField | undefined {
    return findOf(field) && this.#fields.get(fieldKey(field));
  }

  /** `isSecretField` is true when a captured screen shows that the field is for a secret. */
  add(texts: string[], field: Field, isSecretField: boolean): void {
    const parts = new Set(texts.flatMap((each) => each.split(NAMED_KEY, MAX_TEXTS)).filter(Boolean));
    for (const part of parts) {
      this.#addPart(part.slice(0, MAX_TEXT_CHARS), field, isSecretField || isNamedAsSecret(field));
    }
    keepNewest(this.texts, MAX_TEXTS);
    keepNewest(this.#fields, MAX_TEXTS);
  }

  /** The test has emptied the field, or has gone on to something else, so the next key starts a new text. */
  endText(field?: Field): void {
    this.#secretSoFar = "";
    if (field) this.#fields.delete(fieldKey(field));
  }

  #addPart(part: string, field: Field, isSecret: boolean): void {
    const key = fieldKey(field);
    const isOneKey = [...part].length === 1;
    const earlier = isOneKey ? this.#fields.get(key)?.text ?? "" : "";
    const text = (earlier + part).slice(-MAX_TEXT_CHARS);
    this.texts.delete(earlier);
    this.texts.delete(text);
    this.texts.add(text);
    this.#fields.set(key, { target: field.target, nth: field.nth, text, isSecret });
    const shown = findOf(field)?.value.split(/["']/) ?? [];
    if (isSecret && isOneKey) {
      this.passwords.extend(this.#secretSoFar, part);
      this.#secretSoFar = (this.#secretSoFar + part).slice(-MAX_TEXT_CHARS);
      return;
    }
    this.#secretSoFar = "";
    if (isSecret) this.passwords.add(text, shown);
    else this.passwords.markHarmless(text);
    for (const secret of findSecretsByShape(text)) this.passwords.add(secret);
  }
}
