// Rules for the forms that languages share. Their arguments name a node's children, by field or by type.
import type { Interpolation, Quoting } from "./builder.ts";
import { CONSTRUCTOR, type Expr, type FunctionDef, SELF, SUPER } from "./model.ts";
import type { Reader, Rule } from "./reader.ts";
import type { SyntaxNode } from "./syntax_tree.ts";

/** A number counts children, from the end if it is negative. */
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
/** A block whose value is its last expression. */
export const last: Rule = (node, reader) => reader.readAll(node.children).at(-1);
export const spread: Rule = (node, reader) => Object.assign(reader.read(node.children[0]), { isSpread: true });

/** Brackets, casts and the like. */
export const inner = (child: Child): Rule => (node, reader) => reader.read(childOf(node, child));

export const member = (of: Child, child: Child): Rule => (node, reader) => {
  const [owner, written] = [reader.read(childOf(node, of)), childOf(node, child) ?? node];
  // A generic name holds its type arguments.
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

/** An entry of a table, or a named argument. The key is never a locator, whatever it looks like. */
export const entry = (key: Child, value: Child): Rule => (node, reader) => {
  const [written, expr] = [childOf(node, key) ?? node, reader.read(childOf(node, value))];
  const [, opening, name] = /^([[:]?["']?)([^]*?)["']?\]?$/.exec(reader.textOf(written))!;
  const at = written.at + opening.length;
  return reader.keyed(expr, { at, end: at + name.length }, name);
};

/** Flattens `a + b + c` into one join. Brackets on the right are kept unless they start with a string: `a + (i + 1)`. */
function addends([left, right]: Expr[]): Expr[] {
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
  if (operator === "+") return reader.group("join", node, addends(sides), "+");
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

/** An `if`, or an expression that chooses. */
export const branch = (condition: Child, consequence: Child, alternative: Child): Rule => (node, reader) => {
  const test = reader.read(childOf(node, condition));
  const otherwise = typeof alternative === "string" ? node.all(alternative) : node.children.slice(alternative);
  return reader.group("choice", node, [
    reader.when(test, true, () => reader.read(childOf(node, consequence))),
    ...reader.when(test, false, () => reader.readAll(otherwise)),
  ]);
};

/** A `switch`. `isLabel` tells a case's labels from its body. */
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
      // A case with no body shares the next one's.
      if (statements.length === 0) continue;
      const test = labels.length > 0 ? reader.group("comparison", each, [value, ...labels]) : reader.unknown(each);
      // What a case tests is written in its labels alone.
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
  const [left, right] = [node.get("left"), node.get("right")];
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
  const [written, given] = [childOf(node, target), childOf(node, value)];
  reader.declare(reader.textOf(written), given && given !== written ? reader.read(given) : undefined);
};

export const loop = (variable: Child, over: Child): Rule => (node, reader) => {
  const [target, items] = [childOf(node, variable), childOf(node, over)];
  const value = reader.item(items ?? node, reader.read(items));
  reader.assign(reader.read(target), value, true);
  reader.readAll(node.children.filter((child) => child !== target && child !== items));
};

export const returns: Rule = (node, reader) => {
  const value = reader.read(node.children.at(-1));
  reader.scope.func?.returns.push(value);
};

/** The identifier that a parameter declares. */
function nameIn(node: SyntaxNode): SyntaxNode {
  const child = node.get("name") ?? node.get("pattern") ?? node.get("variable_declarator") ?? node.get("identifier") ??
    node.children[0];
  return child ? nameIn(child) : node;
}

export function declareParameters(func: FunctionDef, nodes: SyntaxNode[], reader: Reader): void {
  for (const node of nodes) {
    const [name, value] = [reader.textOf(nameIn(node)), node.get("value") ?? node.get("right")];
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

/** A function, a method or a lambda. Its body's value, where that has one, is what it returns. */
export const functionDef = (parameters: string): Rule => (node, reader) => {
  const [named, declared] = [node.get("name"), node.get(parameters) ?? node.get("parameter")];
  const isConstructor = node.type.includes("constructor") || CONSTRUCTOR_NAMES.test(reader.textOf(named));
  return reader.function(node, isConstructor ? CONSTRUCTOR : reader.textOf(named), (func) => {
    // Kotlin writes an extension as `fun WebElement.child(…)`.
    func.isExtension = named && /^[^(]*\bfun [^(]*\.$/.test(reader.textOf({ at: node.at, end: named.at }));
    const isLone = declared && /^(identifier|implicit_parameter)$/.test(declared.type);
    declareParameters(func, isLone ? [declared] : declared?.children ?? [], reader);
    const value = reader.readAll(node.children.filter((child) => child !== named && child !== declared)).at(-1);
    if (value && value.kind !== "unknown") func.returns.push(value);
  });
};

/** The names in a list of parents, without their packages and their arguments. */
export function baseNames(written: string): string[] {
  return written.replace(/<[^]*?>|(?<=\w)\([^]*?\)/g, "").match(/\b[A-Z]\w*\b(?!\.|::)/g) ?? [];
}

export const classDef = (bases: string): Rule => (node, reader) => {
  const named = node.get("name");
  reader.class(node, reader.textOf(named), baseNames(reader.textOf(node.get(bases))), () => {
    reader.readAll(node.children.filter((child) => child !== named));
  });
};

/** Notes each name that an import mentions, and makes an alias stand for what it renames. */
export const imports: Rule = (node, reader) => {
  const written = reader.textOf(node);
  for (const [name] of written.matchAll(/\*|[\p{L}_$][\p{L}\d_$]*/gu)) reader.module.imports.set(name, written);
  for (const [, name, alias] of written.matchAll(/(\w+) as (\w+)/g)) {
    if (name !== alias) reader.declare(alias, reader.name(node, undefined, name));
  }
};

/** `opening` matches all that comes before the body; its group is what comes after it. */
export function string(opening: RegExp, unescape: Quoting["unescape"], holeType = ""): Rule {
  return (node, reader) => {
    const [quote, closing] = opening.exec(reader.textOf(node)) ?? [];
    if (quote === undefined) return;
    const interpolations = node.all(holeType).map((hole): Interpolation => {
      const [value, ...format] = hole.children.filter(({ type }) => type !== "interpolation_brace");
      return { at: hole.at, end: hole.end, expr: format.length > 0 ? reader.unknown(hole) : reader.read(value) };
    });
    const body = { at: node.at + quote.length, end: node.end - closing.length };
    return reader.literal(node, { quote, body, unescape, interpolations });
  };
}

/** A field, whose annotations need to know its type. */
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
