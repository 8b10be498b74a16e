// Where a value comes from: through variables, members, branches, calls and parameters. Nothing is run.
import { cached } from "../../core/collections.ts";
import {
  type Call,
  classOf,
  CONSTRUCTOR,
  type Expr,
  type FunctionDef,
  type Group,
  type Guard,
  type Item,
  type Module,
  type Name,
  type Parameter,
  SELF,
  SUPER,
  writtenAs,
} from "../code/model.ts";
import { evaluateCondition, evaluateTruth } from "./conditions.ts";
import { Names } from "./names.ts";

/** The call that each routine is taken to be running for. */
export type Calls = ReadonlyMap<FunctionDef, Call>;

export interface Resolved {
  /** As far as it can be followed. A parameter is one whose routine has no call in `calls`. */
  expr: Expr;
  calls: Calls;
  /** What it was followed through. */
  via: Expr[];
  /** The list or table that it was last taken out of. */
  from?: Group;
  /** The alternative that was taken wherever there were several. */
  branches: Branch[];
  /** True when the definition was picked by its name alone, because the object that owns it is unknown. */
  isGuess?: boolean;
}

interface Branch {
  /** What the alternatives are of: an expression, or the source of a condition such as `isAndroid`. */
  fork: Expr | string;
  taken: number;
  calls: Calls;
}

function areSameCalls(a: Calls, b: Calls): boolean {
  return a.size === b.size && a.entries().every(([func, call]) => b.get(func) === call);
}

/** False when two values cannot occur in one run, because they take different alternatives at the same fork. */
export function areCompatible(first: Resolved[], second: Resolved[]): boolean {
  const conflict = (a: Branch, b: Branch) => a.fork === b.fork && a.taken !== b.taken && areSameCalls(a.calls, b.calls);
  const branches = second.flatMap(({ branches }) => branches);
  return branches.every((b) => first.every((value) => value.branches.every((a) => !conflict(a, b))));
}

/** Two uses of one variable are the same fork, and so are two conditional expressions with the same condition. */
function identifyFork(expr: Expr, alternatives: Resolved[]): Branch["fork"] {
  const [{ expr: first }] = alternatives;
  const isTwoWay = expr.kind === "choice" && expr.items.length === 2 && first.guard && first.guard !== expr.guard;
  if (isTwoWay) return writtenAs(first.guard!.test);
  return expr.kind === "name" && !expr.of ? first : expr;
}

const MAX_STEPS = 40;
/** For one question, however tangled the code is. */
const MAX_WORK = 20_000;

/** Methods that return their receiver's value, and functions that return their argument's. */
const RETURNS_RECEIVER = /^(freeze|toString|to_s|to_sym|dup|valueOf)$/i;
const RETURNS_ARGUMENT = /^(lazy|str|String|tuple|list|(Object\.freeze|(String|Integer)\.(valueOf|toString)))$/;
const ENVIRONMENT = /^(env|environ|ENV)$/;
const LIST_MAKER = /^(asList|of|(mutable|array)?(list|set|array)Of|Pair)$/i;
const TABLE_MAKER = /^((mutable|hash)?mapOf|dict)$/i;
const LOOK_UP = /^(get|fetch|getProperty|getString|getValue)$/i;
const FOR_EACH = /^(forEach|each|map|some|every|find|filter|any\??|first|detect|firstOrNull)$/i;
/** Too common among libraries' methods to be taken for the team's own, unless the owner is known. */
const LIBRARY_METHOD =
  /^(get|set|put|add|click|tap|type|send_?keys|set_?value|contains|equals|find|format|log|info|open|wait|until|text|\$+|find_?elements?\w*)$/i;

/** Methods of an element in the client libraries. Most take a text to type or the name of an attribute. */
const ELEMENT_METHOD =
  /^((add|replace|clear|set_?immediate)_?value|set_?text|keys|(get_?)?(dom_?|css_?)?(attribute|property)|(get_?)?css_?value|select_?by\w+)$/i;
const CLIENT_FIND = /^(\$\$?|find_?elements?(_?by\w+)?)$/i;

/** True for `text.trim()`. It is followed to `text`, and the folding of strings then removes the white space. */
export const isTrim = (expr: Expr): boolean =>
  expr.kind === "call" && /^(trim|strip)$/i.test(expr.callee.name) && expr.items.length === 0;

export const isListLike = (expr: Expr): boolean =>
  expr.kind === "list" || (expr.kind === "call" && LIST_MAKER.test(expr.callee.name));
