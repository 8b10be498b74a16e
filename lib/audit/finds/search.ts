// Finds every path by which a string reaches a client.
//
// Input: the modules of a suite. Output: one Find for each path.
// Steps:
// 1. Look at each call, list and table that puts a strategy and a value together, and fold the value to its strings.
// 2. If a string depends on a parameter, fold it again with the arguments of each caller of that helper.
// 3. Add the remaining strings that can only be locators, such as an XPath that is passed to an unknown function.
// Example: `def tap(name): find_element(By.ID, "shop:id/" + name)` with the calls `tap("pay")` and `tap("help")` gives
// two finds, `shop:id/pay` and `shop:id/help`.
import type { Locator, Using } from "../../core/locator.ts";
import { strategyNamed } from "../../locator/syntax/clients.ts";
import { type Call, type Expr, type FunctionDef, type Group, type Module, writtenAs } from "../code/model.ts";
import { AppendedStrings } from "./appended.ts";
import { type Find, isArgument, type Spelling, type Use } from "./find.ts";
import type { Flow } from "./flow.ts";
import { type Pair, readPairs } from "./forms.ts";
import { isFixed, type Piece, textOf } from "./pieces.ts";
import { type Calls, type Resolved, startAt } from "./resolved.ts";
import { findRulesByShape, isTemplate, isUnfinished, mayBeLocator } from "./shapes.ts";
import { fillsInTemplate } from "./string_calls.ts";
import { foldStrings } from "./strings.ts";
import { readUse } from "./uses.ts";

/** How many helpers deep a string is followed. */
const MAX_HELPER_DEPTH = 6;
/** How many calls of helpers are tried for one find. */
const MAX_CALLS = 50_000;
/** A list of one item is unwrapped only while the path to it is shorter than this. */
const MAX_UNWRAP_PATH = 24;

/** The names of classes whose constants are strategies, such as `AppiumBy`, `How` and `LocatorType`. */
const STRATEGY_CLASS = /by$|^how$|locat|strateg|selector|type$/i;

interface Strategy extends Resolved {
  using: Using;
}

/** Joins the pieces, and shows each unknown piece as its name in braces: `shop:id/{name}`. */
function printPieces(pieces: Piece[]): string {
  return pieces.map(({ text, expr }) => {
    if (text !== undefined) return text;
    const name = expr.kind === "name" || expr.kind === "parameter" ? expr.name : writtenAs(expr);
    return `{${/^[\w.$@]{1,40}$/.test(name) ? name : "…"}}`;
  }).join("");
}

function readStrategy(expr: Expr): Using | undefined {
  if (expr.kind === "text") return /^[\w -]+$/.test(expr.value) ? strategyNamed(expr.value) : undefined;
  if (expr.kind !== "name") return undefined;
  const isConstant = expr.of
    ? expr.of.kind === "name" && STRATEGY_CLASS.test(expr.of.name)
    : /^[A-Z_]+$/.test(expr.name);
  return isConstant ? strategyNamed(expr.name) : undefined;
}

/** A patch may change a strategy only where it is written for this one value, and not in a variable or a helper. */
function findSpelling(strategy: Strategy, pieces: Piece[]): Spelling {
  const { expr, via, from } = strategy;
  const isInVariable = !from &&
    via.some((each, i) => each.kind === "name" && !["parameter", "list", "table"].includes(via[i + 1]?.kind));
  const isInHelper = pieces.some(isArgument) && !isArgument(strategy);
  if (isInVariable || isInHelper) return { kind: "fixed" };
  if (expr.kind === "name") return { kind: "name", expr };
  return expr.kind === "text" ? { kind: "text", expr } : { kind: "fixed" };
}

/** False for an element or a function, as in `$(element)`, and for the index in appium_lib's `text(2)`. */
function mayBeSelector(pieces: Piece[]): boolean {
  if (pieces.every(({ expr }) => expr.kind === "text" && expr.isNumber)) return false;
  return textOf(pieces) !== "" || pieces[0].isTooLarge === true;
}

class Search {
  readonly finds: Find[] = [];
  /** The expressions that are parts of a string already read. They are no locators of their own. */
  readonly #used = new Set<Expr>();
  #callsLeft = 0;

  constructor(private readonly flow: Flow, private readonly appended: AppendedStrings) {}

  /** Adds the finds of a call, a list or a table. */
  addGroup(group: Group): void {
    this.#callsLeft = MAX_CALLS;
    const call = group.kind === "call" ? group : undefined;
    // A function of the suite hides a client's shorthand of the same name.
    const isHidden = ({ hasCommonName }: Pair) => hasCommonName && call && this.flow.calleesOf(call).length > 0;
    const pairs = readPairs(group, false).filter((pair) => !isHidden(pair));
    for (const pair of pairs) this.#addPair(pair, group, new Map(), call && readUse(call, pair));
    if (pairs.length > 0 || !call || call.items.length === 0) return;
    const use = readUse(call);
    if (use) this.#addPassedLocator(call, use);
  }

  /** Adds the strings of an expression that can only be locators, though no find is seen to use them. */
  addByShape(expr: Expr): void {
    if (this.#used.has(expr) || !mayBeLocator(expr)) return;
    for (const pieces of foldStrings(startAt(expr), this.flow)) {
      this.appended.note(pieces);
      if (pieces[0]?.isTooLarge) this.#markUsed(pieces);
      const text = printPieces(pieces);
      const rules = findRulesByShape(text, expr);
      if (!rules) continue;
      if (this.appended.isOnlyAppended(expr)) this.#markUsed(pieces);
      else this.#add(rules.read(text), { pieces, spelling: { kind: "selector", rules } });
    }
  }

  #markUsed(pieces: Piece[]): void {
    for (const { expr, via } of pieces) for (const each of [expr, ...via]) this.#used.add(each);
  }

