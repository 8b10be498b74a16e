import type { Command } from "../../actions/steps/command.ts";
import type { Check } from "../../actions/steps/proof.ts";
import type { Locator } from "../../core/locator.ts";

/** What all the steps share. */
export interface Shared {
  /** The longest that any wait takes. */
  seconds: number;
  /** How many there are. */
  secrets: number;
  /** The long ones, which are written once. */
  scripts: string[];
}

/** The variable that holds a long script. */
export function scriptName(scripts: string[], value: unknown): string | undefined {
  const index = scripts.indexOf(value as string);
  return index < 0 ? undefined : `script${index + 1}`;
}

/** Writes steps for one client. A method gives undefined for what that client cannot say. */
export interface Writer {
  comment: string;
  opening: string[];
  /** Finds an element, and keeps it in a variable. */
  hold(locator: Locator, variable: string): string[] | undefined;
  /** `field` is the variable that has its element. */
  command(command: Command, field?: string): string[] | undefined;
  wait(check: Check): string[] | undefined;
  repeatUntil(check: Check, body: string[]): string[] | undefined;
}

/** The environment variable that holds a secret. */
export function secretName(number: number): string {
  return number === 1 ? "TEST_PASSWORD" : `TEST_PASSWORD_${number}`;
}

/** True for the comment that stands in for a locator which a client cannot send. */
export function isRefusal(code: string): boolean {
  return /^(#|\/\/) /.test(code);
}
