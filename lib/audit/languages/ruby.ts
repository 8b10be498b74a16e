// Reads Ruby, and writes its string literals and symbols.
import { asBraced } from "../../core/escapes.ts";
import { CLIENT_NAMES } from "../../locator/syntax/clients.ts";
import { escapeLiteral, makeUnescape, needsNoEscapes, replaceBody, replaceWithDoubleQuoted } from "../code/literals.ts";
import { type Language, type Scope, SELF, SUPER } from "../code/model.ts";
import { readCode, type Reader, type Rule, type Rules } from "../code/reader.ts";
import * as rule from "../code/rules.ts";
import type { SyntaxNode } from "../code/syntax_tree.ts";
import { readShorthand } from "./appium_lib.ts";

const grammar = () => import("../code/wasm/ruby.ts");

const SYMBOL = ":";
const unescapeDouble = makeUnescape({
  numeric: "xH{1,2}|uH{4}|u\\{H+\\}|[0-7]{1,3}",
  letters: { a: "\x07", v: "\v", e: "\x1b", s: " " },
});

function unescape(body: string, quote: string): string {
  if (quote === "'") return body.replace(/\\([\\'])/g, "$1");
  return quote.startsWith("%q") ? body.replace(/\\([\\()[\]{}<>])/g, "$1") : unescapeDouble(body);
}

/** `@name` and `@@name` are read as `self.name`. */
const field: Rule = (node, reader) =>
  reader.name(node, reader.name(node, undefined, SELF), reader.textOf(node).replace(/^@+/, ""));

/** True for a local variable whose last value is a string. */
function holdsString(node: SyntaxNode | undefined, reader: Reader): boolean {
  for (let scope: Scope | undefined = reader.scope; scope && node?.type === "identifier"; scope = scope.outer) {
    const value = scope.bindings.get(reader.textOf(node))?.at(-1);
    if (value) return value.kind === "text" || value.kind === "join";
  }
  return false;
}

const call: Rule = (node, reader) => {
  const receiver = node.get("receiver");
  const method = node.get("method") ?? node;
  const callee = reader.name(method, receiver && reader.read(receiver), method.type === "super" ? SUPER : undefined);
  const result = rule.readCall(node, callee, [...node.get("arguments")?.children ?? [], ...node.all("block")], reader);
  // A method such as `gsub!` changes the string in place, so the variable gets the result of `gsub`.
  if (/^(g?sub!|concat)$/.test(callee.name) && holdsString(receiver, reader)) {
    callee.name = callee.name.replace("!", "");
    reader.assign(reader.read(receiver), result, false);
  }
  return result;
};

/** `<<` appends to a string in place. On an array it adds an item, which may be a whole locator. */
const binary: Rule = (node, reader) => {
  const left = node.get("left");
  if (reader.textOf(node.get("operator")) !== "<<" || !holdsString(left, reader)) return rule.binary(node, reader);
  reader.assign(reader.read(left), rule.append(node, left, reader.read(node.get("right")), reader), false);
};

const RULES: Rules = {
  "identifier constant global_variable": rule.name,
  "self": rule.self,
  "instance_variable class_variable": field,
  "integer": rule.number,
  "nil": rule.nullValue,
  "unary": rule.unary,
  "string": rule.string(/^(?:%[qQ]?)?(\W)/, unescape, "interpolation"),
  "simple_symbol": (node, reader) =>
    reader.text({ at: node.at + 1, end: node.end }, reader.textOf(node).slice(1), SYMBOL),
  "chained_string": rule.joined,
  "scope_resolution": rule.member("scope", "name"),
  "element_reference": rule.item("object", 1),
  "call": call,
  "splat_argument hash_splat_argument": rule.spread,
  "array left_assignment_list right_assignment_list": rule.list,
  "hash": rule.table,
  "pair": rule.entry("key", "value"),
  "parenthesized_statements body_statement block_body then else pattern in argument_list": rule.last,
  "binary": binary,
  "conditional if elsif": rule.branch("condition", "consequence", "alternative"),
  "if_modifier": rule.branch("condition", "body", "alternative"),
  "case": rule.cases("value", undefined, ({ field }) => field === "pattern"),
  "assignment operator_assignment": rule.assignment(true),
  "for": rule.loop("pattern", "value"),
  "return": rule.returns,
  "method singleton_method block do_block lambda": rule.functionDef("parameters"),
  "class module": rule.classDef("superclass"),
};

export const ruby: Language = {
  extensions: ["rb"],
  family: "ruby",
  read: (source) => readCode(source, ruby, grammar, RULES),
  clientFinds: readShorthand,
  write(value, literal) {
    const { quote } = literal;
    if (quote === SYMBOL) return /^[a-z_]\w*$/i.test(value) ? replaceBody(literal, value) : undefined;
    if (quote === "'" && needsNoEscapes(value, literal)) return replaceBody(literal, value.replace(/[\\']/g, "\\$&"));
    if (!value.isWellFormed()) return undefined;
    const body = escapeLiteral(value, literal, /"|#(?=[{$@]|$)/, asBraced);
    return quote === '"' ? replaceBody(literal, body) : replaceWithDoubleQuoted(literal, body);
  },
  keyFor: (using) => CLIENT_NAMES[using].ruby,
};
