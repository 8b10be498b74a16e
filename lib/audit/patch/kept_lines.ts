// Finds the lines that the team has marked with the comment `mcp-appium: keep`, and the locators that they protect.
import { type Expr, type Module, sourceOf } from "../code/model.ts";
import type { SuiteLocator } from "../finds/find.ts";
import { startAt } from "../finds/resolved.ts";
import type { Suite } from "../read.ts";
import type { Obstacle } from "./obstacle.ts";

/** Any comment sign may come before the words. If they stand in a string, the line is kept too, which is safe. */
const KEEP_COMMENT = /mcp-appium:[ \t]*keep\b/gi;

type Kept = Obstacle & { code: "kept" };

function findKeptLines({ source }: Module): number[] {
  // A properties file has no comment at the end of a line, so its comment stands on the line above.
  const linesBelow = source.path.endsWith(".properties") ? 1 : 0;
  return [...source.text.matchAll(KEEP_COMMENT)].map(({ index }) => source.positionOf(index).line + linesBelow);
}

export class KeptLines {
  readonly #lines: Map<Module, number[]>;
  /** The values that kept lines refer to. For `find(*PAY)  # mcp-appium: keep`, that is the definition of `PAY`. */
  readonly #referredTo = new Map<Expr, Kept>();

  constructor({ modules, flow }: Suite) {
    this.#lines = new Map(modules.map((module) => [module, findKeptLines(module)]));
    for (const module of modules.filter((each) => this.#lines.get(each)!.length > 0)) {
      for (const reference of [...module.names, ...module.groups]) {
        const kept = this.#findCommentOnReference(reference);
        if (!kept) continue;
        for (const { expr, via } of flow.reach(startAt(reference, new Map()))) {
          for (const step of [...via, expr]) this.#referredTo.set(step, kept);
        }
      }
    }
  }

  /** An expression may span several lines, and a comment on any of them counts. */
  #findCommentOn(expr: Expr): Kept | undefined {
    const lines = this.#lines.get(expr.scope.module)!;
    if (lines.length === 0) return undefined;
    const source = sourceOf(expr);
    const { at, end } = expr.kind === "text" && expr.whole || expr;
    const line = lines.find((each) => each >= source.positionOf(at).line && each <= source.positionOf(end).line);
    return line === undefined ? undefined : { code: "kept", path: source.path, line };
  }

  /** In a call such as `find(\n PAY\n)  # mcp-appium: keep`, the comment also covers the arguments on other lines. */
  #findCommentOnReference(reference: Expr): Kept | undefined {
    if (reference.kind !== "name" && reference.kind !== "call") return undefined;
    const { parent } = reference;
    return this.#findCommentOn(parent?.kind === "call" ? parent : reference);
  }

  /** Returns the first comment that forbids a change to one of these expressions. */
  findComment(exprs: Expr[]): Kept | undefined {
    return exprs.values().map((expr) => this.#findCommentOn(expr) ?? this.#referredTo.get(expr)).find(Boolean);
  }

  /** Returns the comment on the line of the locator's literal, or on the line of one of its finds. */
  findCommentFor({ ownLiteral, finds }: SuiteLocator): Kept | undefined {
    return this.findComment([ownLiteral, ...finds.flatMap(({ site }) => site ?? [])]);
  }
}
