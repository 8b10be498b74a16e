// Reads C#, and writes its string literals.
import { asUnits } from "../../core/escapes.ts";
import { CLIENT_NAMES } from "../../locator/syntax/clients.ts";
import { type ByClasses, changeFactoryStrategy } from "../code/by_classes.ts";
import {
  dedent,
  escapeLiteral,
  makeUnescape,
  needsNoEscapes,
  replaceBody,
  replaceWithDoubleQuoted,
} from "../code/literals.ts";
import { type Language, SUPER } from "../code/model.ts";
import { readCode, type Rule, type Rules } from "../code/reader.ts";
import * as rule from "../code/rules.ts";

const grammar = () => import("../code/wasm/csharp.ts");

const unescapePlain = makeUnescape({ numeric: "xH{1,4}|uH{4}|UH{8}|0", letters: { a: "\x07", v: "\v", e: "\x1b" } });

function unescape(body: string, quote: string): string {
  if (quote.endsWith('"""')) return body.includes("\n") ? dedent(body).replace(/\n$/, "") : body;
  const text = quote.includes("$") ? body.replace(/([{}])\1/g, "$1") : body;
  return quote.includes("@") ? text.replaceAll('""', '"') : unescapePlain(text);
}

const argument: Rule = (node, reader) => (node.get("name") ? rule.entry("name", -1) : rule.last)(node, reader);

/** Reads `{ "a", "b" }` as a list, and `{ Key = "a" }` as a table. */
const initializer: Rule = (node, reader) => {
  const isTable = node.children[0]?.type === "assignment_expression";
  if (!isTable) return rule.list(node, reader);
  return reader.group("table", node, node.children.map((each) => rule.entry("left", "right")(each, reader)!));
};

const creation: Rule = (node, reader) => {
  const type = node.get("type") ?? node;
  const items = node.get("initializer");
  const callee = reader.name(type, undefined, rule.baseNames(reader.textOf(type)).at(-1));
  const constructorCall = rule.readCall(node, callee, node.get("arguments")?.children, reader);
  return items ? reader.read(items) : constructorCall;
};

/** A property is read as a function that returns its value. */
const property: Rule = (node, reader) => {
  const getter = reader.function(node, reader.textOf(node.get("name")), ({ returns }) => {
    reader.readAll([...node.all("attribute_list"), ...node.all("accessors")]);
    returns.push(...reader.readAll(node.all("value")));
  });
  for (const value of getter.returns) value.label ??= getter.label;
};

const accessor: Rule = (node, reader) => {
  const value = reader.read(node.get("body"));
  if (value.kind !== "unknown") reader.scope.func?.returns.push(value);
};

const RULES: Rules = {
  "identifier predefined_type": rule.name,
  "this": rule.self,
  "base": rule.parentClass,
  "integer_literal": rule.number,
  "null_literal": rule.nullValue,
  "prefix_unary_expression postfix_unary_expression": rule.unary,
  "string_literal verbatim_string_literal raw_string_literal interpolated_string_expression": rule.string(
    /^[$@]*((?<!@\$?)"{3,}|")/,
    unescape,
    "interpolation",
  ),
  "member_access_expression": rule.member("expression", "name"),
  "conditional_access_expression": (node, reader) =>
    reader.name(node.children.at(-1)!.get("name") ?? node, reader.read(node.children[0])),
  "element_access_expression": rule.item("expression", "subscript"),
  "invocation_expression": rule.call("function", "arguments"),
  "object_creation_expression": creation,
  "constructor_initializer": (node, reader) =>
    rule.readCall(node, reader.name(node, undefined, SUPER), node.get("argument_list")?.children, reader),
  "attribute": rule.call("name", "attribute_argument_list"),
  "argument attribute_argument": argument,
  "initializer_expression": initializer,
  "tuple_expression collection_expression": rule.list,
  "generic_name bracketed_argument_list arrow_expression_clause constant_pattern": rule.inner(0),
  "parenthesized_expression await_expression cast_expression collection_element expression_element": rule.inner(-1),
  "array_creation_expression implicit_array_creation_expression": rule.inner(-1),
  "binary_expression": rule.binary,
  "conditional_expression if_statement": rule.branch("condition", "consequence", "alternative"),
  "switch_statement": rule.cases("value", "body", ({ type }) => type === "constant_pattern"),
  "switch_expression": rule.cases(0, undefined, ({ type }) => type === "constant_pattern"),
  "assignment_expression": rule.assignment(false),
  "variable_declarator": rule.declaration("name", -1),
  "field_declaration": rule.annotated,
  "property_declaration": (node, reader) => rule.annotated(node, reader, property),
  "accessor_declaration": accessor,
  "foreach_statement": rule.loop("left", "right"),
  "return_statement": rule.returns,
  "method_declaration constructor_declaration local_function_statement lambda_expression": rule.functionDef(
    "parameters",
  ),
  "class_declaration struct_declaration record_declaration": rule.classDef("base_list"),
  "using_directive": rule.imports,
};

const BY_CLASSES: ByClasses = {
  spell: (using) => CLIENT_NAMES[using].csharp,
  inPlainBy: ["xpath"],
  imported: () => /^\s*using OpenQA\.Selenium\.Appium;/m,
  importOf: () => "using OpenQA.Selenium.Appium;",
  firstImport: /(?<=^\ufeff?)using [\w.]+;/m,
};

export const csharp: Language = {
  extensions: ["cs"],
  family: "csharp",
  read: (source) => readCode(source, csharp, grammar, RULES),
  write(value, literal) {
    const { quote } = literal;
    const braced = quote.includes("$") ? value.replace(/[{}]/g, "$&$&") : value;
    const isRaw = quote.endsWith('"""');
    if (!isRaw && !quote.includes("@")) return replaceBody(literal, escapeLiteral(braced, literal, /"/, asUnits));
    if (!isRaw && needsNoEscapes(value, literal)) return replaceBody(literal, braced.replaceAll('"', '""'));
    return replaceWithDoubleQuoted(literal, escapeLiteral(value, literal, /"/, asUnits));
  },
  changeStrategy: (name, using) => changeFactoryStrategy(name, using, BY_CLASSES),
};