  #add(locator: Locator | undefined, find: Omit<Find, "locator" | "isDynamic">): void {
    if (!locator) return;
    // An empty string in a variable is a placeholder, which other code replaces before the find.
    if (locator.value === "" && find.pieces.some(({ via }) => via.length > 0)) return;
    const isDynamic = !isFixed(find.pieces) || isTemplate(locator.value) || (!find.site && isUnfinished(locator));
    this.finds.push({ ...find, locator, isDynamic });
    this.#markUsed(find.pieces);
  }

  /**
   * Runs `visit`, unless the conditions around `site` rule it out. If `visit` returns a helper whose arguments it
   * needs, it is run again for each call of that helper.
   */
  #visitWithCallers(site: Expr, calls: Calls, visit: (calls: Calls) => FunctionDef | undefined): void {
    if (![site, ...calls.values()].every(({ guard }) => this.flow.canRun(guard, calls))) return;
    const helper = visit(calls);
    if (!helper) return;
    for (const call of this.flow.callersOf(helper)) {
      if (this.#callsLeft-- > 0) this.#visitWithCallers(site, new Map([...calls, [helper, call]]), visit);
    }
  }

  /** Returns a helper that has one of the values as its parameter, and whose callers have not been tried yet. */
  #findHelperToExpand(values: Resolved[], calls: Calls): FunctionDef | undefined {
    if (calls.size >= MAX_HELPER_DEPTH) return undefined;
    return values.flatMap(({ expr }) => expr.kind === "parameter" ? [expr.func] : [])
      .find((func) => !calls.has(func) && this.flow.callersOf(func).length > 0);
  }

  #addPair(pair: Pair, site: Group, outerCalls: Calls, use?: Use): void {
    this.#visitWithCallers(site, outerCalls, (calls) => {
      const strategyValues = "strategy" in pair ? this.flow.reach(startAt(pair.strategy, calls)) : [];
      const strategies = strategyValues.flatMap((value): Strategy[] => {
        const using = readStrategy(value.expr);
        return using ? [{ ...value, using }] : [];
      });
      if ("strategy" in pair && strategies.length === 0) return this.#findHelperToExpand(strategyValues, calls);
      const strings = foldStrings(startAt(pair.value, calls), this.flow);
      for (const pieces of strings) {
        // A string that still has a parameter in it is added later, once for each caller.
        if (!this.#findHelperToExpand(pieces, calls)) this.#addString(pair, strategies, { pieces, site, use });
      }
      return this.#findHelperToExpand([...strategyValues, ...strings.flat()], calls);
    });
  }

  #addString(pair: Pair, strategies: Strategy[], find: Pick<Find, "pieces" | "site" | "use">): void {
    const { pieces } = find;
    const value = printPieces(pieces);
    if ("selector" in pair && mayBeSelector(pieces)) {
      this.#add(pair.selector.read(value), { ...find, spelling: { kind: "selector", rules: pair.selector } });
    }
    if ("using" in pair) {
      const spelling: Spelling = pieces.some(isArgument) ? { kind: "fixed" } : pair.spelling;
      this.#add({ using: pair.using, value }, { ...find, spelling });
    }
    for (const strategy of strategies) {
      // In a loop over pairs, `find(each[0], each[1])` takes its strategy and its value from the same pair.
      if (strategy.from && pieces[0]?.from && strategy.from.at !== pieces[0].from.at) continue;
      this.#add({ using: strategy.using, value }, { ...find, spelling: findSpelling(strategy, pieces) });
    }
  }

  /** Resolves an expression, and unwraps a list of one item: `find(*args)` gets `[locator]` from `tap(locator)`. */
  #resolveUnwrapped(from: Resolved): Resolved[] {
    return this.flow.reach(from).flatMap((value) => {
      const { expr, via } = value;
      const isWrapper = expr.kind === "list" && expr.items.length === 1 && via.length < MAX_UNWRAP_PATH;
      return isWrapper ? this.#resolveUnwrapped({ ...value, expr: expr.items[0], via: [...via, expr] }) : [value];
    });
  }

  /** Adds the finds of `findElement(locator)`, where the locator was put together somewhere else. */
  #addPassedLocator(finder: Call, use: Use): void {
    this.#visitWithCallers(finder, new Map(), (calls) => {
      const values = this.#resolveUnwrapped(startAt(finder.items[0], calls));
      for (const { expr, calls } of values) {
        if (!("items" in expr)) continue;
        for (const pair of readPairs(expr, true)) this.#addPair(pair, expr, calls, use);
      }
      return this.#findHelperToExpand(values, calls);
    });
  }
}

export function searchForFinds(modules: Module[], flow: Flow): Find[] {
  const search = new Search(flow, new AppendedStrings(modules, flow));
  const groups = modules.flatMap(({ groups }) => groups);
  for (const group of groups) search.addGroup(group);

  const built = groups.filter((group) =>
    group.kind === "call" ? fillsInTemplate(group) : group.kind === "join" && group.items.length > 0
  );
  const literals = modules.flatMap(({ texts }) => texts).filter((text) => findRulesByShape(text.value, text));
  // A string that is built from others is read before them, so that its parts are not taken for locators of their own.
  // In `x = "//a"; x += "/b"; x += "/c"` the last join is built from the others, hence the reverse order.
  for (const expr of [...built.reverse(), ...literals]) search.addByShape(expr);
  return search.finds;
}
