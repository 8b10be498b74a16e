// Finds every way in which a string reaches a client. A helper is followed back to each of its callers.
import type { Locator, Using } from "../../core/locator.ts";
import { strategyNamed } from "../../locator/syntax/clients.ts";
import { type Call, type Expr, type FunctionDef, type Group, type Module, SELF, writtenAs } from "../code/model.ts";
import { type Find, isArgument, type Spelling, type Use } from "./find.ts";
import { type Calls, type Flow, type Resolved, startAt } from "./flow.ts";
import { finderOf, isAnnotation, type Pair, pairsIn } from "./forms.ts";
import { isTemplate, isUnfinished, mayBeLocator, rulesByShape } from "./shapes.ts";
import { AppendedStrings } from "./appended.ts";
import { isFixed, type Piece, textOf } from "./pieces.ts";
import { fillsInTemplate } from "./string_calls.ts";
import { foldStrings } from "./strings.ts";

/** How many helpers deep a string is followed, and to how many calls in all from one place. */
const MAX_HELPERS = 6;
const MAX_CALLS = 50_000;

const DRIVER = /driver|session|browser|client|^(\w?dr?v?|app|current|android|ios|page)$/i;
const STRATEGY_OWNER = /by$|^how$|locat|strateg|selector|type$/i;

interface Strategy extends Resolved {
  using: Using;
}

function shown(pieces: Piece[]): string {
  return pieces.map(({ text, expr }) => {
    const name = expr.kind === "name" || expr.kind === "parameter" ? expr.name : writtenAs(expr);
    return text ?? `{${/^[\w.$@]{1,40}$/.test(name) ? name : "…"}}`;
  }).join("");
}

function strategyAt({ expr }: Resolved): Using | undefined {
  if (expr.kind === "text") return /^[\w -]+$/.test(expr.value) ? strategyNamed(expr.value) : undefined;
  if (expr.kind !== "name") return undefined;
  const isConstant = expr.of
    ? expr.of.kind === "name" && STRATEGY_OWNER.test(expr.of.name)
    : /^[A-Z_]+$/.test(expr.name);
  return isConstant ? strategyNamed(expr.name) : undefined;
}

/** A strategy can be changed only where it is written for this value alone, and not kept in a variable or a helper. */
function spellingOf(strategy: Strategy, pieces: Piece[]): Spelling {
  const { expr, via } = strategy;
  const isNamed =
    via.some((each, i) => each.kind === "name" && !["parameter", "list", "table"].includes(via[i + 1]?.kind)) &&
    !strategy.from;
  if (isNamed || (pieces.some(isArgument) && !isArgument(strategy))) return { kind: "fixed" };
  return expr.kind === "name"
    ? { kind: "name", expr }
    : expr.kind === "text"
    ? { kind: "text", expr }
    : { kind: "fixed" };
}

class Search {
  readonly finds: Find[] = [];
  /** Strings that look like locators, but are only ever appended to other strings. */
  readonly fragments: Piece[][] = [];
  #callsLeft = 0;

  constructor(private readonly flow: Flow, private readonly appended: AppendedStrings) {}

  /** Runs `visit` again for each caller of a routine whose parameter it could not do without. */
  #forEachCaller(guarded: Expr, calls: Calls, visit: (calls: Calls) => FunctionDef | undefined): void {
    if (![guarded, ...calls.values()].every(({ guard }) => this.flow.canRun(guard, calls))) return;
    const func = visit(calls);
    for (const call of func ? this.flow.callersOf(func) : []) {
      if (this.#callsLeft-- > 0) this.#forEachCaller(guarded, new Map([...calls, [func!, call]]), visit);
    }
  }

