// Reads Java, and writes its string literals and the Java client's names for strategies.
import { asUnits } from "../../core/escapes.ts";
import type { Using } from "../../core/locator.ts";
import { CLIENT_NAMES } from "../../locator/syntax/clients.ts";
import { type ByClasses, changeFactoryStrategy } from "../code/by_classes.ts";
import { dedent, escapeLiteral, makeUnescape, replaceBody, replaceWithDoubleQuoted } from "../code/literals.ts";
import type { Group, Language, Name } from "../code/model.ts";
import { readCode, type Rule, type Rules } from "../code/reader.ts";
import * as rule from "../code/rules.ts";

const grammar = () => import("../code/wasm/java.ts");

const unescape = makeUnescape({ numeric: "u+H{4}|[0-3]?[0-7]{1,2}", letters: { s: " " } });

/** The grammar reads `//` in a text block as a comment, so the parser is given the block without its slashes. */
const TEXT_BLOCK = /"""\s[^]*?"""/g;
const withoutSlashes = (block: string) => block.replaceAll("/", "_");

const invocation: Rule = (node, reader) => {
  const of = node.get("object");
  const callee = reader.name(node.get("name") ?? node, of && reader.read(of));
  return rule.readCall(node, callee, node.get("arguments")?.children, reader);
};

const creation: Rule = (node, reader) => {
  const type = node.get("type") ?? node;
  reader.read(node.get("class_body"));
  const callee = reader.name(type, undefined, rule.baseNames(reader.textOf(type)).at(-1));
  return rule.readCall(node, callee, node.get("arguments")?.children, reader);
};

/** The constant `PAY("pay")` is read as a call of the enum's constructor. */
const enumConstant: Rule = (node, reader) => {
  const callee = reader.name(node, undefined, reader.enclosingClass.name);
  const args = node.get("arguments")?.children;
  if (args) reader.declare(reader.textOf(node.get("name")), rule.readCall(node, callee, args, reader));
};

const RULES: Rules = {
  "identifier": rule.name,
  "this": rule.self,
  "super": rule.parentClass,
  "decimal_integer_literal": rule.number,
  "null_literal": rule.nullValue,
  "character_literal": rule.string(/^(')/, unescape),
  "unary_expression update_expression": rule.unary,
  "string_literal": rule.string(/^("""|")/, (body, quote) => unescape(quote === '"' ? body : dedent(body))),
  "field_access": rule.member("object", "field"),
  "array_access": rule.item("array", "index"),
  "method_invocation": invocation,
  "object_creation_expression": creation,
  "explicit_constructor_invocation": rule.call("constructor", "arguments"),
  "annotation": rule.call("name", "arguments"),
  "element_value_pair": rule.entry("key", "value"),
  "array_initializer element_value_array_initializer": rule.list,
  "parenthesized_expression cast_expression array_creation_expression": rule.inner(-1),
  "switch_label expression_statement": rule.last,
  "binary_expression": rule.binary,
  "ternary_expression if_statement": rule.branch("condition", "consequence", "alternative"),
  "switch_expression": rule.cases("condition", "body", (node) => node.type === "switch_label" && !!node.children[0]),
  "assignment_expression": rule.assignment(false),
  "variable_declarator": rule.declaration("name", "value"),
  "field_declaration": rule.annotated,
  "enum_constant": enumConstant,
  "enhanced_for_statement": rule.loop("name", "value"),
  "return_statement": rule.returns,
  "method_declaration constructor_declaration lambda_expression": rule.functionDef("parameters"),
  "class_declaration enum_declaration interface_declaration record_declaration": rule.classDef("superclass"),
  "import_declaration": rule.imports,
};

/** The methods that `MobileBy`, in clients before version 8, names differently from `AppiumBy`. */
const MOBILE_BY_METHODS: Partial<Record<Using, string>> = {
  "accessibility id": "AccessibilityId",
  "-android uiautomator": "AndroidUIAutomator",
};

/** Kotlin uses the same client. `importEnd` is the semicolon that Java needs after an import, and Kotlin does not. */
export function changeJavaStrategy(
  name: Name,
  using: Using,
  importEnd: string,
): ReturnType<typeof changeFactoryStrategy> {
  const { imports } = name.scope.module;
  const isOldClient = !imports.has("AppiumBy") && ["MobileBy", "MobileElement"].some((each) => imports.has(each));
  const byClasses: ByClasses = {
    spell(using, owner) {
      const [type, member] = CLIENT_NAMES[using].java.split(".");
      const isOld = type !== "By" && (owner.name === "MobileBy" || isOldClient);
      return isOld ? `MobileBy.${MOBILE_BY_METHODS[using] ?? member}` : `${type}.${member}`;
    },
    inPlainBy: ["xpath"],
    imported: (type) => new RegExp(String.raw`^import io\.appium\.java_client\.(${type}\b|\*)`, "m"),
    importOf: (type) => `import io.appium.java_client.${type}${importEnd}`,
    firstImport: /(?<=^\ufeff?)import (?!static )/m,
  };
  return changeFactoryStrategy(name, using, byClasses);
}

const PLAIN_KEYS = { "id": "id", "xpath": "xpath", "class name": "className" };
const MOBILE_KEYS = { ...PLAIN_KEYS, "accessibility id": "accessibility" };
/** For each page factory annotation, its key for each strategy that it supports. */
const ANNOTATION_KEYS: [RegExp, Partial<Record<Using, string>>][] = [
  [/^Android(Find)?By$/, { ...MOBILE_KEYS, "-android uiautomator": "uiAutomator" }],
  [/^iOSXCUIT(Find)?By$/, {
    ...MOBILE_KEYS,
    "-ios predicate string": "iOSNsPredicate",
    "-ios class chain": "iOSClassChain",
  }],
  [/^(iOS|Windows)(Find)?By$/, MOBILE_KEYS],
  [/^FindBy$/, { ...PLAIN_KEYS, "name": "name", "css selector": "css" }],
];

export function annotationKey(using: Using, group: Group): string | undefined {
  return ANNOTATION_KEYS.find(([name]) => group.kind === "call" && name.test(group.callee.name))?.[1][using];
}

export const java: Language = {
  extensions: ["java"],
  family: "jvm",
  read: (source) => readCode(source, java, grammar, RULES, source.text.replace(TEXT_BLOCK, withoutSlashes)),
  write(value, literal) {
    // A character literal, as in `replace(' ', '_')`, cannot hold a string.
    if (literal.quote === "'") return undefined;
    const body = escapeLiteral(value, literal, /"/, asUnits);
    return literal.quote === '"' ? replaceBody(literal, body) : replaceWithDoubleQuoted(literal, body);
  },
  changeStrategy: (name, using) => changeJavaStrategy(name, using, ";"),
  keyFor: annotationKey,
};
