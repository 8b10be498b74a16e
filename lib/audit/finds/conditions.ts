// Decides a condition in a helper function from the arguments of one call.
//
// Input: the condition, and a way to resolve its operands. Output: true, false, or undefined when only a run can tell.
// Example: in `def find(how, what): if how == "xpath": ...`, the condition is false for the call `find("id", "pay")`.
//
// A condition is decided only when an operand comes from an argument. A constant such as `PLATFORM = "ios"` is a
// setting, and may have another value on another run.
import { loose } from "../../core/text.ts";
import { strategyNamed } from "../../locator/syntax/clients.ts";
import { type Expr, languageOf } from "../code/model.ts";

interface Operand {
  expr: Expr;
  /** The expressions that were followed to arrive at `expr`. */
  via: Expr[];
}

/** Returns the value of an expression, or undefined when it may have several. */
type ResolveOne = (expr: Expr) => Operand | undefined;

const CASE_CHANGE = /^(to_?)?(lower|upper|down|up)_?(case)?$/i;
const TEXT_TESTS: [name: RegExp, test: (text: string, part: string) => boolean][] = [
  [/^(contains|includes?\??)$/i, (text, part) => text.includes(part)],
  [/^starts?_?with\??$/i, (text, part) => text.startsWith(part)],
  [/^ends?_?with\??$/i, (text, part) => text.endsWith(part)],
];

const comesFromArgument = (operand?: Operand) => operand?.via.some(({ kind }) => kind === "parameter") ?? false;
const isNull = (expr?: Expr) => expr?.kind === "unknown" && expr.isNull === true;

/** A key under which equal values meet: `By.ID`, `"id"` and `:id` share one, as do an enum constant and its name. */
function comparisonKey(expr?: Expr): string | undefined {
  if (isNull(expr)) return "<null>";
  if (expr?.kind === "text") return strategyNamed(expr.value) ?? loose(expr.value);
  if (expr?.kind === "name" && /^[A-Z]/.test(expr.name)) return strategyNamed(expr.name) ?? loose(expr.name);
}

/** Decides `if value:`. */
export function evaluateTruth(value: Expr, resolveOne: ResolveOne): boolean | undefined {
  const operand = resolveOne(value);
  if (!operand || !comesFromArgument(operand)) return undefined;
  const { expr } = operand;
  if (expr.kind !== "text") return isNull(expr) ? false : undefined;
  const isEmpty = expr.value === (expr.isNumber ? "0" : "");
  // In the other languages, `||` and `??` pass over null alone.
  return !isEmpty || (["python", "javascript"].includes(languageOf(value).family) ? undefined : true);
}

function evaluateComparison(sides: Expr[], resolveOne: ResolveOne): boolean | undefined {
  const operands = sides.map((side) =>
    resolveOne(side.kind === "call" && CASE_CHANGE.test(side.callee.name) && side.callee.of || side)
  );
  if (!operands.some(comesFromArgument)) return undefined;
  const [subject, ...others] = operands.map((operand) => comparisonKey(operand?.expr));
  return subject === undefined || others.includes(undefined) ? undefined : others.includes(subject);
}

export function evaluateCondition(test: Expr, resolveOne: ResolveOne): boolean | undefined {
  if (test.kind === "name") return evaluateTruth(test, resolveOne);
  if (test.kind === "comparison") {
    const { items, operator } = test;
    const result = items.length === 1 ? evaluateCondition(items[0], resolveOne) : evaluateComparison(items, resolveOne);
    if (operator !== "not") return result;
    return result === undefined ? undefined : !result;
  }
  if (test.kind !== "call" || !test.callee.of) return undefined;
  const { name, of: receiver } = test.callee;
  if (/^equals/i.test(name)) return evaluateComparison([receiver, ...test.items], resolveOne);
  const textTest = TEXT_TESTS.find(([pattern]) => pattern.test(name))?.[1];
  if (!textTest || test.items.length === 0) return undefined;
  const [subject, part] = [receiver, test.items[0]].map(resolveOne);
  if (!comesFromArgument(subject) && !comesFromArgument(part)) return undefined;
  if (subject?.expr.kind !== "text" || part?.expr.kind !== "text") return undefined;
  return textTest(subject.expr.value, part.expr.value);
}
