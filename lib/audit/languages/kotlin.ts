// Reads Kotlin, and writes its string literals.
import { asUnits } from "../../core/escapes.ts";
import type { Interpolation } from "../code/builder.ts";
import { escapeLiteral, makeUnescape, needsNoEscapes, replaceBody, replaceWithDoubleQuoted } from "../code/literals.ts";
import { CONSTRUCTOR, type Language, sourceOf, SUPER } from "../code/model.ts";
import { readCode, type Rule, type Rules } from "../code/reader.ts";
import { annotationKey, changeJavaStrategy } from "./java.ts";
import * as rule from "../code/rules.ts";

const grammar = () => import("../code/wasm/kotlin.ts");

const RAW = '"""';
const unescape = makeUnescape({ numeric: "uH{4}" });

/** The grammar has a node for `${name}` but none for `$name`, so the short form is found by a pattern. */
const string: Rule = (node, reader) => {
  const quote = node.type === "string_literal" ? '"' : RAW;
  const body = { at: node.at + quote.length, end: node.end - quote.length };
  const interpolations = node.all("interpolation").map((each): Interpolation => ({
    ...each,
    expr: reader.read(each.children[0]),
  }));
  const shortForm = quote === RAW ? /\$([\p{L}_][\p{L}\d_]*)/gu : /\\.|\$([\p{L}_][\p{L}\d_]*)/gu;
  for (const { 1: name, index } of reader.textOf(body).matchAll(shortForm)) {
    const at = body.at + index;
    if (!name || interpolations.some((each) => each.at <= at && at < each.end)) continue;
    const end = at + name.length + 1;
    interpolations.push({ at, end, expr: reader.name({ at: at + 1, end }) });
  }
  interpolations.sort((a, b) => a.at - b.at);
  return reader.literal(node, { quote, body, interpolations, unescape: quote === RAW ? (text) => text : unescape });
};

const call: Rule = (node, reader) => {
  const args = [...node.get("value_arguments")?.children ?? [], ...node.all("annotated_lambda")];
  return rule.readCall(node, reader.read(node.children[0]), args, reader);
};

const argument: Rule = (node, reader) => (node.children.length > 1 ? rule.entry(0, -1) : rule.last)(node, reader);

/** Reads `"key" to value` as an entry of a table. */
const infix: Rule = (node, reader) =>
  reader.textOf(node.children[1]) === "to" ? rule.entry(0, -1)(node, reader) : void reader.readAll(node.children);

const property: Rule = (node, reader) => {
  const variable = node.get("variable_declaration");
  const values = reader.readAll(node.children.filter((child) => child !== variable));
  const isGiven = variable && node.children.at(-1) !== variable;
  reader.declare(reader.textOf(variable?.children[0]), isGiven ? values.at(-1) : undefined);
};

/** The parameters of the primary constructor are the class's properties too. */
const classOrObject: Rule = (node, reader) => {
  const parents = node.get("delegation_specifiers");
  reader.class(node, reader.textOf(node.get("name")), rule.baseNames(reader.textOf(parents)), () => {
    const parameters = node.get("primary_constructor")?.get("class_parameters")?.children ?? [];
    const constructor = reader.function(node, CONSTRUCTOR, (func) => {
      rule.declareParameters(func, parameters, reader);
      for (const parent of parents?.children ?? []) {
        const args = parent.get("constructor_invocation")?.get("value_arguments");
        if (args) rule.readCall(args, reader.name(parent, undefined, SUPER), args.children, reader);
      }
    });
    for (const parameter of constructor.parameters) reader.declare(parameter.name, parameter);
    reader.read(node.get("class_body") ?? node.get("enum_class_body"));
  });
};

/** The entry `PAY("pay")` is read as a call of the enum's constructor. */
const enumEntry: Rule = (node, reader) => {
  const args = node.get("value_arguments")?.children;
  const callee = reader.name(node, undefined, reader.enclosingClass.name);
  if (args) reader.declare(reader.textOf(node.get("identifier")), rule.readCall(node, callee, args, reader));
};

const RULES: Rules = {
  "identifier": (node, reader) => reader.textOf(node) === "null" ? reader.null(node) : reader.name(node),
  "unary_expression": (node, reader) =>
    reader.textOf(node.get("operator")) === "!!" ? reader.read(node.get("argument")) : rule.unary(node, reader),
  "this_expression": rule.self,
  "super_expression": rule.parentClass,
  "number_literal": rule.number,
  "string_literal multiline_string_literal": string,
  "navigation_expression": rule.member(0, -1),
  "index_expression": rule.item(0, 1),
  "call_expression constructor_invocation": call,
  "value_argument": argument,
  "infix_expression": infix,
  "collection_literal": rule.list,
  "parenthesized_expression as_expression user_type variable_declaration": rule.inner(0),
  "block function_body getter annotated_lambda when_subject property_delegate": rule.last,
  "binary_expression": rule.binary,
  "if_expression": rule.branch("condition", 1, 2),
  "when_expression": rule.cases("when_subject", undefined, ({ field }) => field === "condition"),
  "assignment": rule.assignment(false),
  "property_declaration": (node, reader) => rule.annotated(node, reader, property),
  "enum_entry": enumEntry,
  "for_statement": rule.loop(0, 1),
  "return_expression": rule.returns,
  "function_declaration secondary_constructor": rule.functionDef("function_value_parameters"),
  "lambda_literal": rule.functionDef("lambda_parameters"),
  "class_declaration object_declaration": classOrObject,
  "import": rule.imports,
};

export const kotlin: Language = {
  extensions: ["kt"],
  family: "jvm",
  read: (source) => readCode(source, kotlin, grammar, RULES),
  write(value, literal) {
    // In `"$APP:id"`, replacing `:id` by a value that starts with a letter would change the name of the variable.
    const followsVariable = !literal.whole && /\$\w+$/.test(sourceOf(literal).text.slice(0, literal.at).slice(-80));
    if (followsVariable && /^[\p{L}\d_]/u.test(value)) return undefined;
    const body = escapeLiteral(value, literal, /["$]/, asUnits);
    if (literal.quote !== RAW) return replaceBody(literal, body);
    return needsNoEscapes(value, literal) && !/\$|""|"$/.test(value)
      ? replaceBody(literal, value)
      : replaceWithDoubleQuoted(literal, body);
  },
  changeStrategy: (name, using) => changeJavaStrategy(name, using, ""),
  keyFor: annotationKey,
};
