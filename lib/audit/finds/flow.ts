// Data flow: follows an expression back to the values that it may have. No code is run, and no types are resolved.
//
// Input: an expression, and for each enclosing function the call to take its arguments from.
// Output: every expression that cannot be followed further, such as a literal or a join, with the path to it.
// Steps: replace a name by its definitions, a choice by its alternatives, an item by the entry of its list or table,
// a parameter by its argument, and a call by what the function returns. Drop the values whose conditions cannot hold
// for these arguments. Repeat until nothing changes.
// Example: with `def app(): return APP` and `APP = "shop"`, the call `app()` resolves to "shop", via `app()` and `APP`.
import { cached } from "../../core/collections.ts";
import {
  type Call,
  classOf,
  type Collection,
  CONSTRUCTOR,
  type Expr,
  type FunctionDef,
  type Group,
  type Guard,
  type Item,
  type Module,
  type Name,
  SELF,
  sourceOf,
  SUPER,
} from "../code/model.ts";
import { acceptsArguments, findArgument, hasRequiredArguments } from "./arguments.ts";
import { evaluateCondition, evaluateTruth } from "./conditions.ts";
import { findPassedOperand, isClientFind, isKeyLookUp, isListLike, isTableLike } from "./library_calls.ts";
import { Names } from "./names.ts";
import { type Calls, markBranches, type Resolved, startAt } from "./resolved.ts";

/** The longest path from an expression to one of its values. */
const MAX_PATH_LENGTH = 40;
/** The most steps for all the values of one expression, however tangled the code is. */
const MAX_STEPS = 20_000;

/** The same path as `from`, continued to each of the expressions. */
const continueTo = (from: Resolved, exprs: Expr[] = []): Resolved[] => exprs.map((expr) => ({ ...from, expr }));

const isCalled = (use: Expr) => use.kind === "name" && sourceOf(use).text[use.end] === "(";

export class Flow {
  readonly #names: Names;
  readonly #variables = new Map<Name, Expr[]>();
  readonly #callTargets = new Map<Call, Expr[]>();
  readonly #callers = new Map<FunctionDef, Call[]>();
  /** For the first value of a member, the values that code outside its class assigns to it. */
  readonly #reassigned = new Map<Expr, Expr[]>();
  #steps = 0;
  #isEvaluatingCondition = false;

