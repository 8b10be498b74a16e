// Who else depends on a literal.
import { cached } from "../../core/collections.ts";
import { loose } from "../../core/text.ts";
import type { Expr, Name, Text } from "../code/model.ts";
import type { SuiteLocator } from "../finds/find.ts";
import type { Piece } from "../finds/strings.ts";
import type { Suite } from "../read.ts";

const LOGS = /^(log\w*|info|debug|warn(ing)?|error|trace|print(ln|f)?|puts|WriteLine|\w*(Exception|Error))$/i;
/** What a helper may do with its argument, besides finding by it, that would go wrong with another value. */
const NEEDS_THE_VALUE = /assert|equal|expect|should|send_?keys|set_?value|^type|^input/i;

function callAround(expr: Expr): string | undefined {
  let at = expr.parent;
  while (at && at.kind !== "call") at = at.parent;
  return at?.callee.name;
}

export class Sharing {
  readonly #users = new Map<Expr, Set<SuiteLocator>>();
  /** Every expression that some find was followed through. */
  readonly #followed = new Set<Expr | number | undefined>();
  readonly #names: Map<string, Name[]>;
  readonly #texts: Map<string, Text[]>;

  constructor(private readonly suite: Suite) {
    this.#names = Map.groupBy(suite.modules.flatMap(({ names }) => names), ({ name }) => loose(name));
    this.#texts = Map.groupBy(suite.modules.flatMap(({ texts }) => texts), ({ value }) => value);
    for (const located of suite.locators) {
      for (const { pieces, spelling } of located.finds) {
        // A key is spelled beside its value, so the two have the same users.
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

  /** The locators that a literal, or the name of a strategy, is a part of. */
  usersOf(expr: Expr): Set<SuiteLocator> {
    return this.#users.get(expr) ?? new Set();
  }

  /** A use of the piece's value that is no find, such as an assertion on the same constant. */
  otherUseOf({ expr, via }: Piece): Expr | undefined {
    const steps = [...via, expr];
    for (const [i, step] of via.entries()) {
      const next = steps[i + 1];
      const key = next.key?.name ?? next.label;
      if (step.kind !== "name" && key === undefined) continue;
      const others: Expr[] = step.kind === "name"
        ? this.#names.get(loose(step.name))!.filter((name) =>
          !this.#followed.has(name) && this.suite.flow.definitionsOf(name).includes(next)
        )
        : this.#texts.get(key!)?.filter((text) => !this.#followed.has(text) && !steps.includes(text)) ?? [];
      // A table or a class is used for its other members too.
      if (next.kind === "table" || next.kind === "holder" || next.kind === "routine") continue;
      const other = others.find((each) =>
        next.kind === "parameter" ? NEEDS_THE_VALUE.test(callAround(each) ?? "") : !LOGS.test(callAround(each) ?? "")
      );
      if (other) return other;
    }
  }
}