const isTableLike = (expr: Expr): boolean =>
  expr.kind === "table" || (expr.kind === "call" && TABLE_MAKER.test(expr.callee.name));

export const startAt = (expr: Expr, calls: Calls): Resolved => ({ expr, calls, via: [], branches: [] });

function accepts({ parameters }: FunctionDef, { items }: Call): boolean {
  return items.length <= parameters.length || parameters.some(({ isRest }) => isRest) || items.some(({ key }) => key);
}

function hasRequiredArguments({ parameters }: FunctionDef, { items }: Call): boolean {
  const required = parameters.filter(({ isOptional }) => !isOptional);
  return items.length >= required.length || items.some(({ isSpread }) => isSpread);
}

/** Returns the operand that a call passes through, such as `x` in `str(x)` or `x.toString()`. */
function findPassedOperand(call: Call): Expr | undefined {
  const { callee: { name, of }, items } = call;
  if (items.length === 0) return RETURNS_RECEIVER.test(name) || isTrim(call) ? of : undefined;
  const fullName = of ? `${of.kind === "name" ? of.name : ""}.${name}` : name;
  return items.length === 1 && RETURNS_ARGUMENT.test(fullName) ? items[0] : undefined;
}

export class Flow {
  readonly names: Names;
  readonly #variables = new Map<Name, Expr[]>();
  readonly #callees = new Map<Call, Expr[]>();
  readonly #callers = new Map<FunctionDef, Call[]>();
  /** For the first value of a member, the values that code outside its class assigns to it. */
  readonly #reassigned = new Map<Expr, Expr[]>();
  #work = 0;
  #isDeciding = false;

  constructor(modules: Module[]) {
    this.names = new Names(modules);
    for (const call of modules.flatMap(({ groups }) => groups)) {
      if (call.kind !== "call" || call.items.length === 0) continue;
      this.#work = 0;
      for (const func of this.calleesOf(call)) cached(this.#callers, func, () => []).push(call);
    }
    const reassigned = modules.flatMap(({ memberAssignments }) => memberAssignments).flatMap(({ target, value }) => {
      this.#work = 0;
      const [first] = this.#definitions(target, startAt(target, new Map()));
      return first && !first.isGuess ? [{ first: first.expr, value }] : [];
    });
    for (const { first, value } of reassigned) cached(this.#reassigned, first, () => []).push(value);
  }

  callersOf(func: FunctionDef): Call[] {
    return this.#callers.get(func) ?? [];
  }

  /** Everything that the expression may be. */
  resolve(from: Resolved): Resolved[] {
    this.#work = 0;
    return this.#follow(from);
  }

  /** What a name is defined as, one step back. */
  definitionsOf(name: Name): Expr[] {
    this.#work = 0;
    return this.#definitions(name, startAt(name, new Map())).map(({ expr }) => expr);
  }

  calleesOf(call: Call): FunctionDef[] {
    const functions = this.#called(call).flatMap((expr) =>
      expr.kind === "holder" ? this.names.memberOf(expr.members, CONSTRUCTOR) ?? [] : [expr]
    ).filter((expr) => expr.kind === "routine").filter((func) => accepts(func, call));
    const exact = functions.filter(({ parameters }) => parameters.length === call.items.length);
    return exact.length > 0 ? exact : functions;
  }

  /** The routines or the classes that a call names. */
  #called(call: Call): Expr[] {
    if (!this.#callees.has(call)) {
      // Set first, since finding the owner may lead back here.
      this.#callees.set(call, []);
      const { callee, scope } = call;
      const name = callee.name === "new" && callee.of?.kind === "name" ? callee.of : callee;
      const named = callee.name === SUPER || callee.name === "__init__"
        ? this.names.memberOf(classOf(scope), CONSTRUCTOR, true) ?? []
        : this.#definitions(name, startAt(name, new Map()))
          // A function that merely has the same name is not the one called if the arguments do not fit it.
          .filter(({ expr, isGuess }) => !isGuess || expr.kind !== "routine" || hasRequiredArguments(expr, call))
          .map(({ expr }) => expr);
      this.#callees.set(call, [...new Set(named)]);
    }
    return this.#callees.get(call)!;
  }

  /** False when the code's own conditions rule it out, for the arguments in these calls. */
  canRun(guard: Guard | undefined, calls: Calls): boolean {
    const isRuledOut = ({ test, holds }: Guard) => this.#decide(evaluateCondition, test, calls) === !holds;
    while (guard && !isRuledOut(guard)) guard = guard.outer;
    return guard === undefined;
  }

