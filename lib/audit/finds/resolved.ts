// One possible value of an expression, with the path that led to it.
import { type Call, type Expr, type FunctionDef, type Group, writtenAs } from "../code/model.ts";

/** For each function being followed, the call that supplies its arguments. */
export type Calls = ReadonlyMap<FunctionDef, Call>;

export interface Resolved {
  /** The expression that cannot be followed further. It is a parameter only if its function has no entry in `calls`. */
  expr: Expr;
  calls: Calls;
  /** The expressions that were followed to arrive here, in order. */
  via: Expr[];
  /** The list or table that the value was last taken out of. */
  from?: Group;
  /** The alternative that was taken wherever there were several. */
  branches: Branch[];
  /** True when the definition was picked by its name alone, because the object that owns it is unknown. */
  isGuess?: boolean;
}

interface Branch {
  /** Identifies the set of alternatives: an expression, or the source of a condition such as `isAndroid`. */
  fork: Expr | string;
  /** The number of alternatives. A variable has more of them after each conditional assignment. */
  count: number;
  taken: number;
  calls: Calls;
}

export const startAt = (expr: Expr, calls: Calls = new Map()): Resolved => ({ expr, calls, via: [], branches: [] });

/** Two uses of one variable are the same fork, and so are two conditional expressions with the same condition. */
function identifyFork(expr: Expr, firstValue: Expr): Branch["fork"] {
  const { guard } = firstValue;
  if (expr.kind === "choice" && expr.items.length === 2 && guard && guard !== expr.guard) return writtenAs(guard.test);
  return expr.kind === "name" && !expr.of ? firstValue : expr;
}

/** Notes in each alternative value of `from` which branch it is. */
export function markBranches(from: Resolved, alternatives: Resolved[]): Resolved[] {
  const count = alternatives.length;
  if (count < 2) return alternatives;
  const fork = identifyFork(from.expr, alternatives[0].expr);
  return alternatives.map((each, taken) => ({
    ...each,
    branches: [...each.branches, { fork, count, taken, calls: from.calls }],
  }));
}

function areSameCalls(a: Calls, b: Calls): boolean {
  return a.size === b.size && a.entries().every(([func, call]) => b.get(func) === call);
}

function conflict(a: Branch, b: Branch): boolean {
  return a.fork === b.fork && a.count === b.count && a.taken !== b.taken && areSameCalls(a.calls, b.calls);
}

/** False when two values cannot occur in one run, because they take different alternatives at the same fork. */
export function areCompatible(first: Resolved[], second: Resolved[]): boolean {
  const branches = second.flatMap(({ branches }) => branches);
  return branches.every((b) => first.every((value) => value.branches.every((a) => !conflict(a, b))));
}
