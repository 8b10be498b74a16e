import type { Locator } from "../../core/locator.ts";
import { WEBDRIVER_KEYS } from "../../platform/requests.ts";
import type { Command, Text } from "../../session/history/command.ts";
import type { Check, ValueCheck } from "../../session/history/history.ts";

/** What all the steps share. */
export interface WriterOptions {
  /** The timeout of every wait. */
  seconds: number;
  /** How many secrets the steps use. */
  secrets: number;
  /** The long scripts, which are each assigned to a variable once. */
  scripts: string[];
  /** What the steps do, which decides the imports and helpers that they need. */
  actsOnElements: boolean;
  pressesKeys: boolean;
  selects: boolean;
}

/** The variable that holds a long script. */
export function scriptName(scripts: string[], value: unknown): string | undefined {
  const index = scripts.indexOf(value as string);
  return index < 0 ? undefined : `script${index + 1}`;
}

/** Writes steps as code for one client. A method returns undefined if that client cannot express the step. */
export interface Writer {
  comment: string;
  opening: string[];
  /**
   * Runs commands on one element once it is ready, and again if it was stale or covered. `variable` is assigned the
   * element, for later commands and checks that cannot find it again.
   */
  whenReady(locator: Locator, commands: Command[], variable?: string): string[] | undefined;
  /** Code that finds an element and assigns it to a variable. */
  hold(locator: Locator, variable: string): string[] | undefined;
  /** `field` is the variable that holds the command's element, if one has been assigned. */
  command(command: Command, field?: string): string[] | undefined;
  /** `field` is the variable that holds the element, for a check that has no locator. */
  waitForValue(check: ValueCheck, field: string): string[] | undefined;
  /** Waits until an element exists. */
  waitForElement(locator: Locator): string[];
  wait(check: Check): string[] | undefined;
  repeatUntil(check: Check, body: string[]): string[] | undefined;
}

/** The environment variable that holds a secret. */
export function secretName(number: number): string {
  return number === 1 ? "TEST_PASSWORD" : `TEST_PASSWORD_${number}`;
}

/** True if `code` is the comment that is printed in place of a locator that the client cannot send. */
export function isPlaceholderComment(code: string): boolean {
  return /^(#|\/\/) /.test(code);
}

/** The keys that steps send to an element, by the name that each has in every Selenium client. */
const NAMED_KEYS = ["enter", "left", "right", "up", "down", "home", "end"];

/** Reads a text that is one special key, pressed once or several times. */
export function readKeyPress(text: Text): { key: string; times: number } | undefined {
  if (typeof text !== "string" || text === "") return undefined;
  const key = NAMED_KEYS.find((name) => WEBDRIVER_KEYS[name].repeat(text.length) === text);
  return key ? { key, times: text.length } : undefined;
}
