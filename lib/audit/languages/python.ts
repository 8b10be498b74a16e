// Reads Python, and writes its string literals.
import { asCodePoint } from "../../core/escapes.ts";
import { CLIENT_NAMES } from "../../locator/syntax/clients.ts";
import { type ByClasses, changeFactoryStrategy } from "../code/by_classes.ts";
import { escapeLiteral, makeUnescape, needsNoEscapes, replaceBody, replaceWithDoubleQuoted } from "../code/literals.ts";
import { type Language, SELF, SUPER } from "../code/model.ts";
import { readCode, type Rule, type Rules } from "../code/reader.ts";
import * as rule from "../code/rules.ts";

const grammar = () => import("../code/wasm/python.ts");

const unescapePlain = makeUnescape({
  numeric: "xH{2}|uH{4}|UH{8}|[0-7]{1,3}",
  letters: { a: "\x07", v: "\v" },
  dropsBefore: "\\'\"",
});

function unescape(body: string, quote: string): string {
  const text = /f/i.test(quote) ? body.replace(/([{}])\1/g, "$1") : body;
  return /r/i.test(quote) ? text : unescapePlain(text);
}

const SPECIAL_NAMES = new Map([["self", SELF], ["cls", SELF], ["super", SUPER]]);

/** A string that is a statement by itself is a docstring, and holds no locator. */
const statement: Rule = (node, reader) => {
  if (node.children[0]?.type !== "string") reader.readAll(node.children);
};

/** After `global APP`, an assignment in the function changes the file's variable. */
const globalStatement: Rule = (node, reader) => {
  const [file] = reader.module.scopes;
  for (const name of node.children.map((child) => reader.textOf(child))) {
    reader.declare(name, undefined, file);
    reader.scope.bindings.set(name, file.bindings.get(name)!);
  }
};

const RULES: Rules = {
  "identifier": (node, reader) => reader.name(node, undefined, SPECIAL_NAMES.get(reader.textOf(node))),
  "integer": rule.number,
  "none": rule.nullValue,
  "not_operator": rule.unary,
  "global_statement": globalStatement,
  "string": rule.string(/^[a-z]*("""|'''|"|')/i, unescape, "interpolation"),
  "concatenated_string": rule.joined,
  "attribute": rule.member("object", "attribute"),
  "subscript": rule.item("value", "subscript"),
  "call": rule.call("function", "arguments"),
  "keyword_argument": rule.entry("name", "value"),
  "list_splat dictionary_splat": rule.spread,
  "tuple list set expression_list pattern_list tuple_pattern": rule.list,
  "dictionary": rule.table,
  "pair": rule.entry("key", "value"),
  "parenthesized_expression await case_pattern": rule.inner(0),
  "expression_statement": statement,
  "binary_operator boolean_operator comparison_operator": rule.binary,
  "conditional_expression": rule.branch(1, 0, 2),
  "if_statement elif_clause": rule.branch("condition", "consequence", "alternative"),
  "match_statement": rule.cases("subject", "body", ({ type }) => type === "case_pattern"),
  "assignment augmented_assignment": rule.assignment(true),
  "for_statement for_in_clause": rule.loop("left", "right"),
  "return_statement": rule.returns,
  "function_definition lambda": rule.functionDef("parameters"),
  "class_definition": rule.classDef("superclasses"),
  "import_statement import_from_statement": rule.imports,
};

const BY_CLASSES: ByClasses = {
  spell(using, { name, scope: { module: { imports } } }) {
    // An older client has only `MobileBy`. A file may also import Appium's class under the name `By`.
    const isAppiumClass = name !== "By" || /^from appium\b/.test(imports.get(name) ?? "");
    const owner = isAppiumClass ? name : imports.has("MobileBy") ? "MobileBy" : "AppiumBy";
    return `${owner}.${CLIENT_NAMES[using].python}`;
  },
  inPlainBy: ["id", "xpath", "name", "class name", "tag name", "css selector", "link text", "partial link text"],
  imported: (name) => new RegExp(String.raw`^\ufeff?from \S+ import .*\b${name}\b(?! as)`, "m"),
  importOf: (name) => `from appium.webdriver.common.appiumby import ${name}`,
  firstImport: /(?<=^\ufeff?)from (selenium|appium)\./m,
};

export const python: Language = {
  extensions: ["py"],
  family: "python",
  read: (source) => readCode(source, python, grammar, RULES),
  write(value, literal) {
    const { quote } = literal;
    const braced = /f/i.test(quote) ? value.replace(/[{}]/g, "$&$&") : value;
    const quoteMark = quote.at(-1)!;
    if (!/r/i.test(quote)) {
      return replaceBody(literal, escapeLiteral(braced, literal, new RegExp(quoteMark), asCodePoint));
    }
    // A raw literal has no escapes, so a value that needs one gets an ordinary literal.
    const fits = needsNoEscapes(value, literal) && !value.includes(quoteMark) && !value.endsWith("\\");
    return fits
      ? replaceBody(literal, braced)
      : replaceWithDoubleQuoted(literal, escapeLiteral(value, literal, /"/, asCodePoint));
  },
  changeStrategy: (name, using) => changeFactoryStrategy(name, using, BY_CLASSES),
};
