// Writes steps as statements of a programming language.
import { MAX_SCROLLS } from "../../actions/scroll.ts";
import { isObject } from "../../core/json.ts";
import type { Locator } from "../../core/locator.ts";
import { stringCode, toClientCode } from "../../locator/syntax/client_code.ts";
import { type Command, ElementPlaceholder, locatorsIn, Secret } from "../../session/history/command.ts";
import type { ValueCheck } from "../../session/history/history.ts";
import { DIALECTS, type Language } from "./dialects.ts";
import { OPENINGS } from "./openings.ts";
import {
  isPlaceholderComment,
  readKeyPress,
  scriptName,
  secretName,
  type Writer,
  type WriterOptions,
} from "./writer.ts";

const variableOf = (number: number) => number === 1 ? "password" : `password${number}`;

/** Returns the name of the variable that holds a value, if there is one. */
export type VariableLookup = (value: unknown) => string | undefined;

/** The expression for a JSON value, which may contain elements and secrets. */
export function valueCode(value: unknown, language: Language, held?: VariableLookup): string {
  const dialect = DIALECTS[language];
  const code = (inner: unknown) => valueCode(inner, language, held);
  const variable = held?.(value);
  if (variable) return variable;
  if (value instanceof Secret) return variableOf(value.number);
  if (value instanceof ElementPlaceholder) {
    const found = held?.(value.locator);
    if (found) return value.as === "id" ? dialect.idOf(found) : found;
    const element = dialect.element(toClientCode(value.locator, language));
    return value.as === "id" ? dialect.idOf(element) : dialect.settled?.(element) ?? element;
  }
  if (typeof value === "string") return stringCode(value, language);
  if (Array.isArray(value)) return dialect.list(value.map(code));
  if (typeof value === "boolean" && language === "python") return value ? "True" : "False";
  if (value === null) return { python: "None", ruby: "nil" }[language as string] ?? "null";
  if (!isObject(value)) return String(value);
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  return dialect.map(entries.map(([key, each]) => [stringCode(key, language), code(each)]));
}

export function writeStatement(command: Command, language: Language, held: VariableLookup): string | undefined {
  const dialect = DIALECTS[language];
  const code = (value: unknown) => valueCode(value, language, held);
  const element = (locator: Locator) => held(locator) ?? dialect.element(toClientCode(locator, language));
  switch (command.code) {
    case "click":
    case "clear":
      return dialect[command.code](element(command.on));
    case "keys": {
      const press = readKeyPress(command.text);
      return dialect.keys(element(command.on), press ? dialect.keyPress(press.key, press.times) : code(command.text));
    }
    case "select":
      return dialect.select(element(command.on), code(command.text));
    case "setting":
      return dialect.setting(code(command.name), code(command.value));
    case "script":
      return dialect.script([command.script, ...command.args].map(code).join(", "));
    case "actions":
      return dialect.actions?.(code(command.actions));
    case "open":
    case "prompt":
    case "context":
      return dialect[command.code](code(command.text));
    case "rotate":
      return dialect.rotate(command.orientation);
    case "window":
      return dialect.window(command.index);
    case "unwritten":
      return undefined;
    default:
      return dialect[command.code];
  }
}

/** The expression that reads a check's value from `element`. */
export function readCode(check: ValueCheck, element: string, language: Language): string {
  const { reads } = DIALECTS[language];
  return "name" in check ? reads[check.reads](element, stringCode(check.name, language)) : reads[check.reads](element);
}

export function statementWriter(language: Language, options: WriterOptions): Writer {
  const { secrets, scripts } = options;
  const dialect = DIALECTS[language];
  const findOf = (locator: Locator) => toClientCode(locator, language);
  const canSend = (locator: Locator) => !isPlaceholderComment(findOf(locator));
  function shows(locator: Locator): string {
    // In a chain of finds through shadow roots, only the last becomes plural, as in `find_elements`.
    const last = findOf({ using: locator.using, value: locator.value }).replace(/^driver/, "");
    return dialect.shows(findOf(locator), findOf(locator).slice(0, -last.length) + last.replace("(", "s("));
  }
  /** `field` is the variable that holds the command's first element. */
  function statementFor(command: Command, field?: string): string | undefined {
    const locators = locatorsIn(command);
    const held: VariableLookup = (value) => locators[0] && value === locators[0] ? field : scriptName(scripts, value);
    return locators.every(canSend) ? writeStatement(command, language, held) : undefined;
  }
  return {
    comment: dialect.comment,
    opening: [
      ...OPENINGS[language](options),
      ...Array.from(
        { length: secrets },
        (_, i) => dialect.assign(variableOf(i + 1), dialect.environment(secretName(i + 1))) + dialect.end,
      ),
      ...scripts.map((script) =>
        dialect.assign(scriptName(scripts, script)!, stringCode(script, language)) + dialect.end
      ),
    ],
    hold: (locator, variable) =>
      canSend(locator) ? [dialect.assign(variable, dialect.element(findOf(locator))) + dialect.end] : undefined,
    whenReady(locator, commands, variable) {
      const statements = commands.map((command) => statementFor(command, "e"));
      if (!statements.every((each) => each !== undefined)) return undefined;
      const call = dialect.whenReady(findOf(locator), statements);
      return [(variable ? dialect.assign(variable, call) : call) + dialect.end];
    },
    command(command, field) {
      const statement = statementFor(command, field);
      return statement === undefined ? undefined : [statement + dialect.end];
    },
    waitForValue(check, field) {
      if (check.locator && !canSend(check.locator)) return undefined;
      const actual = readCode(check, check.locator ? findOf(check.locator) : field, language);
      const wait = check.reads === "selected"
        ? dialect.waitForFlag(actual, check.expected)
        : dialect.waitForText(actual, valueCode(check.expected, language));
      return [wait + dialect.end];
    },
    waitForElement: (locator) =>
      canSend(locator) ? [dialect.waitUntil(shows(locator), true, findOf(locator)) + dialect.end] : [],
    wait: ({ locator, state }) =>
      canSend(locator)
        ? [dialect.waitUntil(shows(locator), state === "shown", findOf(locator)) + dialect.end]
        : undefined,
    repeatUntil: ({ locator }, body) =>
      canSend(locator) ? dialect.repeat(MAX_SCROLLS, shows(locator), body) : undefined,
  };
}
