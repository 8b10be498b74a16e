// One model of test code for every language. It holds only what is needed to follow a string to the find that uses it.
//
// For example, `driver.find_element(By.ID, APP + ":id/pay")` is a `call` with two items: the `name` ID, whose `of` is
// the `name` By, and a `join` of the `name` APP and the `text` ":id/pay".
import type { Locator, Using } from "../../core/locator.ts";
import type { Edit, Span } from "../../locator/match/shared/parsed_query.ts";
import type { SourceFile } from "../source.ts";

/** The condition under which a part of the code runs: `test` is true if `holds`, and false in an `else` branch. */
export interface Guard {
  test: Expr;
  holds: boolean;
  /** The condition of the enclosing `if`. */
  outer?: Guard;
}

export interface Key extends Span {
  name: string;
}

interface ExprBase extends Span {
  scope: Scope;
  guard?: Guard;
  /** The call, list, table, join, choice or comparison that has this expression among its items. */
  parent?: Group;
  /** The key, when this expression is an entry of a table or a named argument. */
  key?: Key;
  /** The name of the variable that this expression is assigned to. */
  label?: string;
  /** True for the argument in `find(*locator)`. */
  isSpread?: boolean;
  /** Set on the new value in `i += 1` inside a loop. Later rounds see that value from this offset on. */
  loopStart?: number;
}

/** A literal, or the fixed part of an interpolated literal. The span leaves out the quotes. */
export interface Text extends ExprBase {
  kind: "text";
  value: string;
  /** The opening quote with its prefix, such as `r'`. */
  quote: string;
  /** The span with the quotes. Absent for a part of an interpolated literal. */
  whole?: Span;
  /** True for an integer, whose `value` holds its digits. */
  isNumber?: boolean;
}

/** A variable, or a member of the expression `of`. In `Ids.PAY`, the span is that of `PAY`. */
export interface Name extends ExprBase {
  kind: "name";
  name: string;
  of?: Expr;
}

export interface Call extends ExprBase {
  kind: "call";
  callee: Name;
  /** The arguments. */
  items: Expr[];
  /** Set when the call is an annotation: the source of the annotated field, such as `List<WebElement> rows;`. */
  annotates?: string;
}

/**
 * - A `list` is an array, a tuple or a set. A `table` is a dictionary, a hash or an object.
 * - A `join` is its items concatenated, as in `a + b` or an interpolated literal.
 * - A `choice` is one of its items, as in `c ? a : b`.
 * - A `comparison` is true when its first item equals one of the others. With one item, it tests that item's truth.
 */
export interface Collection extends ExprBase {
  kind: "list" | "table" | "join" | "choice" | "comparison";
  items: Expr[];
  /**
   * The operator, where it matters: `+` adds numbers, `or` takes its first true item, and `not` negates a
   * comparison.
   */
  operator?: "+" | "or" | "not";
}

/** `of[by]`. Without `by` it stands for any item of `of`, as the variable of a `for` loop does. */
export interface Item extends ExprBase {
  kind: "item";
  of: Expr;
  by?: Expr | number;
}

/** A function, a method, a lambda or a Robot keyword. */
export interface FunctionDef extends ExprBase {
  kind: "function";
  parameters: Parameter[];
  returns: Expr[];
  /** True for an extension method of C# or Kotlin, which can be called on an object of a library. */
  isExtension?: boolean;
}

export interface Parameter extends ExprBase {
  kind: "parameter";
  name: string;
  func: FunctionDef;
  /** True when the parameter gathers the remaining arguments, as `*args` does. */
  isRest: boolean;
  byDefault?: Expr;
  /** True when a call may leave the parameter out. */
  isOptional?: boolean;
}

/** A class, an enum, a Kotlin object or a Ruby module. */
export interface ClassDef extends ExprBase {
  kind: "class";
  members: Scope;
}

/** An expression that the reader does not model, so that its value is known only at run time. */
export interface Unknown extends ExprBase {
  kind: "unknown";
  /** True for `None`, `null`, `nil` and `undefined`. */
  isNull?: boolean;
}

export type Group = Call | Collection;
export type Expr = Text | Name | Group | Item | FunctionDef | Parameter | ClassDef | Unknown;

/** The name under which a class keeps its constructors. */
export const CONSTRUCTOR = "<new>";
/** The name that stands for `this` or `self` in every language. */
export const SELF = "<self>";
/** The name that stands for `super` or `base` in every language. */
export const SUPER = "<super>";

export interface Scope {
  kind: "file" | "class" | "function";
  name: string;
  module: Module;
  outer?: Scope;
  /** Every value that each name is assigned, in the order written. */
  bindings: Map<string, Expr[]>;
  /** The names of a class's parent classes. */
  bases: string[];
  func?: FunctionDef;
}

/** One file of test code. */
export interface Module {
  source: SourceFile;
  language: Language;
  /** The scope of the file, then the scope of each class. */
  scopes: Scope[];
  texts: Text[];
  names: Name[];
  groups: Group[];
  /** Each assignment to a member of another object, such as `Config.APP = "shop"`. */
  memberAssignments: { target: Name; value: Expr }[];
  /** Each name that an import statement mentions, with the source of that statement. */
  imports: Map<string, string>;
  /** The offset of the first syntax error. */
  errorAt?: number;
}

/** How a client turns one string, such as `~pay`, into a strategy and a value, and how to write such a string. */
export interface SelectorRules {
  /** Set when the client reads the string in this way on one platform only. */
  platform?: "android" | "ios";
  read(selector: string): Locator | undefined;
  write(locator: Locator): string | undefined;
}

/** A find in a form that only one client has, such as WebdriverIO's `$("~pay")`. */
export type ClientFind =
  & {
    value: Expr;
    isMany?: boolean;
    /** True when the call's name is so common that a function of the suite may have it too, as `text` is. */
    hasCommonName?: boolean;
  }
  & ({ using: Using } | { selector: SelectorRules });

export interface Language {
  /** File name extensions, without the dot. */
  extensions: string[];
  /** Files of one family can use each other's names. Every family can use the names in `data` files. */
  family: "jvm" | "python" | "javascript" | "csharp" | "ruby" | "robot" | "data";
  /** True when names are compared without regard to case, spaces and underscores, as in Robot. */
  hasLooseNames?: boolean;
  read(source: SourceFile): Module | Promise<Module>;
  clientFinds?(call: Call): ClientFind[];
  /** How to read a string that is recognised as a locator only by its prefix. */
  selector?: SelectorRules;
  /** Returns the edit that makes a literal hold `value`, or undefined when the literal cannot hold it. */
  write(value: string, literal: Text): Edit | undefined;
  /** Returns the edits that change a client's name for a strategy, such as `By.ID`, to its name for `using`. */
  changeStrategy?(name: Name, using: Using): Edit[] | undefined;
  /** Returns the key that names a strategy in an annotation or a hash, such as `accessibility`. */
  keyFor?(using: Using, group: Group): string | undefined;
}

export const sourceOf = ({ scope }: Expr): SourceFile => scope.module.source;
export const languageOf = ({ scope }: Expr): Language => scope.module.language;
/** The expression's source code. */
export const writtenAs = (expr: Expr): string => sourceOf(expr).text.slice(expr.at, expr.end);

/** The scope of the enclosing class, or of the file when there is no class. */
export function classOf(scope: Scope): Scope {
  return scope.kind === "function" ? classOf(scope.outer!) : scope;
}
