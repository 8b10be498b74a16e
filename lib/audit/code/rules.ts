// The rules that read the constructs that all languages have, such as calls, assignments and functions.
//
// Grammars name a node's children differently, so most rules take those names as arguments. For example,
// `call("function", "arguments")` reads a call whose callee is the child "function".
import type { Interpolation, Quoting } from "./builder.ts";
import { CONSTRUCTOR, type Expr, type FunctionDef, SELF, SUPER } from "./model.ts";
import type { Reader, Rule } from "./reader.ts";
import type { SyntaxNode } from "./syntax_tree.ts";

/** A child's field name, its node type, or its position. A negative position counts from the end. */
type Child = string | number;

function childOf(node: SyntaxNode, child: Child): SyntaxNode | undefined {
  return typeof child === "number" ? node.children.at(child) : node.get(child);
}

export const skip: Rule = () => {};
export const name: Rule = (node, reader) => reader.name(node);
export const self: Rule = (node, reader) => reader.name(node, undefined, SELF);
export const parentClass: Rule = (node, reader) => reader.name(node, undefined, SUPER);
export const nullValue: Rule = (node, reader) => reader.null(node);
/** Only a plain decimal integer prints as it is written. `0x10`, `1_000` and `1.0` stay unknown. */
export const number: Rule = (node, reader) => {
  const digits = reader.textOf(node);
  if (/^(0|[1-9]\d*)$/.test(digits)) return Object.assign(reader.text(node, digits), { isNumber: true });
};
export const list: Rule = (node, reader) => reader.group("list", node, reader.readAll(node.children));
export const table: Rule = (node, reader) => reader.group("table", node, reader.readAll(node.children));
export const joined: Rule = (node, reader) => reader.group("join", node, reader.readAll(node.children));
/** Reads a block whose value is its last expression. */
export const last: Rule = (node, reader) => reader.readAll(node.children).at(-1);
export const spread: Rule = (node, reader) => Object.assign(reader.read(node.children[0]), { isSpread: true });

/** Reads a node that has the value of one child, such as brackets or a cast. */
export const inner = (child: Child): Rule => (node, reader) => reader.read(childOf(node, child));

export const member = (of: Child, child: Child): Rule => (node, reader) => {
  const owner = reader.read(childOf(node, of));
  const written = childOf(node, child) ?? node;
  // In a generic name such as `Find<T>`, the name itself is the first child.
  return reader.name(written.children[0] ?? written, owner);
};

export const item = (of: Child, by: Child): Rule => (node, reader) =>
  reader.item(node, reader.read(childOf(node, of)), reader.read(childOf(node, by)));

export function readCall(node: SyntaxNode, callee: Expr, args: SyntaxNode[] | undefined, reader: Reader): Expr {
  const items = reader.readAll(args);
  return callee.kind === "name" ? reader.call(node, callee, items) : reader.unknown(node);
}

export const call = (callee: Child, args: Child): Rule => (node, reader) =>
  readCall(node, reader.read(childOf(node, callee)), childOf(node, args)?.children, reader);

