// Writes steps as statements of a programming language.
import { MAX_SCROLLS } from "../../actions/scroll.ts";
import { isObject } from "../../core/json.ts";
import type { Locator } from "../../core/locator.ts";
import { stringCode, toClientCode } from "../../locator/syntax/client_code.ts";
import { type Command, ElementPlaceholder, Secret } from "../../session/history/command.ts";
import { DIALECTS, type Language } from "./dialects.ts";
import { isPlaceholderComment, scriptName, secretName, type Writer, type WriterOptions } from "./writer.ts";

const variableOf = (number: number) => number === 1 ? "password" : `password${number}`;

/** The locators of the elements that a command, or a part of one, needs. */
export function locatorsIn(value: unknown): Locator[] {
  if (value instanceof ElementPlaceholder) return [value.locator];
  if (isObject(value) && "on" in value) return [value.on as Locator];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(locatorsIn) : [];
}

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
    const element = dialect.element(toClientCode(value.locator, language));
    return value.as === "id" ? dialect.idOf(element) : dialect.settled?.(element) ?? element;
  }
  if (typeof value === "string") return stringCode(value, language);
  if (Array.isArray(value)) return dialect.list(value.map(code));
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
    case "keys":
      return dialect.keys(element(command.on), code(command.text));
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

export function statementWriter(language: Language, { seconds, secrets, scripts }: WriterOptions): Writer {
  const dialect = DIALECTS[language];
  const findOf = (locator: Locator) => toClientCode(locator, language);
  const canSend = (locator: Locator) => !isPlaceholderComment(findOf(locator));
  function shows(locator: Locator): string {
    // In a chain of finds through shadow roots, only the last becomes plural, as in `find_elements`.
    const last = findOf({ using: locator.using, value: locator.value }).replace(/^driver/, "");
    return dialect.shows(findOf(locator), findOf(locator).slice(0, -last.length) + last.replace("(", "s("));
  }
  return {
    comment: dialect.comment,
    opening: [
      ...dialect.opening(seconds, secrets > 0),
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
    command(command, field) {
      const held: VariableLookup = (value) =>
        "on" in command && value === command.on ? field : scriptName(scripts, value);
      const statement = locatorsIn(command).every(canSend) ? writeStatement(command, language, held) : undefined;
      return statement === undefined ? undefined : [statement + dialect.end];
    },
    wait: ({ locator, state }) =>
      canSend(locator)
        ? [dialect.waitUntil(shows(locator), state === "shown", findOf(locator)) + dialect.end]
        : undefined,
    repeatUntil: ({ locator }, body) =>
      canSend(locator) ? dialect.repeat(MAX_SCROLLS, shows(locator), body) : undefined,
  };
}
