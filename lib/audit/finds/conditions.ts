// Which way a helper's condition goes for the arguments of one call, as in `if (how == "xpath")`.
import { loose } from "../../core/text.ts";
import { strategyNamed } from "../../locator/syntax/clients.ts";
import type { Expr } from "../code/model.ts";

/** What an expression is, when it can be one thing only, and what it was followed through. */
type Only = (expr: Expr) => { expr: Expr; via: Expr[] } | undefined;

const CASE_CHANGE = /^(to_?)?(lower|upper|down|up)_?(case)?$/i;
const TEXT_TESTS: [name: RegExp, test: (text: string, part: string) => boolean][] = [
  [/^(contains|includes?\??)$/i, (text, part) => text.includes(part)],
  [/^starts?_?with\??$/i, (text, part) => text.startsWith(part)],
  [/^ends?_?with\??$/i, (text, part) => text.endsWith(part)],
];

/** `By.ID`, `"id"` and `:id` are one word, as are an enum's constant and its name. */
function wordOf(expr?: Expr): string | undefined {
  const word = expr?.kind === "text"
    ? expr.value
    : expr?.kind === "name" && /^[A-Z]/.test(expr.name)
    ? expr.name
    : undefined;
  return word === undefined ? undefined : strategyNamed(word) ?? loose(word);
}

/** Undefined when only a run can tell. */
export function evaluateCondition(test: Expr, only: Only): boolean | undefined {
  const method = test.kind === "call" && test.callee.of ? test.callee : undefined;
  const textTest = TEXT_TESTS.find(([name]) => name.test(method?.name ?? ""))?.[1];
  const isEquality = test.kind === "comparison" || /^equals/i.test(method?.name ?? "");
  if (!("items" in test) || !(textTest || isEquality)) return undefined;
  const sides = (method ? [method.of!, ...test.items] : test.items).map((side) =>
    only(isEquality && side.kind === "call" && CASE_CHANGE.test(side.callee.name) && side.callee.of || side)
  );
  // A setting such as the platform may be anything on another run.
  if (!sides.some((side) => side?.via.some(({ kind }) => kind === "parameter"))) return undefined;
  const [subject, ...others] = sides.map((side) => side?.expr);
  if (textTest) {
    const [part] = others;
    return subject?.kind === "text" && part?.kind === "text" ? textTest(subject.value, part.value) : undefined;
  }
  const [word, labels] = [wordOf(subject), others.map(wordOf)];
  return word === undefined || labels.includes(undefined) ? undefined : labels.includes(word);
}