  constructor(modules: Module[]) {
    this.#names = new Names(modules);
    for (const call of modules.flatMap(({ groups }) => groups)) {
      if (call.kind !== "call" || call.items.length === 0) continue;
      this.#steps = 0;
      for (const func of this.calleesOf(call)) cached(this.#callers, func, () => []).push(call);
    }
    for (const { target, value } of modules.flatMap(({ memberAssignments }) => memberAssignments)) {
      this.#steps = 0;
      const [first] = this.#followName(target, startAt(target));
      if (first && !first.isGuess) cached(this.#reassigned, first.expr, () => []).push(value);
    }
  }

  /** The calls of a function that pass it at least one argument. */
  callersOf(func: FunctionDef): Call[] {
    return this.#callers.get(func) ?? [];
  }

  /** Returns every value that the expression may have. */
  reach(from: Resolved): Resolved[] {
    this.#steps = 0;
    return this.#follow(from);
  }

  /** The expressions that are assigned to a name. They are not followed further. */
  definitionsOf(name: Name): Expr[] {
    this.#steps = 0;
    return this.#followName(name, startAt(name)).map(({ expr }) => expr);
  }

  /** The functions of the suite that a call may run. Among overloads, those with the right number of parameters win. */
  calleesOf(call: Call): FunctionDef[] {
    const functions = this.#targetsOf(call)
      .flatMap((expr) => expr.kind === "class" ? this.#names.memberOf(expr.members, CONSTRUCTOR) ?? [] : [expr])
      .filter((expr) => expr.kind === "function")
      .filter((func) => acceptsArguments(func, call));
    const exact = functions.filter(({ parameters }) => parameters.length === call.items.length);
    return exact.length > 0 ? exact : functions;
  }

  /** False when the conditions around some code rule it out, for the arguments in these calls. */
  canRun(guard: Guard | undefined, calls: Calls): boolean {
    const isRuledOut = ({ test, holds }: Guard) => this.#evaluate(evaluateCondition, test, calls) === !holds;
    while (guard && !isRuledOut(guard)) guard = guard.outer;
    return guard === undefined;
  }

  /** The functions or classes that a call names. */
  #targetsOf(call: Call): Expr[] {
    if (!this.#callTargets.has(call)) {
      // Resolving the receiver may lead back to this call, so an empty result is stored first.
      this.#callTargets.set(call, []);
      this.#callTargets.set(call, [...new Set(this.#findTargets(call))]);
    }
    return this.#callTargets.get(call)!;
  }

  #findTargets(call: Call): Expr[] {
    const { callee, scope } = call;
    if (callee.name === SUPER || callee.name === "__init__") {
      return this.#names.memberOf(classOf(scope), CONSTRUCTOR, true) ?? [];
    }
    // Ruby writes a constructor call as `Page.new`.
    const name = callee.name === "new" && callee.of?.kind === "name" ? callee.of : callee;
    return this.#followName(name, startAt(name))
      // A function that merely has the same name is not the one called if the arguments do not fit it.
      .filter(({ expr, isGuess }) => !isGuess || expr.kind !== "function" || hasRequiredArguments(expr, call))
      .map(({ expr }) => expr);
  }

  #evaluate(evaluate: typeof evaluateCondition, test: Expr, calls: Calls): boolean | undefined {
    // The operand of a condition may itself be assigned under that condition, so evaluation does not recurse.
    if (this.#isEvaluatingCondition || calls.size === 0) return undefined;
    this.#isEvaluatingCondition = true;
    const result = evaluate(test, (expr) => {
      const [first, second] = this.#follow(startAt(expr, calls));
      return second ? undefined : first;
    });
    this.#isEvaluatingCondition = false;
    return result;
  }

  #follow(from: Resolved): Resolved[] {
    const { expr, via } = from;
    if (via.length > MAX_PATH_LENGTH || ++this.#steps > MAX_STEPS || via.includes(expr)) return [from];
    const next = markBranches(from, this.#takeStep(expr, { ...from, via: [...via, expr] }))
      .filter((each) => this.canRun(each.expr.guard, each.calls));
    return next.length > 0 ? next.flatMap((each) => each.expr === expr ? [from] : this.#follow(each)) : [from];
  }

  /** Returns nothing for an expression that cannot be followed. */
  #takeStep(expr: Expr, here: Resolved): Resolved[] {
    switch (expr.kind) {
      case "name":
        // A getter stands for what it returns.
        return this.#followName(expr, here)
          .flatMap((each) => each.expr.kind === "function" ? continueTo(each, each.expr.returns) : [each]);
      case "choice":
        return continueTo(here, this.#listAlternatives(expr, here.calls));
      case "item":
        return this.#followItem(expr, here);
      case "parameter": {
        const argument = findArgument(expr, here.calls);
        return argument ? continueTo(here, [argument]) : [];
      }
      case "call":
        return this.#followCall(expr, here);
      default:
        return [];
    }
  }

  /** `name or "default"` has only one alternative when the argument for `name` is known. */
  #listAlternatives({ items, operator }: Collection, calls: Calls): Expr[] {
    const isFirstTrue = operator === "or" ? this.#evaluate(evaluateTruth, items[0], calls) : undefined;
    return isFirstTrue === undefined ? items : [items[isFirstTrue ? 0 : 1]];
  }

  #followName(name: Name, here: Resolved): Resolved[] {
    const values = name.of
      ? this.#followMember(name.of, name.name, name, here)
      : continueTo(here, cached(this.#variables, name, () => this.#names.lookUp(name)));
    return values.flatMap((value) => [value, ...continueTo(value, this.#reassigned.get(value.expr))]);
  }

  /** Follows the member `name` of `of`. `use` is the whole expression: `of.name` or `of["name"]`. */
  #followMember(of: Expr, name: string, use: Expr, here: Resolved): Resolved[] {
    // Python writes `super().name`.
    const owner = of.kind === "call" && of.callee.name === SUPER ? of.callee : of;
    if (owner.kind === "name" && [SELF, SUPER, "__class__"].includes(owner.name)) {
      return continueTo(here, this.#names.lookUpOnSelf(name, use, owner.name === SUPER));
    }
    return this.#follow({ ...here, expr: of }).flatMap((object) =>
      this.#findKnownMember(object, name, use) ?? this.#guessMember(object, of, name, use)
    );
  }

  /** Returns undefined when the object is of no table or class that the suite defines. */
  #findKnownMember(object: Resolved, name: string, use: Expr): Resolved[] | undefined {
    const { expr } = object;
    if (isTableLike(expr)) {
      const table = expr as Group;
      return continueTo({ ...object, from: table }, table.items.filter(({ key }) => key?.name === name));
    }
    switch (expr.kind) {
      case "class":
        return continueTo(object, this.#names.memberOf(expr.members, name));
      case "call": {
        // In `new Button("pay").id`, the field gets its value from this call of the constructor.
        const classes = this.#targetsOf(expr).filter((each) => each.kind === "class");
        if (classes.length === 0) return undefined;
        const calls = new Map([...object.calls, ...this.calleesOf(expr).map((func) => [func, expr] as const)]);
        const members = classes.flatMap(({ members }) => this.#names.memberOf(members, name) ?? []);
        return continueTo({ ...object, calls }, members);
      }
      case "parameter":
        // The path stops at the parameter, so that the search tries again with each caller's argument.
        return !isCalled(use) && this.callersOf(expr.func).length > 0 ? [object] : undefined;
      case "text":
      case "join":
        return [];
    }
  }

  #guessMember(object: Resolved, of: Expr, name: string, use: Expr): Resolved[] {
    const { expr } = object;
    const guesses = this.#names.guessMember(of, name, use);
    // An element that a client found has no methods of the suite's, apart from extension methods.
    if (isClientFind(expr)) {
      return continueTo(object, guesses.filter((guess) => guess.kind === "function" && guess.isExtension));
    }
    // `None` has no fields. But a variable that starts as `None` often gets a page object later, so methods are
    // guessed.
    if (expr.kind === "unknown" && expr.isNull && guesses.some(({ kind }) => kind !== "function")) return [];
    return continueTo({ ...object, isGuess: true }, guesses);
  }

  /** Follows `of[by]` or `of.get(by)`. With an unknown key, every item is a possible value. */
  #followItem(item: Item | Call, here: Resolved): Resolved[] {
    const [of, by] = item.kind === "item" ? [item.of, item.by] : [item.callee.of!, item.items[0]];
    if (typeof by !== "object") return this.#followIndex(of, by, here);
    return this.#follow({ ...here, expr: by }).flatMap((resolvedKey) => {
      const { expr: key } = resolvedKey;
      if (key.kind === "parameter" && this.callersOf(key.func).length > 0) return [resolvedKey];
      if (key.kind !== "text") return this.#followIndex(of, undefined, here);
      if (/^\d+$/.test(key.value)) return this.#followIndex(of, Number(key.value), here);
      return this.#followMember(of, key.value, item, here);
    });
  }

  #followIndex(of: Expr, index: number | undefined, here: Resolved): Resolved[] {
    return this.#follow({ ...here, expr: of }).flatMap((list) => {
      if (!isListLike(list.expr) && !isTableLike(list.expr)) return list.expr.kind === "parameter" ? [list] : [];
      const from = list.expr as Group;
      return continueTo({ ...list, from }, from.items.filter((_, i) => index === undefined || i === index));
    });
  }

  #followCall(call: Call, here: Resolved): Resolved[] {
    const callees = this.calleesOf(call);
    // A constructor's result is the new object, and not what its body returns.
    const functions = callees.filter(({ scope }) => !scope.bindings.get(CONSTRUCTOR)?.includes(callees[0]));
    if (functions.length > 0) {
      return functions.flatMap((func) =>
        continueTo({ ...here, calls: new Map([...here.calls, [func, call]]) }, func.returns)
      );
    }
    const passed = findPassedOperand(call);
    // Kotlin's `lazy { … }` passes on what its block returns.
    if (passed) return continueTo(here, passed.kind === "function" ? passed.returns : [passed]);
    if (isKeyLookUp(call)) return this.#followItem(call, here);
    // In Ruby, reading a member is a call with no arguments.
    if (call.items.length > 0 || !call.callee.of) return [];
    return this.#followName(call.callee, here).filter(({ expr }) => expr.kind !== "class");
  }
}
