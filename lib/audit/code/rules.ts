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
export const number: Rule = (node, reader) => reader.text(node, reader.textOf(node));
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

export const binary: Rule = (node, reader) => {
  const operator = reader.textOf(node.get("operator") ?? node.get("operators"));
  const sides = reader.readAll([node.children[0], node.children.at(-1)!]);
  if (operator === "+") {
    const parts = sides.flatMap((side) => side.kind === "join" ? side.items.splice(0) : [side]);
    return reader.group("join", node, parts);
  }
  if (operator === "%") return reader.call(node, reader.name(node, sides[0], "format"), [sides[1]]);
  if (operator === "in") return reader.call(node, reader.name(node, sides[1], "contains"), [sides[0]]);
  if (/^(\|\||or|\?\?|\?:)$/.test(operator)) return reader.group("choice", node, sides);
  const comparison = reader.group("comparison", node, sides);
  if (/^(===?|is)$/.test(operator)) return comparison;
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

/** `declares` in a language where an assignment makes a local variable. */
export const assignment = (declares: boolean): Rule => (node, reader) => {
  const [target, right] = [reader.read(node.get("left")), node.get("right")];
  if (!right) return;
  const value = reader.read(right);
  const isPlain = /^(|=|\|\|=|\?\?=)$/.test(reader.textOf(node.get("operator")));
  // `+=` may run any number of times.
  const added = () => reader.group("join", node, [reader.unknown(node), value]);
  reader.assign(target, isPlain ? value : added(), declares);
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
    if (isReceiver || !/^[\p{L}_$]/u.test(name) || node.type.endsWith("literal")) continue;
    const isRest = /\.\.\.|^\*(?!\*)|^params /.test(reader.textOf(node));
    reader.parameter(func, node, name, isRest, value && reader.read(value));
  }
}

const CONSTRUCTOR_NAMES = /^(__init__|constructor|initialize)$/;

/** A function, a method or a lambda. Its body's value, where that has one, is what it returns. */
export const functionDef = (parameters: string): Rule => (node, reader) => {
  const [named, declared] = [node.get("name"), node.get(parameters) ?? node.get("parameter")];
  const isConstructor = node.type.includes("constructor") || CONSTRUCTOR_NAMES.test(reader.textOf(named));
  return reader.function(node, isConstructor ? CONSTRUCTOR : reader.textOf(named), (func) => {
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