  #neededBy(resolved: Resolved[], calls: Calls): FunctionDef | undefined {
    if (calls.size >= MAX_HELPERS) return undefined;
    return resolved.flatMap(({ expr }) => expr.kind === "parameter" ? [expr.func] : [])
      .find((func) => !calls.has(func) && this.flow.callersOf(func).length > 0);
  }

  #add(locator: Locator | undefined, find: Omit<Find, "locator" | "isDynamic">): void {
    if (!locator || (locator.value === "" && find.pieces.some(({ via }) => via.length > 0))) return;
    const isDynamic = !isFixed(find.pieces) || isTemplate(locator.value) || (!find.site && isUnfinished(locator));
    this.finds.push({ ...find, locator, isDynamic });
  }

  #pair(pair: Pair, site: Group, outer: Calls, use?: Use): void {
    this.#forEachCaller(site, outer, (calls) => {
      const resolved = "strategy" in pair ? this.flow.resolve(startAt(pair.strategy, calls)) : [];
      const strategies = resolved.map((each) => ({ ...each, using: strategyAt(each)! })).filter(({ using }) => using);
      if ("strategy" in pair && strategies.length === 0) return this.#neededBy(resolved, calls);
      const strings = foldStrings(startAt(pair.value, calls), this.flow);
      const needed = this.#neededBy([...resolved, ...strings.flat()], calls);
      for (const pieces of strings.filter((each) => !needed || !this.#neededBy(each, calls))) {
        const value = shown(pieces);
        if ("selector" in pair) {
          // An element or a function is no selector, and neither is the index in appium_lib's `text(2)`.
          const isIndex = pieces.every(({ expr }) => expr.kind === "text" && expr.isNumber);
          if ((textOf(pieces) === "" && !pieces[0].isTooLarge) || isIndex) continue;
          const spelling = { kind: "selector", rules: pair.selector } as const;
          this.#add(pair.selector.read(value), { pieces, spelling, site, use });
        } else if ("using" in pair) {
          const spelling = pieces.some(isArgument) ? { kind: "fixed" } as const : pair.spelling;
          this.#add({ using: pair.using, value }, { pieces, spelling, site, use });
        }
        for (const strategy of strategies) {
          // `find(each[0], each[1])` takes both from one pair.
          if (strategy.from && pieces[0]?.from && strategy.from.at !== pieces[0].from.at) continue;
          this.#add({ using: strategy.using, value }, { pieces, spelling: spellingOf(strategy, pieces), site, use });
        }
      }
      return needed;
    });
  }

  /** `findElement(locator)`: the locator was put together somewhere else. */
  #given(argument: Expr, finder: Call, use: Use): void {
    this.#forEachCaller(finder, new Map(), (calls) => {
      const unwrapped = (at: Resolved): Resolved[] =>
        this.flow.resolve(at).flatMap((each) =>
          each.expr.kind === "list" && each.expr.items.length === 1 && each.via.length < MAX_HELPERS * 4
            ? unwrapped({ ...each, expr: each.expr.items[0], via: [...each.via, each.expr] })
            : [each]
        );
      const resolved = unwrapped(startAt(argument, calls));
      for (const { expr, calls } of resolved) {
        if ("items" in expr) { for (const pair of pairsIn(expr, true)) this.#pair(pair, expr, calls, use); }
      }
      return this.#neededBy(resolved, calls);
    });
  }

  #isScoped({ callee: { of } }: Call): boolean {
    if (!of) return false;
    const name = of.kind === "call" ? of.callee : of;
    if (name.kind === "name" && (name.name === SELF || DRIVER.test(name.name))) return false;
    const owner = name.kind === "name" ? name.of : undefined;
    // As in `driver.get().findElement(…)`, or a class of expected conditions.
    if (name.kind === "name" && /^(get|value)$/i.test(name.name) && owner?.kind === "name" && DRIVER.test(owner.name)) {
      return false;
    }
    return !(name.kind === "name" && /^([A-Z]\w*|ec|expected_conditions)$/.test(name.name) && of.kind === "name");
  }

  #useOf(call: Call, pair?: Pair): Use | undefined {
    if (isAnnotation(call)) {
      const chain = call.parent?.parent;
      const isChained = chain?.kind === "call" && /Bys$/.test(chain.callee.name);
      return { isMany: isChained || /\b(I?List|Collection)</.test(call.annotates!), isScoped: isChained };
    }
    const isMany = pair?.isMany ?? finderOf(call)?.isMany;
    return isMany === undefined ? undefined : { isMany, isScoped: this.#isScoped(call) };
  }

  group(group: Group): void {
    this.#callsLeft = MAX_CALLS;
    // A function of the suite hides a client's shorthand of the same name.
    const isHidden = ({ hasCommonName }: Pair) =>
      hasCommonName && group.kind === "call" && this.flow.calleesOf(group).length > 0;
    const pairs = pairsIn(group, false).filter((pair) => !isHidden(pair));
    const useOf = (pair?: Pair) => group.kind === "call" ? this.#useOf(group, pair) : undefined;
    for (const pair of pairs) this.#pair(pair, group, new Map(), useOf(pair));
    const use = pairs.length === 0 && group.items.length > 0 && useOf();
    if (use) this.#given(group.items[0], group as Call, use);
  }

  /** Adds the strings of an expression that can only be locators, though no find is seen to use them. */
  addByShape(expr: Expr): void {
    for (const pieces of foldStrings(startAt(expr, new Map()), this.flow)) {
      this.appended.note(pieces);
      const rules = rulesByShape(shown(pieces), expr);
      if (!rules) continue;
      if (this.appended.isOnlyAppended(expr)) this.fragments.push(pieces);
      else this.#add(rules.read(shown(pieces)), { pieces, spelling: { kind: "selector", rules } });
    }
  }
}

export function searchForFinds(modules: Module[], flow: Flow): Find[] {
  const search = new Search(flow, new AppendedStrings(modules, flow));
  const groups = modules.flatMap(({ groups }) => groups);
  for (const group of groups) search.group(group);

  const used = new Set<Expr>();
  const built = groups.filter((group) =>
    group.kind === "call" ? fillsInTemplate(group) : group.kind === "join" && group.items.length > 0
  );
  const literals = modules.flatMap(({ texts }) => texts).filter((text) => rulesByShape(text.value, text));
  // A string that is built from others is read before them, so that its parts are not taken for locators of their own.
  // In `x = "//a"; x += "/b"; x += "/c"` the last join is built from the others, hence the reverse order.
  let findsSeen = 0;
  for (const expr of [...built.reverse(), ...literals]) {
    const strings = [...search.finds.slice(findsSeen).map(({ pieces }) => pieces), ...search.fragments.splice(0)];
    findsSeen = search.finds.length;
    for (const piece of strings.flat()) for (const each of [piece.expr, ...piece.via]) used.add(each);
    if (!used.has(expr) && mayBeLocator(expr)) search.addByShape(expr);
  }
  return search.finds;
}
