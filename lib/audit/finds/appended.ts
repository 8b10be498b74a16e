// Recognises a string that looks like a whole locator, but that the code only ever appends to another string.
//
// Example: `LABEL = "//android.widget.TextView"` is used only in `row.xpath + LABEL`. On its own it would find every
// label on the screen, so judging or patching it as a locator would be wrong.
import { once } from "../../core/collections.ts";
import { loose } from "../../core/text.ts";
import type { Call, Expr, Module, Name } from "../code/model.ts";
import type { Flow } from "./flow.ts";
import type { Piece } from "./pieces.ts";

const APPENDS = /^(append|concat)$/i;
/** A string that follows one of these is a message's subject or a prefixed locator, as in `"xpath=" + PAY`. */
const NO_PATH_ENDING = /[\s=:]$/;

function followsPath(expr: Expr, items: Expr[]): boolean {
  const before = items[items.indexOf(expr) - 1];
  return before !== undefined && !(before.kind === "text" && NO_PATH_ENDING.test(before.value));
}

export class AppendedStrings {
  /** The literals that were seen after another piece of a string. */
  readonly #seenAppended = new Set<Expr>();
  readonly #namesByWord: () => Map<string, Name[]>;

  constructor(modules: Module[], private readonly flow: Flow) {
    this.#namesByWord = once(() => Map.groupBy(modules.flatMap(({ names }) => names), ({ name }) => loose(name)));
  }

  /**
   * Notes the pieces of a string that the code builds. This finds the uses that no name shows, as in `a +
   * ids["b"]`.
   */
  note(pieces: Piece[]): void {
    for (const [i, { expr }] of pieces.entries()) {
      if (i > 0 && !NO_PATH_ENDING.test(pieces[i - 1].text ?? "")) this.#seenAppended.add(expr);
    }
  }

  isOnlyAppended(expr: Expr, visited: Set<Expr> = new Set()): boolean {
    // A use that leads back to an expression already checked adds no new use.
    if (visited.has(expr)) return true;
    visited.add(expr);
    const { parent } = expr;
    if (parent?.kind === "join" && followsPath(expr, parent.items)) return true;
    if (parent?.kind === "choice" && this.isOnlyAppended(parent, visited)) return true;
    const uses = parent?.kind === "call" ? this.#usesOfArgument(expr, parent) : this.#usesOf(expr);
    if (uses.length > 0) return uses.every((use) => this.isOnlyAppended(use, visited));
    return this.#seenAppended.has(expr) || (parent?.kind === "call" && APPENDS.test(parent.callee.name));
  }

  /** The names that refer to a variable's value, a table's entry or a parameter. */
  #usesOf(value: Expr): Expr[] {
    const word = value.key?.name ?? value.label;
    const names = word === undefined ? [] : this.#namesByWord().get(loose(word)) ?? [];
    return names.filter((name) => this.flow.definitionsOf(name).includes(value));
  }

  /** The uses of the parameter that receives an argument, in a function of the suite. */
  #usesOfArgument(argument: Expr, call: Call): Expr[] {
    const { key } = argument;
    return this.flow.calleesOf(call).flatMap(({ parameters }) => {
      const parameter = key
        ? parameters.find(({ name }) => name === key.name)
        : parameters[call.items.indexOf(argument)];
      return parameter ? this.#usesOf(parameter) : [];
    });
  }
}
