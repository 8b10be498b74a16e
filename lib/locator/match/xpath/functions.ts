import { normalizeSpace } from "../../../core/text.ts";
import type { Budget } from "../shared/budget.ts";
import { requireCertain } from "../shared/answer.ts";
import { costly, unchecked } from "../shared/problems.ts";
import { compileRegex, type TextTest } from "../shared/regex.ts";
import type { Call } from "./ast.ts";
import type { Dialect } from "./dialect.ts";
import type { XNode } from "./document.ts";
import { isTrue, type Value, type Values } from "./values.ts";

export interface Context {
  node: XNode;
  position: number;
  size: number;
}

/** A string operation cannot be interrupted, so the length of its input is limited. */
const MAX_CHARS = 4_000_000;

/** XPath's functions. The parser has already checked their names and argument counts. */
export class Functions {
  readonly #patterns = new Map<string, TextTest>();

  constructor(private readonly values: Values, private readonly dialect: Dialect, private readonly budget: Budget) {}

  call(call: Call, args: Value[], context: Context): Value {
    const { values } = this;
    const { name, at } = call;
    const subject = args[0] ?? [context.node];
    switch (name) {
      case "last":
        return context.size;
      case "position":
        return context.position;
      case "true":
      case "false":
        return name === "true";
      case "boolean":
        return isTrue(subject);
      case "count":
        return (subject as XNode[]).length;
      case "sum":
        return (subject as XNode[]).reduce((sum, node) => sum + values.operand([node], at), 0);
      case "name":
      case "local-name":
        return values.single(subject as XNode[], at)?.name ?? "";
      case "number":
        return values.number(subject, at);
      case "floor":
        return Math.floor(values.operand(subject, at));
      case "ceiling":
        return Math.ceil(values.operand(subject, at));
      case "round":
        return Math.round(values.operand(subject, at));
      case "string":
        return values.string(subject, at);
      case "concat":
        return args.reduce<string>((joined, arg) => checkLength(joined + values.string(arg, at)), "");
      case "substring":
        return this.#substring(this.#requireString(subject, at), args.slice(1).map((arg) => values.operand(arg, at)));
      default:
        return this.#callStringFunction(
          call,
          (args.length > 0 ? args : [subject]).map((arg) => this.#requireString(arg, at)),
        );
    }
  }

  #callStringFunction({ name, args }: Call, [text, second, third]: string[]): Value {
    switch (name) {
      case "contains":
        return text.includes(second);
      case "starts-with":
        return text.startsWith(second);
      case "ends-with":
        return text.endsWith(second);
      case "substring-before":
        return text.slice(0, Math.max(0, text.indexOf(second)));
      case "substring-after":
        return text.includes(second) ? text.slice(text.indexOf(second) + second.length) : "";
      case "string-length":
        return this.#splitIntoCharacters(text).length;
      case "normalize-space":
        return normalizeSpace(text);
      case "translate":
        return this.#translate(text, second, third);
      case "lower-case":
        return text.toLowerCase();
      case "upper-case":
        return text.toUpperCase();
      default:
        return requireCertain(this.#compilePattern(second, third ?? "", args[1].at)(text));
    }
  }

  #requireString(value: Value, at: number): string {
    if (this.dialect.version2 && typeof value !== "string" && !Array.isArray(value)) {
      throw this.values.createVersionProblem(`Passing a ${typeof value} where a string is expected`);
    }
    return this.values.string(value, at);
  }

  #splitIntoCharacters(text: string): string[] {
    this.budget.spend(text.length);
    const characters = [...checkLength(text)];
    if (characters.length === text.length || this.dialect.countsCodePoints) return characters;
    throw unchecked(`An emoji on this screen may count as one character or as two for ${this.dialect.name}`);
  }

  #substring(text: string, [start, length]: number[]): string {
    const first = Math.round(start);
    const end = length === undefined ? Infinity : first + Math.round(length);
    return this.#splitIntoCharacters(text).filter((_, i) => i + 1 >= first && i + 1 < end).join("");
  }

  #translate(text: string, from: string, to: string): string {
    const targets = this.#splitIntoCharacters(to);
    const table = new Map<string, string>();
    this.#splitIntoCharacters(from).forEach((character, i) =>
      table.has(character) || table.set(character, targets[i] ?? "")
    );
    this.budget.spend(text.length);
    return Array.from(checkLength(text), (character) => table.get(character) ?? character).join("");
  }

  #compilePattern(pattern: string, flags: string, at: number): TextTest {
    const key = `${flags}/${pattern}`;
    if (!this.#patterns.has(key)) {
      if (!/^[is]*$/.test(flags)) throw unchecked("The local engine knows only the flags i and s of matches()");
      const options = { at, search: true, ignoreCase: flags.includes("i"), dotAll: flags.includes("s") };
      this.#patterns.set(key, compileRegex(pattern, options, this.budget));
    }
    return this.#patterns.get(key)!;
  }
}

function checkLength(text: string): string {
  if (text.length > MAX_CHARS) throw costly(`The XPath works on a string of more than ${MAX_CHARS} characters`);
  return text;
}
