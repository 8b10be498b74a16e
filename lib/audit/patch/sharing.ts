// Finds the other code that depends on a literal, so that an edit for one locator does not change anything else.
import { cached } from "../../core/collections.ts";
import { loose } from "../../core/text.ts";
import type { Expr, Name, Text } from "../code/model.ts";
import type { SuiteLocator } from "../finds/find.ts";
import type { Piece } from "../finds/pieces.ts";
import type { Suite } from "../read.ts";

/** Calls that only show a value. They may go on showing it after it has changed. */
const LOGS = /^(log\w*|info|debug|warn(ing)?|error|trace|print(ln|f)?|puts|WriteLine|\w*(Exception|Error))$/i;
/** Calls that compare or type a value. A helper that passes its locator argument to one needs the value unchanged. */
const NEEDS_THE_VALUE = /assert|equal|expect|should|send_?keys|set_?value|^type|^input/i;

/** Returns the name of the nearest call that has the expression among its arguments. */
function findEnclosingCall(expr: Expr): string | undefined {
  let at = expr.parent;
  while (at && at.kind !== "call") at = at.parent;
  return at?.callee.name;
}

export class Sharing {
  readonly #users = new Map<Expr, Set<SuiteLocator>>();
  /** Every expression through which a string passes on its way to a find. */
  readonly #followed = new Set<Expr | number | undefined>();
  readonly #names: Map<string, Name[]>;
  readonly #texts: Map<string, Text[]>;

  constructor(private readonly suite: Suite) {
    this.#names = Map.groupBy(suite.modules.flatMap(({ names }) => names), ({ name }) => loose(name));
    this.#texts = Map.groupBy(suite.modules.flatMap(({ texts }) => texts), ({ value }) => value);
    for (const located of suite.locators) {
      for (const { pieces, spelling } of located.finds) {
        // In `{ id: "pay" }`, the strategy's expression is the value itself, so the two have the same users.
        for (const expr of [...pieces.map(({ expr }) => expr), ..."expr" in spelling ? [spelling.expr] : []]) {
          cached(this.#users, expr, () => new Set()).add(located);
        }
        for (const step of pieces.flatMap(({ via }) => via)) {
          this.#followed.add(step);
          if (step.kind === "item") this.#followed.add(step.by);
          if (step.kind === "call") this.#followed.add(step.callee).add(step.items[0]);
        }
      }
    }
  }

  /** The locators that use this literal, or this name of a strategy. */
  usersOf(expr: Expr): Set<SuiteLocator> {
    return this.#users.get(expr) ?? new Set();
  }

  /** Finds a use of the piece's value other than a find, such as `assert name == PAY` beside `find(By.ID, PAY)`. */
  findOtherUse({ expr, via }: Piece): Expr | undefined {
    const steps = [...via, expr];
    for (const [i, step] of via.entries()) {
      const next = steps[i + 1];
      const key = next.key?.name ?? next.label;
      if (step.kind !== "name" && key === undefined) continue;
      // The other uses of a variable are the names that refer to it. Those of a table entry are the strings with its key.
      const others: Expr[] = step.kind === "name"
        ? this.#names.get(loose(step.name))!.filter((name) =>
          !this.#followed.has(name) && this.suite.flow.definitionsOf(name).includes(next)
        )
        : this.#texts.get(key!)?.filter((text) => !this.#followed.has(text) && !steps.includes(text)) ?? [];
      // Another use of a whole table, class or function says nothing about this one member.
      if (next.kind === "table" || next.kind === "class" || next.kind === "function") continue;
      const other = others.find((each) =>
        next.kind === "parameter"
          ? NEEDS_THE_VALUE.test(findEnclosingCall(each) ?? "")
          : !LOGS.test(findEnclosingCall(each) ?? "")
      );
      if (other) return other;
    }
  }
}