/** Reads an entry of a table, or a named argument. The key is never read as a locator, whatever it looks like. */
export const entry = (key: Child, value: Child): Rule => (node, reader) => {
  const written = childOf(node, key) ?? node;
  const expr = reader.read(childOf(node, value));
  // The key may be written as `id`, `"id"`, `:id` or `["id"]`.
  const [, opening, name] = /^([[:]?["']?)([^]*?)["']?\]?$/.exec(reader.textOf(written))!;
  const at = written.at + opening.length;
  return reader.keyed(expr, { at, end: at + name.length }, name);
};

/**
 * Flattens `a + b + c` into one join. Brackets on the right are kept unless they start with a string: `a + (i +
 * 1)`.
 */
function flattenSum([left, right]: Expr[]): Expr[] {
  const startsWithString = ([first]: Expr[]) => first?.kind === "text" && !first.isNumber;
  const flatten = (side: Expr, isSum: boolean) =>
    side.kind === "join" && (startsWithString(side.items) || (isSum && side.operator === "+"))
      ? side.items.splice(0)
      : [side];
  return [...flatten(left, true), ...flatten(right, false)];
}

export const binary: Rule = (node, reader) => {
  const operator = reader.textOf(node.get("operator") ?? node.get("operators"));
  const sides = reader.readAll([node.children[0], node.children.at(-1)!]);
  if (operator === "+") return reader.group("join", node, flattenSum(sides), "+");
  if (operator === "%") return reader.call(node, reader.name(node, sides[0], "%"), [sides[1]]);
  if (operator === "in") return reader.call(node, reader.name(node, sides[1], "contains"), [sides[0]]);
  if (/^(\|\||or|\?\?|\?:)$/.test(operator)) return reader.group("choice", node, sides, "or");
  const isNegated = /^(!==?|is not)$/.test(operator);
  // Every other operator is recorded as a comparison too, so that its operands are not taken for locators.
  const comparison = reader.group("comparison", node, sides, isNegated ? "not" : undefined);
  if (isNegated || /^(===?|is)$/.test(operator)) return comparison;
};

/** Reads `!a`, `not a`, `i++` and `i--`. */
export const unary: Rule = (node, reader) => {
  const operand = reader.read(node.children.find(({ field }) => field !== "operator"));
  const written = reader.textOf(node);
  if (/^(!|not\b)/.test(written)) return reader.group("comparison", node, [operand], "not");
  if (/^(\+\+|--)|(\+\+|--)$/.test(written)) {
    reader.assign(operand, { ...reader.unknown(node), loopStart: reader.loopStart }, false);
  }
};

/** Reads an `if` statement or a conditional expression. */
export const branch = (condition: Child, consequence: Child, alternative: Child): Rule => (node, reader) => {
  const test = reader.read(childOf(node, condition));
  const otherwise = typeof alternative === "string" ? node.all(alternative) : node.children.slice(alternative);
  return reader.group("choice", node, [
    reader.when(test, true, () => reader.read(childOf(node, consequence))),
    ...reader.when(test, false, () => reader.readAll(otherwise)),
  ]);
};

/** Reads a `switch` as a choice among its cases. `isLabel` tells the labels of a case from its statements. */
export function cases(subject: Child, body: string | undefined, isLabel: (node: SyntaxNode) => boolean): Rule {
  return (node, reader) => {
    const tested = childOf(node, subject);
    const value = reader.read(tested);
    const options: Expr[] = [];
    let labels: Expr[] = [];
    for (const each of (body ? node.get(body) : node)?.children ?? []) {
      if (each === tested) continue;
      const statements = each.children.filter((child) => !isLabel(child));
      labels.push(...reader.readAll(each.children.filter(isLabel)));
      // A case with no statements falls through, so its labels are added to those of the next case.
      if (statements.length === 0) continue;
      const test = labels.length > 0 ? reader.group("comparison", each, [value, ...labels]) : reader.unknown(each);
      // The span of the condition covers the labels alone, because its source is searched for a platform's name.
      test.end = statements[0].at;
      options.push(reader.when(test, true, () => reader.readAll(statements).at(-1)!));
      labels = [];
    }
    return reader.group("choice", node, options);
  };
}

/**
 * Reads `target += added` as `target = target + added`. In a loop it may run any number of times, so the result has an
 * unknown part.
 */
export function append(node: SyntaxNode, target: SyntaxNode | undefined, added: Expr, reader: Reader): Expr {
  const { loopStart } = reader;
  const parts = [reader.read(target), ...loopStart === undefined ? [] : [reader.unknown(node)], added];
  return Object.assign(reader.group("join", node, parts, "+"), { loopStart });
}

/** True for the right side of `x = x + "a"`. */
function mentions(value: Expr, target: Expr): boolean {
  if (value.kind === "name") return target.kind === "name" && value.name === target.name;
  return value.kind === "join" && value.items.some((item) => mentions(item, target));
}

/** `declares` is true in a language where an assignment makes a local variable, as in Python. */
export const assignment = (declares: boolean): Rule => (node, reader) => {
  const left = node.get("left");
  const right = node.get("right");
  const target = reader.read(left);
  if (!right) return;
  const { loopStart } = reader;
  const operator = reader.textOf(node.get("operator"));
  let value = reader.read(right);
  if (operator === "+=") value = append(node, left, value, reader);
  else if (operator === "||=" || operator === "??=") {
    value = reader.group("choice", node, [reader.read(left), value], "or");
  } else if (operator !== "" && operator !== "=") value = { ...reader.unknown(node), loopStart };
  else if (loopStart !== undefined && value.kind === "join" && mentions(value, target)) {
    value = Object.assign(reader.group("join", node, [value, reader.unknown(node)]), { loopStart });
  }
  reader.assign(target, value, declares);
};

export const declaration = (target: Child, value: Child): Rule => (node, reader) => {
  const written = childOf(node, target);
  const given = childOf(node, value);
  reader.declare(reader.textOf(written), given && given !== written ? reader.read(given) : undefined);
};

/** Reads a loop over a collection. Its variable stands for any item. */
export const loop = (variable: Child, over: Child): Rule => (node, reader) => {
  const target = childOf(node, variable);
  const items = childOf(node, over);
  const value = reader.item(items ?? node, reader.read(items));
  reader.assign(reader.read(target), value, true);
  reader.readAll(node.children.filter((child) => child !== target && child !== items));
};

export const returns: Rule = (node, reader) => {
  const value = reader.read(node.children.at(-1));
  reader.scope.func?.returns.push(value);
};

/** Returns the identifier that a parameter declares. */
function findParameterName(node: SyntaxNode): SyntaxNode {
  const child = node.get("name") ?? node.get("pattern") ?? node.get("variable_declarator") ?? node.get("identifier") ??
    node.children[0];
  return child ? findParameterName(child) : node;
}

export function declareParameters(func: FunctionDef, nodes: SyntaxNode[], reader: Reader): void {
  for (const node of nodes) {
    const name = reader.textOf(findParameterName(node));
    const value = node.get("value") ?? node.get("right");
    // A caller passes no argument for Python's `self`, or for the `this` parameter of an extension method in C#.
    const isReceiver = /^(self|cls)$|^this /.test(reader.textOf(node));
    if (reader.textOf(node).startsWith("this ")) func.isExtension = true;
    if (isReceiver || !/^[\p{L}_$]/u.test(name) || node.type.endsWith("literal")) continue;
    const isRest = /\.\.\.|^\*(?!\*)|^params /.test(reader.textOf(node));
    const parameter = reader.parameter(func, node, name, isRest, value && reader.read(value));
    // Kotlin's grammar puts a default value after the parameter's node.
    const withNextToken = reader.textOf({ at: node.at, end: node.end + 2 });
    parameter.isOptional ||= /^[*&]|\?:|=(?!>)/.test(withNextToken);
  }
}

const CONSTRUCTOR_NAMES = /^(__init__|constructor|initialize)$/;

/** Reads a function, a method or a lambda. If its body has a value, as in `() => x`, the function returns that. */
export const functionDef = (parameters: string): Rule => (node, reader) => {
  const named = node.get("name");
  const declared = node.get(parameters) ?? node.get("parameter");
  const isConstructor = node.type.includes("constructor") || CONSTRUCTOR_NAMES.test(reader.textOf(named));
  return reader.function(node, isConstructor ? CONSTRUCTOR : reader.textOf(named), (func) => {
    // Kotlin writes an extension as `fun WebElement.child(…)`.
    func.isExtension = named && /^[^(]*\bfun [^(]*\.$/.test(reader.textOf({ at: node.at, end: named.at }));
    const hasNoBrackets = declared && /^(identifier|implicit_parameter)$/.test(declared.type);
    declareParameters(func, hasNoBrackets ? [declared] : declared?.children ?? [], reader);
    const value = reader.readAll(node.children.filter((child) => child !== named && child !== declared)).at(-1);
    if (value && value.kind !== "unknown") func.returns.push(value);
  });
};

/** Returns the class names in a list of parent classes: `pages.Base<T>(driver), Other` gives Base and Other. */
export function baseNames(written: string): string[] {
  return written.replace(/<[^]*?>|(?<=\w)\([^]*?\)/g, "").match(/\b[A-Z]\w*\b(?!\.|::)/g) ?? [];
}

export const classDef = (bases: string): Rule => (node, reader) => {
  const named = node.get("name");
  reader.class(node, reader.textOf(named), baseNames(reader.textOf(node.get(bases))), () => {
    reader.readAll(node.children.filter((child) => child !== named));
  });
};

/** Records each name that an import mentions. For `PAY as BUY`, it declares BUY with the value PAY. */
export const imports: Rule = (node, reader) => {
  const written = reader.textOf(node);
  for (const [name] of written.matchAll(/\*|[\p{L}_$][\p{L}\d_$]*/gu)) reader.module.imports.set(name, written);
  for (const [, name, alias] of written.matchAll(/(\w+) as (\w+)/g)) {
    if (name !== alias) reader.declare(alias, reader.name(node, undefined, name));
  }
};

/** Reads a string literal. `opening` matches its prefix and opening quote, and captures the closing quote. */
export function string(opening: RegExp, unescape: Quoting["unescape"], interpolationType = ""): Rule {
  return (node, reader) => {
    const [quote, closing] = opening.exec(reader.textOf(node)) ?? [];
    if (quote === undefined) return;
    const interpolations = node.all(interpolationType).map((each): Interpolation => {
      const [value, ...format] = each.children.filter(({ type }) => type !== "interpolation_brace");
      // An interpolation with a format, such as `{n:02d}`, is not worked out.
      return { at: each.at, end: each.end, expr: format.length > 0 ? reader.unknown(each) : reader.read(value) };
    });
    const body = { at: node.at + quote.length, end: node.end - closing.length };
    return reader.literal(node, { quote, body, unescape, interpolations });
  };
}

/** Reads a field, and gives its declaration to each annotation: the type `List<…>` means that it finds several. */
export function annotated(node: SyntaxNode, reader: Reader, read: Rule = last): void {
  const { groups } = reader.module;
  const first = groups.length;
  read(node, reader);
  const annotations = node.children.findLast(({ type }) => /^(modifiers|attribute_list)$/.test(type));
  const declared = reader.textOf({ at: annotations?.end ?? node.at, end: node.end });
  for (const group of groups.slice(first)) {
    if (group.kind === "call" && annotations && group.end <= annotations.end) group.annotates = declared;
  }
}
