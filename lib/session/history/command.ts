// A request in a form that a test can repeat: it names elements by locator and not by the driver's id.
import { isObject } from "../../core/json.ts";
import type { Locator, Suggestion } from "../../core/locator.ts";

/** A placeholder in a script's arguments for the element that a locator finds, or for that element's id. */
export class ElementPlaceholder {
  constructor(readonly locator: Locator, readonly as: "element" | "id") {}
}

/** A placeholder for a text that must not be shown. Secrets are numbered from 1. */
export class Secret {
  constructor(readonly number: number) {}
}

export type Text = string | Secret;

export type Command =
  | { code: "click" | "clear"; on: Suggestion }
  | { code: "keys"; on: Suggestion; text: Text; isPassword?: boolean }
  /** Chooses the option with this text in an HTML select. */
  | { code: "select"; on: Suggestion; text: Text }
  | { code: "setting"; name: string; value: unknown }
  | { code: "script"; script: string; args: unknown[] }
  | { code: "actions"; actions: unknown[] }
  | { code: "open" | "prompt" | "context"; text: Text }
  | { code: "rotate"; orientation: string }
  | { code: "window"; index: number }
  | { code: "back" | "accept" | "dismiss" }
  /** A request for which no code can be generated. */
  | { code: "unwritten" };

/** The locators of the elements that a command, or a part of one, needs. */
export function locatorsIn(value: unknown): Locator[] {
  if (value instanceof ElementPlaceholder) return [value.locator];
  if (isObject(value) && "on" in value) return [value.on as Locator];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(locatorsIn) : [];
}

/** Gives each secret a number, in the order in which the secrets are first seen. */
export class SecretNumbers {
  readonly #texts: string[] = [];

  placeholderFor(text: string): Secret {
    if (!this.#texts.includes(text)) this.#texts.push(text);
    return new Secret(this.#texts.indexOf(text) + 1);
  }

  textOf({ number }: Secret): string | undefined {
    return this.#texts[number - 1];
  }
}