  #decide(evaluate: typeof evaluateCondition, test: Expr, calls: Calls): boolean | undefined {
    // The operand of a condition may itself be assigned under that condition, so conditions are not decided recursively.
    if (this.#isDeciding || calls.size === 0) return undefined;
    this.#isDeciding = true;
    const result = evaluate(test, (expr) => {
      const [first, other] = this.#follow(startAt(expr, calls));
      return other ? undefined : first;
    });
    this.#isDeciding = false;
    return result;
  }

  #follow(at: Resolved): Resolved[] {
    const { expr, via, calls } = at;
    if (via.length > MAX_STEPS || ++this.#work > MAX_WORK || via.includes(expr)) return [at];
    const alternatives = this.#step(expr, { ...at, via: [...via, expr] }) ?? [];
    const fork = alternatives.length > 1 ? identifyFork(expr, alternatives) : undefined;
    const next = alternatives
      .map((each, taken) => fork ? { ...each, branches: [...each.branches, { fork, taken, calls }] } : each)
      .filter((each) => this.canRun(each.expr.guard, each.calls));
    return next.length > 0 ? next.flatMap((each) => each.expr === expr ? [at] : this.#follow(each)) : [at];
  }

  #step(expr: Expr, here: Resolved): Resolved[] | undefined {
    const to = (next: Expr) => ({ ...here, expr: next });
    switch (expr.kind) {
      case "name":
        // A getter stands for what it returns.
        return this.#definitions(expr, here).flatMap((each) =>
          each.expr.kind === "routine" ? each.expr.returns.map((value) => ({ ...each, expr: value })) : [each]
        );
      case "choice": {
        const isFirstTrue = expr.operator === "or" ? this.#decide(evaluateTruth, expr.items[0], here.calls) : undefined;
        return (isFirstTrue === undefined ? expr.items : [expr.items[isFirstTrue ? 0 : 1]]).map(to);
      }
      case "item":
        return this.#item(expr, here);
      case "parameter":
        return this.#argument(expr, here.calls)?.map(to);
      case "call":
        return this.#result(expr, here);
    }
  }

  #definitions(name: Name, here: Resolved): Resolved[] {
    const values = name.of
      ? this.#member(name.of, name.name, name, here)
      : cached(this.#variables, name, () => this.names.lookUp(name)).map((expr) => ({ ...here, expr }));
    return values.flatMap((at) => [at, ...this.#reassigned.get(at.expr)?.map((expr) => ({ ...at, expr })) ?? []]);
  }

  #member(of: Expr, name: string, use: Expr, here: Resolved): Resolved[] {
    const all = (values: Expr[] = [], at = here) => values.map((expr) => ({ ...at, expr }));
    const owner = of.kind === "call" && of.callee.name === SUPER ? of.callee : of;
    const isOwnClass = owner.kind === "name" && owner.name === "__class__";
    if (owner.kind === "name" && (owner.name === SELF || owner.name === SUPER || isOwnClass)) {
      const scope = classOf(use.scope);
      const own = this.names.memberOf(scope, name, owner.name === SUPER);
      if (own?.length || use.kind !== "name") return all(own);
      return all(scope.kind === "class" ? this.names.inSubclasses(scope, use) : this.names.anywhere(name, use));
    }
    return this.#follow({ ...here, expr: of }).flatMap((at) => {
      const { expr } = at;
      if (isTableLike(expr)) {
        const entries = (expr as Group).items.filter(({ key }) => key?.name === name);
        return all(entries, { ...at, from: expr as Group });
      }
      if (expr.kind === "holder") return all(this.names.memberOf(expr.members, name), at);
      if (expr.kind === "call") {
        const made = this.#called(expr).filter((each) => each.kind === "holder");
        const calls = new Map([...at.calls, ...this.calleesOf(expr).map((func) => [func, expr] as const)]);
        const members = made.flatMap((classDef) => this.names.memberOf(classDef.members, name) ?? []);
        if (made.length > 0) return all(members, { ...at, calls });
      }
      const isCalled = use.kind === "name" && this.#isCallee(use);
      if (expr.kind === "parameter" && !isCalled && this.callersOf(expr.func).length > 0) return [at];
      if (expr.kind === "text" || expr.kind === "join") return [];
      const guesses = this.#guess(of, name, use);
      // An element that a client found has no methods of the suite's, apart from extension methods.
      if (expr.kind === "call" && CLIENT_FIND.test(expr.callee.name)) {
        return all(guesses.filter((guess) => guess.kind === "routine" && guess.isExtension), at);
      }
      // `None` has no members. But a variable that starts as `None` is often given an object elsewhere, and then called.
      if (expr.kind === "unknown" && expr.isNull && guesses.some(({ kind }) => kind !== "routine")) return [];
      return all(guesses, { ...at, isGuess: true });
    });
  }

  #isCallee({ end, scope }: Name): boolean {
    return scope.module.source.text[end] === "(";
  }

  /** A member of something that could not be followed. */
  #guess(of: Expr, name: string, use: Expr): Expr[] {
    const { module } = use.scope;
    if (of.kind === "name") {
      if (ENVIRONMENT.test(of.name)) return [];
      const members = this.names.classesNamedLike(of.name, module).flatMap((scope) =>
        this.names.memberOf(scope, name) ?? []
      );
      const isLibrary = /^[A-Z][a-z]/.test(of.name) && !/["']\./.test(module.imports.get(of.name) ?? "");
      if (members.length > 0 || (isLibrary && !module.language.hasLooseNames)) return members;
    }
    return (LIBRARY_METHOD.test(name) || ELEMENT_METHOD.test(name)) && use.kind === "name"
      ? []
      : this.names.anywhere(name, use);
  }

  #item(item: Item | Call, here: Resolved): Resolved[] {
    const [of, by] = item.kind === "item" ? [item.of, item.by] : [item.callee.of!, item.items[0]];
    const keys = typeof by === "object" ? this.#follow({ ...here, expr: by }) : [undefined];
    return keys.flatMap((resolved) => {
      const { expr: key } = resolved ?? {};
      if (key?.kind === "parameter" && this.callersOf(key.func).length > 0) return [resolved!];
      const name = key?.kind === "text" ? key.value : typeof by === "number" ? String(by) : undefined;
      if (name !== undefined && !/^\d+$/.test(name)) return this.#member(of, name, item, here);
      return this.#follow({ ...here, expr: of }).flatMap((at) => {
        if (!isListLike(at.expr) && !isTableLike(at.expr)) return at.expr.kind === "parameter" ? [at] : [];
        const from = at.expr as Group;
        return from.items.filter((_, i) => name === undefined || i === Number(name)).map((expr) => ({
          ...at,
          expr,
          from,
        }));
      });
    });
  }

  #argument(parameter: Parameter, calls: Calls): Expr[] | undefined {
    const { func, name, isRest, byDefault } = parameter;
    const place = func.parameters.indexOf(parameter);
    const { parent } = func;
    if (parent?.kind === "call" && parent.callee.of && FOR_EACH.test(parent.callee.name) && place === 0) {
      return [{ ...parameter, kind: "item", of: parent.callee.of }];
    }
    const call = calls.get(func);
    if (!call) return undefined;
    const named = call.items.find(({ key }) => key?.name === name);
    if (named) return [named];
    const plain = call.items.filter(({ key }) => !key);
    const spread = plain.findIndex(({ isSpread }) => isSpread);
    if (spread >= 0 && spread <= place) {
      return [isRest ? plain[spread] : { ...parameter, kind: "item", of: plain[spread], by: place - spread }];
    }
    if (isRest) return [{ ...call, kind: "list", items: plain.slice(place) }];
    // Ruby gathers the named arguments that are left into a hash.
    const options = place === plain.length && !byDefault ? call.items.filter(({ key }) => key) : [];
    if (options.length > 0) return [{ ...call, kind: "table", items: options }];
    return [plain[place] ?? byDefault ?? { ...parameter, kind: "unknown" }];
  }

  #result(call: Call, here: Resolved): Resolved[] | undefined {
    const { callee, items } = call;
    const functions = this.calleesOf(call).filter(({ scope }, _, all) =>
      !scope.bindings.get(CONSTRUCTOR)?.includes(all[0])
    );
    if (functions.length > 0) {
      return functions.flatMap((func) => {
        const calls = new Map([...here.calls, [func, call]]);
        return func.returns.map((expr) => ({ ...here, expr, calls }));
      });
    }
    const passed = findPassedOperand(call);
    if (passed) return (passed.kind === "routine" ? passed.returns : [passed]).map((expr) => ({ ...here, expr }));
    if (LOOK_UP.test(callee.name) && callee.of && items.length > 0) return this.#item(call, here);
    // In Ruby, reading a member is a call.
    if (items.length === 0 && callee.of) {
      return this.#definitions(callee, here).filter(({ expr }) => expr.kind !== "holder");
    }
  }
}
