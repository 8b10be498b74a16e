// A request in a form that a test can repeat: it names elements by locator and not by the driver's id.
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
  | { code: "script"; script: string; args: unknown[] }
  | { code: "actions"; actions: unknown[] }
  | { code: "open" | "prompt" | "context"; text: Text }
  | { code: "rotate"; orientation: string }
  | { code: "window"; index: number }
  | { code: "back" | "accept" | "dismiss" }
  /** A request for which no code can be generated. */
  | { code: "unwritten" };
