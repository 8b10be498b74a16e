// Reads JavaScript and TypeScript, whose grammars name their nodes alike, and WebdriverIO's `$` and `$$`.
import { cached } from "../../core/collections.ts";
import { asUnits } from "../../core/escapes.ts";
import { webdriverioSelector } from "../../locator/syntax/client_code.ts";
import { parseWebdriverioSelector } from "../../locator/syntax/shapes.ts";
import { escapeLiteral, makeUnescape, replaceBody } from "../code/literals.ts";
import type { Call, ClientFind, Language, Module, SelectorRules } from "../code/model.ts";
import { readCode, type Rule, type Rules } from "../code/reader.ts";
import type { Grammar } from "../code/syntax_tree.ts";
import * as rule from "../code/rules.ts";

const unescape = makeUnescape({ numeric: "xH{2}|uH{4}|u\\{H+\\}|0", letters: { v: "\v" } });

/** Reads a declaration, which may destructure its value: `const { pay, help } = ids`. */
const variable: Rule = (node, reader) => {
  const pattern = node.get("name");
  if (!pattern?.type.endsWith("_pattern")) return rule.declaration("name", "value")(node, reader);
  const isImport = reader.textOf(node.get("value")).startsWith("require(");
  if (isImport) return rule.imports(node, reader);
  const value = reader.read(node.get("value"));
  pattern.children.forEach((each, i) => {
    const part = pattern.type === "array_pattern"
      ? reader.item(value, value, i)
      : reader.name(each.get("key") ?? each, value);
    reader.declare(reader.textOf(each.get("value") ?? each), part);
  });
};

/** Reads an object literal as a table. Its methods and shorthand properties are entries too. */
const object: Rule = (node, reader) =>
  reader.group(
    "table",
    node,
    node.children.map((child) => {
      const item = reader.read(child);
      const name = child.type.startsWith("shorthand") ? child : child.get("name");
      return name ? reader.keyed(item, name, reader.textOf(name)) : item;
    }),
  );

/** In TypeScript, a constructor's parameter such as `private name` declares a field as well. */
const method: Rule = (node, reader) => {
  const func = rule.functionDef("parameters")(node, reader)!;
  for (const parameter of func.kind === "function" ? func.parameters : []) {
    if (/^(private|protected|public|readonly) /.test(reader.textOf(parameter))) {
      reader.declare(parameter.name, parameter);
    }
  }
  return func;
};

const RULES: Rules = {
  "identifier shorthand_property_identifier": rule.name,
  "this": rule.self,
  "super": rule.parentClass,
  "number": rule.number,
  "null undefined": rule.nullValue,
  "unary_expression update_expression": rule.unary,
  "string template_string": rule.string(/^(["'`])/, unescape, "template_substitution"),
  "member_expression": rule.member("object", "property"),
  "subscript_expression": rule.item("object", "index"),
  "call_expression": rule.call("function", "arguments"),
  "new_expression": rule.call("constructor", "arguments"),
  "spread_element": rule.spread,
  "array array_pattern": rule.list,
  "object": object,
  "pair": rule.entry("key", "value"),
  "parenthesized_expression await_expression as_expression satisfies_expression non_null_expression": rule.inner(0),
  "binary_expression": rule.binary,
  "ternary_expression if_statement": rule.branch("condition", "consequence", "alternative"),
  "switch_statement": rule.cases("value", "body", ({ field }) => field === "value"),
  "assignment_expression augmented_assignment_expression": rule.assignment(false),
  "variable_declarator": variable,
  "public_field_definition enum_assignment": rule.declaration("name", "value"),
  "field_definition": rule.declaration("property", "value"),
  "for_in_statement": rule.loop("left", "right"),
  "return_statement": rule.returns,
  "function_declaration function_expression arrow_function": rule.functionDef("parameters"),
  "method_definition": method,
  "class class_declaration abstract_class_declaration enum_declaration": rule.classDef("class_heritage"),
  "import_statement": rule.imports,
  "type_annotation type_alias_declaration interface_declaration": rule.skip,
};

const selector: SelectorRules = { read: parseWebdriverioSelector, write: webdriverioSelector };

/** Signs that the `$` in a file is that of jQuery or cheerio, and not that of WebdriverIO. */
const JQUERY = /\bjQuery\b|\bcheerio\b|\$\((document|window|function|this\))|[^\w$]\$\.(ajax|each|extend|fn)\b/;
/** A cache of that test for each file. */
const usesJQuery = new WeakMap<Module, boolean>();

function clientFinds({ callee: { name }, items: [value], scope: { module } }: Call): ClientFind[] {
  if ((name !== "$" && name !== "$$") || !value) return [];
  const isJQuery = cached(usesJQuery, module, () => JQUERY.test(module.source.text));
  return isJQuery ? [] : [{ value, selector, isMany: name === "$$" }];
}

function defineDialect(extensions: string[], grammar: Grammar): Language {
  const language: Language = {
    extensions,
    family: "javascript",
    read: (source) => readCode(source, language, grammar, RULES),
    clientFinds,
    selector,
    write(value, literal) {
      const special = literal.quote === "`" ? /`|\$(?=\{|$)/ : new RegExp(literal.quote);
      return replaceBody(literal, escapeLiteral(value, literal, special, asUnits));
    },
  };
  return language;
}

export const javascript: Language = defineDialect(
  ["js", "mjs", "cjs", "jsx"],
  () => import("../code/wasm/javascript.ts"),
);
export const typescript: Language = defineDialect(["ts", "mts", "cts"], () => import("../code/wasm/typescript.ts"));
