// What we know about the functions of the standard libraries and the Appium clients, whose code is not in the suite.
import type { Call, Expr, Group } from "../code/model.ts";

const RETURNS_RECEIVER = /^(freeze|toString|to_s|to_sym|dup|valueOf)$/i;
const RETURNS_ARGUMENT = /^(lazy|str|String|tuple|list|Object\.freeze|(String|Integer)\.(valueOf|toString))$/;
const MAKES_LIST = /^(asList|of|(mutable|array)?(list|set|array)Of|Pair)$/i;
const MAKES_TABLE = /^((mutable|hash)?mapOf|dict)$/i;
const LOOKS_UP_KEY = /^(get|fetch|getProperty|getString|getValue)$/i;
const VISITS_EACH_ITEM = /^(forEach|each|map|some|every|find|filter|any\??|first|detect|firstOrNull)$/i;
const CLIENT_FIND = /^(\$\$?|find_?elements?(_?by\w+)?)$/i;
const COMMON_METHOD =
  /^(get|set|put|add|click|tap|type|contains|equals|find|format|log|info|open|wait|until|text|\$+|find_?elements?\w*)$/i;
/** Methods of an element in the client libraries. Most take a text to type or the name of an attribute. */
const ELEMENT_METHOD =
  /^((set|add|replace|clear|set_?immediate)_?value|set_?text|(send_?)?keys|(get_?)?(dom_?|css_?)?(attribute|property)|(get_?)?css_?value|select_?by\w+)$/i;

const isCallOf = (expr: Expr, name: RegExp) => expr.kind === "call" && name.test(expr.callee.name);

/** True for a list literal, and for a call such as `Arrays.asList(a, b)`. */
export const isListLike = (expr: Expr): boolean => expr.kind === "list" || isCallOf(expr, MAKES_LIST);

/** True for a table literal, and for a call such as `mapOf("a" to b)`. */
export const isTableLike = (expr: Expr): boolean => expr.kind === "table" || isCallOf(expr, MAKES_TABLE);

/** True for a call that returns an element, such as `$("~pay")`. */
export const isClientFind = (expr: Expr): boolean => isCallOf(expr, CLIENT_FIND);

/** True for `text.trim()`. It is followed to `text`, and the folding of strings then removes the white space. */
export const isTrim = (expr: Expr): boolean => isCallOf(expr, /^(trim|strip)$/i) && (expr as Group).items.length === 0;

/** True for `table.get(key)`, which is read as `table[key]`. */
export const isKeyLookUp = ({ callee, items }: Call): boolean =>
  LOOKS_UP_KEY.test(callee.name) && callee.of !== undefined && items.length > 0;

/** True for a method name that libraries use so often that a suite's method of that name is unlikely to be meant. */
export const isLibraryMethod = (name: string): boolean => COMMON_METHOD.test(name) || ELEMENT_METHOD.test(name);

/** True for the last name in `process.env`, `os.environ` and Ruby's `ENV`. */
export const isEnvironment = (name: string): boolean => /^(env|environ|ENV)$/.test(name);

/** Returns `rows` for the call `rows.forEach(…)`, whose callback gets each item. */
export function findIteratedList(call: Call): Expr | undefined {
  return VISITS_EACH_ITEM.test(call.callee.name) ? call.callee.of : undefined;
}

/** Returns the operand whose value a call passes through, such as `x` in `str(x)` or `x.toString()`. */
export function findPassedOperand(call: Call): Expr | undefined {
  const { callee: { name, of }, items } = call;
  if (items.length === 0) return RETURNS_RECEIVER.test(name) || isTrim(call) ? of : undefined;
  const fullName = of ? `${of.kind === "name" ? of.name : ""}.${name}` : name;
  return items.length === 1 && RETURNS_ARGUMENT.test(fullName) ? items[0] : undefined;
}
