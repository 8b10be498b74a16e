// Steps as statements of a programming language.
import { MAX_SCROLLS } from "../../actions/scroll.ts";
import { type Command, Found, Secret } from "../../actions/steps/command.ts";
import { isObject } from "../../core/json.ts";
import type { Locator } from "../../core/locator.ts";
import { stringCode, toClientCode } from "../../locator/syntax/client_code.ts";
import { DIALECTS, type Language } from "./dialects.ts";
import { isRefusal, scriptName, secretName, type Shared, type Writer } from "./writer.ts";

const variableOf = (number: number) => number === 1 ? "password" : `password${number}`;

/** The locators of the elements that a command, or a part of one, needs. */
export function locatorsIn(value: unknown): Locator[] {
  if (value instanceof Found) return [value.locator];
  if (isObject(value) && "on" in value) return [value.on as Locator];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(locatorsIn) : [];
}

/** The code for a value that a variable holds. */
export type Held = (value: unknown) => string | undefined;

/** A JSON value, which may hold elements and secrets, as an expression. */
export function valueCode(value: unknown, language: Language, held?: Held): string {
  const dialect = DIALECTS[language];
  const code = (inner: unknown) => valueCode(inner, language, held);
  const variable = held?.(value);
  if (variable) return variable;
  if (value instanceof Secret) return variableOf(value.number);
  if (value instanceof Found) {
    const element = dialect.element(toClientCode(value.locator, language));
    return value.as === "id" ? dialect.idOf(element) : dialect.settled?.(element) ?? element;
  }
  if (typeof value === "string") return stringCode(value, language);
  if (Array.isArray(value)) return dialect.list(value.map(code));
  if (!isObject(value)) return String(value);
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  return dialect.map(entries.map(([key, each]) => [stringCode(key, language), code(each)]));
}

export function statementOf(command: Command, language: Language, held: Held): string | undefined {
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

export function statementWriter(language: Language, { seconds, secrets, scripts }: Shared): Writer {
  const dialect = DIALECTS[language];
  const findOf = (locator: Locator) => toClientCode(locator, language);
  const canSend = (locator: Locator) => !isRefusal(findOf(locator));
  function shows(locator: Locator): string {
    // Only the last find of a chain is for all that match.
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
      const held: Held = (value) => "on" in command && value === command.on ? field : scriptName(scripts, value);
      const statement = locatorsIn(command).every(canSend) ? statementOf(command, language, held) : undefined;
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
